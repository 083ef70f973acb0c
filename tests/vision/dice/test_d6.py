"""Ordinary dice on the simulator's tables."""

import math
import random
from dataclasses import replace

import cv2
import numpy as np
import pytest

from brickref.device.simulator import (
    D6,
    Barrel,
    Baseplate,
    Brick,
    LegoDie,
    Lens,
    Pawn,
    RoundBrick,
    Scene,
    TableTop,
    Tray,
    dice_spots,
    heap,
    random_figure,
    random_scene,
    render,
)
from brickref.vision import look
from brickref.vision.dice.d6 import find, find_d6, read_d6_at, reread_d6
from brickref.vision.dice.d6.crops import TopFace
from brickref.vision.dice.d6.reader import D6Reading
from brickref.vision.plate import find_plate

BARE = Scene(plates=())
SIX = [D6(value, "red", at=(value * 35 - 120, value * 12 - 40), turn=value * 23) for value in range(1, 7)]


def assert_read(scene, found):
    assert len(found) == len(scene.dice)
    for die in scene.dice:
        nearest = min(found, key=lambda seen: math.dist(seen.centre_px, scene.centre_px(die)))
        assert (nearest.kind, nearest.value, nearest.sure) == ("d6", die.value, True)
        assert math.dist(nearest.centre_px, scene.centre_px(die)) < nearest.size_px / 4


@pytest.mark.parametrize(
    ("colour", "ink"), [("white", None), ("black", None), ("blue", "yellow"), ("yellow", "red"), ("black", "red")]
)
def test_every_value_in_any_colour(colour, ink):
    scene = BARE.adding(*(D6(die.value, colour, ink, at=die.at, turn=die.turn) for die in SIX))
    assert_read(scene, find_d6(render(scene)))


@pytest.mark.parametrize("seed", range(100, 106))
def test_a_handful_on_any_table(seed):
    scene, chance = random_scene(seed, scenery=3), random.Random(seed)
    for at in dice_spots(scene, chance, 4, apart=26):
        colour = chance.choice(["white", "red", "green", "black"])
        scene = scene.adding(D6(chance.randint(1, 6), colour, at=at, turn=chance.uniform(0, 90)))
    picture = render(scene)
    assert_read(scene, find_d6(picture, plate=find_plate(picture)))


