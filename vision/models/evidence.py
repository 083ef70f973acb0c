"""Weighs what the sorter says of a candidate against what else is known of its place."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from brickref.vision.arrays import Array
from brickref.vision.facts import Picture
from brickref.vision.models.surface import Surface
from brickref.vision.models.window import Candidate
from brickref.vision.motion.compare import Planes
from brickref.vision.motion.small_frame import Place, SmallFrame

SMALLEST = 6  # cells along a model's longer side: about two studs
DIE_WITH_SHADOW = 4.0  # sizes of a die
BUILDING = 1.5  # seconds for which hands are at a place where they build
# Beliefs that are enough. From above, a little stack is much like one brick, but takes longer to make.
SURE, SURE_IF_BUILT, SURE_IF_LARGE = 0.68, 0.1, 0.55
SQUARE, STUDS = 0.15, 0.015  # what the `Surface` must show of anything as wide as a card, and of anything of its shape
BRICKS = 0.75  # the belief in either a model or loose bricks
# Times the edges that its place had. A heap that is stirred has as many as before, and a removal leaves fewer.
MORE_EDGES, KEPT_EDGES = 1.3, 0.7
LIKE_THE_TABLE = 0.4  # the distance between two histograms
# A card is at least so many cells wide, so many times as long as it is wide, and fills so much of a rectangle.
CARD_CELLS, CARD_SHAPE, CARD_FILL = 16, (1.1, 1.8), 0.92


@dataclass(frozen=True, eq=False)
class Evidence:
    small: SmallFrame
    before: Array  # the small frame's picture as it was
    busy_for: Array  # for each cell, the seconds from the first movement there to the last
    dice: Sequence[Place]
    models: Sequence[Place]  # that stood before

    def may_be_model(self, candidate: Candidate) -> bool:
        cells = candidate.cells(self.small.picture.shape[:2])
        return candidate.bricks > BRICKS / 2 and self._fits(candidate, cells) and self._has_edges(cells)

    def is_model(self, candidate: Candidate, frame: Picture, changed: Array) -> bool:
        """`changed` is the patch of cells at which it was found."""
        if not self.may_be_model(candidate):
            return False
        cells = candidate.cells(changed.shape)
        if min(cv2.minAreaRect(cv2.findNonZero(cells))[1]) < CARD_CELLS:
            built = self.busy_for[cells > 0].max() >= BUILDING and candidate.bricks >= BRICKS
            return candidate.belief >= (SURE_IF_BUILT if built else SURE)
        surface = Surface(frame, self.small.cell_px, candidate)
        if candidate.belief < SURE_IF_LARGE or surface.squareness() < SQUARE:
            return False
        return not (_is_card_shaped(changed) or _is_card_shaped(cells)) or surface.studs() >= STUDS

    def model_under(self, changed: Array) -> Array:
        """A mask of the middles of the earlier models that a change is on."""
        cells = np.zeros_like(changed)
        for model in self.models:
            if changed[middle := self.small.around(model, 0.7)].any():
                cells[middle] = 1
        return cells

    def _fits(self, candidate: Candidate, cells: Array) -> bool:
        """Whether it is large enough, wholly in the picture, and no die."""
        left, top, width, height = candidate.box
        size, (rows, columns) = max(width, height), cells.shape
        if size < SMALLEST or min(left, top, columns - left - width, rows - top - height) <= 0:
            return False
        return not any(size < DIE_WITH_SHADOW * die.size and self._covers(cells, die) for die in self.dice)

    def _has_edges(self, cells: Array) -> bool:
        now, before = (cv2.mean(Planes(picture).contrast, cells)[0] for picture in (self.small.picture, self.before))
        built_on = any(self._covers(cells, model) for model in self.models)
        return now > MORE_EDGES * before or (now > KEPT_EDGES * before and (built_on or self._was_bare(cells)))

    def _was_bare(self, cells: Array) -> bool:
        """Whether the place had the colours of the whole table, as on a patterned cloth."""
        there, whole = (cv2.calcHist([self.before], [0, 1, 2], mask, [6] * 3, [0, 256] * 3) for mask in (cells, None))
        return cv2.compareHist(there, whole, cv2.HISTCMP_BHATTACHARYYA) < LIKE_THE_TABLE

    def _covers(self, cells: Array, place: Place) -> bool:
        return bool(cells[self.small.around(place, 0.3)].any())


def _is_card_shaped(cells: Array) -> bool:
    hull = cv2.convexHull(cv2.findNonZero(cells))
    shorter, longer = sorted(cv2.minAreaRect(hull)[1])
    fills = cv2.contourArea(hull) > CARD_FILL * shorter * longer
    return fills and CARD_SHAPE[0] * shorter < longer < CARD_SHAPE[1] * shorter
