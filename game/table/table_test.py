"""Leads through Test my table: twelve throws, five distances and the result.

The camera keeps what it sees during a test apart from the games, so they and their plate stay as they were.
"""

from msgspec.structs import replace

from brickref.game.games import GAMES
from brickref.game.model import table_test as scoring
from brickref.game.model.commands import Back, Command, Highlight, Open
from brickref.game.model.events import Event
from brickref.game.model.prompt import Choice, Prompt
from brickref.game.model.requests import Blip, KeepTest
from brickref.game.model.rules import Outcome
from brickref.game.model.signals import SawInTest
from brickref.game.model.table_test import ROLLS, Answers, DieKind, Progress, Reading, Span, Throw
from brickref.game.model.text import Refused, Text, text, verbatim
from brickref.game.model.values import Colour
from brickref.game.table import dispatch
from brickref.game.table.state import Table, TableTest

START = Open("test")
RUNNING = Open("test", ("running",))
STOP = Choice(text("test_stop"), Back(), "🚫", "grey")
SCENE = "table_test"
DESERTED_S = 180  # with no answer for this long, the camera stops filming
MOST_ADVICE = 3  # on the table's screen
PIPS, PIPS_ON_A_SMALL_PLATE = (3, 6, 9, 12, 16), (3, 4, 6, 8, 10)
OTHER = "other"  # a tile that is not from the Creationary box

_TILES: dict[str, tuple[str, Colour]] = {
    "green": ("🌳", "green"),
    "red": ("🏠", "red"),
    "blue": ("🔧", "blue"),
    "yellow": ("🚗", "yellow"),
    "question": ("❓", "black"),
    "orange": ("✌️", "orange"),
}
_FACES: dict[DieKind, tuple[str, ...]] = {"lego": (*_TILES, OTHER), "dots": tuple("123456")}


class Step(Command, frozen=True):
    """A step of the test. Only a choice on the screen can hold one."""


class Begin(Step, frozen=True):
    die: DieKind


class Again(Step, frozen=True):
    """Leaves the result for the first screen of the test."""


class Really(Step, frozen=True):
    """What the die shows, or None if this was no throw."""

    face: str | None


class TheyStand(Step, frozen=True):
    """The two figures stand as asked."""


class SkipDistances(Step, frozen=True):
    pass


class TakeBack(Step, frozen=True):
    """Forgets the last answer, so that this throw or distance is done again."""


_NO_THROW = Choice(text("test_no_throw"), Really(None), "🙈")


def carry_out(table: Table, step: Step) -> Outcome[Table]:
    if isinstance(step, Begin):
        at_home = dispatch.go(table, "home")
        return replace(at_home, menus=(RUNNING,), test=TableTest(Answers(step.die))), ()
    if isinstance(step, Again):
        return replace(table, menus=(START,), cursor=None), ()
    test = table.running_test
    assert test
    test = replace(_answered(table, test, step), read=None, since=test.frame + 1)
    events: tuple[Event, ...] = ()
    if len(test.answers.rolls) == ROLLS and len(test.answers.spans) == len(test.pips):
        test, events = replace(test, ended="finished"), (KeepTest(test.answers),)
    return replace(table, test=test, cursor=None), events


def _answered(table: Table, test: TableTest, step: Step) -> TableTest:
    answers, advice = test.answers, table.status.advice or ()
    match step:
        case Really(face):
            throw = Throw((test.since, test.frame), face, test.read, advice)
            answers = replace(answers, throws=(*answers.throws, throw))
            test = replace(test, pips=_pips(table, test))
        case TheyStand():
            span = Span(test.frame, test.pips[len(answers.spans)], scoring.measured(test.figures), advice)
            answers = replace(answers, spans=(*answers.spans, span))
        case SkipDistances():
            test = replace(test, pips=test.pips[: len(answers.spans)])
        case TakeBack() if answers.spans:
            answers = replace(answers, spans=answers.spans[:-1])
        case TakeBack() if answers.throws:
            answers = replace(answers, throws=answers.throws[:-1])
        case TakeBack():
            raise Refused("nothing_to_undo")
    return replace(test, answers=answers)


def _pips(table: Table, test: TableTest) -> tuple[int, ...]:
    """The distances to ask for: none without a plate, or if a game's figures stand on it."""
    if test.studs is None or _plate_is_taken(table):
        return ()
    return PIPS if max(test.studs) > PIPS[-1] else PIPS_ON_A_SMALL_PLATE


def _plate_is_taken(table: Table) -> bool:
    return any(game.rules.awaited_figures(table.state(game), table.context(game)) for game in GAMES.values())


def saw(table: Table, seen: SawInTest) -> Outcome[Table]:
    """A throw that follows an unanswered one takes its place: the family can only vouch for the die as it lies."""
    if (test := table.running_test) is None:
        return table, ()
    test = replace(test, frame=seen.frame, studs=seen.studs, figures=seen.figures)
    if not seen.dice or len(test.answers.rolls) == ROLLS:
        return replace(table, test=test), ()
    return replace(table, test=replace(test, read=scoring.reading(seen.dice)), cursor=None), (Blip(),)


def interrupted(table: Table) -> Table | None:
    """The table with its test broken off, if the test cannot go on."""
    if (test := table.running_test) is None:
        return None
    if table.menus[-1:] != (RUNNING,) or table.secret_in_play or table.idle_s >= DESERTED_S:
        return replace(table, test=None)
    if table.status.camera in ("none", "starting"):
        return replace(table, test=replace(test, ended="camera_stopped"), cursor=None)
    return None


