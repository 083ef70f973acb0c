"""A die that was not seen to roll is asked about, and while a roll is due no die goes unanswered."""

from dataclasses import replace

import pytest

from brickref.device.simulator import D6, Film, Hand, LegoDie, RoundBrick
from brickref.vision import Watcher
from brickref.vision.dice.search import DiceSearch
from brickref.vision.facts import Awaited, Rolled
from brickref.vision.motion.history import History, Way
from tests.vision.dice_films import BARE, LENS, REST, WITH_PLATE, film, rolls, sightings

TABLE = BARE.seen(size=(640, 480), height=300)
RED = LegoDie("buildings", at=(60, -20), turn=15)
BLUE = LegoDie("things", at=(-20, -50), turn=50)
LYING = TABLE.adding(RED)


def awaiting(**awaited):
    watcher = Watcher(fov=LENS.fov)
    watcher.await_dice(Awaited(**awaited))
    return watcher


def test_a_die_that_is_put_down_with_a_new_face_is_asked_about_unless_the_game_invited_that():
    frames = list(film(LYING).take(RED).place(BLUE).rest(REST))
    ((_, roll),) = sightings(frames, kind=Rolled)
    assert [(die.doubt, die.likely) for die in roll.dice] == [("not_thrown", (BLUE.tile,))]
    assert rolls(frames, awaiting(may_be_placed=True)) == [[BLUE.tile]]


def test_a_die_that_a_hand_hid_at_the_start_is_asked_about():
    frames = Film(LYING)
    for y in (*[-50] * REST, -20, 30, 90, 160):
        frames.scenes.append(LYING.adding(Hand(at=(60, y), raised=30)))
    assert rolls(frames.rest(REST)) == [["not_thrown"]]


@pytest.mark.parametrize("handled", [Film.nudge, Film.lift])
def test_while_a_roll_is_due_a_die_that_was_only_moved_is_asked_about_within_a_second_and_a_half(handled):
    frames = handled(film(LYING), RED, (10, -20))
    rested = next(number for number, scene in enumerate(frames.scenes) if scene.dice == frames.scene.dice)
    pictures = list(frames.rest(15))
    ((number, roll),) = sightings(pictures, awaiting(due=True), Rolled)
    assert [die.doubt for die in roll.dice] == ["not_thrown"]
    assert number - rested <= 15
    assert rolls(pictures, awaiting(due=False)) == []


def test_a_die_that_was_moved_before_the_roll_was_due_is_not_asked_about():
    frames, watcher = film(LYING).nudge(RED, (10, -20)).rest(2), awaiting(due=False)
    turn = len(frames)
    pictures = list(frames.rest(12))
    assert rolls(pictures[:turn], watcher) == []
    watcher.await_dice(Awaited(due=True))
    assert rolls(pictures[turn:], watcher) == []


def test_a_hand_that_only_passes_over_the_die_raises_no_question():
    assert rolls(film(LYING).hover(RED.at, 3).rest(12), awaiting(due=True)) == []


def test_a_die_that_stays_in_the_fingers_is_asked_about():
    frames = film(LYING).take(RED)
    frames.scenes += [TABLE.adding(BLUE.shifted((0, y)), Hand(at=(-20, y - 28), raised=5)) for y in (60, 30, *[0] * 15)]
    assert rolls(frames, awaiting(due=True)) == [["not_thrown"]]


def test_a_handful_beside_a_still_hand_is_not_sure_unless_the_game_has_counted_it():
    dice = D6(2, at=(10, -40)), D6(5, at=(40, -25), turn=20)
    frames = film(TABLE).throw(*dice).rest(12)
    frames.scenes[REST + 3 :] = [scene.adding(Hand(at=(-30, -30), raised=5)) for scene in frames.scenes[REST + 3 :]]
    pictures = list(frames)
    ((*values,),) = rolls(pictures)
    assert len(values) == 2
    assert "unclear" in values
    assert rolls(pictures, awaiting(count=2)) == [[2, 5]]


def test_dice_that_jump_together_are_one_throw_though_one_shows_what_the_other_did():
    first, second = D6(1, at=(-20, 10)), D6(2, at=(0, -45))
    frames = film(TABLE.adding(first, second))
    for step in range(1, 4):
        frames.cut(TABLE.adding(*(replace(die, tilt=40 * step, turn=31 * step, raised=12) for die in (first, second))))
    frames.cut(TABLE.adding(D6(2, at=(-16, 30), turn=20), D6(4, at=(20, -40), turn=50)))
    assert rolls(frames.rest(8)) == [[2, 4]]


def test_a_die_that_rolls_in_and_that_no_reader_finds_is_asked_about(monkeypatch):
    first = list(film(TABLE).throw(RED).rest(REST))
    second = list(Film(LYING).throw(BLUE).rest(12))
    watcher = awaiting(kind="lego", count=1, due=True)
    assert rolls(first, watcher) == [[RED.tile]]
    monkeypatch.setattr(DiceSearch, "within", lambda *_: [])
    assert rolls(second, watcher) == [["unclear"]]


@pytest.mark.parametrize(("die", "kind"), [(BLUE, "lego"), (D6(4, at=(20, -40)), "d6")])
def test_the_first_die_of_its_kind_is_asked_about_too_if_no_reader_finds_it(monkeypatch, die, kind):
    monkeypatch.setattr(DiceSearch, "within", lambda *_: [])
    ((_, roll),) = sightings(film(TABLE).throw(die).rest(12), awaiting(kind=kind, due=True), Rolled)
    assert [(asked.kind, asked.sure) for asked in roll.dice] == [(kind, False)]


def test_a_one_that_is_put_down_on_the_plate_is_asked_about_and_a_round_brick_is_not():
    frames = film(WITH_PLATE).place(RoundBrick(colour="white", at=(-40, -60))).rest(12)
    frames.place(D6(1, at=(30, -70), turn=20)).rest(12)
    assert rolls(frames, awaiting(kind="d6", due=True)) == [["not_thrown"]]


def test_a_die_that_falls_from_the_hand_with_others_is_in_the_handful_though_no_search_finds_it(monkeypatch):
    within, arrival = DiceSearch.within, History.arrival

    def dropped(*given):
        landing = arrival(*given)
        return landing._replace(way=Way.DROPPED) if landing.way is Way.ALONE else landing

    monkeypatch.setattr(History, "arrival", dropped)
    monkeypatch.setattr(DiceSearch, "within", lambda *given: [one for one in within(*given) if one.die.value != 5])
    ((*values,),) = rolls(film(TABLE).throw(D6(2, at=(-30, -40)), D6(5, at=(40, -25), turn=20)).rest(12))
    assert len(values) == 2
