"""A handful is reported whole, or else not as sure."""

import math
from dataclasses import replace

import cv2
import numpy as np
import pytest

from brickref.device.simulator import D6, Brick, Film, Hand, Hardships, LegoDie, Swatch, TableTop, render
from brickref.vision import Watcher
from brickref.vision.dice import search
from brickref.vision.dice.handful import Handful
from brickref.vision.dice.lego.reader import DieReader
from brickref.vision.facts import Awaited, Rolled
from brickref.vision.motion.history import History
from brickref.vision.motion.small_frame import Place, SmallFrame
from brickref.vision.motion.tracker import MotionTracker
from tests.vision.dice_films import BARE, LENS, REST, film, rolls, sightings

TWO, FIVE, SIX = D6(2, at=(100, -60)), D6(5, "red", at=(140, -90), turn=20), D6(6, at=(50, -100), turn=50)
RED = LegoDie("buildings", at=(-60, -40), turn=15)
CLOSE = BARE.seen(size=(480, 360), height=200)  # a hand fills much of it
FAR_DIE, NEAR_DIE = D6(2, at=(-70, -40)), D6(6, at=(40, 20), turn=50)
FINGERS = Hand(at=(40, 42), raised=10)  # right beside the near die


def spun(frames, die, count):
    """Adds frames in which one more die spins on its corner."""
    frames.scenes += [frames.scene.adding(replace(die, turn=37 * step, tilt=35)) for step in range(count)]
    return frames


def spinning_from(start, frames, die):
    """One more die spins in all the frames from this one on."""
    frames.scenes[start:] = [
        scene.adding(replace(die, turn=11 + 37 * step, tilt=35)) for step, scene in enumerate(frames.scenes[start:])
    ]
    return frames


def trembling_from(start, frames, hand):
    """A hand is in all the frames from this one on."""
    frames.scenes[start:] = [
        scene.adding(hand.shifted((2 * math.sin(2 * step), 0))) for step, scene in enumerate(frames.scenes[start:])
    ]
    return frames


def landing(frames, die):
    return frames.cut(frames.scene.adding(die)).rest(12)


def swept(frames, *path):
    """A hand comes along this path, and all the dice are gone."""
    frames.scenes += [frames.scene.adding(Hand(at=at, raised=15)) for at in path]
    frames.scene = frames.scene.without(*frames.scene.dice)
    return frames


def awaiting(kind=None, count=None):
    watcher = Watcher(fov=LENS.fov)
    watcher.await_dice(Awaited(kind, count))
    return watcher


@pytest.mark.parametrize("fps", [5, 10, 30])
def test_dice_that_are_snatched_back_are_read(fps):
    frames = Film(BARE.seen(size=(640, 480), height=260), fps).wait(0.2)
    near = [die.shifted((-80, 60)) for die in (TWO, FIVE)]
    assert rolls(frames.throw(*near).snatch(0.5 if fps == 5 else 0.4).wait(0.4), Watcher(fps=fps)) == [[2, 5]]


@pytest.mark.parametrize(("size", "height"), [((1600, 900), 880), ((480, 360), 105)], ids=["1.5%", "15%"])
def test_dice_may_be_small_or_large_in_the_picture(size, height):
    scene = replace(BARE, table=TableTop("felt", (30, 105, 60))).seen(size=size, height=height)
    assert rolls(film(scene).throw(D6(3, at=(-18, -8)), D6(4, at=(16, -4), turn=30)).rest(REST)) == [[3, 4]]


def test_the_handful_waits_for_a_die_that_spins_on():
    frames = spun(film().throw(TWO, FIVE), SIX, 14)
    assert rolls(frames.cut(frames.scene.adding(SIX)).rest(REST)) == [[2, 5, 6]]


def test_a_handful_that_is_snatched_while_a_die_spins_is_not_sure():
    frames = spun(film().throw(TWO, FIVE), SIX, 6)
    frames.scenes += [BARE.adding(Hand(at=(100, -70)))] * 2
    assert rolls(frames.cut(BARE).rest(REST)) == [[2, 5, "unclear"]]


