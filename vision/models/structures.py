"""What stands on the plate, stud by stud."""

import cv2
import numpy as np

from brickref.vision.arrays import Array
from brickref.vision.facts import BrickColour, Point, Sighting, Structure, StructuresSeen
from brickref.vision.figures import Battlefield
from brickref.vision.figures.view import COARSE, OTHER_HUE, OTHER_SHADE, View, on_plate

FIGURE_PIPS = 2.2
HUES: tuple[tuple[int, BrickColour], ...] = (
    (6, "red"), (19, "orange"), (33, "yellow"), (82, "green"), (98, "teal"), (125, "blue"), (150, "purple"),
    (172, "pink"), (180, "red"),
)  # fmt: skip


class Structures:
    def __init__(self) -> None:
        self._view: View | None = None
        self._colours: Array | None = None
        self._covered: Array | None = None

    def follow(self, field: Battlefield) -> list[Sighting]:
        view = field._view
        if view is None or view is self._view:
            return []
        colours = (
            cv2.resize(on_plate(view.coarse, COARSE), view.plate.studs, interpolation=cv2.INTER_AREA) - view.colour
        )
        covered = (np.ptp(colours, axis=2) > OTHER_HUE) | (np.abs(colours.mean(axis=2)) > OTHER_SHADE)
        ys, xs = np.indices(covered.shape) + 0.5
        for figure in field.figures:
            covered &= np.hypot(xs - figure.at[0], ys - figure.at[1]) > FIGURE_PIPS
        added = cleared = np.zeros_like(covered)
        if self._covered is not None and self._colours is not None and self._covered.shape == covered.shape:
            added = covered & (~self._covered | (np.ptp(colours - self._colours, axis=2) > OTHER_HUE))
            cleared = self._covered & ~covered
        self._view, self._colours, self._covered = view, colours, covered
        count, labels = cv2.connectedComponents(covered.astype(np.uint8))
        patches = (labels == label for label in range(1, count))
        found = [Structure(_spots(patch), _named(colours[patch] + view.colour)) for patch in patches if patch.sum() > 1]
        return [StructuresSeen(tuple(found), _spots(added), _spots(cleared))]


def _spots(mask: Array) -> tuple[Point, ...]:
    return tuple((x + 0.5, y + 0.5) for y, x in np.argwhere(mask).tolist())


def _named(logs: Array) -> BrickColour:
    pixel = np.exp(np.median(logs, axis=0)).clip(0, 255).astype(np.uint8)[None, None]
    hue, saturation, value = cv2.cvtColor(pixel, cv2.COLOR_BGR2HSV)[0, 0]
    if saturation < 70:
        return "black" if value < 70 else "grey" if value < 190 else "white"
    return next(name for limit, name in HUES if hue <= limit)
