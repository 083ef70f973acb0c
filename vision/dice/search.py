"""Reads the dice in those parts of a frame that have come to rest looking different."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from brickref.vision.arrays import Array
from brickref.vision.dice.corrections import Corrections, look_of
from brickref.vision.dice.d6 import find_d6, read_d6_at, reread_d6
from brickref.vision.dice.d6.crops import TopFace
from brickref.vision.dice.kinds import both_kinds
from brickref.vision.dice.lego.pose import DIE_MM
from brickref.vision.dice.lego.reader import DieReader, FoundDie
from brickref.vision.dice.tuning import DISTANCE, USUAL
from brickref.vision.facts import Box, Die, Picture
from brickref.vision.motion.backdrop import LIKE_THE_TABLE, stands_out
from brickref.vision.motion.masks import grown, has_any, without_specks
from brickref.vision.motion.small_frame import Place, Sample, SmallFrame
from brickref.vision.plate import Plate

ROOM = 5  # cells around what has changed, since only a corner of a die may show as a change
TOUCHING = 0.95  # die sizes between the middles of two dice
LEAST_DIE = 9  # cells: less than this beside a LEGO die is no further die
BOLD_CLOTH = 20  # grey levels of contrast, over half of what lies around a change
CLOTH_CELLS = 10  # a cloth's pattern is blurred away over this width


@dataclass(frozen=True, eq=False)
class Detection:
    """One reading of a die, with where it lay and how it looked there."""

    die: Die
    look: Sample
    time: float
    lego: FoundDie | None
    read: Die  # before any correction
    top: bytes  # its look for a correction
    misgivings: int  # how many reasons there are to take it for a brick, a pawn or a figure

    @property
    def place(self) -> Place:
        return self.look.place

    @property
    def plain(self) -> bool:
        """Whether it is sure and shows no one. A stud, a pawn or a figure's head can pass for a one."""
        return self.die.sure and self.die.value != 1

    @property
    def all_black(self) -> bool:
        """Whether it is a LEGO die with a plain black top, which is much like a black brick."""
        return self.die.colour == "black" and not self.die.printed

    @property
    def certainly_lego(self) -> bool:
        return self.lego is not None and self.lego.certain


def without(cells: Array, places: Sequence[Place], small: SmallFrame, reach: float = DISTANCE.footprint) -> Array:
    """What remains of a mask when the dice at these places are taken out."""
    cells = cells.copy()
    for place in places:
        x, y = small.cell(place)
        cv2.circle(cells, (round(x), round(y)), round(reach * place.size), (0,), cv2.FILLED)
    return without_specks(cells)


def _without_shadows(lego: list[FoundDie]) -> list[FoundDie]:
    """Drops the less likely of two detections that are nearer than a die's size, as it is the other's shadow."""
    kept: list[FoundDie] = []
    for one in sorted(lego, key=lambda one: -one.pose.chance):
        if all(math.dist(one.die.centre_px, other.die.centre_px) > TOUCHING * other.die.size_px for other in kept):
            kept.append(one)
    return kept


def _certain_tops(lego: list[FoundDie]) -> list[TopFace]:
    return [TopFace(*one.die.centre_px, one.die.size_px) for one in lego if one.certain]


def _is_on_a_bold_cloth(small: SmallFrame, cells: Array, box: Box) -> bool:
    around = small.planes.contrast[small.within(box)][cells[small.within(box)] == 0]
    return bool(2 * np.count_nonzero(around > BOLD_CLOTH) > around.size)


def _is_no_cloth(small: SmallFrame, place: Place) -> bool:
    """Where a die has left, a scrap of a checked cloth on a plain ground is much like one."""
    top, around = np.zeros((2, *small.picture.shape[:2]), np.uint8)
    top[small.around(place, DISTANCE.body)], around[small.around(place, DISTANCE.nudge)] = 1, 1
    return stands_out(small.picture, top, around - top) > LIKE_THE_TABLE


def _with_plain_cloth(frame: Picture, small: SmallFrame, cells: Array) -> Picture:
    """The frame, blurred outside these cells. A dark die has no outline among dark stripes or rings."""
    size = frame.shape[1::-1]
    plain, kept = cv2.blur(small.picture, (CLOTH_CELLS,) * 2), cv2.resize(cells.astype(np.float32), size)
    return cv2.blendLinear(frame, cv2.resize(plain, size), kept, 1 - kept)


