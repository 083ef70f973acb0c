from contextlib import suppress

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from brickref.game import Refused, apply, decode
from brickref.game.games.free import Free
from brickref.game.model.commands import Pick
from brickref.game.model.events import ClockStarted, ClockStopped, Rolled, Scored, TimeUp
from brickref.game.model.preferences import Preferences
from brickref.game.model.requests import Misread
from brickref.game.model.rules import Viewer
from brickref.game.model.signals import Started
from brickref.game.model.status import SeenDie, Tile
from brickref.game.table.view import camera_orders
from tests.game.family import Family, say

TREASURE = {
    "name": "Treasure hunt",
    "tiles": {
        "green": {"line": "Gold!", "picture": "💎", "points": 3},
        "red": {"points": -1, "miss_turn": True},
        "blue": {"timer_s": 20},
        "6": {"points": 1, "again": True},
    },
}
PLAYERS = ["Ana", "Ben", "Cleo"]


@pytest.fixture
def family():
    family = Family()
    family.plug_in_camera()
    family.send("go", to="free")
    return family


def started():
    family = Family()
    family.send("save_meanings", meanings=TREASURE)
    family.send("use_meanings", name="Treasure hunt")
    family.send("keep_score", players=PLAYERS)
    return family


@pytest.fixture
def hunters():
    return started()


def tally(family):
    return {each.face.name: each.count for each in family.snapshot.free.tally}


def saved(family):
    return [each.name for each in family.view(Viewer("phone")).free.saved]


def standing(family):
    return family.snapshot.player, list(family.snapshot.scores.values())


@pytest.mark.parametrize(
    ("dice", "title", "events"),
    [
        ([Tile("green", True)], "Nature", [Rolled("nature")]),
        ([Tile("green")], "Green", [Rolled("green")]),
        ([Tile("black", True)], "Choose", [Rolled("choose")]),
        ([Tile("black")], "Black", [Rolled("black")]),
        ([Tile("white", True, 3)], "3", [Rolled(dice=(3,))]),
        ([Tile("tile 1")], "Tile 1", [Rolled("tile 1")]),
        ([6, 3, 5], "6, 3 and 5: 14 in all", [Rolled(dice=(6, 3, 5))]),
        ([2] * 7, "14 in all", [Rolled(dice=(2,) * 7)]),
        (["red", 4, "white"], "Red, 4 and White", [Rolled("red"), Rolled("white"), Rolled(dice=(4,))]),
    ],
)
def test_any_throw_at_the_first_screen_is_shown_and_published(dice, title, events):
    family = Family()
    assert list(family.throw(*dice)) == events
    assert (family.snapshot.game, family.title) == ("free", title)


def test_a_roll_is_entered_by_command_or_with_the_button_alone(family):
    assert family.send("roll", face=" Nature") == (Rolled("nature"),)
    assert family.send("roll", face="3") == (Rolled(dice=(3,)),)
    family.hold()
    assert Rolled(dice=(2, 2)) in family.choose("Enter a roll", "Several dice", "2", "2", "Done")
    assert tally(family) == {"nature": 1, "2": 2, "3": 1}
    assert family.refused("roll").code == "free_roll_what"
    assert "green, red" in say(family.refused("roll", face="mauve").reason)
    family.send("clear_tally")
    assert tally(family) == {}


def test_a_throw_at_the_first_screen_leaves_a_game_that_is_set_aside_as_it_was():
    family = Family()
    family.plug_in_camera()
    family.send("new_game", game="creationary", players=PLAYERS)
    family.throw("green")
    family.send("go", to="home")
    before, lead = family.table.states["creationary"], family.snapshot.prompt.choices[0]
    family.throw("red")
    family.place(1, (3, 3))
    assert family.table.states["creationary"] == before
    assert not camera_orders(family.table, family.snapshot).plate  # a card is out
    family.send("go", to="home")
    assert family.snapshot.prompt.choices[0] == lead


def test_a_die_that_is_put_down_or_thrown_in_a_menu_opens_nothing():
    family = Family()
    family.throw(SeenDie(None, "not_thrown", (Tile("red"),)))
    family.send("open", menu="settings")
    family.throw("red")
    assert family.snapshot.game is None


def test_an_unsure_die_is_asked_about_and_the_camera_learns_the_answer(family):
    assert family.throw(5, SeenDie(None, "unclear", (Tile(value=2),), id=7)) == ()
    assert (family.snapshot.camera, family.choices[:3], tally(family)) == ("not_sure", ["2", "1", "3"], {})
    assert family.choose("3")[:2] == (Rolled(dice=(5, 3)), Misread(7, Tile(value=3)))
    family.throw(*[SeenDie(None, "unclear", (Tile(value=value),)) for value in (1, 6)])
    assert family.choices == ["1 and 6", "Roll again", "More"]
    family.throw(SeenDie(None, "cocked", (Tile("red"),)))
    assert family.choices[:2] == ["Roll again", "Buildings"]


def test_the_button_starts_and_ends_a_round_which_also_ends_by_itself(family):
    assert family.tap() == (ClockStarted(),)
    family.wait(12)
    family.throw(3)
    family.send("undo")
    assert family.snapshot.timer.remaining_s == 48
    assert family.tap() == (ClockStopped(),)
    family.hold()
    family.choose("Clock and rules", "Length of a round", "30 seconds")
    family.tap()
    assert family.wait(30) == (TimeUp(),)
    family.send("start_round", seconds=900)
    family.wait(700)
    assert not family.snapshot.asleep