def test_dice_that_touch_are_read_one_by_one():
    scene = BARE.adding(*(D6(n + 1, at=(n % 3 * 16.2, n // 3 * 16.2)) for n in range(6)))
    assert_read(scene, find_d6(render(scene)))


def test_only_the_top_counts_when_the_sides_show():
    scene = Scene(lens=Lens(tilt=35), plates=()).adding(*SIX)
    assert_read(scene, find_d6(render(scene)))


@pytest.mark.parametrize(
    "scene",
    [Scene(), Scene(table=TableTop("check", "red"), plates=()), BARE.adding(Tray())],
    ids=["studs", "cloth", "tray"],
)
def test_dice_on_a_busy_ground(scene):
    scene = scene.adding(
        *(D6(die.value, "white", at=(die.at[0] / 2, die.at[1] * 1.4), turn=die.turn) for die in SIX[::2])
    )
    assert_read(scene, find_d6(render(scene)))


@pytest.mark.parametrize("zoom", [0.45, 3])
def test_the_cameras_resolution_does_not_matter(zoom):
    picture = cv2.resize(render(BARE.adding(*SIX)), None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    assert [die.value for die in find_d6(picture) if die.sure] == [1, 2, 3, 4, 5, 6]


def test_a_close_up_is_one_die_and_not_five_ones():
    scene = Scene(lens=Lens(fov=8), plates=()).adding(D6(5, at=(0, 0), turn=20))
    assert_read(scene, find_d6(render(scene)))


@pytest.mark.parametrize("seed", range(100, 103))
def test_studs_bricks_and_figures_are_no_dice(seed):
    scene, chance = random_scene(seed, scenery=4), random.Random(seed)
    for _ in range(4):
        scene = scene.adding(random_figure(scene, chance))
    pile, four, six = dice_spots(scene, chance, 3)
    scene = scene.adding(
        *heap(pile, bricks=10),
        Brick(at=four, studs=(2, 2), colour="white"),
        Brick(at=six, studs=(3, 2), colour="black"),
    )
    assert find_d6(render(scene)) == []


@pytest.mark.parametrize(
    "table",
    [
        TableTop(),
        TableTop("chess", "brown", pitch=30),
        TableTop("dots", "blue"),
        TableTop("dots", "white", ink="black", pitch=9),
    ],
    ids=["wood", "chessboard", "polka dots", "fine dots"],
)
def test_round_things_and_dotted_cloths_are_no_ones(table):
    things = [
        *(Pawn(at=(x, -45), colour=colour) for x, colour in ((-45, "ivory"), (15, "black"), (75, "red"))),
        *(
            RoundBrick(at=(x, 15), across=across, colour=colour)
            for x, across, colour in ((-45, 1, "yellow"), (15, 2, "white"))
        ),
        Barrel(at=(75, 15)),
    ]
    scene = Scene(table=table, plates=()).adding(*things, D6(1, "red", at=(-10, 75), turn=20))
    (die,) = find_d6(render(scene))
    assert (die.value, die.centre_px) == (1, pytest.approx(scene.centre_px(scene.dice[0]), abs=10))
    # A one that fills a square is much like a piece, and one among dots of its size like one of them.
    assert die.sure or table in (TableTop("chess", "brown", pitch=30), TableTop("dots", "blue"))


@pytest.mark.parametrize("height", [200, 620])
def test_a_plate_of_the_wrong_scale_hides_no_die(height):
    false_plate = find_plate(render(Scene(lens=Lens(height=height), plates=(Baseplate(studs=(16, 16)),))))
    scene = BARE.adding(*SIX)
    assert false_plate
    assert_read(scene, find_d6(render(scene), plate=false_plate))


def test_the_lego_dies_dot_tiles_are_not_ordinary_dice():
    scene = BARE.adding(*(LegoDie(str(n), at=(n * 50 - 175, n * 30 - 100), turn=n * 17) for n in range(1, 7)))
    assert find_d6(render(scene)) == []


def test_a_die_is_read_from_a_rough_place_and_bare_table_is_not_sure():
    scene = BARE.adding(*SIX)
    picture, size = render(scene), 16 * scene.lens.px_per_mm
    for die in SIX:
        x, y = scene.centre_px(die)
        assert read_d6_at(picture, (x + 0.2 * size, y - 0.2 * size), 1.25 * size).value == die.value
    nothing = read_d6_at(picture, (100, 100), size)
    assert (nothing.sure, nothing.centre_px, nothing.likely[0].value) == (False, (100, 100), nothing.value)
    assert read_d6_at(picture, (100, 100), size, least=0.2) is None


def test_a_box_limits_the_search():
    scene = BARE.adding(*SIX)
    x, y = map(round, scene.centre_px(SIX[3]))
    assert [die.value for die in find_d6(render(scene), box=(x - 35, y - 35, x + 35, y + 35))] == [4]


def test_no_die_is_sought_on_one_that_is_known():
    picture = render(BARE.adding(*SIX))
    known = [(*die.centre_px, die.size_px) for die in find_d6(picture) if die.value < 5]
    assert [die.value for die in find_d6(picture, besides=known)] == [5, 6]


@pytest.mark.parametrize(("first_read", "sure"), [(4, True), (2, False)])
def test_a_second_reading_clears_up_a_doubt_only_if_it_agrees(first_read, sure):
    picture = render(BARE.adding(D6(4, at=(0, 0))))
    doubtful = replace(find_d6(picture)[0], value=first_read, sure=False, doubt="unclear")
    die = reread_d6(picture, doubtful, None, in_company=True)
    assert (die.value, die.sure) == (first_read, sure)


def test_a_die_over_the_pictures_edge_is_not_sure():
    scene = BARE.adding(D6(6, at=(0, 0)))
    x, _ = scene.centre_px(scene.dice[0])
    (die,) = find_d6(render(scene)[:, : round(x) + 18])
    assert (die.sure, die.doubt, die.likely[0].value) == (False, "cut_off", die.value)


@pytest.mark.parametrize("blur", [3, 4, 6])
def test_a_blurred_die_is_never_surely_wrong(blur):
    scene = BARE.adding(*SIX)
    for die in find_d6(cv2.GaussianBlur(render(scene), (0, 0), blur)):
        truth = min(SIX, key=lambda real: math.dist(scene.centre_px(real), die.centre_px))
        assert die.value == truth.value or not die.sure


@pytest.mark.parametrize("shape", [(1, 1), (3, 900), (17, 23), (300, 400)])
def test_noise_of_any_size_holds_no_dice(shape):
    assert find_d6(np.random.default_rng(0).integers(0, 256, (*shape, 3), np.uint8)) == []


@pytest.mark.parametrize("box", [(-50, -50, 5, 5), (10, 10, 10, 80), (5000, 0, 6000, 90)])
def test_a_box_off_the_picture_holds_no_dice(box):
    assert find_d6(render(BARE.adding(*SIX)), box=box) == []


def test_dice_on_the_plate_are_read_among_its_figures():
    scene = Scene().adding(*(D6(n, "red", at=(-190 + n * 35, 60), turn=n * 23) for n in range(1, 7)))
    chance = random.Random(1)
    scene = scene.adding(*(random_figure(scene, chance, (-170 + n * 45, -60)) for n in range(5)))
    picture = render(scene)
    assert_read(scene, find_d6(picture, plate=find_plate(picture)))


@pytest.mark.parametrize("with_plate", [True, False])
@pytest.mark.parametrize(("tilt", "turn"), [(28, 10), (35, 130), (42, 250)])
def test_a_cocked_die_is_asked_about_and_the_flat_ones_are_read(with_plate, tilt, turn):
    flat = [D6(value, at=(150, value * 30 - 60), turn=value * 23) for value in (2, 3)]
    scene = (Scene() if with_plate else BARE).adding(*flat, D6(5, at=(150, -40), turn=turn, tilt=tilt))
    picture = render(scene)
    found = sorted(find_d6(picture, plate=find_plate(picture)), key=lambda die: die.sure)
    assert [die.sure for die in found] == [False, True, True]
    assert {die.value for die in found[1:]} == {2, 3}
    assert not reread_d6(picture, found[0], find_plate(picture), in_company=True).sure


@pytest.mark.parametrize("tilt", [0, 35])
def test_only_a_cocked_die_is_called_cocked_in_a_cropped_picture(tilt):
    flat = [D6(value, at=at, turn=value * 23) for value, at in ((2, (-35, -25)), (3, (35, -25)), (4, (-35, 25)))]
    scene = BARE.adding(*flat, D6(5, at=(35, 25), turn=130, tilt=tilt))
    x, y = np.mean([scene.centre_px(die) for die in scene.dice], axis=0).astype(int)
    found = look(render(scene)[y - 110 : y + 110, x - 130 : x + 130]).dice
    assert len(found) == 4
    assert {die.value for die in found if die.sure} == ({2, 3, 4} if tilt else {2, 3, 4, 5})


def test_white_dice_on_a_black_cloth_are_sure():
    scene = Scene(table=TableTop("plain", "black"), plates=()).adding(*(replace(die, colour="white") for die in SIX))
    assert_read(scene, look(render(scene)).dice)


def test_a_lone_faint_die_is_not_reported_beside_the_lego_die(monkeypatch):
    picture = render(BARE.adding(LegoDie("nature", at=(0, 0))))
    faint = D6Reading(TopFace(200, 200, 35), np.array([0.1, 0.9, 0, 0, 0, 0, 0]), (0, 0))
    monkeypatch.setattr(find, "_spots_within", lambda *_: {faint.spot: 3.0})
    monkeypatch.setattr(find, "read_spots", lambda *_: [faint])
    assert [die.value for die in find_d6(picture)] == [1]
    assert [die.kind for die in look(picture).dice] == ["lego"]
