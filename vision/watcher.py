"""Watches the table frame by frame, and says what happened each time it comes to rest."""

from collections.abc import Iterable

import cv2
import numpy as np

from brickref.vision.dice.networks import Array
from brickref.vision.dice.reader import DieReader
from brickref.vision.dice.teaching import Lesson
from brickref.vision.dice_table import DiceTable, Rest
from brickref.vision.facts import Die, Picture, Rolled, Sighting, Stirred, TaughtFace, Tile
from brickref.vision.figures import Battlefield
from brickref.vision.motion import Glance, Motion, glance_at
from brickref.vision.plate import Plate

# In seconds:
AT_REST = 0.3  # a die may lie flat for an instant and roll on
AT_REST_AMONG_HANDS = 0.6  # for a part of the table, while something moves elsewhere
SEARCH_AMONG_HANDS = 0.3  # between two searches of such parts
LAST_OF_A_HANDFUL = 1.5  # how long the dice that lie wait for one that still spins


class Watcher:
    """Turns a fixed camera's frames into sightings. `fov` is its horizontal field of view in degrees, if known."""

    def __init__(self, *, fps: float = 10.0, fov: float | None = None, taught: Iterable[TaughtFace] = ()) -> None:
        if not fps > 0:
            raise ValueError(f"fps must be above 0, not {fps}")
        self.field = Battlefield(fov)
        self._fps = fps
        self._reader = DieReader(fov=fov, taught=taught)
        self._lesson: Lesson | None = None
        self._shape: tuple[int, ...] = ()  # of the frames; the first one starts the watch

    @property
    def plate(self) -> Plate | None:
        return self.field.plate

    @property
    def taught(self) -> tuple[TaughtFace, ...]:
        return self._reader.taught

    @taught.setter
    def taught(self, faces: Iterable[TaughtFace]) -> None:
        self._reader.taught = tuple(faces)

    def expect(self, tiles: frozenset[Tile] | None) -> None:
        """Names the tiles of this game's die, so that no other is ever a sure reading. None allows them all."""
        self._reader.expected = tiles or None

    def teach(self, name: str) -> None:
        """Until the tile is learnt, each LEGO die that is rolled or put down gives `Taught` instead of `Rolled`."""
        self._lesson = Lesson(name)

    def stop_teaching(self) -> None:
        self._lesson = None

    def feed(self, frame: Picture) -> list[Sighting]:
        """Takes the next frame, as 8-bit BGR, and returns whatever it settles."""
        if frame.shape != self._shape:
            self._start(frame)
            return []
        self._number += 1
        glance, sightings = glance_at(frame, self._number), list[Sighting]()
        disturbed = self._motion.update(glance.small)
        if disturbed is not None:
            self._table.stir(glance, disturbed)
            self._field_stirred = self._field_stirred or bool((disturbed & self._plate_cells).any())
            if not self._moving:
                sightings.append(Stirred(True))
            self._moving = self._unsettled = True
        if self._unsettled and self._motion.still_for >= self._frames(AT_REST):
            sightings += self._rest(frame, glance)
        elif self._unsettled and self._number % self._frames(SEARCH_AMONG_HANDS) == 0:
            sightings += self._rest_in_part(frame, glance)
        return sightings

    def _frames(self, seconds: float) -> int:
        return max(1, round(seconds * self._fps))

    def _start(self, frame: Picture) -> None:
        if frame.ndim != 3 or frame.shape[2] != 3 or frame.dtype != np.uint8 or not frame.size:
            raise ValueError(f"a frame must be 8-bit BGR, not {frame.dtype} of shape {frame.shape}")
        glance = glance_at(frame, 0)
        self._shape, self._number = frame.shape, 0
        self._motion = Motion(glance.small)
        self._table = DiceTable(frame, glance, self._reader, self._fps)
        self._plate_cells: Array = np.zeros(glance.small.shape[:2], np.uint8)
        self._moving, self._unsettled, self._field_stirred = False, True, True
        self._throw: list[Die] = []
        self._throw_began = 0

    def _rest(self, frame: Picture, glance: Glance) -> list[Sighting]:
        self._moving = self._unsettled = False
        taught = self._note(self._table.search(frame, glance, self._motion.quiet_for(0), self.plate))
        return [Stirred(False), *taught, *self._rolled(), *self._settle_field(frame, glance)]

    def _rest_in_part(self, frame: Picture, glance: Glance) -> list[Sighting]:
        """Hands are busy somewhere, and may be for minutes. The rest of the table need not wait for them."""
        quiet = self._motion.quiet_for(self._frames(AT_REST_AMONG_HANDS))
        if self._motion.still_for or not quiet.any():  # the whole table may be about to rest
            return []
        sightings = self._note(self._table.search(frame, glance, quiet, self.plate))
        waited = self._number - self._throw_began >= self._frames(LAST_OF_A_HANDFUL)
        if waited or all(die.kind == "lego" for die in self._throw):
            sightings += self._rolled()
        if self._field_stirred and quiet[self._plate_cells > 0].all():
            sightings += self._settle_field(frame, glance)
        return sightings

    def _note(self, rest: Rest) -> list[Sighting]:
        if self._lesson is None:
            self._throw_began = self._throw_began if self._throw else self._number
            self._throw += rest.thrown
            return []
        flat = [found for found in rest.arrived if found.die.doubt not in ("cocked", "cut_off")]
        if len(flat) != 1:
            return []
        progress = self._lesson.show(flat[0].face, self.taught)
        if progress.face:
            self.taught = (*(face for face in self.taught if face.name != progress.name), progress.face)
            self._lesson = None
        return [progress]

    def _rolled(self) -> list[Sighting]:
        dice, self._throw = tuple(self._throw), []
        return [Rolled(dice)] if dice else []

    def _settle_field(self, frame: Picture, glance: Glance) -> list[Sighting]:
        sightings = self.field.settle(frame, self._table.lying)
        self._field_stirred = False
        self._plate_cells[:] = 0
        if self.plate:
            corners = np.array(self.plate.corners_px) * glance.small.shape[1] / glance.width
            cv2.fillConvexPoly(self._plate_cells, corners.round().astype(np.int32), 1)
        return sightings