def test_a_die_that_the_spotter_misses_is_still_reported(monkeypatch):
    find = search.find_d6
    monkeypatch.setattr(search, "find_d6", lambda *a, **k: [die for die in find(*a, **k) if die.value != 6])
    assert rolls(film().throw(TWO, FIVE, SIX).rest(8)) in ([[2, 5, 6]], [[2, 5, "unclear"]])


@pytest.mark.parametrize("direction", [30, 200, 300])
def test_a_die_of_the_tables_colour_is_found_by_its_shadow(monkeypatch, direction):
    find = search.find_d6
    monkeypatch.setattr(search, "find_d6", lambda *a, **k: [die for die in find(*a, **k) if die.value != 1])
    scene = replace(BARE, table=TableTop("plain", "white")).lit(direction=direction, elevation=40)
    one = D6(1, ink="red", at=TWO.shifted((-22, 4)).at, turn=30)
    assert rolls(film(scene).throw(TWO, FIVE, one).rest(8)) == [[1, 2, 5]]


@pytest.mark.parametrize("reach", [(-25, 0), (-10, 0)])
def test_a_die_that_cannot_be_read_stays_in_the_handful_when_a_hand_reaches_it(monkeypatch, reach):
    find, guess = search.find_d6, search.read_d6_at
    monkeypatch.setattr(search, "find_d6", lambda *a, **k: [die for die in find(*a, **k) if die.value != 6])
    monkeypatch.setattr(
        search, "read_d6_at", lambda *a, **k: (die := guess(*a, **k)) and replace(die, sure=False, doubt="unclear")
    )
    monkeypatch.setattr(search, "reread_d6", lambda picture, die, *a, **k: die)
    frames = film().throw(TWO, FIVE, SIX).rest(2)
    frames.scenes += [frames.scene.adding(Hand(at=SIX.shifted(reach).at))] * 12
    assert rolls(frames) == [[2, 5, "unclear"]]


def test_a_die_that_a_later_one_knocks_over_counts_once():
    frames = spun(film().throw(TWO), SIX, 5)
    frames.scene = BARE
    assert rolls(frames.throw(replace(TWO, value=3, at=(125, -50)), SIX).rest(REST)) == [[3, 6]]


def test_a_recording_may_begin_with_a_hand_in_view_or_dice_in_flight():
    frames = Film(BARE)
    frames.scenes += [BARE.adding(Hand(at=(100, -40)))] * 2
    assert rolls(frames.throw(TWO, FIVE).rest(12)) == [[2, 5]]
    assert rolls(Film(BARE).throw(TWO, FIVE).rest(12)) == [[2, 5]]


def test_the_throwing_hand_may_stay_in_view():
    frames = film().throw(TWO, FIVE, linger=1.2)
    ((number, roll),) = sightings(frames, kind=Rolled)
    assert len(roll.dice) == 2
    assert number - frames.landings[0].frame <= 9


@pytest.mark.parametrize("hardships", [Hardships(flicker=0.12), Hardships(sway=3, automatic=True)], ids=str)
def test_flicker_and_sway_neither_hide_a_throw_nor_make_one(hardships):
    frames = Film(replace(BARE, table=TableTop("wood", "wood")), hardships=hardships).rest(3)
    assert rolls(frames.throw(TWO, FIVE).rest(REST).hover(TWO.at).rest(REST)) == [[2, 5]]


def test_the_camera_may_be_held_in_a_hand():
    def held(frame, number):
        warp = cv2.getRotationMatrix2D((480, 360), np.sin(number / 4), 1.1)
        warp[:, 2] += 14 * np.sin(number / 3), 10 * np.cos(number / 2.3)
        return cv2.warpAffine(frame, warp, (960, 720))

    frames = film(replace(BARE, table=TableTop("wood", "wood"))).throw(TWO, FIVE).rest(16)
    assert rolls(held(frame, number) for number, frame in enumerate(frames)) == [[2, 5]]


