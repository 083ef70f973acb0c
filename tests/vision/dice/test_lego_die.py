"""Reading the LEGO die in one picture."""

import math
import random
from dataclasses import replace

import numpy as np
import pytest

from brickref.device.simulator import (
    D6,
    FACES,
    Baseplate,
    Brick,
    Face,
    LegoDie,
    Minifigure,
    TableTop,
    Tray,
    dice_spots,
    heap,
    random_scene,
    render,
)
from brickref.vision import look
from brickref.vision.dice.lego.reader import DieReader
from brickref.vision.facts import Tile
from brickref.vision.plate import find_plate
from tests.vision.dice_films import BARE, CREATIONARY, LENS, WITH_PLATE, tile_of


def read(scene, expected=None):
    reader = DieReader(fov=scene.lens.fov)
    reader.expected = expected
    return [found.die for found in reader.read(render(scene))]


def tiles(scene):
    return [tile_of(die) for die in read(scene)]


@pytest.mark.parametrize("face", FACES)
def test_every_standard_face_is_read_and_placed_though_the_sides_show(face):
    die = LegoDie(face, at=(180, -115), turn=31)
    (found,) = read(BARE.adding(die))
    assert tile_of(found) == die.tile
    assert math.dist(found.centre_px, BARE.centre_px(die)) < 0.1 * found.size_px


@pytest.mark.parametrize("colour", ["green", "red", "blue", "yellow", "orange", "white"])
def test_a_tile_without_a_print_is_read_by_its_colour(colour):
    assert tiles(BARE.adding(LegoDie(Face(colour), at=(40, 60), turn=12))) == [Tile(colour)]


@pytest.mark.parametrize("seed", range(100, 106))
def test_black_tops_are_read_in_any_room_with_no_plate(seed):
    rng, room = random.Random(seed), replace(random_scene(seed), plates=(), things=())
    for face in ("choose", "challenge"):
        die = LegoDie(face, at=(rng.uniform(-90, 90), rng.uniform(-70, 70)), turn=rng.uniform(0, 90))
        assert tiles(room.adding(die)) == [die.tile]


def test_the_artwork_does_not_decide():
    swapped = [Face("red", "tree"), Face("green", "car"), Face("black", "house"), Face("blue", "?")]
    dice = [LegoDie(face, at=(70 * place - 100, 0)) for place, face in enumerate(swapped)]
    assert set(tiles(BARE.adding(*dice))) == {die.tile for die in dice}


@pytest.mark.parametrize("light", [{"warmth": 1.0}, {"warmth": -1.0}, {"level": 0.2}, {"level": 0.3, "warmth": 0.8}])
def test_every_face_is_right_or_not_sure_in_warm_cool_and_dim_light(light):
    right = 0
    for face in FACES:
        die = LegoDie(face, at=(110, 50), turn=20)
        (found,) = read(BARE.lit(**light).adding(die))
        assert tile_of(found) == die.tile or not found.sure
        right += found.sure
    assert right >= len(FACES) - 2


@pytest.mark.parametrize("seed", range(6))
def test_random_rooms(seed):
    rng = random.Random(seed)
    scene = random_scene(seed, size=(1280, 960), studs=None)
    die = LegoDie(rng.choice(list(FACES)), at=dice_spots(scene, rng, 1)[0], turn=rng.uniform(0, 90))
    assert tiles(scene.adding(die)) == [die.tile]


@pytest.mark.parametrize("face", ["nature", "buildings", "things", "choose"])
def test_a_pastel_tile_is_read_through_the_glare(face):
    die = LegoDie(face, at=(60, 20))
    assert tiles(BARE.lit(glare=0.25).adding(die)) == [die.tile]


@pytest.mark.parametrize("face", CREATIONARY)
@pytest.mark.parametrize("glare", [0.6, 1.0])
def test_a_washed_out_tile_is_never_misread_in_a_game(face, glare):
    die, game = LegoDie(face, at=(60, 20)), frozenset(FACES[name].tile for name in CREATIONARY)
    (found,) = read(BARE.lit(glare=glare).adding(die), game)
    assert tile_of(found) in (die.tile, "glare")
    assert set(found.likely) <= game


