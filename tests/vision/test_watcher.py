"""What is a roll, and what is not."""

import math
from dataclasses import replace

import numpy as np
import pytest

from brickref.device.simulator import (
    D6,
    Brick,
    Film,
    Hand,
    LegoDie,
    Minifigure,
    TableTop,
    Tray,
    heap,
    random_scene,
    render,
)
from brickref.vision import Watcher
from brickref.vision.facts import FiguresSeen, Rolled, Stirred, Tile
from brickref.vision.motion.history import History, Way
from tests.vision.dice_films import BARE, LENS, REST, WITH_PLATE, film, rolls, sightings

RED = LegoDie("buildings", at=(110, -20), turn=15)
BLUE = LegoDie("things", at=(160, -70), turn=50)
LYING = BARE.adding(RED)


def with_busy_hand(frames, at=(-170, 100)):
    """A child builds at the edge of the picture all the while."""
    frames.scenes = [
        scene.adding(Hand(at=(at[0] + 14 * math.sin(1.3 * number), at[1] + 10 * math.cos(0.9 * number)), turn=20))
        for number, scene in enumerate(frames.scenes)
    ]
    return frames


def test_a_roll_is_reported_once_and_soon_after_the_die_rests():
    frames = film().throw(RED)
    landed = len(frames) - 1
    ((number, roll),) = sightings(frames.rest(12), kind=Rolled)
    assert landed < number <= landed + 4
    assert math.dist(roll.dice[0].centre_px, BARE.centre_px(RED)) < 5


def test_the_watcher_says_when_the_table_moves_and_rests():
    seen = sightings(film().throw(RED).rest(REST), kind=Stirred)
    assert [stirred.moving for _, stirred in seen] == [False, True, False]


def test_a_die_that_lies_flat_for_an_instant_has_not_come_to_rest():
    frames = film().cut(LYING).rest(1)
    frames.scene = BARE
    assert rolls(frames.throw(BLUE).rest(REST)) == [[BLUE.tile]]


@pytest.mark.parametrize("face", ["choose", "challenge"])
def test_a_black_top_right_under_the_camera_is_read_on_the_first_throw(face):
    black = LegoDie(face, at=(12, 8), turn=20)
    assert rolls(film().throw(black).rest(REST)) == [[black.tile]]


def test_black_tops_on_a_black_table_are_rolls():
    black, again = (LegoDie(face, at=at) for face, at in (("challenge", (150, -80)), ("choose", (-140, -90))))
    frames = film(replace(BARE, table=TableTop("plain", (46, 46, 50))))
    for die in (RED, black, again, replace(again, at=(120, -100), turn=30)):
        frames.throw(die).rest(REST)
    assert rolls(frames) == [[RED.tile], [black.tile], [again.tile], [again.tile]]


def test_the_lego_die_and_ordinary_dice_may_be_thrown_together():
    assert rolls(film().throw(RED, D6(3, at=(75, -35))).rest(REST)) == [[3, RED.tile]]


def test_a_die_that_lay_there_at_the_start_is_no_roll_but_its_next_throw_is():
    assert rolls(film(LYING).throw(BLUE).rest(REST)) == [[BLUE.tile]]


def test_a_die_that_stays_lying_is_left_out_of_the_next_roll():
    assert rolls(film(LYING).throw(BLUE, keep=True).rest(REST)) == [[BLUE.tile]]


@pytest.mark.parametrize("again", [replace(RED, at=(170, -80)), replace(RED, at=(125, -10), turn=60), RED])
def test_the_same_face_thrown_twice_is_two_rolls(again):
    assert rolls(film().throw(RED).rest(REST).throw(again).rest(REST)) == [[RED.tile]] * 2


def test_a_die_that_falls_from_the_fingertips_and_hardly_rolls_is_a_roll():
    frames = film(LYING).take(RED)
    for falling in ((), (), (replace(BLUE, raised=25, tilt=50),)):
        frames.scenes.append(BARE.adding(Hand(at=(160, -40), raised=30), *falling))
    assert rolls(frames.cut(BARE.adding(BLUE)).rest(REST)) == [[BLUE.tile]]


@pytest.mark.parametrize("tremble", [0, 1.5])
@pytest.mark.parametrize("above", [(110, -20), (110, -110)])
def test_a_hovering_hand_is_no_roll(above, tremble):
    assert rolls(film(LYING).hover(above, tremble=tremble).rest(REST)) == []


