"""Looks at what hands have left behind, and tells which of it is a model."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce

import cv2
import numpy as np

from brickref.vision.arrays import Array
from brickref.vision.facts import ModelSeen, Picture
from brickref.vision.models import cards
from brickref.vision.models.evidence import Evidence
from brickref.vision.models.hands import NO_HAND, hands_among
from brickref.vision.models.likeness import are_alike, colours, is_built_on, recoloured
from brickref.vision.models.structures import footprint
from brickref.vision.models.window import Candidate, Window
from brickref.vision.motion.backdrop import absorbed, foreground_of
from brickref.vision.motion.compare import Comparison
from brickref.vision.motion.masks import filled, grown, has_any, joined, outlines, touching
from brickref.vision.motion.small_frame import Place, Sample, SmallFrame
from brickref.vision.motion.tracker import MotionTracker
from brickref.vision.motion.tuning import EXTENT, TIMING
from brickref.vision.plate import Plate

# In seconds:
AT_REST = 0.5
BETWEEN_LOOKS = 1.5  # while something moves elsewhere
RETURNS = 60.0  # a model that comes back so soon keeps its id
# In cells:
GAP = 5  # between changes that belong to one thing
LEAST_CHANGE = 12  # in all

NEW_EDGE = 10  # grey levels
LEAST_MOVES = 2  # frames with movement at a model's place; a lamp that is switched gives one
MOST_WINDOWS = 4  # in one look
PIECE_REACH = 1.3  # sizes of a die or a figure, from its middle


@dataclass(frozen=True, eq=False)
class Found:
    """A model, and how its place looked."""

    id: int
    candidate: Candidate
    sample: Sample
    cells: Array  # a mask of it and its shadow
    ground: SmallFrame  # the table before it came
    colours: Array
    sure: bool  # if not, it may be a single brick

    @property
    def cell_px(self) -> float:
        return self.ground.cell_px

    def sighting(self, plate: Plate | None) -> ModelSeen:
        corners = ((self.candidate.outline + 0.5) * self.cell_px - 0.5).round().tolist()
        outline = tuple((x, y) for x, y in corners)
        return ModelSeen(self.id, outline, footprint(plate, outline) if plate else (), self.sure)


class ModelFinder:
    """Keeps a small frame of the table as it last looked at it, and looks again only where something has moved."""

    def __init__(self, small: SmallFrame, ids: Iterator[int]) -> None:
        self.standing: dict[int, Found] = {}  # the newest last
        self._left: dict[int, tuple[float, Found]] = {}  # with the time at which each was missed
        self._before, self._looked = small, small.time
        self._moves = np.zeros(small.picture.shape[:2], np.uint8)  # for each cell, since it was last looked at
        self._first_move, self._last_move = np.zeros(self._moves.shape), np.zeros(self._moves.shape)
        self._hands = np.zeros_like(self._moves)
        self._due = False
        self._again = math.inf  # when what was taken for a hand has lain still for too long to be one
        self._ids = ids

    def is_clear(self, cells: Array) -> bool:
        """Whether these cells have been looked at since anything last moved there, and no hand was on them."""
        return not has_any(cv2.min(cv2.max(self._moves, self._hands), cells))

    def note(self, moving: Array, time: float) -> None:
        np.copyto(self._first_move, time, where=moving > self._moves)
        np.copyto(self._last_move, time, where=moving.view(bool))
        cv2.add(self._moves, moving, self._moves)
        self._due = True

    def is_due(self, motion: MotionTracker) -> bool:
        now = motion.small.time
        if not self._due:
            return now >= self._again
        if _is_at_rest(motion):
            return True
        return now - self._looked >= BETWEEN_LOOKS and has_any(cv2.min(self._moves, motion.quiet_for(BETWEEN_LOOKS)))

    def look(self, frame: Picture, motion: MotionTracker, pieces: Sequence[Place], *, search: bool) -> list[Found]:
        """Takes in all that lies still and clear of hands. If told to `search`, gives the models among it.

        `pieces` are the places of the known dice and figures, which are no models.
        """
        small, at_rest = motion.small, _is_at_rest(motion)
        quiet = motion.quiet_for(AT_REST if at_rest else BETWEEN_LOOKS)
        comparison = small.against(self._before)
        changed = joined(foreground_of(comparison), GAP)
        hands = hands_among(changed, comparison, motion, at_rest=at_rest)
        busy = grown(hands, EXTENT.hand_fringe) | (1 - quiet)
        if has_any(busy):
            busy = grown(touching(changed | busy, busy), 1)
        patches = self._patches(changed & ~busy, comparison, small, pieces) if search else []
        found = [self._found(frame, small, comparison.relit, patch, pieces) for patch in patches]
        for model in list(self.standing.values()):
            if not (busy[small.around(model.sample.place, 0.5)].any() or small.still_shows(model.sample)):
                self._leave(model, small.time)
        taken = 1 - busy
        if has_any(busy):  # an arm's soft shadow may lie anywhere, so only things are taken in
            taken &= grown(reduce(cv2.max, patches, np.zeros_like(busy)), EXTENT.margin)
        self._before = absorbed(comparison, small, taken)
        self._moves *= busy
        self._hands, self._looked, self._due = hands, small.time, not at_rest
        self._again = small.time + NO_HAND if has_any(hands) else math.inf
        return [model for model in self.standing.values() if model in found]

    def _patches(
        self, changed: Array, comparison: Comparison, small: SmallFrame, pieces: Sequence[Place]
    ) -> list[Array]:
        """Masks of the changes that hands have made and no piece explains. The largest comes last."""
        unexplained: Array = changed & grown((self._moves >= LEAST_MOVES).view(np.uint8), GAP)
        for piece in pieces:
            unexplained[small.around(piece, PIECE_REACH)] = 0
        if cv2.countNonZero(unexplained) < LEAST_CHANGE:
            return []
        edges: Array = unexplained & comparison.sharpened(NEW_EDGE)
        patches = (filled(outline, changed) for outline in outlines(touching(changed, edges)))
        large = [patch for patch in patches if cv2.countNonZero(cv2.min(patch, edges)) >= LEAST_CHANGE]
        return sorted(large, key=cv2.countNonZero)[-MOST_WINDOWS:]

    def _found(
        self, frame: Picture, small: SmallFrame, before: Picture, patch: Array, pieces: Sequence[Place]
    ) -> Found | None:
        """The model at a patch. One that is built on is judged as a whole, against the table as it was without it."""
        touched = [model for model in self.standing.values() if has_any(patch & model.cells)]
        ground, changed = _without(touched, small, before, patch)
        if not has_any(changed):
            return None
        busy_for = np.where(self._moves > 0, self._last_move - self._first_move, 0)
        evidence = Evidence(small, ground.picture, busy_for, pieces)
        if (candidate := _examined(frame, evidence, changed)) is None:
            return None
        cells, sure = candidate.cells(patch.shape), evidence.is_model(candidate, frame, changed)
        if cv2.countNonZero(cv2.min(cells, patch)) < LEAST_CHANGE or not (
            sure or evidence.may_be_stack(candidate, changed)
        ):
            return None
        if touched and not _has_other_bricks(cells, touched, small, before):
            return None
        left, top, width, height = candidate.box
        middle = (left + width / 2) * small.cell_px, (top + height / 2) * small.cell_px
        sample = small.sample(small.place(middle, min(width, height) * small.cell_px))
        id = self._id_for(candidate, small, before, touched)
        self.standing[id] = Found(
            id, candidate, sample, grown(changed | cells, 1), ground, colours(candidate, small), sure
        )
        return self.standing[id]

    def _id_for(self, candidate: Candidate, small: SmallFrame, before: Picture, touched: Sequence[Found]) -> int:
        """That of a model which it was built on, or of one with its colours that has just left. Else a new one."""
        cells, now = candidate.cells(before.shape[:2]), colours(candidate, small)
        covered = [model for model in touched if cells[small.around(model.sample.place, 0.3)].any()]
        for model in covered:
            self._leave(model, small.time)
        moved = [model for model in self.standing.values() if not small.still_shows(model.sample)]
        left = [model for time, model in self._left.values() if small.time - time < RETURNS]
        same = [model for model in covered if is_built_on(model.candidate, small, before)]
        same = same or [model for model in (*left, *moved) if are_alike(model.colours, now)]
        if not same:
            return next(self._ids)
        self._left.pop(same[-1].id, None)
        self.standing.pop(same[-1].id, None)
        return same[-1].id

    def _leave(self, model: Found, time: float) -> None:
        del self.standing[model.id]
        self._left = {id: each for id, each in self._left.items() if time - each[0] < RETURNS} | {
            model.id: (time, model)
        }


def _has_other_bricks(cells: Array, touched: Sequence[Found], small: SmallFrame, before: Picture) -> bool:
    """Whether more than the light has changed on earlier models, where one is now seen at these cells."""
    earlier = reduce(cv2.max, (model.candidate.cells(cells.shape) for model in touched))
    return cv2.countNonZero(cells & (recoloured(small, before) | (1 - grown(earlier, 2)))) >= LEAST_CHANGE


def _without(models: Sequence[Found], small: SmallFrame, before: Picture, patch: Array) -> tuple[SmallFrame, Array]:
    """The table as it was before these models came, and what differs from that at them and at the patch."""
    ground = replace(small, picture=before.copy())
    if not models:
        return ground, patch
    for model in models:
        cv2.copyTo(small.against(model.ground).relit, model.cells, ground.picture)
    near = reduce(cv2.max, (model.cells for model in models), patch)
    return ground, near & joined(foreground_of(small.against(ground)), GAP)


def _is_at_rest(motion: MotionTracker) -> bool:
    return motion.small.time - motion.last_moved >= AT_REST - TIMING.jitter / 2


def _examined(frame: Picture, evidence: Evidence, patch: Array) -> Candidate | None:
    """What may be a model at a patch, after a second, careful look from a window that fits all of it."""
    small, before = evidence.small, evidence.before
    window = Window.around(*cv2.boundingRect(patch))
    first = Candidate.within(window, window.sorted(frame, small, before), patch)
    if first is None or not evidence.may_be_model(first):
        return None
    window = Window.around(*cv2.boundingRect(cv2.max(patch, first.cells(patch.shape))))
    seen = window.sorted(frame, small, before, carefully=True)
    return Candidate.within(window, cards.corrected_for_studs(seen, frame, small.cell_px, window, patch), patch)
