"""What moves on by itself after a roll, and what never does."""

import pytest

from brickref.game.model.events import ClockStarted
from brickref.game.model.rules import TABLE
from brickref.game.model.signals import Press
from tests.game.games.creationary.evening import TEAMS, game


def on_screen(family):
    return [secret.player for secret in family.view(TABLE).secrets]


@pytest.mark.parametrize(("cards", "seconds"), [("box", 15), ("ours", 15), ("own", 30)])
def test_the_clock_starts_itself_once_there_has_been_time_to_get_a_word(cards, seconds):
    family = game(cards=cards)
    family.throw("green")
    revision = family.snapshot.revision
    family.wait(seconds - 1)
    assert (family.lines[0], family.snapshot.revision) == ("Building starts in 1", revision)
    assert ClockStarted() in family.wait(3)
    assert (family.timer.remaining_s, family.timer.running) == (178, True)


@pytest.mark.parametrize(
    "happens",
    [
        lambda family: (family.throw("green"), family.hold()),
        lambda family: (family.throw("green"), family.tap(), family.send("undo")),
        lambda family: (family.throw("green"), family.restart()),
        lambda family: (family.start(4), family.throw("green")),
    ],
    ids=["menu", "undo", "restart", "against the clock"],
)
def test_otherwise_it_waits_for_the_button(happens):
    family = game()
    happens(family)
    family.wait(100)
    assert (family.game.phase, family.game.countdown_s) == ("ready", None)


@pytest.mark.parametrize("corrected", [False, True])
def test_a_roll_that_is_entered_or_corrected_by_hand_counts_down_too(corrected):
    family = game()
    family.roll()
    if corrected:
        family.wait(10)
        family.send("correct", face="things")
    assert family.game.countdown_s == 15
    assert ClockStarted() in family.wait(15)


def test_a_word_hides_itself_but_is_only_ever_shown_by_a_press():
    family = game(3, [], teams=TEAMS, cards="ours", peek=True)
    family.throw("green")
    for builder in ("Ana", "Cleo"):
        family.wait(100)
        assert on_screen(family) == []
        family.tap()
        family.wait(9)
        assert on_screen(family) == [builder]
        family.wait(1)
        family.wait(1.5)
        family.do(Press())  # meant to hide it
        assert on_screen(family) == []
    family.wait(3.5)
    assert family.timer.running


def test_a_double_press_neither_hides_a_word_unread_nor_shows_the_next():
    family = game(2, cards="ours", peek=True)
    family.roll()
    for shown in (["Ben"], [], ["Cleo"]):
        family.do(Press())
        family.wait(0.4)
        family.do(Press())
        assert on_screen(family) == shown
        family.wait(1)


def test_a_category_is_picked_by_turning_the_die_to_it():
    family = game()
    family.plug_in_camera()
    family.throw("orange")
    family.throw("orange")
    assert family.title == "Ben, pick a category!"
    assert family.lines == ["Put the die on a new spot, with your pick on top"]
    family.throw("blue")
    assert (family.snapshot.category, family.game.face, family.game.countdown_s) == ("things", "double", 15)
    family.throw("red")
    assert family.snapshot.category == "things"