@pytest.mark.parametrize("to", [(116, -24), (135, -40), (30, -90)])
def test_a_die_that_is_moved_by_hand_is_no_roll(to):
    assert rolls(film(LYING).move(RED, replace(RED, at=to, turn=40)).rest(REST)) == []


def test_a_hand_is_known_for_one_on_a_checked_cloth():
    room = random_scene(317, size=(1024, 768))
    die = LegoDie("vehicles", at=(189, -58), turn=57)
    frames = film(room.adding(die)).move(die, replace(die, at=(184, -50), turn=77))
    assert room.table.pattern == "check"
    assert rolls(frames.rest(REST), Watcher(fov=room.lens.fov)) == []


@pytest.mark.parametrize("steps", [1, 3, 8])
def test_a_die_that_slides_by_itself_is_no_roll(steps):
    frames = film(LYING)
    for step in range(1, steps + 1):
        frames.cut(BARE.adding(replace(RED, at=(110 - 14 * step, -20 - 5 * step), turn=15 + 6 * step)))
    assert rolls(frames.rest(REST)) == []


def test_a_die_that_is_held_still_is_no_roll_until_it_is_thrown():
    frames = film(LYING).take(RED)
    held = replace(BLUE, at=(60, -30), raised=40)
    frames.scenes += [BARE.adding(held, Hand(at=(60, -8), raised=35))] * 12
    assert rolls(frames.throw(replace(BLUE, face="nature")).rest(REST)) == [[Tile("green", printed=True)]]


def test_a_die_that_is_carried_off_and_put_back_is_no_roll():
    assert rolls(film(LYING).take(RED).rest(REST).place(replace(RED, at=(20, 10))).rest(REST)) == []


@pytest.mark.parametrize(
    "change",
    [
        LYING.lit(level=0.35, warmth=0.7),
        LYING.lit(direction=40, elevation=30, shadow=0.8),
        LYING.lit(hotspot=(100, -10)),
        LYING.lit(glare=0.9),
        LYING.lit(level=0.004),
        LYING.seen(aim=(5, 3), turn=1),
        LYING.seen(aim=(45, -30), turn=6),
    ],
    ids=["dimmed", "other lamp", "glow", "glare", "lights out", "knock", "shove"],
)
def test_a_change_in_the_room_is_no_roll_and_the_next_throw_is_read(change):
    frames = film(LYING).cut(change).rest(REST).cut(LYING).rest(REST)
    assert rolls(frames.throw(BLUE).rest(REST)) == [[BLUE.tile]]


@pytest.mark.parametrize("top", [TableTop("check", "red"), TableTop("wood", "wood")])
def test_a_die_that_a_knock_brings_into_view_is_no_roll(top):
    scene = replace(WITH_PLATE, table=top).adding(D6(5, "blue", at=(250, 0)))
    assert rolls(film(scene).cut(scene.seen(aim=(40, 0))).rest(REST)) == []


def test_a_roll_is_read_after_a_knock_and_in_the_new_light():
    frames = film(LYING).cut(LYING.seen(aim=(9, 4), turn=2).lit(level=0.4)).rest(REST)
    assert rolls(frames.throw(BLUE).rest(REST)) == [[BLUE.tile]]


def test_a_die_that_the_light_reveals_is_no_roll():
    assert rolls(film(LYING.lit(level=0.002)).cut(LYING).rest(REST)) == []


def test_a_roll_is_read_while_the_exposure_hunts():
    frames = film().throw(RED).rest(REST)
    frames.scenes = [scene.lit(level=1 + 0.15 * math.sin(number)) for number, scene in enumerate(frames.scenes)]
    assert rolls(frames) == [[RED.tile]]


def test_dropped_bricks_and_tidying_are_no_rolls():
    bricks = heap((-80, 0), bricks=14)
    tile = Brick(at=(40, 40), studs=(2, 2), colour="red", high=1 / 3, smooth=True)
    frames = film(LYING.adding(*bricks)).cut(LYING.adding(*bricks, tile)).rest(REST)
    assert rolls(frames.take(*bricks).rest(REST).take(RED).rest(REST)) == []


def test_a_black_square_that_a_hand_leaves_is_no_roll_before_the_dies_size_is_known():
    black = LegoDie("challenge", at=(12, 8), turn=20)
    assert rolls(film().place(black).rest(REST)) == []


