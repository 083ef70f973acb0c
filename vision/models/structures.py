"""What stands on the plate, stud by stud. A mask here has one entry for each stud."""

from collections.abc import Sequence

import cv2
import numpy as np

from brickref.vision.arrays import Array
from brickref.vision.facts import BrickColour, Die, Figure, Point, Structure, StructuresSeen
from brickref.vision.figures.view import BLACK, View
from brickref.vision.models.relief import Relief
from brickref.vision.motion.masks import grown
from brickref.vision.plate import Plate

RECOLOURED = 0.6  # as a difference of logarithms: more than a shadow or glare does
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


class Structures:
    """Follows the bricks on the plate from one view of it to the next."""

    def __init__(self) -> None:
        self._relief: Relief | None = None
        self._figures: Sequence[Figure] = ()
        self._covered = self._hidden = np.zeros((0, 0), bool)
        self._colours = np.zeros((0, 0, 3))

    def is_current(self, view: View, figures: Sequence[Figure]) -> bool:
        return self._relief is not None and view is self._relief.view and figures == self._figures

    def update(self, view: View, figures: Sequence[Figure], dice: Sequence[Die]) -> list[StructuresSeen]:
        """Tells what stands there, if that has changed. What a figure or a die hides stays as it was."""
        earlier = self._relief if self._relief and self._relief.view.plate.studs == view.plate.studs else None
        self._relief, self._figures = Relief(view, earlier), figures
        seen, colours = self._relief.studs()
        before, old_colours = (self._covered, self._colours) if earlier else (np.zeros_like(seen), colours)
        hidden = _hidden(view, figures, dice)
        kept = hidden | ~(self._relief.changed_studs | (self._hidden if earlier else False))
        self._hidden = hidden
        covered = np.where(kept, before, seen)
        covered &= ~_patches(covered & ~before, most=GEAR, touching=grown(hidden.view(np.uint8), 1) > 0)
        covered &= ~_patches(covered, most=SMALLEST - 1)
        added = covered & (~before | (~kept & (np.ptp(colours - old_colours, axis=2) > RECOLOURED)))
        added &= ~_patches(added, most=SMALLEST - 1)
        self._covered, self._colours = covered, np.where(kept[..., None], old_colours, colours)
        if earlier and not added.any() and (covered == before).all():
            return []
        count, labels = cv2.connectedComponents(covered.view(np.uint8), connectivity=4)
        parts = [labels == label for label in range(1, count)]
        structures = tuple(Structure(_spots(part), _named(self._colours[part] + view.colour)) for part in parts)
        return [StructuresSeen(structures, _spots(added) if earlier else (), _spots(before & ~covered))]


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
    return np.asarray(small[labels.astype(int)] & mask)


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
