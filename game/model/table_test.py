"""Test my table: what the camera made of each throw and distance, what was true, and the score.

The table and `brickref watch` both score with this. Frames are those of the test's recording, counted from 0.
"""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Literal

from brickref.game.model.plate import Figure, exact_pips
from brickref.game.model.status import Doubt, SeenDie, Tile
from brickref.game.model.text import Text, text
from brickref.game.model.values import Frozen

ROLLS = 12
LASTING = 1 / 3  # advice on aiming counts if it was given at this share of the answers; a passing hand gets none
OFTEN = 2  # one slip in twelve throws is no reason to change anything
BOX_FACES = ("green", "red", "blue", "yellow", "question", "orange")
OTHER = "other"  # any tile that is not from the Creationary box

DieKind = Literal["lego", "dots"]
Mark = Literal["right", "wrong", "unsure", "missed"]

_FOR_DOUBT = {
    "glare": "aim_glare",
    "unclear": "test_more_light",
    "cocked": "test_flat_tray",
    "cut_off": "test_tray_in_view",
    "not_thrown": "test_let_it_roll",
    "several": "test_one_die",
}
_RAISES_THE_CAMERA = {"aim_out_of_focus", "aim_plate_cut_off", "aim_no_room_for_dice", "test_tray_in_view"}


class Reading(Frozen, frozen=True):
    """What the camera said of a throw. With a `doubt`, the `face` is only its best guess."""

    face: str | None
    doubt: Doubt | Literal["several"] | None = None


class Throw(Frozen, frozen=True):
    """One answer about the die. `really` is None if the family said that nothing was thrown, or threw again."""

    frames: tuple[int, int]  # the first and the last in which it can have been read
    really: str | None
    read: Reading | None
    advice: tuple[str, ...] = ()  # on aiming, at that moment

    @property
    def mark(self) -> Mark:
        if self.read is None:
            return "missed"
        if self.read.doubt:
            return "unsure"
        is_other = self.really == OTHER and self.read.face not in BOX_FACES
        return "right" if is_other or self.read.face == self.really else "wrong"

    @property
    def telling_doubt(self) -> str | None:
        """The camera's doubt, unless it only said, and rightly, that the die was not thrown."""
        doubt = self.read.doubt if self.read else None
        return None if (doubt, self.really) == ("not_thrown", None) else doubt


class Span(Frozen, frozen=True):
    """Two figures stood `pips` apart in this frame. `measured` is None unless the camera saw exactly two."""

    frame: int
    pips: int
    measured: float | None
    advice: tuple[str, ...] = ()

    @property
    def mark(self) -> Mark:
        if self.measured is None:
            return "missed"
        return "right" if whole_pips(self.measured) == self.pips else "wrong"


class Answers(Frozen, frozen=True):
    die: DieKind
    throws: tuple[Throw, ...] = ()
    spans: tuple[Span, ...] = ()

    @property
    def rolls(self) -> tuple[Throw, ...]:
        """The throws that count."""
        return tuple(throw for throw in self.throws if throw.really)

    def within(self, frames: int) -> "Answers":
        """Those answers that were given during the first so many frames."""
        throws = tuple(throw for throw in self.throws if throw.frames[1] < frames)
        return Answers(self.die, throws, tuple(span for span in self.spans if span.frame < frames))


class Score(Frozen, frozen=True):
    rolls: int
    right: int
    wrong: int
    unsure: int
    missed: int
    false_rolls: int  # the camera was sure of a roll, and nobody had thrown
    thrown_again: int  # the camera was not sure, and the family did not say what the die showed
    distances: int
    distances_right: int


class Progress(Frozen, frozen=True):
    """How far a test has got, as displays draw it. None marks a step that is still to come."""

    rolls: tuple[Mark | None, ...]
    distances: tuple[Mark | None, ...]
    free_studs: int | None = None  # to leave between the two figures now


def face_of(tile: Tile) -> str:
    """The number of dots, "question" for the black tile with a print, or else the colour."""
    if tile.value or tile.colour is None:
        return str(tile.value)
    return "question" if (tile.colour, tile.printed) == ("black", True) else tile.colour


def reading(dice: Sequence[SeenDie]) -> Reading:
    if len(dice) != 1:
        return Reading(None, "several")
    die = dice[0]
    if die.tile:
        return Reading(face_of(die.tile))
    return Reading(face_of(die.likely[0]) if die.likely else None, die.doubt or "unclear")


def measured(figures: Sequence[Figure]) -> float | None:
    return round(exact_pips(figures[0].at, figures[1].at, "straight"), 2) if len(figures) == 2 else None


def whole_pips(pips: float) -> int:
    return math.floor(pips + 0.5)


def score(answers: Answers) -> Score:
    marks = Counter(throw.mark for throw in answers.rolls)
    return Score(
        len(answers.rolls),
        marks["right"],
        marks["wrong"],
        marks["unsure"],
        marks["missed"],
        false_rolls=sum(throw.really is None and throw.mark == "wrong" for throw in answers.throws),
        thrown_again=sum(throw.really is None and throw.telling_doubt is not None for throw in answers.throws),
        distances=len(answers.spans),
        distances_right=sum(span.mark == "right" for span in answers.spans),
    )


def summary(scored: Score) -> tuple[Text, ...]:
    """The score in words. The first is about the rolls."""
    slips = {
        "wrong": scored.wrong,
        "unsure": scored.unsure,
        "missed": scored.missed,
        "false": scored.false_rolls,
        "repeated": scored.thrown_again,
    }
    distances = text("test_distances_right", right=scored.distances_right, of=scored.distances)
    return (
        text("test_rolls_right", right=scored.right, of=scored.rolls),
        *([distances] if scored.distances else []),
        *(text(f"test_{kind}_rolls", times=times) for kind, times in slips.items() if times),
    )


def what_to_change(answers: Answers) -> tuple[Text, ...]:
    """The camera's lasting advice on its aim, and then what its doubts and mistakes point to."""
    scored, steps = score(answers), [each.advice for each in answers.throws] + [each.advice for each in answers.spans]
    aiming = Counter(code for advice in steps for code in advice)
    doubts = Counter(doubt for throw in answers.throws if (doubt := throw.telling_doubt))
    codes = [f"aim_{code}" for code, times in aiming.most_common() if times >= LASTING * len(steps)]
    codes += [_FOR_DOUBT[doubt] for doubt, times in doubts.most_common() if times >= OFTEN]
    if scored.wrong:
        codes.append("test_more_light")
    if scored.missed or scored.false_rolls:
        codes.append("test_plain_tray")
    span_marks = {span.mark for span in answers.spans}
    if "missed" in span_marks:
        codes.append("test_only_two_figures")
    if "wrong" in span_marks:
        codes.append("test_over_the_plate")
    if not codes and doubts.total() >= OFTEN:  # doubts that came only once each
        codes = [_FOR_DOUBT[doubt] for doubt in doubts]
    return tuple(map(text, _consistent(codes) or ["test_change_nothing"]))


def _consistent(codes: list[str]) -> list[str]:
    """The advice with nothing twice, and nothing that goes against the rest. A lower camera helps only if it can be."""
    given = set(codes)
    if given & {"test_more_light", "test_over_the_plate"} and not given & {"aim_too_far", *_RAISES_THE_CAMERA}:
        codes = [*codes, "test_lower_camera"]
    light_is_known = given & {"aim_too_dark", "aim_glare"}
    return [code for code in dict.fromkeys(codes) if not (code == "test_more_light" and light_is_known)]