def test_rolls_are_read_beside_a_heap_with_busy_hands_and_no_plate():
    frames = film(BARE.adding(*heap((-140, 60)))).throw(RED).rest(11).throw(BLUE).rest(11)
    seen = sightings(with_busy_hand(frames))
    assert [roll.dice[0].colour for _, roll in seen if isinstance(roll, Rolled)] == ["red", "blue"]
    assert Stirred(False) not in [sighting for _, sighting in seen]


def test_figures_are_followed_while_a_hand_is_busy_off_the_plate():
    frames = film(WITH_PLATE)
    busy = Film(WITH_PLATE).place(Minifigure(at=WITH_PLATE.plate.point(10, 10.5))).rest(12)
    frames.scenes += with_busy_hand(busy, at=(190, 110)).scenes
    assert len(sightings(frames, kind=FiguresSeen)[-1][1].figures) == 1


def test_a_roll_into_a_tray_and_one_onto_the_plate():
    in_tray, on_plate = replace(RED, at=(108, -72), turn=0), replace(BLUE, at=(-40, -20))
    frames = film(WITH_PLATE.adding(Tray(at=(150, 0)))).throw(in_tray).rest(REST).throw(on_plate).rest(REST)
    assert rolls(frames) == [[RED.tile], [BLUE.tile]]


def test_a_cocked_die_is_no_roll_when_it_is_pushed_flat():
    cocked = replace(RED, tilt=28)
    frames = film(WITH_PLATE).throw(cocked).rest(REST).move(cocked, replace(RED, at=(114, -24)))
    assert rolls(frames.rest(REST)) == [["cocked"]]


def test_without_a_plate_a_few_throws_show_what_flat_looks_like():
    frames = film(BARE.seen(tilt=15))
    for die in (RED, BLUE, replace(RED, at=(-60, -60)), replace(BLUE, at=(20, -40), tilt=22)):
        frames.throw(die).rest(REST)
    assert rolls(frames) == [[RED.tile], [BLUE.tile], [RED.tile], ["cocked"]]


def test_a_roll_lists_only_the_ordinary_dice_of_that_throw():
    first = [D6(2, at=(100, -60)), D6(5, "red", at=(140, -90), turn=20), D6(5, at=(170, -40), turn=50)]
    second = [D6(5, at=(20, -80), turn=10), D6(3, "blue", at=(60, -110))]
    assert rolls(film().throw(*first).rest(REST).throw(*second, keep=True).rest(REST)) == [[2, 5, 5], [3, 5]]


def test_ordinary_dice_that_are_thrown_again_count_though_they_show_the_same():
    first = [D6(2, at=(100, -60)), D6(4, "red", at=(125, -70), turn=20)]
    second = [D6(2, at=(108, -75), turn=30), D6(6, "red", at=(40, -90))]
    assert rolls(film(BARE.adding(*first)).throw(*second).rest(REST)) == [[2, 6]]


@pytest.mark.parametrize("others", [(), (D6(3, at=(40, -90)),)])
@pytest.mark.parametrize("again", [D6(4, at=(130, -60)), D6(4, at=(133, -61), turn=40), D6(4, at=(145, -70))])
def test_an_ordinary_die_may_land_just_as_it_lay(again, others):
    frames = film(BARE.adding(D6(4, at=(130, -60)))).throw(again, *others).rest(REST)
    assert rolls(frames) == [[*(die.value for die in others), 4]]


def test_a_hand_over_ordinary_dice_or_a_knock_is_no_roll():
    scene = BARE.adding(D6(4, at=(130, -60)), D6(6, "red", at=(100, -40)))
    assert rolls(film(scene).hover((115, -70)).rest(REST).cut(scene.seen(aim=(9, 5))).rest(REST)) == []


def test_a_flickering_glow_beside_the_dice_is_no_roll():
    scene = LYING.adding(D6(4, at=(130, -60)))
    frames = film(scene)
    for step in range(8):
        frames.cut(scene.lit(hotspot=(120 + 30 * (step % 2), -40)))
    assert rolls(frames.cut(scene).rest(REST)) == []


def test_a_counted_die_that_is_struck_or_moved_aside_is_left_out():
    old, struck = D6(4, "red", at=(100, -60)), D6(4, "red", at=(96, -82), turn=25)
    frames = film(BARE.adding(old)).throw(D6(1, at=(106, -45)), keep=True)
    frames.cut(frames.scene.without(old).adding(struck)).rest(REST).move(struck, (-20, -80))
    assert rolls(frames.rest(REST)) == [[1]]


