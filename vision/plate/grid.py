"""Grows a seed into the whole grid of studs, fitting the camera's slant and the lens's distortion on the way."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from brickref.vision.arrays import Array
from brickref.vision.facts import Picture
from brickref.vision.plate.judge import chance_of_studs
from brickref.vision.plate.lens import LensModel, cell_corners, squared, transform
from brickref.vision.plate.plate import Plate, resample
from brickref.vision.plate.seeds import Seed, vertex
from brickref.vision.plate.stud import locate_stud

CELL = 10  # pixels a pip while matching
FIRST_REACH = 3  # cells to each side of the seed
MOST_STUDS = 200  # along a side: four of the largest baseplates
MIN_MATCH = 0.5  # the correlation with the average cell that counts as a stud
MAYBE_STUDS = 0.01  # the chance that a grid needs to be grown any further
# And to be believed. A plate has edges, but a tablecloth runs out of the picture on most sides.
SURELY_STUDS, SURELY_WITHOUT_EDGES = 0.5, 0.98
EDGE_STEP = 0.1  # between the logarithms of a plate's colour and the table's, at the least
STUD_ERROR = 0.05  # pips
SLANT_SPREAD, BARREL_SPREAD = 0.4, 0.05  # what a fit may assume before the studs say otherwise


@dataclass(frozen=True, eq=False)
class Grid:
    """A plate, for each of its cells whether a stud was seen there, and whether they really are studs."""

    plate: Plate
    seen: Array
    has_studs: bool

    @property
    def has_edges(self) -> bool:
        """Whether table shows beyond two sides or more."""
        return bool(self.plate.edges_in_view(table=3).sum() >= 2)

    @property
    def count(self) -> int:
        return int(self.seen.sum())


def grow(seed: Seed, picture: Picture, levels: list[Array], lens: LensModel) -> Grid | None:
    """The grid that a seed is part of, or None if it plainly has no studs. `levels` is the grey pyramid."""
    level = int(np.clip(np.log2(seed.pitch / CELL), 0, len(levels) - 1))
    square = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32) * 2 * FIRST_REACH
    rays = lens.rays(seed.middle + (square - FIRST_REACH) @ seed.steps.T).astype(np.float32)
    plate = Plate((2 * FIRST_REACH, 2 * FIRST_REACH), lens, cv2.getPerspectiveTransform(square, rays))
    seen = np.ones(plate.studs, bool)
    for attempt in range(12):
        if attempt in (1, 2) and chance_of_studs(plate, seen, picture) < MAYBE_STUDS:
            return None
        cells = evened(_straightened(plate, levels[level], 2**level))
        match, offsets = _match(cells, _average(cells, seen))
        if (fitted := _fit(plate, match, offsets)) is None:
            return None
        plate, seen = fitted
        left, top, right, bottom = _extent(seen)
        # A side is open while studs come close to it. The first round only sharpens the seed.
        gaps = np.array([left, top, plate.studs[0] - right, plate.studs[1] - bottom])
        if attempt and (gaps.min() >= 3 or max(plate.studs) > MOST_STUDS):
            break
        reach = max(3, round(0.6 * max(right - left, bottom - top))) if attempt else 1
        more = np.where(gaps < 3, reach + gaps, 4)
        plate = plate.part(left - more[0], top - more[1], right + more[2], bottom + more[3])
        seen = np.pad(seen[top:bottom, left:right], ((more[1], more[3]), (more[0], more[2])))
    else:
        left, top, right, bottom = _extent(seen)
    plate, seen = plate.part(left, top, right, bottom), seen[top:bottom, left:right]
    chance = chance_of_studs(plate, seen, picture)
    return Grid(plate, seen, chance > SURELY_WITHOUT_EDGES or (chance > SURELY_STUDS and _stands_out(plate, picture)))


def colours_beyond(plate: Plate, picture: Picture, side: int, nearest: float, farthest: float) -> Array:
    """The logarithms of the colours that are in view so many pips beyond the top, right, bottom or left side."""
    turned = plate.turned(side)
    places = np.dstack(np.meshgrid(np.arange(0, turned.studs[0], 0.3), -np.linspace(nearest, farthest, 6)))
    columns, rows = turned.pixels(places[turned.in_view(places)]).astype(int).T
    return np.asarray(np.log(picture[rows, columns] + 12.0))


def _stands_out(plate: Plate, picture: Picture) -> bool:
    """Whether the colour changes at two sides or more. A grid on a cloth may also end where the fit gives out."""
    steps = 0
    for side in np.flatnonzero(np.roll(plate.edges_in_view(table=3), -1)):  # from the top on
        inside, outside = (colours_beyond(plate, picture, int(side), *band) for band in ((-3, -1), (1.5, 3)))
        if len(inside) and len(outside):
            steps += np.abs(np.median(inside, axis=0) - np.median(outside, axis=0)).max() > EDGE_STEP
    return bool(steps >= 2)


def evened(grey: Array, *, wraps: bool = False) -> Array:
    """A straightened picture's fine detail, with the same contrast everywhere. One cell on its own `wraps` round."""
    if wraps:
        return evened(np.tile(grey, (3, 3)))[CELL:-CELL, CELL:-CELL]
    detail = grey - cv2.blur(grey, (CELL + 1, CELL + 1))
    return np.asarray(detail / (cv2.blur(np.abs(detail), (CELL - 3, CELL - 3)) + 0.5))


def _straightened(plate: Plate, level: Array, scale: int) -> Array:
    where = plate.sampling((0, 0), (plate.studs[0] * CELL, plate.studs[1] * CELL), CELL) / scale
    return resample(level, where).astype(np.float32)