def progress(table: Table) -> Progress | None:
    if (test := table.test) is None or table.menus[-1:] != (RUNNING,):
        return None
    rolls, spans = test.answers.rolls, test.answers.spans
    throwing = len(rolls) < ROLLS
    distances = len(_pips(table, test) if throwing else test.pips)
    return Progress(
        (*(each.mark for each in rolls), *[None] * (ROLLS - len(rolls))),
        (*(each.mark for each in spans), *[None] * (distances - len(spans))),
        None if throwing or test.ended else test.pips[len(spans)] - 1,
    )


def menu(table: Table, opened: Open) -> Prompt | None:
    test = table.test
    if opened == START:
        return _start(table)
    if opened != RUNNING or test is None:
        return None
    if test.ended:
        return _result(test)
    return _throw(test) if len(test.answers.rolls) < ROLLS else _distance(test)


def _start(table: Table) -> Prompt:
    title, done = text("test_my_table"), Choice(text("done"), Back())
    if table.secret_in_play:
        return Prompt(title, detail=text("no_picture_now"), picture="🎯", tap=done, hold=done)
    if table.status.camera in ("none", "starting"):
        return Prompt(title, detail=text("test_no_camera"), picture="🎯", tap=done, hold=done)
    choices = (
        Choice(text("test_lego_die"), Begin("lego"), "🧱", "green"),
        Choice(text("test_dots_die"), Begin("dots"), "🎲", "green"),
    )
    lines = (text("test_plate_taken" if _plate_is_taken(table) else "test_what_you_need"), text("test_is_filmed"))
    return Prompt(title, detail=text("test_which_die"), picture="🎯", lines=lines, choices=choices)


def face_name(face: str) -> Text:
    if face.isdecimal():
        return verbatim(face)
    return text(f"test_face_{face}" if face in (*_TILES, "black", "white") else "test_face_other")


def face_picture(face: str | None) -> str:
    return _TILES[face][0] if face in _TILES else "🎲"


def _throw(test: TableTest) -> Prompt:
    read, number = test.read, len(test.answers.rolls) + 1
    sure_of = read.face if read and not read.doubt else None
    faces = [
        Choice(face_name(face), Really(face), *_TILES.get(face, (None, None))) for face in _FACES[test.answers.die]
    ]
    if read is None:
        title, detail = text("test_throw", number=number, of=ROLLS), text("test_if_silent")
        spoken = (text("test_throw_call"), *([detail] if number == 1 else []))
        # The cursor rests on a choice that does nothing, so that a hold that comes too soon spoils no roll.
        waiting = Choice(text("test_watching"), Highlight(0), "👀", "white", stay=True)
        asked = Prompt(title, SCENE, detail, "🎲", choices=(waiting, *faces), spoken=spoken)
    elif sure_of:
        right = Choice(text("test_right"), Really(sure_of), "👍", "white")
        choices = (right, *faces, _NO_THROW)
        title = text("test_i_see", face=face_name(sure_of))
        asked = Prompt(title, SCENE, text("test_if_wrong"), face_picture(sure_of), choices=choices)
    else:
        asked = _unsure(read, faces)
    return _with_steps_back(asked, test)


def _unsure(read: Reading, faces: list[Choice]) -> Prompt:
    nudged = read.doubt == "not_thrown"
    choices = (*faces, _NO_THROW if nudged else Choice(text("roll_again"), Really(None), "🔄"))
    likeliest = Really(None if nudged or read.doubt in ("cocked", "several") else read.face)
    first = next((place for place, choice in enumerate(choices) if choice.command == likeliest), 0)
    detail = text("test_saw_no_throw" if nudged else "test_what_shows")
    return Prompt(text("test_not_sure"), SCENE, detail, "🤔", choices=choices, first=first)


def _distance(test: TableTest) -> Prompt:
    done, pips = len(test.answers.spans), scoring.measured(test.figures)
    title = text("test_free_studs", studs=test.pips[done] - 1)
    how = text("test_face_to_face")
    if pips is None:
        seen = text("test_figures_seen", figures=len(test.figures))
    else:
        seen = text("test_studs_seen", studs=max(0, scoring.whole_pips(pips) - 1))
    choices = (
        Choice(text("test_they_stand"), TheyStand(), "👍", "green"),
        Choice(text("test_skip_distances"), SkipDistances(), "⏭️"),
    )
    spoken = (title,) if done else (how, title)
    return _with_steps_back(Prompt(title, SCENE, how, "📏", lines=(seen,), choices=choices, spoken=spoken), test)


def _with_steps_back(asked: Prompt, test: TableTest) -> Prompt:
    back = [Choice(text("undo"), TakeBack(), "⏪", "grey")] if test.answers.throws else []
    return replace(asked, choices=(*asked.choices, *back))


def _result(test: TableTest) -> Prompt:
    done, again = Choice(text("done"), Back()), Choice(text("test_again"), Again())
    if test.ended == "camera_stopped":
        return Prompt(text("test_broke_off"), detail=text("test_camera_stopped"), picture="📷", tap=done, hold=again)
    title, *figures = scoring.summary(scored := scoring.score(test.answers))
    advice = scoring.what_to_change(test.answers)[:MOST_ADVICE]
    perfect = (scored.right, scored.distances_right, scored.false_rolls) == (ROLLS, scored.distances, 0)
    if test.studs is None and not scored.distances:
        figures.append(text("test_no_plate"))
    return Prompt(
        title,
        SCENE,
        text("test_on_the_phone"),
        "🎉" if perfect else "🎯",
        lines=(*figures, *advice),
        tap=done,
        hold=again,
        spoken=(title, *advice),
    )