class DiceSearch:
    """Runs both kinds of reader, and applies the players' corrections to what they find."""

    def __init__(self, reader: DieReader) -> None:
        self.reader = reader
        self.corrections = Corrections()
        self.plate: Plate | None = None

    def within(self, frame: Picture, small: SmallFrame, cells: Array) -> list[Detection]:
        """The dice in and around these cells."""
        self.reader.viewpoint.use(self.plate)
        if not has_any(cells):
            return []
        found = []
        for box in small.boxes(grown(cells, ROOM)):
            dice = self._in_box(frame, small, cells, box)
            if not dice and _is_on_a_bold_cloth(small, cells, box):
                plainer = self._in_box(_with_plain_cloth(frame, small, cells), small, cells, box)
                dice = [seen for seen in plainer if _is_no_cloth(small, seen.place)]
            found += dice
        return found

    def at_the_start(self, frame: Picture, small: SmallFrame) -> list[Detection]:
        """The dice in a whole frame. Faint ones are passed over, since a heap or a plate is full of look-alikes."""
        lego = _without_shadows(self.reader.read(frame))
        return self._both(frame, small, lego, find_d6(frame, besides=_certain_tops(lego), clear_only=True))

    def at(
        self, frame: Picture, small: SmallFrame, place: Place, least: float, besides: Sequence[Place] = ()
    ) -> list[Detection]:
        """The best guess at another ordinary die there, if one of its values has a chance of `least`."""
        size, known = place.size * small.cell_px, [small.px(other) for other in besides]
        read = read_d6_at(frame, small.px(place), size, self.plate, least=least, besides=known)
        return self._found(frame, small, read) if read else []

    def again(self, frame: Picture, small: SmallFrame, thrown: Detection, *, in_company: bool) -> Detection:
        """An ordinary die, after a second reading. It is `in_company` if it came with plain dice like it."""
        read = reread_d6(frame, thrown.read, self.plate, in_company=in_company)
        return next(iter(self._found(frame, small, read)), thrown)

    def unreadable(self, frame: Picture, small: SmallFrame, place: Place) -> list[Detection]:
        """An unsure LEGO die for a place where nothing can be read.

        None if players have said that such a thing is no die.
        """
        die = Die("lego", small.px(place), place.size * small.cell_px, sure=False, doubt="unclear")
        return self._found(frame, small, die)

    def usual_size(self, frame: Picture, small: SmallFrame, *, lego: bool) -> float:
        """Roughly how large a die is, in cells."""
        height, width = frame.shape[:2]
        px_per_mm = self.plate.px_per_mm((width / 2, height / 2)) if self.plate else min(height, width) / USUAL.view_mm
        return (DIE_MM if lego else USUAL.d6_mm) * px_per_mm / small.cell_px

    def is_on_the_plate(self, die: Die) -> bool:
        return bool(self.plate and self.plate.holds(self.plate.to_studs(die.centre_px)))

    def _in_box(self, frame: Picture, small: SmallFrame, cells: Array, box: Box) -> list[Detection]:
        lego = _without_shadows(self.reader.read(frame, box))
        certain = _certain_tops(lego)
        places = [small.place(top[:2], top.edge) for top in certain]
        explained = certain and cv2.countNonZero(without(cells, places, small)[small.within(box)]) < LEAST_DIE
        if explained:
            return self._both(frame, small, lego, [])
        size = self.reader.viewpoint.size_at(np.add(box[:2], box[2:]) / 2)
        ordinary = find_d6(frame, box=box, besides=certain, plate=self.plate, px_per_mm=size and size / DIE_MM)
        return self._both(frame, small, lego, ordinary)

    def _both(self, frame: Picture, small: SmallFrame, lego: list[FoundDie], ordinary: list[Die]) -> list[Detection]:
        readings = {one.die: one for one in lego}
        return [one for die in both_kinds(lego, ordinary) for one in self._found(frame, small, die, readings.get(die))]

    def _found(self, frame: Picture, small: SmallFrame, read: Die, lego: FoundDie | None = None) -> list[Detection]:
        top, place = look_of(frame, read), small.place(read.centre_px, read.size_px)
        die = self.corrections.applied(read, top)
        if die is None:
            return []
        if lego:
            misgivings = (not lego.certain) + (die.doubt == "cut_off" or self.reader.may_be_a_brick(lego))
        else:
            misgivings = (not die.sure) + (die.value == 1) + self.is_on_the_plate(die)
        return [Detection(die, small.sample(place), small.time, lego, read, top, misgivings)]