def test_a_round_waits_through_a_restart(family):
    family.tap()
    family.wait(10)
    family.do(Started(Preferences()))
    family.wait(500)
    family.tap()
    assert (family.snapshot.timer.running, family.snapshot.timer.remaining_s) == (True, 50)


def test_the_button_alone_adds_turns_and_scores(family):
    family.hold()
    family.choose("Turns and scores", "2")
    family.throw(4)
    family.hold()
    assert Scored({"Panda": 1}) in family.choose("Points", "Panda +1")
    assert (family.snapshot.player, family.snapshot.scores) == ("Koala", {"Panda": 1, "Koala": 0})
    family.send("go", to="home")
    family.choose("Carry on")
    family.hold()
    assert family.snapshot.scores == {"Panda": 1, "Koala": 0}
    family.choose("Turns and scores", "Stop keeping score")
    assert family.snapshot.sides == ()


def test_tiles_do_what_the_family_has_said(hunters):
    assert hunters.throw(Tile("green", True)) == (Rolled("nature"), Scored({"Ana": 3}))
    prompt = hunters.snapshot.prompt
    assert (prompt.picture, [say(line) for line in prompt.lines]) == ("💎", ["Gold!", "3 points for Ana!"])
    hunters.throw(6, 6)
    assert standing(hunters) == ("Ben", [3, 2, 0])
    hunters.throw("red")
    assert ClockStarted() in hunters.throw("blue")
    assert standing(hunters) == ("Cleo", [3, 1, 0])
    hunters.wait(20)
    assert standing(hunters) == ("Ana", [3, 1, 0])
    hunters.throw("yellow")
    assert hunters.snapshot.player == "Cleo"  # Ben misses this one


def test_one_correction_takes_back_all_that_the_wrong_face_did(hunters):
    hunters.throw(SeenDie(Tile("blue"), id=9))
    hunters.send("add_points", player="cleo", points=5)
    (fix,) = hunters.snapshot.fixes
    command = next(each.command for each in fix.choices if say(each.label) == "Green")
    events = hunters.send(command.pop("type"), **command)
    assert events[1:] == (Scored({"Ana": 3}), ClockStopped(), Misread(9, Tile("green")))
    assert (standing(hunters), tally(hunters)) == (("Ben", [3, 0, 5]), {"green": 1})
    hunters.send("correct_die", face=None)
    assert (standing(hunters), tally(hunters)) == (("Ana", [0, 0, 5]), {})
    assert hunters.refused("correct_die", face="red").code == "free_no_such_die"


def test_players_are_renamed_and_deleted_in_the_middle(hunters):
    hunters.throw("green")
    hunters.send("change_player", player="Ana", name="Anna")
    hunters.send("delete_player", player="Ben")
    hunters.send("correct_die", face="6")
    assert (hunters.snapshot.player, hunters.snapshot.scores) == ("Anna", {"Anna": 1, "Cleo": 0})


def test_saved_meanings_outlast_undo_and_are_not_overwritten_by_mistake(hunters):
    hunters.throw("green")
    assert hunters.refused("save_meanings", meanings={"name": "treasure hunt "}).code == "free_name_taken"
    twice = {"name": "Twice", "tiles": {"green": {"points": 1}, "nature": {"points": 2}}}
    assert hunters.refused("save_meanings", meanings=twice).code == "free_tile_twice"
    hunters.send("save_meanings", meanings=TREASURE | {"name": "Pirates"}, replaces="Treasure hunt")
    hunters.send("undo")
    assert (saved(hunters), hunters.snapshot.free.using, standing(hunters)) == (
        ["Pirates"],
        "Pirates",
        ("Ana", [0, 0, 0]),
    )
    with pytest.raises(Refused, match="needs_approval"):
        apply(hunters.table, decode('{"type": "delete_meanings", "name": "Pirates"}').command, 0, guest=True)
    hunters.send("delete_meanings", name="Pirates")
    assert (saved(hunters), hunters.snapshot.free.using) == ([], None)


FACES = st.sampled_from(["green", "red", "blue", "yellow", "6", "2"])


@settings(max_examples=60)
@given(st.lists(FACES, max_size=6), FACES, FACES)
def test_a_corrected_throw_is_as_if_it_had_been_read_right(earlier, wrong, right):
    misread, read = started(), started()
    for face in earlier:
        misread.send("roll", face=face)
        read.send("roll", face=face)
    misread.send("roll", face=wrong)
    misread.send("correct_die", face=right)
    read.send("roll", face=right)
    one, other = (msgspec.structs.replace(each.table.states["free"], plain=False) for each in (misread, read))
    assert one == other


@settings(max_examples=25)
@given(st.lists(st.one_of(st.integers(0, 9), FACES, st.sampled_from([0.0, 25.0]), st.booleans()), max_size=30))
def test_whatever_is_pressed_can_be_shown_and_stored(steps):
    family = started()
    for step in steps:
        with suppress(Refused):
            match step:
                case bool():
                    family.press(hold=step)
                case int():
                    family.do(Pick(step))
                case float():
                    family.wait(step)
                case _:
                    family.send("roll", face=step)
        state = family.table.states["free"]
        assert family.title
        assert msgspec.json.decode(msgspec.json.encode(state), type=Free) == state