def test_a_face_that_is_not_on_the_games_die_is_not_sure():
    game = frozenset({Tile("red"), Tile("orange"), Tile("black", printed=True)})
    (stranger,) = read(BARE.adding(LegoDie("challenge", at=(90, 60))), game)
    assert not stranger.sure
    assert len(stranger.likely) >= 2
    assert set(stranger.likely) <= game
    assert read(BARE.adding(LegoDie("buildings")), game)[0].sure


def test_an_unknown_tile_is_not_sure():
    assert tiles(BARE.adding(LegoDie(Face("purple", "ring"), at=(30, 30)))) == ["unclear"]


@pytest.mark.parametrize(("tilt", "turn"), [(25, 0), (35, 130), (42, 250)])
def test_a_cocked_die_asks_for_another_throw(tilt, turn):
    seen = look(render(WITH_PLATE.adding(LegoDie("things", at=(120, 30), tilt=tilt, turn=turn))))
    assert [die.doubt for die in seen.dice] == ["cocked"]


def test_a_die_that_is_partly_out_of_view_asks_for_another_throw():
    die = LegoDie("buildings", at=(222, 0))
    assert 0 < LENS.size[0] - BARE.centre_px(die)[0] < 15
    assert tiles(BARE.adding(die)) == ["cut_off"]


@pytest.mark.parametrize("corner", [(-42, 0), (42, 72), (-42, -72), (0, 72)])
@pytest.mark.parametrize("colour", ["brown", "black"])
def test_a_die_against_the_walls_of_a_tray(corner, colour):
    die = LegoDie("vehicles", at=(100 + corner[0], corner[1]))
    assert tiles(BARE.adding(Tray(at=(100, 0), colour=colour), die)) == [die.tile]


@pytest.mark.parametrize("seed", range(4))
def test_a_heap_of_bricks_holds_no_die_and_hides_none_beside_it(seed):
    scene, die = BARE.adding(*heap((-60, 0), bricks=45, seed=seed)), LegoDie("double", at=(40, 10))
    assert tiles(scene) == []
    assert tiles(scene.adding(die)) == [die.tile]


@pytest.mark.parametrize("top", [TableTop("plain", (150, 165, 175)), TableTop("plain", (40, 40, 40))])
def test_loose_tiles_figures_and_ordinary_dice_are_no_lego_die(top):
    things = [
        Brick(at=(0, 0), studs=(2, 2), colour="yellow", high=1 / 3, smooth=True),
        Brick(at=(60, 0), studs=(2, 2), colour="black"),
        Minifigure(at=(120, 0), lying=True),
        D6(1, "black", at=(0, 70)),
        D6(5, "white", at=(60, 70)),
    ]
    assert read(replace(BARE, table=top).adding(*things)) == []


@pytest.mark.parametrize("height", [150, 300, 700])
def test_the_die_may_be_near_or_far(height):
    die = LegoDie("nature", at=(10, 10), turn=40)
    assert tiles(BARE.seen(height=height).adding(die)) == [die.tile]


@pytest.mark.parametrize("height", [200, 750])
def test_a_plate_of_the_wrong_scale_does_not_hide_the_die(height):
    false_plate = find_plate(render(replace(BARE, plates=(Baseplate(studs=(16, 16)),)).seen(height=height)), smallest=6)
    scene = BARE.adding(LegoDie("nature", at=(60, 40), turn=20))
    x, y = map(round, scene.centre_px(scene.dice[0]))
    reader = DieReader(fov=scene.lens.fov)
    reader.viewpoint.use(false_plate)
    assert false_plate
    found = reader.read(render(scene), (x - 90, y - 90, x + 90, y + 90))
    assert [tile_of(one.die) for one in found] == [scene.dice[0].tile]


def test_look_reports_a_dot_tile_once_and_as_the_lego_die():
    seen = look(render(WITH_PLATE.adding(LegoDie("5", at=(140, 0)))))
    assert [(die.kind, die.value, die.sure) for die in seen.dice] == [("lego", 5, True)]
    assert seen.plate.studs == (32, 32)


@pytest.mark.parametrize("shape", [(1, 1), (3, 900), (30, 30), (2000, 25)])
@pytest.mark.parametrize("level", [0, 255])
def test_blank_pictures_of_any_shape_show_nothing(shape, level):
    seen = look(np.full((*shape, 3), level, np.uint8))
    assert (seen.plate, seen.dice) == (None, ())
