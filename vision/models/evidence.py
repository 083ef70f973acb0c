"""Weighs what the sorter says of a candidate against what else is known of its place."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from brickref.vision.arrays import Array
from brickref.vision.facts import Picture
from brickref.vision.models.cards import is_card_shaped
from brickref.vision.models.surface import Surface
from brickref.vision.models.window import Candidate
from brickref.vision.motion.compare import Planes
from brickref.vision.motion.masks import grown
from brickref.vision.motion.small_frame import Place, SmallFrame

SMALLEST = 6  # cells along a model's longer side: about two studs
WITH_SHADOW = 4.0  # sizes of a die or a figure
BUILDING = 1.5  # seconds for which hands are at a place where they build
SURE, SURE_IF_LARGE = 0.75, 0.55  # beliefs that are enough
# What the `Surface` must show:
SQUARE = 0.2  # of anything as wide as a card
STUDS, STUDS_IF_BLANK = 0.03, 0.1  # of anything with a card's shape
BLANK = 0.15  # the share of a card that is plain paper, at the least

BRICKS, MAY_BE_BRICKS = 0.5, 0.35  # beliefs in either a model or loose bricks
LEAST_SHARE = 0.25  # of the change at which it was found. The rest may be its shadow
AROUND, CROWDED = 6, 30  # so many cells around a part of a heap have so many grey levels more contrast than the table
# Times the edges that its place had. A heap that is stirred has as many as before, and a removal leaves fewer.
MORE_EDGES, KEPT_EDGES = 1.3, 0.7
LIKE_THE_TABLE = 0.4  # the distance between two histograms
CARD_CELLS = 16  # a card is at least so wide


@dataclass(frozen=True, eq=False)
class Evidence:
    small: SmallFrame
    before: Array  # the small frame's picture as it was
    busy_for: Array  # for each cell, the seconds from the first movement there to the last
    pieces: Sequence[Place]  # the known dice and figures

    def may_be_model(self, candidate: Candidate) -> bool:
        cells = candidate.cells(self.small.picture.shape[:2])
        return candidate.bricks > MAY_BE_BRICKS and self._fits(candidate, cells) and self._has_edges(cells)

    def is_model(self, candidate: Candidate, frame: Picture, changed: Array) -> bool:
        """`changed` is the patch of cells at which it was found."""
        cells = candidate.cells(changed.shape)
        if not self._stands_apart(candidate, cells, changed):
            return False
        if _is_small(cells):
            return candidate.belief >= SURE
        surface = Surface(frame, self.small.cell_px, candidate.window, candidate.mask)
        if candidate.belief < SURE_IF_LARGE or surface.squareness() < SQUARE:
            return False
        if is_card_shaped(changed) or is_card_shaped(cells):
            return surface.studs() >= (STUDS_IF_BLANK if surface.blank() > BLANK else STUDS)
        return True

    def may_be_stack(self, candidate: Candidate, changed: Array) -> bool:
        """Whether it is small, of bricks, and took hands some time. From above, a stack is much like one brick."""
        cells = candidate.cells(changed.shape)
        built = candidate.bricks >= BRICKS and self.busy_for[cells > 0].max() >= BUILDING
        return bool(built) and _is_small(cells) and self._stands_apart(candidate, cells, changed)

    def _stands_apart(self, candidate: Candidate, cells: Array, changed: Array) -> bool:
        """Whether it is a thing of its own, and no part of a heap or of a larger change, such as a card's picture."""
        if not self.may_be_model(candidate) or candidate.area < LEAST_SHARE * cv2.countNonZero(changed):
            return False
        if not _is_small(cells):
            return True
        contrast, around = self._contrast_before, grown(cells, AROUND) > grown(cells, 1)
        return bool(np.median(contrast[around]) < np.median(contrast[::3, ::3]) + CROWDED)

    def _fits(self, candidate: Candidate, cells: Array) -> bool:
        """Whether it is large enough, wholly in the picture, and no die or figure."""
        left, top, width, height = candidate.box
        size, (rows, columns) = max(width, height), cells.shape
        if size < SMALLEST or min(left, top, columns - left - width, rows - top - height) <= 0:
            return False
        return not any(size < WITH_SHADOW * piece.size and self._covers(cells, piece) for piece in self.pieces)

    @cached_property
    def _contrast_before(self) -> Array:
        return Planes(self.before).contrast

    def _has_edges(self, cells: Array) -> bool:
        now, before = (cv2.mean(contrast, cells)[0] for contrast in (self.small.planes.contrast, self._contrast_before))
        return now > MORE_EDGES * before or (now > KEPT_EDGES * before and self._was_bare(cells))

    def _was_bare(self, cells: Array) -> bool:
        """Whether the place had the colours of the whole table, as on a patterned cloth."""
        there, whole = (cv2.calcHist([self.before], [0, 1, 2], mask, [6] * 3, [0, 256] * 3) for mask in (cells, None))
        return cv2.compareHist(there, whole, cv2.HISTCMP_BHATTACHARYYA) < LIKE_THE_TABLE

    def _covers(self, cells: Array, place: Place) -> bool:
        return bool(cells[self.small.around(place, 0.3)].any())


def _is_small(cells: Array) -> bool:
    return min(cv2.minAreaRect(cv2.findNonZero(cells))[1]) < CARD_CELLS
