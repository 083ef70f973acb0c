"""Looks at what hands have left behind, and tells which of it is a model."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce

import cv2
import numpy as np

from brickref.vision.arrays import Array
from brickref.vision.facts import ModelSeen, Picture
from brickref.vision.models.evidence import Evidence
from brickref.vision.models.hands import hands_among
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
# In cells:
GAP = 5  # between changes that belong to one thing
LEAST_CHANGE = 12  # in all

NEW_EDGE = 10  # grey levels
LEAST_MOVES = 2  # frames with movement at a model's place; a lamp that is switched gives one
MOST_WINDOWS = 4  # in one look
DIE_REACH = 1.3  # sizes of a die, from the middle of its top


@dataclass(frozen=True, eq=False)
class Found:
    """A model, and how its place looked."""

    id: int
    candidate: Candidate
    look: Sample
    cell_px: float

    def sighting(self, plate: Plate | None) -> ModelSeen:
        corners = ((self.candidate.outline + 0.5) * self.cell_px - 0.5).round().tolist()
        outline = tuple((x, y) for x, y in corners)
        return ModelSeen(self.id, outline, footprint(plate, outline) if plate else ())


class ModelFinder:
    """Keeps a small frame of the table as it last looked at it, and looks again only where something has moved."""

    def __init__(self, small: SmallFrame, ids: Iterator[int]) -> None:
        self.standing: dict[int, Found] = {}  # the newest last
        self._before, self._looked = small, small.time
        self._moves = np.zeros(small.picture.shape[:2], np.uint8)  # for each cell, since it was last looked at
        self._first_move, self._last_move = np.zeros((2, *self._moves.shape))
        self._hands = np.zeros_like(self._moves)
        self._due = False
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
        if not self._due:
            return False
        now = motion.small.time
        if _is_at_rest(motion):
            return True
        return now - self._looked >= BETWEEN_LOOKS and has_any(cv2.min(self._moves, motion.quiet_for(BETWEEN_LOOKS)))

    def look(self, frame: Picture, motion: MotionTracker, dice: Sequence[Place], *, search: bool) -> list[Found]:
        """Takes in all that lies still and clear of hands. If told to `search`, gives the models among it.

        `dice` are the places of the known dice and figures, which are no models.
        """
        small, at_rest = motion.small, _is_at_rest(motion)
        quiet = motion.quiet_for(AT_REST if at_rest else BETWEEN_LOOKS)
        comparison = small.against(self._before)
        changed = joined(foreground_of(comparison), GAP)
        hands = hands_among(changed, comparison, motion, at_rest=at_rest)
        busy = grown(hands, EXTENT.hand_fringe) | (1 - quiet)
        if has_any(busy):
            busy = grown(touching(changed | busy, busy), 1)
        patches = self._patches(changed & ~busy, comparison, small, dice) if search else []
        found = self._found(frame, small, comparison.relit, patches, dice)
        self.standing = {
            id: model
            for id, model in self.standing.items()
            if busy[small.around(model.look.place, 0.5)].any() or small.still_shows(model.look)
        }
        taken = 1 - busy
        if has_any(busy):  # an arm's soft shadow may lie anywhere, so only things are taken in
            taken &= grown(reduce(cv2.max, patches, np.zeros_like(busy)), EXTENT.margin)
        self._before = absorbed(comparison, small, taken)
        self._moves *= busy
        self._hands, self._looked, self._due = hands, small.time, not at_rest
        return list({model.id: model for model in found}.values())

    def _patches(self, changed: Array, comparison: Comparison, small: SmallFrame, dice: Sequence[Place]) -> list[Array]:
        """Masks of the changes that hands have made and dice do not explain. The largest comes last."""
        unexplained = changed & grown((self._moves >= LEAST_MOVES).view(np.uint8), GAP)
        for die in dice:
            unexplained[small.around(die, DIE_REACH)] = 0
        if cv2.countNonZero(unexplained) < LEAST_CHANGE:
            return []
        edges = unexplained & comparison.sharpened(NEW_EDGE)
        patches = (filled(outline, changed) for outline in outlines(touching(changed, edges)))
        large = [patch for patch in patches if cv2.countNonZero(patch & edges) >= LEAST_CHANGE]
        return sorted(large, key=cv2.countNonZero)[-MOST_WINDOWS:]

    def _found(
        self, frame: Picture, small: SmallFrame, before: Picture, patches: Sequence[Array], dice: Sequence[Place]
    ) -> list[Found]:
        standing = [model.look.place for model in self.standing.values()]
        busy_for = np.where(self._moves > 0, self._last_move - self._first_move, 0)
        evidence = Evidence(small, before, busy_for, dice, standing)
        return [self._keep(each, small) for patch in patches if (each := _examined(frame, evidence, patch))]

    def _keep(self, candidate: Candidate, small: SmallFrame) -> Found:
        """A model that covers the middle of an earlier one is that one, built on."""
        outline = candidate.outline.astype(np.float32)
        under = [
            id
            for id, model in self.standing.items()
            if cv2.pointPolygonTest(outline, small.cell(model.look.place), measureDist=False) >= 0
        ]
        for id in under:
            del self.standing[id]
        left, top, width, height = candidate.box
        middle = (left + width / 2) * small.cell_px, (top + height / 2) * small.cell_px
        look = small.sample(small.place(middle, min(width, height) * small.cell_px))
        found = Found(under[-1] if under else next(self._ids), candidate, look, small.cell_px)
        self.standing[found.id] = found
        return found


def _is_at_rest(motion: MotionTracker) -> bool:
    return motion.small.time - motion.last_moved >= AT_REST - TIMING.jitter / 2


def _examined(frame: Picture, evidence: Evidence, patch: Array) -> Candidate | None:
    """The model at a patch, if any. What may be one gets a second, careful look, from a window that fits all of it."""
    small, before = evidence.small, evidence.before
    whole = patch | evidence.model_under(patch)
    window = Window.around(*cv2.boundingRect(whole))
    first = Candidate.within(window, window.sorted(frame, small, before), patch)
    if first is None or not evidence.may_be_model(first):
        return None
    window = Window.around(*cv2.boundingRect(whole | first.cells(patch.shape)))
    second = Candidate.within(window, window.sorted(frame, small, before, carefully=True), patch)
    return second if second and evidence.is_model(second, frame, patch) else None
