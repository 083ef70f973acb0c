"""Looks for patches of a picture that repeat on a square grid, of any size and at any angle."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property

import cv2
import numpy as np

from brickref.vision.arrays import Array

TILE = 64  # pixels, at each level of the pyramid
REACH = 18  # the longest repeat looked for in a tile, diagonals aside
SHORTEST = 4.5
FAR_SIDE = 0.85  # the pitch towards the far side of a tilted plate, as a share of that in its middle
MIN_REPEAT = 0.22  # the autocorrelation that a patch must have, one step along each axis
MOST_PIXELS = 900_000  # larger levels are a last resort: they hold only the tiniest studs


@dataclass(frozen=True, eq=False)
class Seed:
    """A patch of grid: its middle, and one step along each axis as the columns of `steps`, in pixels."""

    middle: Array
    steps: Array
    strength: float

    @cached_property
    def pitch(self) -> float:
        return float(np.sqrt(np.linalg.det(self.steps)))


def pyramid(grey: Array) -> list[Array]:
    """The picture at full size, half size and so on. Pixel p of level n is pixel p * 2**n of the picture."""
    levels = [grey]
    while min(levels[-1].shape) >= 2 * TILE:
        levels.append(cv2.pyrDown(levels[-1]))
    return levels


def find_seeds(levels: list[Array], within: Array | None, smallest: float) -> Iterator[list[Seed]]:
    """Seeds, best first: those for the usual sizes of stud, and then, if asked again, those for tiny ones.

    `smallest` is the least pitch of interest in the middle of a plate, in pixels.
    """
    usual = [n for n, level in enumerate(levels) if level.size <= MOST_PIXELS]
    tiny = [usual[0] - 1] if usual and usual[0] > 1 else []  # at half size, a usable stud still shows
    for batch in (usual, tiny):
        seeds = (seed for n in batch for seed in _seeds(levels[n], 2**n, within) if seed.pitch > FAR_SIDE * smallest)
        yield sorted(seeds, key=lambda seed: -seed.strength)


def _seeds(level: Array, scale: int, within: Array | None) -> Iterator[Seed]:
    height, width = level.shape
    if min(height, width) < TILE:
        return
    detail: Array = level.astype(np.float32)
    detail -= cv2.blur(detail, (5, 5))
    detail = cv2.GaussianBlur(detail, (3, 3), 0.7)
    detail = detail / (cv2.blur(np.abs(detail), (13, 13)) + 0.3)  # a brick's edge counts for no more than a stud's
    stride = TILE if level.size > MOST_PIXELS / 8 else TILE // 2
    wanted = np.ones((1, 1), bool) if within is None else within
    for y in np.linspace(0, height - TILE, round((height - TILE) / stride) + 1).astype(int):
        for x in np.linspace(0, width - TILE, round((width - TILE) / stride) + 1).astype(int):
            row, column = (y + TILE // 2) * len(wanted) // height, (x + TILE // 2) * wanted.shape[1] // width
            if wanted[row, column] and (found := _repeat(detail[y : y + TILE, x : x + TILE])):
                yield Seed((np.array([x, y]) + TILE / 2) * scale, found[0] * scale, found[1])


@cache
def _overlap() -> Array:
    """The share of a tile that still overlaps it at each shift."""
    share = 1 - np.abs(np.arange(-REACH, REACH + 1, dtype=np.float32)) / TILE
    return np.outer(share, share)


def _repeat(tile: Array) -> tuple[Array, float] | None:
    """The two shortest steps by which a tile repeats, if they make a square seen at a slant, and how well it does."""
    spectrum = cv2.dft(cv2.copyMakeBorder(tile, 0, 16, 0, 16, cv2.BORDER_CONSTANT))
    wrapped = cv2.idft(cv2.mulSpectrums(spectrum, spectrum, 0, conjB=True), flags=cv2.DFT_REAL_OUTPUT)
    if wrapped[0, 0] <= 0:
        return None
    side = 2 * REACH + 1
    alike = cv2.copyMakeBorder(wrapped, REACH, 0, REACH, 0, cv2.BORDER_WRAP)[:side, :side] / wrapped[0, 0] / _overlap()
    peaks = (alike >= cv2.dilate(alike, np.ones((5, 5), np.uint8))) & (alike > MIN_REPEAT)
    rows, columns = np.nonzero(peaks[1:-1, 1:-1])
    if len(rows) < 5:
        return None
    shifts = np.column_stack([columns, rows]) + 1 - REACH
    lengths, heights = np.hypot(*shifts.T), alike[rows + 1, columns + 1]
    strong = (lengths > 0) & (heights > 0.55 * heights[lengths > 0].max())
    shifts, lengths, heights = shifts[strong], lengths[strong], heights[strong]
    first = lengths.argmin()
    sines = (shifts[first, 0] * shifts[:, 1] - shifts[first, 1] * shifts[:, 0]) / lengths / lengths[first]
    square = np.flatnonzero((sines > 0.85) & (lengths < 1.5 * lengths[first]))
    if lengths[first] < SHORTEST or not len(square):
        return None
    second = square[lengths[square].argmin()]
    steps = np.column_stack([_summit(alike, shifts[n] + REACH) - REACH for n in (first, second)])
    return steps, float(min(heights[first], heights[second]))


def _summit(surface: Array, peak: Array) -> Array:
    x, y = peak
    return np.asarray(peak + np.array([vertex(*surface[y, x - 1 : x + 2]), vertex(*surface[y - 1 : y + 2, x])]))


def vertex(before: Array, at: Array, after: Array) -> Array:
    """How far from the middle one of three samples their parabola peaks."""
    return np.asarray((after - before) / (2 * np.maximum(2 * at - before - after, 1e-6)))