def test_a_lone_one_that_a_hand_puts_down_is_no_roll_but_a_thrown_one_is():
    one = replace(TWO, value=1)
    assert rolls(film().place(one).rest(REST).throw(replace(one, at=(20, -90))).rest(REST)) == [[1]]


def test_dice_that_a_cut_in_the_recording_brings_are_no_roll():
    assert rolls(film().rest(3).cut(BARE.adding(TWO, FIVE, Brick(at=(0, 0)))).rest(REST)) == []


def test_only_the_awaited_kind_is_a_roll():
    frames = list(film().throw(TWO).rest(REST).throw(RED, FIVE, keep=True).rest(REST))
    assert rolls(frames, awaiting("lego", 1)) == [[RED.tile]]
    assert rolls(frames, awaiting("d6")) == [[2], [5]]


def test_a_short_handful_waits_a_moment_for_the_rest_and_is_then_reported_as_it_is():
    late = list(film().throw(TWO).rest(2).throw(FIVE, keep=True).rest(10))
    assert rolls(late) == [[2], [5]]
    assert rolls(late, awaiting(count=2)) == [[2, 5]]
    assert rolls(late, awaiting(count=3)) == [[2, 5]]


def test_a_recording_that_ends_while_a_handful_waits_still_gives_it():
    frames, watcher = list(film().throw(TWO, FIVE).rest(3)), awaiting(count=3)
    assert rolls(frames, watcher) == []
    (roll,) = watcher.finish(frames[-1])
    assert sorted(die.value for die in roll.dice) == [2, 5]
    assert watcher.finish(frames[-1]) == []


def test_timestamps_say_how_long_a_die_has_lain_whatever_the_frame_rate():
    frames, watcher = list(film().throw(RED).rest(1)), Watcher(fps=30)
    times = [1000 + number / 10 for number in range(len(frames))]
    times[-1] += 0.2  # two frames were dropped
    seen = [watcher.feed(frame, at) for frame, at in zip(frames, times, strict=True)]
    assert [any(isinstance(one, Rolled) for one in each) for each in seen[-2:]] == [False, True]


@pytest.mark.parametrize("spin", [4, 14])
def test_the_handful_waits_for_a_die_that_spins_beside_the_hand(spin):
    frames = landing(spinning_from(REST + 2, film(CLOSE).throw(FAR_DIE).rest(spin), NEAR_DIE), NEAR_DIE)
    assert rolls(trembling_from(REST, frames, FINGERS)) == [[2, 6]]


def test_the_handful_waits_for_a_die_that_spins_at_the_edge_of_the_picture():
    late = NEAR_DIE.moved((0, -78))
    assert rolls(landing(spinning_from(REST + 2, film(CLOSE).throw(FAR_DIE).rest(14), late), late)) == [[2, "cut_off"]]


def test_the_handful_waits_for_a_die_that_spins_where_one_has_just_been_picked_up():
    frames = swept(film(CLOSE.adding(replace(NEAR_DIE, value=3))), (40, 90), (40, 10))
    start = len(swept(frames, (40, 10), (40, 40)))
    assert rolls(landing(spinning_from(start, frames.throw(FAR_DIE).rest(14), NEAR_DIE), NEAR_DIE)) == [[2, 6]]


def test_a_spinning_die_that_the_hand_takes_first_leaves_the_handful_unsure():
    frames = swept(film(CLOSE).throw(FAR_DIE).rest(5), (40, 80), (40, 35), (30, 0))
    frames = spinning_from(REST + 5, frames, NEAR_DIE).cut(CLOSE.adding(FAR_DIE, Hand(at=(-20, -30), raised=15)))
    frames.scene = CLOSE.adding(FAR_DIE)
    assert rolls(swept(frames, (-70, -50), (-70, -50)).rest(REST)) == [[2, "unclear"]]


def test_a_handful_counts_though_the_hand_that_takes_it_is_never_seen_on_it():
    frames = trembling_from(REST, film(CLOSE).throw(FAR_DIE).rest(3), FINGERS)
    assert rolls(swept(frames.cut(CLOSE.adding(Hand(at=(40, -40), raised=15)))).cut(CLOSE).rest(REST)) == [[2]]


