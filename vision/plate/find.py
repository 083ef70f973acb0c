"""Finds the baseplate in one picture."""

import math
from collections.abc import Iterator

import cv2
import numpy as np

from brickref.vision.arrays import Array
from brickref.vision.facts import Picture, Point
from brickref.vision.plate.edges import in_eights, trim
from brickref.vision.plate.grid import Grid, grow
from brickref.vision.plate.lens import LensModel
from brickref.vision.plate.plate import Plate
from brickref.vision.plate.seeds import Seed, find_seeds, pyramid

MIN_PX_PER_PIP = 12  # with fewer, a stud cannot be told from a dot, nor a figure be placed
MIN_STUDS = 20
MIN_SIDE = 5  # more than any loose brick has
SURELY_A_PLATE = 120  # studs
MOST_TRIES, MOST_ALIKE = 24, 6  # seeds that are grown in all, and of one pattern
SAME_COLOUR = 0.2  # between the logarithms of two patches of one cloth
WIDEST_GAP = 3  # pips between two plates that still make one battlefield
WIDEST_RIVER = 13  # or between two banks of the same width: a river or a road is built of smooth tiles
NEW_STUDS = 0.15  # the share of a further grid's studs that must lie beyond the plate so far
MOST_STRETCH = 0.07  # in any direction; a slanted grid through the same studs has their area, but not their shape


def find_plate(
    picture: Picture, fov: float | None = None, *, within: Array | None = None, smallest: float = MIN_PX_PER_PIP
) -> Plate | None:
    """The plate in a picture, if there is one. `fov` is the horizontal field of view in degrees.

    Plates that lie side by side count as one. Of a plate that is partly out of view, the part in view is given.
    `within` is a mask of any size. Some of the plate must lie there. A pip must span `smallest` pixels or more.
    """
    grids = sorted(_grids(picture, fov, within, smallest), key=lambda grid: -grid.count)
    if any(grid.has_edges and grid.count >= SURELY_A_PLATE for grid in grids):
        grids = [grid for grid in grids if grid.plate.edges_in_view(table=3).any()]  # not the cloth that it lies on
    if not grids:
        return None
    plate = trim(grids[0].plate, picture)
    for other in grids[1:]:
        if _adds_studs(other, plate):
            plate = _joined(plate, trim(other.plate, picture))
    plate = in_eights(plate, picture)
    return max((plate.turned(quarters) for quarters in range(4)), key=_uprightness)


def find_again(plate: Plate, picture: Picture) -> Plate | None:
    """A quick search for a plate that has been nudged. None unless all of it is found."""
    middle, across, down = plate.pixels(np.divide(plate.studs, 2) + np.array([(0, 0), (1, 0), (0, 1)]))
    seed = Seed(middle, np.column_stack([across - middle, down - middle]), 1)
    grid = grow(seed, picture, pyramid(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)), plate.lens)
    found = in_eights(trim(grid.plate, picture), picture) if grid and grid.has_studs else None
    return found if found and found.studs == plate.studs else None


def measure(picture: Picture, a: Point, b: Point) -> float | None:
    """The pips between two pixels of a plate, or None if no studs are seen."""
    plate = find_plate(picture)
    return None if plate is None else math.dist(plate.to_studs(a), plate.to_studs(b))


def _grids(picture: Picture, fov: float | None, within: Array | None, smallest: float) -> Iterator[Grid]:
    levels, lens = pyramid(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)), LensModel.of(picture, fov)
    found = False
    for seeds in find_seeds(levels, within, smallest):
        failures = dict.fromkeys(seeds, 0.0)  # for each seed, how many like it have come to nothing
        colours = {seed: _colour(picture, seed) for seed in seeds}
        for _ in range(MOST_TRIES):
            # Other patterns get their turn before one is tried again: it may be the tablecloth.
            seed = min(failures, key=failures.__getitem__, default=None)
            if seed is None or failures.pop(seed) >= MOST_ALIKE:
                break
            grid = grow(seed, picture, levels, lens)
            if grid and grid.has_studs and _is_large_enough(grid, smallest):
                found = True
                yield grid
                failures = {other: failures[other] for other in _beyond(grid, list(failures))}
            else:
                weight = (
                    MOST_ALIKE / 2 if grid and grid.count >= SURELY_A_PLATE else 1
                )  # a large grid leaves little doubt
                for other in failures:
                    if _same_pitch(seed.pitch, other.pitch) and math.dist(colours[seed], colours[other]) < SAME_COLOUR:
                        failures[other] += weight
        if found:
            return


def _is_large_enough(grid: Grid, smallest: float) -> bool:
    return grid.count >= MIN_STUDS and min(grid.plate.studs) >= MIN_SIDE and grid.plate.px_per_pip >= smallest


def _uprightness(plate: Plate) -> float:
    """How nearly the plate's x axis runs to the right in the picture."""
    x, y = np.subtract(plate.corners_px[1], plate.corners_px[0])
    return float(x / math.hypot(x, y))


def _same_pitch(a: float, b: float) -> bool:
    return abs(a - b) < 0.15 * a


def _colour(picture: Picture, seed: Seed) -> list[float]:
    """The logarithms of the average colour around a seed."""
    patch = cv2.getRectSubPix(picture, (round(2 * seed.pitch),) * 2, tuple(seed.middle.tolist()))
    return [math.log(level + 12) for level in cv2.mean(patch)[:3]]


def _beyond(grid: Grid, seeds: list[Seed]) -> list[Seed]:
    """The seeds that may belong to another plate. Beside a baseplate, only studs of its size are of interest."""
    plate = grid.plate
    middles = np.array([seed.middle for seed in seeds]).reshape(-1, 2)
    places = plate.places(middles)
    outside = (np.abs(places - np.divide(plate.studs, 2)) > np.divide(plate.studs, 2) + 1.5).any(axis=1)
    pitches = np.linalg.norm(plate.pixels(places + np.sqrt(0.5)) - middles, axis=1)
    return [
        seed
        for seed, pitch, beyond in zip(seeds, pitches, outside, strict=True)
        if beyond and (grid.count < SURELY_A_PLATE or _same_pitch(seed.pitch, pitch))
    ]


def _adds_studs(grid: Grid, plate: Plate) -> bool:
    """Whether a grid is more than the same plate found again, whose edges would only be a worse second opinion."""
    studs = plate.places(grid.plate.pixels(np.argwhere(grid.seen)[:, ::-1] + 0.5))
    beyond = ((studs < 0) | (studs > plate.studs)).any(axis=1)
    return bool(beyond.sum() >= max(MIN_STUDS, NEW_STUDS * grid.count))


def _joined(plate: Plate, other: Plate) -> Plate:
    """The plate, stretched over another if that lies next to it and has square studs of the same size."""
    corners = plate.places(other.corners_px)
    low, high = corners.min(axis=0), corners.max(axis=0)
    stretches = np.linalg.svd((corners[[1, 3]] - corners[0]) / np.array(other.studs)[:, None], compute_uv=False)
    in_line = ((np.abs(low) < 1.5) & (np.abs(high - plate.studs) < 1.5)).any()
    gap = WIDEST_RIVER if in_line else WIDEST_GAP
    near = (low < np.add(plate.studs, gap)).all() and (high > -gap).all()
    if not near or np.abs(stretches - 1).max() > MOST_STRETCH:
        return plate
    left, top = np.minimum(low, 0).round()
    right, bottom = np.maximum(high, plate.studs).round()
    return plate.part(left, top, right, bottom)