def _split(picture: Array) -> Array:
    """A straightened picture as rows and columns of cells."""
    return picture.reshape(len(picture) // CELL, CELL, -1, CELL).swapaxes(1, 2)


def _average(cells: Array, seen: Array) -> Array:
    """The average cell, shifted to have its stud in the middle."""
    cell = _split(cells)[seen].mean(axis=0)
    shift = np.column_stack([np.eye(2), (0.5 - locate_stud(cell)) * CELL])
    return cv2.warpAffine(cell, shift, (CELL, CELL), flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_WRAP)


def _match(cells: Array, stud: Array) -> tuple[Array, Array]:
    """For each cell, how well its best spot matches the stud, and that spot in pips from the cell's corner."""
    stud = stud - stud.mean()
    energy = cv2.blur(cells * cells, (CELL, CELL)) - cv2.blur(cells, (CELL, CELL)) ** 2
    alike = cv2.filter2D(cells, -1, stud / (np.linalg.norm(stud) * CELL + 1e-6)) / np.sqrt(np.maximum(energy, 0.05))
    each = _split(alike).reshape(len(cells) // CELL, -1, CELL * CELL)
    y, x = np.divmod(each.argmax(axis=2), CELL)
    rows, columns = np.indices(y.shape) * CELL + np.array([y, x]) + 1
    padded = np.pad(alike, 1, "edge")
    match = padded[rows, columns]
    across = x + vertex(padded[rows, columns - 1], match, padded[rows, columns + 1]).clip(-1, 1)
    down = y + vertex(padded[rows - 1, columns], match, padded[rows + 1, columns]).clip(-1, 1)
    return match, np.dstack([across, down]) / CELL


def _fit(plate: Plate, match: Array, offsets: Array) -> tuple[Plate, Array] | None:
    """Moves the grid onto the studs that were matched, and says which of them then agree with it."""
    corners = cell_corners(match.shape)
    good = (match > MIN_MATCH) & plate.in_view(corners) & plate.in_view(corners + 1)
    if good.sum() < 9:
        return None
    # Studs that straddle two cells are all counted to the same side.
    usual = np.angle(np.exp(2j * np.pi * offsets[good]).sum(axis=0)) / (2 * np.pi) % 1
    found = (corners + offsets)[good]
    wanted = np.round(found - usual) + 0.5
    plate, errors = _adjust(plate, plate.pixels(found), wanted, np.hypot(*(found - usual + 0.5 - wanted).T))
    seen: Array = np.zeros_like(good)
    columns, rows = np.floor(wanted[errors < 0.17]).astype(int).T
    seen[rows.clip(0, len(seen) - 1), columns.clip(0, seen.shape[1] - 1)] = True
    return (plate, seen) if seen.sum() >= 9 else None


def _adjust(plate: Plate, px: Array, places: Array, errors: Array) -> tuple[Plate, Array]:
    """Robust Gauss-Newton fit of the homography and the barrel distortion. Also gives each stud's error in pips."""
    lens = plate.lens
    bent = (px - lens.middle) / lens.focal_px
    radius2 = squared(bent)
    inverse = np.linalg.inv(plate.homography)
    terms = np.append((inverse / inverse[2, 2]).ravel()[:8], lens.barrel)
    prior = np.array([0] * 6 + [SLANT_SPREAD**-2] * 2 + [BARREL_SPREAD**-2]) * STUD_ERROR**2
    for tolerance in (0.2, 0.12, 0.08, 0.08):
        inverse = np.append(terms[:8], 1).reshape(3, 3)
        rays = np.hstack([bent, 1 - terms[8] * radius2])
        mapped = rays @ inverse.T
        at = mapped[:, :2] / mapped[:, 2:]
        slopes = np.zeros((len(px), 2, 9))
        slopes[:, 0, 0:3] = slopes[:, 1, 3:6] = rays
        slopes[:, :, 6:8] = -at[:, :, None] * bent[:, None, :]
        slopes[:, :, 8] = (at - inverse[:2, 2]) * radius2
        weight = 1 / (1 + (errors / tolerance) ** 2)
        slopes = (slopes * (weight / mapped[:, 2])[:, None, None]).reshape(-1, 9)
        misses = ((places - at) * weight[:, None]).ravel()
        terms += np.linalg.lstsq(slopes.T @ slopes + np.diag(prior), slopes.T @ misses - prior * terms, rcond=None)[0]
        inverse, lens = np.append(terms[:8], 1).reshape(3, 3), replace(lens, barrel=float(terms[8]))
        errors = np.hypot(*(transform(inverse, lens.rays(px)) - places).T)
    return Plate(plate.studs, lens, np.linalg.inv(inverse)), errors


def _extent(seen: Array) -> tuple[int, int, int, int]:
    """The rectangle of cells (left, top, right, bottom) that best holds the studs and leaves out the table."""
    gain = seen - 0.25  # a row belongs to the plate if a quarter of its studs show
    crowd = cv2.blur(seen.astype(np.float32), (5, 5), borderType=cv2.BORDER_CONSTANT)
    row = int(crowd.sum(axis=1).argmax())
    top, bottom = max(row - 2, 0), row + 3
    for _ in range(3):
        left, right = _best_run(gain[top:bottom].sum(axis=0))
        top, bottom = _best_run(gain[:, left:right].sum(axis=1))
    return left, top, right, bottom


def _best_run(gains: Array) -> tuple[int, int]:
    totals = np.concatenate([[0], np.cumsum(gains)])
    end = int((totals[1:] - np.minimum.accumulate(totals[:-1])).argmax()) + 1
    return int(totals[:end].argmin()), end