def test_the_handful_waits_while_a_hand_uncovers_it_slowly():
    frames = swept(film(CLOSE), (0, 130), (0, 20), (0, -60))
    frames.scene = CLOSE.adding(D6(3, at=(0, -45)), D6(4, at=(5, 20)), D6(1, at=(-5, 50)))
    frames.scenes += [frames.scene.adding(Hand(at=(0, y), raised=18)) for y in range(-60, 100, 7)]
    ((_, roll),) = sightings(frames.rest(10), kind=Rolled)
    assert sorted((die.value, die.doubt) for die in roll.dice) == [(value, "not_thrown") for value in (1, 3, 4)]


def test_a_die_that_the_hand_left_long_before_the_other_stopped_is_not_dropped():
    frames = film(CLOSE.adding(FAR_DIE.moved((0, -50))))
    frames.take(*frames.scene.dice).place(FAR_DIE).rest(10)
    assert rolls(landing(spinning_from(len(frames) - 13, frames, NEAR_DIE), NEAR_DIE)) == [[6, "unclear"]]


def test_a_die_that_is_rethrown_at_once_to_lie_as_it_lay_is_not_dropped():
    frames = swept(film(CLOSE.adding(NEAR_DIE)), (40, 90), (40, 10))
    frames = swept(frames, (40, 10), (40, 60)).throw(FAR_DIE, NEAR_DIE).rest(10)
    assert rolls(frames) == [[2, "unclear"]]


def test_a_die_may_be_left_where_it_lay_while_a_hand_never_leaves():
    frames = swept(film(CLOSE.adding(NEAR_DIE)), (40, 90), (40, 10)).rest(REST)
    frames.throw(FAR_DIE)
    frames.scenes[-2:] = [frames.scene.adding(Hand(at=(40, 10), raised=15))] * 2
    landing(frames, NEAR_DIE)
    assert rolls(trembling_from(REST, frames, Hand(at=(-60, 45), raised=15))) == [[2, 6]]


def test_a_kept_die_that_the_throwing_hand_hides_is_still_known_when_it_is_moved():
    kept = FAR_DIE.moved((40, 20))
    frames = film(CLOSE.adding(kept)).throw(FAR_DIE, keep=True).rest(6)
    trembling_from(REST, frames, Hand(at=(40, -15), raised=15))
    assert rolls(frames.rest(8).move(kept, (70, -40)).rest(8)) == [[2]]


def test_a_die_that_lies_still_beside_moving_fingers_is_not_held():
    assert rolls(trembling_from(REST, film(CLOSE).throw(NEAR_DIE).rest(16), FINGERS)) == [[6]]


def test_a_hand_that_fills_the_view_of_plain_felt_is_not_taken_for_the_camera_moving():
    felt = replace(CLOSE, table=TableTop("felt", (30, 105, 60))).seen(height=170)
    frames = Film(felt.adding(D6(3, at=(0, -10)), D6(3, at=(45, -25))), hardships=Hardships(automatic=True)).rest(REST)
    frames.scene = felt
    swept(frames, (5, 50), (5, 10), *((5 + 1.2 * step, -40 + 1.2 * step) for step in range(16)))
    first, *later = frames
    tracker = MotionTracker(first, 0.0)
    start = tracker.small
    for number, frame in enumerate(later, 1):
        tracker.update(frame, number / frames.fps)
        tracker.settle(eager=False)
    assert tracker.small.shift_from(start) < 1


def test_fingertips_that_stay_at_the_edge_of_the_picture_are_no_dice():
    frames = film(CLOSE.seen(height=260)).throw(FAR_DIE).rest(14)
    frames.scenes[REST:] = [
        scene.adding(Hand(at=(10 + 0.7 * (step % 3), 95), raised=15)) for step, scene in enumerate(frames.scenes[REST:])
    ]
    assert rolls(frames) == [[2]]


