"""Watches the table. A frame goes one way: to what moves, to what has come to rest, to what that changed."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import count

import cv2
import numpy as np

from brickref.vision.arrays import Array
from brickref.vision.dice.lego.lesson import Lesson
from brickref.vision.dice.lego.reader import DieReader
from brickref.vision.dice.lego.viewpoint import Viewpoint
from brickref.vision.dice.search import Detection, DiceSearch
from brickref.vision.dice.throws import Throws
from brickref.vision.dice.tracks import State
from brickref.vision.facts import Awaited, Correction, Die, Figure, Picture, Rolled, Sighting, Stirred, TaughtFace, Tile
from brickref.vision.figures import Battlefield
from brickref.vision.models.finder import Found, ModelFinder
from brickref.vision.models.structures import Structures
from brickref.vision.motion.masks import at_least, has_any
from brickref.vision.motion.small_frame import Place, SmallFrame
from brickref.vision.motion.tracker import MotionTracker, Rest
from brickref.vision.motion.tuning import TIMING
from brickref.vision.plate import Plate

FIGURE_MM = 40
SPECK_CELLS = 9  # a movement that is narrower, with its margin, is no hand
# In seconds:
LEAST_STEP = 0.06  # a faster camera's other frames are passed over
TABLE_AT_REST = 0.3
PLATE_AT_REST = 0.6  # while something moves elsewhere


@dataclass
class _Watch:
    """What is known from the frames so far. A frame of another size starts afresh."""

    shape: tuple[int, ...]
    motion: MotionTracker
    throws: Throws
    models: ModelFinder
    plate_cells: Array
    hands: Array
    moving: bool | None = None  # as last told
    plate_moved: float | None = 0  # when something last moved there, until the plate has been looked at


class Watcher:
    """Turns a camera's frames into sightings. `fov` is its horizontal field of view in degrees, if known."""

    def __init__(self, *, fps: float = 10.0, fov: float | None = None, taught: Iterable[TaughtFace] = ()) -> None:
        if not fps > 0:
            raise ValueError(f"fps must be above 0, not {fps}")
        self.field = Battlefield(fov)
        self.finds_models, self.finds_structures = True, False
        self._structures, self._model_ids = Structures(), count(1)
        self._fps, self._fov = fps, fov
        self._time = 0.0
        self._stamp: float | None = None
        self._reader = DieReader(fov=fov, taught=taught)
        self._search = DiceSearch(self._reader)
        self._awaited: Awaited | None = None
        self._lesson: Lesson | None = None
        self._watch: _Watch | None = None

    @property
    def plate(self) -> Plate | None:
        return self.field.plate

    @property
    def plate_is_clear(self) -> bool:
        """Whether the plate is in view, at rest and free of hands."""
        watch = self._watch
        return bool(watch and self.plate and watch.plate_moved is None and watch.models.is_clear(watch.plate_cells))

    @property
    def models(self) -> Mapping[int, Found]:
        """Those that still stand where they were found, by their ids. The newest comes last."""
        return self._watch.models.standing if self._watch else {}

    @property
    def taught(self) -> tuple[TaughtFace, ...]:
        return self._reader.taught

    @taught.setter
    def taught(self, faces: Iterable[TaughtFace]) -> None:
        self._reader.taught = tuple(faces)

    @property
    def corrections(self) -> tuple[Correction, ...]:
        """All that `correct` has taught. Setting it without one takes that one back."""
        return self._search.corrections.made

    @corrections.setter
    def corrections(self, corrections: Iterable[Correction]) -> None:
        self._search.corrections.made = tuple(corrections)

    def correct(self, die: Die, really: Tile | None) -> Correction | None:
        """A die of a recent roll really showed this tile, or was no die. Gives None if there is nothing to learn."""
        return self._search.corrections.make(die, really)

    def expect(self, tiles: frozenset[Tile] | None) -> None:
        """Names the tiles of this game's die, so that no other is ever a sure reading. None allows them all."""
        self._reader.expected = tiles or None

    def await_dice(self, awaited: Awaited | None) -> None:
        """Names the dice that the game waits for, so that no other kind is a roll. None allows any."""
        self._awaited = awaited

    def teach(self, name: str) -> None:
        """Until the tile is learnt, each LEGO die that is rolled or put down gives `Taught` instead of `Rolled`."""
        self._lesson = Lesson(name)

    def stop_teaching(self) -> None:
        self._lesson = None

    def feed(self, frame: Picture, at: float | None = None) -> list[Sighting]:
        """Takes the next frame, as 8-bit BGR, and returns whatever it settles.

        `at` is when it was taken, in seconds on any steady clock. Without it, frames are 1 / `fps` apart.
        """
        step = at - self._stamp if at is not None and self._stamp is not None else 0
        self._time += step if step > 0 else 1 / self._fps
        self._stamp, watch = at, self._watch
        if watch is None or frame.shape != watch.shape:
            self._watch = self._start(frame)
            return []
        if self._time - watch.motion.small.time < LEAST_STEP:
            return []
        moving = watch.motion.update(frame, self._time)
        rest = watch.motion.settle(eager=watch.throws.under_way)
        if rest:
            watch.hands = rest.hands
        dice = self._follow_dice(watch, frame, rest)
        return [*self._follow_table(watch, frame, moving), *dice, *self._follow_bricks(watch, frame, moving)]

    def finish(self, frame: Picture) -> list[Sighting]:
        """A recording has ended with this frame, which has been fed. Gives a roll that was waiting for further dice."""
        watch = self._watch
        if watch is None or (rest := watch.motion.settle(eager=True)) is None:
            return []
        return self._roll(frame, watch.throws.cut_short(frame, rest))

    def _start(self, frame: Picture) -> _Watch:
        if frame.ndim != 3 or frame.shape[2] != 3 or frame.dtype != np.uint8 or not frame.size:
            raise ValueError(f"a frame must be 8-bit BGR, not {frame.dtype} of shape {frame.shape}")
        motion, self._search.plate = MotionTracker(frame, self._time), None
        self._reader.viewpoint = Viewpoint(self._fov)  # it has learnt sizes in pixels
        throws = Throws(frame, motion.small, self._search)
        nothing = np.zeros(motion.small.picture.shape[:2], np.uint8)
        return _Watch(frame.shape, motion, throws, ModelFinder(motion.small, self._model_ids), nothing.copy(), nothing)

    def _follow_bricks(self, watch: _Watch, frame: Picture, moving: Array | None) -> list[Sighting]:
        """Tells of new models, and of changes to what stands on the plate."""
        sightings: list[Sighting] = []
        if moving is not None:
            watch.models.note(moving, self._time)
        if watch.models.is_due(watch.motion):
            dice = [track.place for track in watch.throws.tracks.having(State.RESTING, State.HELD)]
            plate, small = self.plate, watch.motion.small
            standing = [_figure_place(figure, plate, small) for figure in self.field.figures] if plate else []
            found = watch.models.look(frame, watch.motion, dice + standing, search=self.finds_models)
            sightings += [model.sighting(self.plate) for model in found]
        if self.finds_structures and (view := self.field.view):
            figures = self.field.told
            if not self._structures.is_current(view, figures) and self.plate_is_clear:
                sightings += self._structures.update(view, figures, _dice_lying(watch))
        return sightings

    def _follow_dice(self, watch: _Watch, frame: Picture, rest: Rest | None) -> list[Sighting]:
        throws = watch.throws
        throws.await_dice(None if self._lesson else self._awaited, self._time)
        if self._lesson:
            return self._learn(self._lesson, throws.shown(frame, rest)) if rest else []
        thrown = throws.update(frame, rest) if rest else []
        return self._roll(frame, thrown or throws.unanswered(watch.motion.small))

    def _roll(self, frame: Picture, thrown: list[Detection]) -> list[Sighting]:
        """Reports a throw and learns from it. A plate that the dice keep contradicting is dropped."""
        sightings: list[Sighting] = [Rolled(tuple(one.die for one in thrown))] if thrown else []
        for one in thrown:
            self._search.corrections.note(one.die, one.read, one.top)
            telling = one.certainly_lego and one.die.doubt not in ("cut_off", "not_thrown")  # it may be in a hand
            if one.lego and telling and self._reader.viewpoint.learn(frame, one.lego.pose):
                sightings += self.field.drop_plate()
                self._search.plate = None
        return sightings

    def _learn(self, lesson: Lesson, shown: list[Detection]) -> list[Sighting]:
        flat = [one.lego for one in shown if one.lego and one.die.doubt not in ("cocked", "cut_off")]
        if len(flat) != 1:
            return []
        progress = lesson.show(flat[0].face, self.taught)
        if progress.face:
            self.taught = (*(face for face in self.taught if face.name != progress.name), progress.face)
            self._lesson = None
        return [progress]

    def _follow_table(self, watch: _Watch, frame: Picture, moving: Array | None) -> list[Sighting]:
        """Says when the table stirs and rests, and has the plate looked at when it is at rest."""
        sightings: list[Sighting] = []
        if moving is not None:
            if self._disturbs_the_plate(watch, moving):
                watch.plate_moved = self._time
            if not watch.moving:
                sightings.append(Stirred(True))
            watch.moving = True
        elif watch.moving is not False and self._time - watch.motion.last_moved > TABLE_AT_REST - TIMING.jitter:
            watch.moving = False
            sightings.append(Stirred(False))
        return sightings + (self._settle_field(watch, frame) if self._plate_is_at_rest(watch) else [])

    def _disturbs_the_plate(self, watch: _Watch, moving: Array) -> bool:
        """A speck calls for a look, but does not put one off: a swaying camera makes specks without end."""
        if not (self.plate and has_any(moving)):
            return True
        return has_any((moving if watch.plate_moved is None else at_least(moving, SPECK_CELLS)) & watch.plate_cells)

    def _plate_is_at_rest(self, watch: _Watch) -> bool:
        if watch.plate_moved is None or (watch.hands & watch.plate_cells if self.plate else watch.hands).any():
            return False
        return watch.moving is False or bool(
            self.plate and self._time - watch.plate_moved > PLATE_AT_REST - TIMING.jitter
        )

    def _settle_field(self, watch: _Watch, frame: Picture) -> list[Sighting]:
        small = watch.motion.small
        sightings = self.field.settle(frame, _dice_lying(watch))
        self._search.plate, watch.plate_moved = self.plate, None
        watch.plate_cells[:] = 0
        if self.plate:
            corners = np.array(self.plate.corners_px) / small.cell_px
            cv2.fillConvexPoly(watch.plate_cells, corners.round().astype(np.int32), (1,))
        return sightings


def _dice_lying(watch: _Watch) -> list[Die]:
    lying = watch.throws.tracks.having(State.RESTING, State.HIDDEN)
    return [replace(track.seen.die, centre_px=watch.motion.small.px(track.place)) for track in lying]


def _figure_place(figure: Figure, plate: Plate, small: SmallFrame) -> Place:
    return small.place(plate.to_px(figure.at, FIGURE_MM / 2), FIGURE_MM / 3 * plate.px_per_mm(figure.foot_px))
