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
from brickref.game.model.table_test import BOX_FACES, OTHER, ROLLS, Answers, DieKind, Progress, Reading, Span, Throw
from brickref.game.model.text import Refused, Text, text, verbatim
from brickref.game.model.values import Colour
from brickref.game.table import dispatch
from brickref.game.table.settings_menu import CHOOSE_CAMERA
from brickref.game.table.state import Table, TableTest

START = Open("test")
RUNNING = Open("test", ("running",))
STOP = Choice(text("test_stop"), Back(), "🚫", "grey")
SCENE = "table_test"
DESERTED_S = 180  # with no answer for this long, the camera stops filming
MOST_ADVICE = 3  # on the table's screen
PIPS, PIPS_ON_A_SMALL_PLATE = (3, 6, 9, 12, 16), (3, 4, 6, 8, 10)
SETTLE_FRAMES = 30  # the longest that a distance waits for the hands to leave

_TILES: dict[str, tuple[str, Colour]] = {
    "green": ("🌳", "green"),
    "red": ("🏠", "red"),
    "blue": ("🔧", "blue"),
    "yellow": ("🚗", "yellow"),
    "question": ("❓", "black"),
    "orange": ("✌️", "orange"),
}
_FACES: dict[DieKind, tuple[str, ...]] = {"lego": (*BOX_FACES, OTHER), "dots": tuple("123456")}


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
    """Forgets the last answer, and asks about that throw or distance again."""


_NO_THROW = Choice(text("test_no_throw"), Really(None), "🙈")
_UNDO = Choice(text("undo"), TakeBack(), "⏪", "grey")
# The cursor rests on this choice, which does nothing, so that a hold that comes too soon spoils no step.
_WATCHING = Choice(text("test_watching"), Highlight(0), "👀", "white", stay=True)


def carry_out(table: Table, step: Step) -> Outcome[Table]:
    if isinstance(step, Begin):
        at_home = dispatch.go(table, "home")
        return replace(at_home, menus=(RUNNING,), test=TableTest(Answers(step.die))), ()
    if isinstance(step, Again):
        return replace(table, menus=(START,), cursor=None), ()
    test = table.running_test
    assert test
    return _go_on(table, _taken_back(test) if isinstance(step, TakeBack) else _answered(table, test, step))


def _go_on(table: Table, test: TableTest) -> Outcome[Table]:
    events: tuple[Event, ...] = ()
    if len(test.answers.rolls) == ROLLS and len(test.answers.spans) == len(test.pips):
        test, events = replace(test, ended="finished"), (KeepTest(test.answers),)
    return replace(table, test=test, cursor=None), events


def _answered(table: Table, test: TableTest, step: Step) -> TableTest:
    if isinstance(step, Really):
        throw = Throw((test.since, test.frame), step.face, test.read, table.status.advice or ())
        answers = replace(test.answers, throws=(*test.answers.throws, throw))
        return replace(test, answers=answers, pips=_pips(table, test), read=None, since=test.frame + 1)
    if isinstance(step, SkipDistances):
        return replace(test, pips=test.pips[: len(test.answers.spans)], stand_since=None)
    # A hold can come before the camera has seen the hands leave, and it would be marked for the last distance.
    return replace(test, stand_since=test.frame) if table.status.camera == "moving" else _measured(table, test)


def _measured(table: Table, test: TableTest) -> TableTest:
    spans = test.answers.spans
    span = Span(test.frame, test.pips[len(spans)], scoring.measured(test.figures), table.status.advice or ())
    return replace(test, answers=replace(test.answers, spans=(*spans, span)), stand_since=None)


def _taken_back(test: TableTest) -> TableTest:
    """A throw gets its reading back, unless there has been another: the die still lies as it fell."""
    answers = test.answers
    if test.stand_since is not None:
        return replace(test, stand_since=None)
    if answers.spans:
        return replace(test, answers=replace(answers, spans=answers.spans[:-1]))
    if not answers.throws:
        raise Refused("nothing_to_undo")
    *throws, last = answers.throws
    answers = replace(answers, throws=tuple(throws))
    return replace(test, answers=answers, read=test.read or last.read, since=last.frames[0])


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
    read = scoring.reading(seen.dice) if seen.dice else test.read
    test = replace(test, frame=seen.frame, read=read, studs=seen.studs, figures=seen.figures)
    at_rest = table.status.camera != "moving"
    if test.stand_since is not None and (at_rest or seen.frame - test.stand_since >= SETTLE_FRAMES):
        return _go_on(table, _measured(table, test))
    if seen.dice and len(test.answers.rolls) < ROLLS:
        return replace(table, test=test, cursor=None), (Blip(),)
    return replace(table, test=test), ()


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
    if (test := table.test) is None or table.menus[-1:] != (RUNNING,) or test.ended == "camera_stopped":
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
        return Prompt(title, detail=text("test_no_camera"), picture="🎯", tap=done, hold=CHOOSE_CAMERA)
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
    """All but the first choice are the same whatever was read, so that none moves from under a finger."""
    read, number = test.read, len(test.answers.rolls) + 1
    faces = [Choice(face_name(face), Really(face), *_TILES.get(face, ())) for face in _FACES[test.answers.die]]
    others = (*faces, _NO_THROW, _UNDO)
    if read is None:
        title, detail = text("test_throw", number=number, of=ROLLS), text("test_if_silent")
        spoken = (text("test_throw_call"), *([detail] if number == 1 else []))
        return Prompt(title, SCENE, detail, "🎲", choices=(_WATCHING, *others), spoken=spoken)
    if read.face and not read.doubt:
        right = Choice(text("test_right"), Really(read.face), "👍", "white")
        title = text("test_i_see", face=face_name(read.face))
        return Prompt(title, SCENE, text("test_if_wrong"), face_picture(read.face), choices=(right, *others))
    return _unsure(read, (Choice(text("roll_again"), Really(None), "🔄", "white"), *others))


def _unsure(read: Reading, choices: tuple[Choice, ...]) -> Prompt:
    """The cursor rests on the likeliest answer: no throw, the camera's best guess, or else to roll again."""
    nudged, commands = read.doubt == "not_thrown", [choice.command for choice in choices]
    guesses = () if read.face is None or read.doubt == "cocked" else (Really(read.face), Really(OTHER))
    likeliest = next((commands.index(guess) for guess in guesses if guess in commands), 0)
    detail = text("test_saw_no_throw" if nudged else "test_what_shows")
    first = choices.index(_NO_THROW) if nudged else likeliest
    return Prompt(text("test_not_sure"), SCENE, detail, "🤔", choices=choices, first=first)


def _distance(test: TableTest) -> Prompt:
    done, pips = len(test.answers.spans), scoring.measured(test.figures)
    title = text("test_free_studs", studs=test.pips[done] - 1)
    how = text("test_face_to_face")
    stand = Choice(text("test_they_stand"), TheyStand(), "👍", "green")
    if test.stand_since is not None:
        seen, stand = text("test_hands_away"), _WATCHING
    elif pips is None:
        seen = text("test_figures_seen", figures=len(test.figures))
    else:
        seen = text("test_studs_seen", studs=max(0, scoring.whole_pips(pips) - 1))
    choices = (stand, Choice(text("test_skip_distances"), SkipDistances(), "⏭️"), _UNDO)
    return Prompt(title, SCENE, how, "📏", lines=(seen,), choices=choices, spoken=(title,) if done else (how, title))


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