def test_a_recording_that_ends_with_fingers_beside_the_die_still_gives_it():
    frames, watcher = list(trembling_from(REST, film(CLOSE).throw(NEAR_DIE).rest(3), FINGERS)), Watcher()
    assert rolls(frames, watcher) == []
    (roll,) = watcher.finish(frames[-1])
    assert [die.value for die in roll.dice] == [6]


def test_a_die_that_is_struck_and_one_that_lands_where_it_lay_both_count():
    frames = spun(film().throw(TWO), SIX, 5)
    frames.scene = BARE
    assert rolls(frames.throw(replace(SIX, at=(88, -75)), replace(TWO, at=(125, -50))).rest(REST)) == [[2, 6]]


def test_a_guess_stands_though_the_next_search_overlooks_its_place(monkeypatch):
    find, guess = search.find_d6, search.read_d6_at
    monkeypatch.setattr(search, "find_d6", lambda *a, **k: [die for die in find(*a, **k) if die.value != 6])
    monkeypatch.setattr(search, "reread_d6", lambda picture, die, *a, **k: die)

    def guess_once(*arguments, **options):
        monkeypatch.setattr(Handful, "strangers", lambda *a, **k: [])
        return (die := guess(*arguments, **options)) and replace(die, sure=False, doubt="unclear")

    monkeypatch.setattr(search, "read_d6_at", guess_once)
    assert rolls(film().throw(TWO, FIVE, SIX).rest(8)) == [[2, 5, "unclear"]]


def test_a_black_die_that_fills_the_edge_of_a_shadow_has_come_and_not_left():
    table = np.full((160, 210, 3), 150, np.uint8)
    table[76:85, 104:109] = 40
    with_die = cv2.rectangle(table.copy(), (99, 76), (107, 84), (15, 15, 15), cv2.FILLED)
    empty, full = (SmallFrame(0, picture, np.eye(3), 1) for picture in (table, with_die))
    place, nothing = Place(103, 80, 7), np.zeros((160, 210), np.uint8)
    assert History([full], empty, nothing, nothing).has_gained(place)


def test_a_doubtful_die_that_rolled_in_is_read_again_though_it_hardly_stands_out(monkeypatch):
    find, guess = search.find_d6, search.read_d6_at
    monkeypatch.setattr(search, "find_d6", lambda *a, **k: [die for die in find(*a, **k) if die.value != 6])

    def guess_doubtfully(*arguments, **options):
        monkeypatch.setattr(Handful, "might_be_a_die", lambda *a: False)
        return (die := guess(*arguments, **options)) and replace(die, sure=False, doubt="unclear")

    monkeypatch.setattr(search, "read_d6_at", guess_doubtfully)
    assert rolls(film().throw(TWO, FIVE, SIX).rest(8)) == [[2, 5, 6]]


@pytest.mark.parametrize("value", [1, 3])
def test_a_black_die_is_read_among_black_rings(value):
    rings = np.full((48, 48, 3), (100, 190, 150), np.uint8)
    for radius in (4, 13, 22, 31):
        cv2.circle(rings, (24, 24), radius, (20, 22, 22), 4)
    cloth = TableTop(pitch=30, swatch=Swatch("black rings", rings))
    die = D6(value, "black", at=(90, -30), turn=35)
    assert rolls(film(replace(BARE, table=cloth)).throw(die).rest(12)) == [[value]]


def test_a_scrap_of_a_bold_cloth_is_no_die_though_it_reads_as_one_on_a_plain_ground(monkeypatch):
    checked = replace(BARE, table=TableTop("chess", "black", pitch=6))
    frame, with_die = render(checked), render(checked.adding(SIX))
    monkeypatch.setattr(search, "_with_plain_cloth", lambda *_: with_die)
    small = SmallFrame.at(frame, 0, np.eye(3))
    cells = np.zeros(small.picture.shape[:2], np.uint8)
    cells[small.around(small.place(LENS.to_px(SIX.at), 40), 0.6)] = 1
    dice = search.DiceSearch(DieReader())
    assert [seen.die.value for seen in dice.within(with_die, SmallFrame.at(with_die, 0, np.eye(3)), cells)] == [6]
    assert dice.within(frame, small, cells) == []