def test_the_watcher_uses_the_games_tiles():
    watcher = Watcher(fov=LENS.fov)
    watcher.expect(frozenset({RED.tile, Tile("green")}))
    assert rolls(film().throw(RED).rest(REST).throw(BLUE).rest(REST), watcher) == [[RED.tile], ["unclear"]]


def test_a_faster_camera_waits_as_long():
    frames = film().throw(RED)
    landed = 3 * (len(frames) - 1)
    thrice = (frame for frame in frames.rest(REST) for _ in range(3))
    ((number, _),) = sightings(thrice, Watcher(fps=30), Rolled)
    assert 6 <= number - landed <= 7


def test_a_camera_that_reuses_its_buffer_and_changes_size():
    def frames():
        yield from film(BARE.seen(size=(641, 479)))
        buffer = np.empty_like(render(BARE))
        for buffer[:] in film().throw(RED).rest(REST):
            yield buffer

    assert rolls(frames()) == [[RED.tile]]


@pytest.mark.parametrize("shape", [(1, 1, 3), (2, 3000, 3), (40, 30, 3)])
def test_tiny_noisy_frames_show_nothing(shape):
    rng = np.random.default_rng(0)
    frames = [frame for _ in range(3) for frame in [rng.integers(0, 256, shape, np.uint8)] * REST]
    assert rolls(frames) == []


def test_a_grey_frame_is_refused_by_name():
    with pytest.raises(ValueError, match="8-bit BGR"):
        Watcher().feed(np.zeros((480, 640), np.uint8))


@pytest.mark.parametrize("level", [0.35, 0.45])
def test_a_slow_push_by_a_hand_as_dark_as_the_cloth_is_no_roll(level):
    die = LegoDie("things", at=(60, 125))
    scene = replace(BARE, table=TableTop("plain", (40, 40, 110))).lit(level=level).adding(die)
    pushed = Film(scene, hand=Hand(skin=(84, 54, 40)), haste=0.6).rest(15).lift(die, (13, 4), 33).rest()
    assert rolls(pushed) == []


def test_a_search_around_one_side_of_the_die_has_room_for_all_of_it():
    # On a black cloth, only a side tile of a die with a black top may show as a change.
    watcher, die = Watcher(fov=LENS.fov), LegoDie("choose", at=(60, 40))
    assert len(rolls(film().throw(RED).rest(), watcher)) == 1
    scene = BARE.adding(die)
    x, y = map(round, scene.centre_px(die))
    found = watcher._reader.read(render(scene), (x - 50, y - 15, x - 20, y + 15))
    assert [one.die.colour for one in found] == ["black"]


def test_a_lifted_die_is_no_roll_though_the_fingertips_that_set_it_down_go_unnoticed(monkeypatch):
    arrival = History.arrival
    monkeypatch.setattr(History, "arrival", lambda *a, **k: arrival(*a, **k)._replace(way=Way.ALONE))
    assert rolls(film(LYING).lift(RED, (2, -8), 35).rest(REST)) == []


def test_a_die_that_rolls_in_counts_though_its_place_looks_much_as_before(monkeypatch):
    monkeypatch.setattr(History, "is_new", lambda *_: False)
    assert rolls(film().throw(RED).rest(REST)) == [[Tile("red", printed=True)]]


def test_a_black_brick_that_tumbles_is_no_roll_while_the_die_lies_in_view():
    frames = film().throw(RED).rest(12)
    brick = Brick(at=(-60, 30), studs=(3, 3), colour="black", turn=30)
    frames.scenes += [
        frames.scene.adding(replace(brick, turn=40 * step).shifted((-14 * step, 0))) for step in (3, 2, 1)
    ]
    assert rolls(frames.cut(frames.scene.adding(brick)).rest(12)) == [[Tile("red", True)]]


def test_a_figure_is_followed_though_a_speck_on_the_plate_never_keeps_still():
    frames = list(film(WITH_PLATE).place(Minifigure(at=WITH_PLATE.plate.point(8, 8.5))).rest(12))
    x, y = map(round, LENS.to_px(WITH_PLATE.plate.point(20, 20)))
    for frame in frames[REST::2]:
        frame[y : y + 9, x : x + 9] //= 2
    assert [len(seen.figures) for _, seen in sightings(frames, kind=FiguresSeen)][-1:] == [1]
