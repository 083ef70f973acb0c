"""What stands on the plate, stud by stud. A mask here has one entry for each stud."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from brickref.vision.arrays import Array
from brickref.vision.facts import BrickColour, Die, Figure, Point, Structure, StructuresSeen
from brickref.vision.figures.view import BLACK, COARSE, MARGIN, SCALE, View, logs, on_plate
from brickref.vision.motion.masks import at_least, grown
from brickref.vision.plate import Plate

# Differences from the plate's colour, as logarithms. Glare or a shadow can cause the first, but not the second.
HUE, OTHER_HUE = 0.3, 0.6
SHADE, OTHER_SHADE = 0.45, 1.2
SAME_LOOK = 0.15
# How much a stud looks like those around it. The top of a brick leans away from the camera, and so is out of step.
IN_STEP, OUT_OF_STEP = 0.7, 0.2
NEIGHBOURS = 13  # studs across that are lit and seen much alike
# In pips:
BRICK_HEIGHT, FIGURE_HEIGHT, DIE_HEIGHT = 1.2, 5.0, 2.5
FIGURE_REACH, DIE_REACH = 2.0, 2.6
# In studs:
SMALLEST = 2
GEAR = 8  # anything this small that comes with a figure is its weapon or its shadow

# Each colour's last hue, as OpenCV counts them.
_HUES: dict[int, BrickColour] = {
    6: "red", 19: "orange", 33: "yellow", 82: "green", 98: "teal", 125: "blue", 150: "purple", 172: "pink", 180: "red",
}  # fmt: skip


@dataclass(frozen=True, eq=False)
class _Studs:
    colours: Array  # as logarithms, relative to the plate's
    in_step: Array
    covered: Array


class Structures:
    """Follows the bricks on the plate from one view of it to the next."""

    def __init__(self) -> None:
        self._view: View | None = None
        self._figures: Sequence[Figure] = ()
        self._studs: _Studs | None = None

    def is_current(self, view: View, figures: Sequence[Figure]) -> bool:
        return view is self._view and figures == self._figures

    def update(self, view: View, figures: Sequence[Figure], dice: Sequence[Die]) -> list[StructuresSeen]:
        """Tells what stands there, if that has changed. What a figure or a die hides stays as it was."""
        now, before = _read(view), self._studs
        self._view, self._figures = view, figures
        first = before is None or before.covered.shape != now.covered.shape
        before = _Studs(now.colours, now.in_step, np.zeros_like(now.covered)) if before is None or first else before
        hidden = _hidden(view, figures, dice)
        shift = now.colours - before.colours
        same = (np.abs(shift).max(axis=2) < SAME_LOOK) & (np.abs(now.in_step - before.in_step) < 2 * SAME_LOOK)
        # Bricks that passed for a figure must count once players have said that they are none.
        kept = hidden | (same & before.covered)
        covered = np.where(kept, before.covered, now.covered)
        fresh = covered & ~before.covered
        covered &= ~_patches(fresh, most=GEAR, touching=grown(hidden.view(np.uint8), 1) > 0)
        covered &= ~_patches(covered, most=SMALLEST - 1)
        added = covered & (~before.covered | (~kept & (np.ptp(shift, axis=2) > OTHER_HUE)))
        added &= ~_patches(added, most=SMALLEST - 1)
        colours = np.where(kept[..., None], before.colours, now.colours)
        self._studs = _Studs(colours, np.where(kept, before.in_step, now.in_step), covered)
        if not (first or added.any() or (covered != before.covered).any()):
            return []
        count, labels = cv2.connectedComponents(covered.view(np.uint8), connectivity=4)
        parts = [labels == label for label in range(1, count)]
        structures = tuple(Structure(_spots(part), _named(colours[part] + view.colour)) for part in parts)
        return [StructuresSeen(structures, () if first else _spots(added), _spots(before.covered & ~covered))]


def footprint(plate: Plate, outline_px: Sequence[Point]) -> tuple[Point, ...]:
    """The studs under something with this outline, which is at least a brick high."""
    outline = np.array(outline_px, np.float32)
    middles = np.argwhere(np.ones(plate.studs, bool)) + 0.5
    feet, tops = (plate.pixels(middles, height_mm).tolist() for height_mm in (0, 8 * BRICK_HEIGHT))
    return tuple(
        (x, y)
        for (x, y), *ends in zip(middles.tolist(), feet, tops, strict=True)
        if all(cv2.pointPolygonTest(outline, end, measureDist=False) >= 0 for end in ends)
    )


def _read(view: View) -> _Studs:
    """A stud is covered if the plate shows neither there nor where the top of a brick on it would appear."""
    middles = np.dstack(np.meshgrid(*(np.arange(side) + 0.5 for side in view.plate.studs)))
    where = ((middles + view.lean(middles) * BRICK_HEIGHT + MARGIN) * COARSE - 0.5).astype(np.float32)
    even = cv2.blur(view.coarse, (COARSE, COARSE))
    tops = cv2.remap(even, where[..., 0], where[..., 1], cv2.INTER_LINEAR) - view.colour
    feet = on_plate(even, COARSE)[1::COARSE, 1::COARSE] - view.colour
    in_step = _in_step(view)
    own_colour = at_least((in_step < OUT_OF_STEP).view(np.uint8), 2) > 0
    return _Studs(tops, in_step, (_is_foreign(tops, in_step) & _is_foreign(feet, in_step)) | own_colour)


def _is_foreign(colours: Array, in_step: Array) -> Array:
    hue, shade = np.ptp(colours, axis=2), np.abs(colours.mean(axis=2))
    return np.asarray((hue > OTHER_HUE) | (shade > OTHER_SHADE) | ((hue > HUE) | (shade > SHADE)) & (in_step < IN_STEP))


def _in_step(view: View) -> Array:
    """For each stud, the correlation of its picture with the mean of its neighbours'. It is 1 where they show none."""
    across, down = view.plate.studs
    grey = logs(cv2.cvtColor(on_plate(view.picture, SCALE), cv2.COLOR_BGR2GRAY))
    detail = cv2.resize(grey - cv2.blur(grey, (SCALE, SCALE)), None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    cells = detail.reshape(down, SCALE // 2, across, SCALE // 2).swapaxes(1, 2).reshape(down, across, -1)
    cells = cells / (np.linalg.norm(cells, axis=2, keepdims=True) + 1e-6)
    usual = cv2.blur(cells, (NEIGHBOURS, NEIGHBOURS))
    strength = np.linalg.norm(usual, axis=2)
    return np.asarray(np.where(strength > OUT_OF_STEP, (cells * usual).sum(axis=2) / (strength + 1e-6), 1))


def _hidden(view: View, figures: Sequence[Figure], dice: Sequence[Die]) -> Array:
    """The studs that figures and dice stand on or lean over."""
    columns = [(figure.at, FIGURE_HEIGHT, FIGURE_REACH) for figure in figures]
    columns += [(view.plate.to_studs(die.centre_px, 8 * DIE_HEIGHT), DIE_HEIGHT, DIE_REACH) for die in dice]
    ys, xs = np.indices(view.plate.studs[::-1]) + 0.5
    hidden = np.zeros(xs.shape, bool)
    for at, height, reach in columns:
        for x, y in np.linspace(at, at + view.lean(at) * height, 3):
            hidden |= np.hypot(xs - x, ys - y) < reach
    return hidden


def _patches(mask: Array, most: int, touching: Array | None = None) -> Array:
    """The connected parts of a mask that have at `most` so many studs, and one among those that they are `touching`."""
    count, labels = cv2.connectedComponents(mask.view(np.uint8), connectivity=4)
    small = np.bincount(labels.ravel(), minlength=count) <= most
    if touching is not None:
        small &= np.bincount(labels[touching], minlength=count) > 0
    return np.asarray(small[labels] & mask)


def _spots(mask: Array) -> tuple[Point, ...]:
    return tuple((x + 0.5, y + 0.5) for y, x in np.argwhere(mask).tolist())


def _named(colours: Array) -> BrickColour:
    """The commonest name for a list of colours, given as logarithms."""
    pixels = (np.exp(colours) - BLACK).clip(0, 255).astype(np.uint8)[None]
    names: list[BrickColour] = []
    for hue, saturation, value in cv2.cvtColor(pixels, cv2.COLOR_BGR2HSV)[0].tolist():
        if saturation < 80 or value < 40:
            names.append("black" if value < 60 else "grey" if value < 180 else "white")
        else:
            names.append(next(name for last, name in _HUES.items() if hue <= last))
    return max(names, key=names.count)
