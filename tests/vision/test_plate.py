"""Finding the baseplate from its studs, and measuring on it."""

import math
import random
from dataclasses import replace

import cv2
import numpy as np
import pytest

from benchmarks.accuracy import cloths
from benchmarks.accuracy.films import battle
from brickref.device.simulator import Baseplate, Brick, Scene, TableTop, heap, random_scene, render
from brickref.vision.plate import find_plate, measure


def found(scene):
    return find_plate(render(scene), scene.lens.fov)


def assert_found(scene):
    plate = found(scene)
    assert sorted(plate.studs) == sorted(scene.plate.studs)
    for corner in scene.corners_px():
        assert min(math.dist(plate.to_studs(corner), plate.to_studs(own)) for own in plate.corners_px) < 0.35


def on_plate(scene, across, down):
    return scene.lens.to_px(scene.plate.point(across, down), 1.5)


@pytest.mark.parametrize("seed", range(6))
def test_a_plate_is_found_in_any_room(seed):
    assert_found(random_scene(seed, studs=[(32, 32), (32, 16), (16, 16)][seed % 3], scenery=2))


@pytest.mark.parametrize("turn", [27, 45, 88])
def test_a_plate_is_found_at_any_angle(turn):
    assert_found(Scene(plates=(Baseplate((24, 16), at=(0, 0), turn=turn),)))


@pytest.mark.parametrize(
    "scene",
    [
        pytest.param(Scene(plates=(Baseplate(colour="black"),)), id="black"),
        pytest.param(Scene(table=TableTop("plain", "white"), plates=(Baseplate(colour="white"),)), id="white on white"),
        pytest.param(Scene(table=TableTop("check", "red")), id="checked cloth"),
        pytest.param(Scene().lit(hotspot=(-60, 110)), id="glare on an edge"),
        pytest.param(Scene().lit(direction=45, elevation=20, shadow=0.85), id="long shadows"),
        pytest.param(Scene().lit(level=0.12), id="dim"),
        pytest.param(Scene().seen(tilt=28, height=500), id="tilted"),
        pytest.param(Scene().seen(barrel=0.15), id="barrel"),
        pytest.param(Scene().seen(size=(800, 600)), id="small picture"),
        pytest.param(Scene(plates=(Baseplate((48, 48), at=(0, 0)),)).seen(height=520), id="48x48"),
    ],
)
def test_a_plate_is_found_when_it_is_hard(scene):
    assert_found(scene)


@pytest.mark.parametrize(("gap", "turn"), [(0, 0), (4, 0), (11, 3)])
def test_two_plates_side_by_side_make_one(gap, turn):
    left, right = Baseplate((16, 32), at=(-64, 0)), Baseplate((16, 32), "grey", (64 + gap, 0), turn)
    scene = Scene(plates=(left, right))
    plate = found(scene)
    a, b = left.point(1, 3), right.point(15, 28)
    at, to = (plate.to_studs(scene.lens.to_px(point, 1.5)) for point in (a, b))
    assert plate.holds(at)
    assert plate.holds(to)
    assert math.dist(at, to) == pytest.approx(math.dist(a, b) / 8, abs=0.3)


@pytest.mark.parametrize(("width", "row"), [(4, 12), (6, 9), (8, 12)])
def test_both_banks_of_a_tiled_river_are_one_plate(width, row):
    river = Brick(at=Scene().plate.point(16, row), studs=(32, width), colour="blue", high=1 / 3, smooth=True)
    assert_found(Scene().adding(river))


def test_a_plate_that_is_found_twice_is_no_larger():
    assert_found(random_scene(123, scenery=3))


def test_a_plate_partly_out_of_view_can_be_measured_on():
    scene = Scene().slid((-150, 90), turn=20)
    assert found(scene).cut_off()
    assert measure(render(scene), on_plate(scene, 18, 2), on_plate(scene, 30, 11)) == pytest.approx(15, rel=0.01)


@pytest.mark.parametrize(
    "cloth",
    [
        TableTop("dots", "red", pitch=14, dot=0.3),
        TableTop("dots", "ivory", turn=30, pitch=12, ink="blue", dot=0.12),
        TableTop("staggered dots", "blue", turn=10, pitch=22, dot=0.16),
        TableTop("staggered dots", "orange", turn=50, pitch=23, dot=0.41),
        TableTop("chess", "brown", turn=5, pitch=8),
        TableTop("chess", "black", pitch=30),
    ],
    ids=lambda cloth: f"{cloth.pattern} {cloth.pitch}",
)
def test_a_cloth_is_no_plate_and_hides_none(cloth):
    scene = Scene(table=cloth).seen(size=(880, 660), tilt=8)
    assert found(replace(scene, plates=())) is None
    assert_found(scene)


@pytest.mark.parametrize("kind", cloths.KINDS)
def test_no_kind_of_regular_pattern_is_a_plate_or_hides_one(kind):
    assert [cloths.is_right(*result) for result in cloths.plates_found(kind, seed=0)] == [True, True]


@pytest.mark.parametrize("seed", [120867, 924576], ids=["one", "two"])
def test_rows_of_a_cloth_that_are_in_step_with_the_studs_are_left_out(seed):
    assert_found(battle(seed).film.scenes[0])


def test_a_grid_on_a_cloth_has_no_edges_where_only_its_fit_gives_out():
    assert [cloths.is_right(*result) for result in cloths.plates_found("pegboard", seed=889460)] == [True, True]


def test_a_plate_with_too_few_pixels_a_pip_is_not_used():
    picture = render(Scene().seen(size=(640, 480)))
    assert find_plate(picture) is None
    assert find_plate(picture, smallest=8).studs == (32, 32)


@pytest.mark.parametrize(
    "walls",
    [
        [((16, 0.5), (32, 1))],
        [((31, 16), (2, 32))],
        [((0.5, 16), (1, 32)), ((31.5, 16), (1, 32)), ((16, 31.5), (30, 1))],
    ],
    ids=["thin", "thick", "three sides"],
)
def test_a_wall_along_a_whole_edge_stands_on_the_plate(walls):
    bricks = (Brick(at=Scene().plate.point(*at), studs=studs, colour="grey", high=2) for at, studs in walls)
    assert_found(Scene().adding(*bricks))


def jpeg_blocks():
    """A bare table in a video that was compressed hard and then enlarged."""
    picture = render(Scene(table=TableTop("plain", "grey"), plates=()).seen(size=(480, 360), noise=6))
    _, jpeg = cv2.imencode(".jpg", picture, (cv2.IMWRITE_JPEG_QUALITY, 25))
    return cv2.resize(cv2.imdecode(jpeg, cv2.IMREAD_COLOR), None, fx=2, fy=2)


@pytest.mark.parametrize(
    "picture",
    [
        pytest.param(lambda: render(Scene(table=TableTop("check", "blue", turn=20), plates=())), id="checks"),
        pytest.param(lambda: render(Scene(plates=(), things=(*heap((0, 0)), Brick(at=(150, 0))))), id="bricks"),
        pytest.param(jpeg_blocks, id="JPEG blocks"),
        pytest.param(lambda: np.random.default_rng(0).integers(0, 256, (480, 640, 3), np.uint8), id="noise"),
        pytest.param(lambda: np.zeros((480, 640, 3), np.uint8), id="black"),
        pytest.param(lambda: np.zeros((1, 1, 3), np.uint8), id="one pixel"),
    ],
)
def test_other_things_are_no_plate(picture):
    assert find_plate(picture()) is None
    assert measure(picture(), (0, 0), (1, 1)) is None


def test_a_distance_survives_swapping_mirroring_and_quarter_turns():
    scene = Scene().seen(tilt=12, barrel=0.04)
    picture, ends = render(scene), [on_plate(scene, 2.5, 3.5), on_plate(scene, 26.5, 21.5)]
    assert measure(picture, *ends) == measure(picture, *ends[::-1]) == pytest.approx(30, abs=0.15)
    last = picture.shape[1] - 1
    assert measure(cv2.flip(picture, 1), *((last - x, y) for x, y in ends)) == pytest.approx(30, abs=0.15)
    for _ in range(3):
        ends = [(len(picture) - 1 - y, x) for x, y in ends]
        picture = cv2.rotate(picture, cv2.ROTATE_90_CLOCKWISE)
        assert measure(picture, *ends) == pytest.approx(30, abs=0.15)


def test_the_pose_tells_where_tall_things_appear_all_over_the_table():
    scene = Scene().seen(tilt=15, tilt_from=70, barrel=0.03)
    plate, chance = found(scene), random.Random(0)
    assert plate.camera[2] * 8 == pytest.approx(scene.lens.height, rel=0.05)
    for _ in range(30):
        at = chance.uniform(-180, 200), chance.uniform(-130, 130)
        foot, head = scene.lens.to_px(at, 1.5), scene.lens.to_px(at, 41.5)
        assert math.dist(plate.up_px(foot, 40), head) / plate.px_per_mm(foot) < 1.5
        assert plate.to_px(plate.to_studs(head, 40), 40) == pytest.approx(head)


def test_a_straightened_plate_has_things_at_their_places():
    scene = Scene(plates=(replace(Baseplate(), turn=-12),)).seen(tilt=14)
    scene = scene.adding(Brick(at=scene.plate.point(6, 25), studs=(2, 2), high=1 / 3, turn=-12))
    flat = found(scene).straighten(render(scene), 10).astype(int)
    assert flat.shape == (320, 320, 3)
    rows, columns = np.nonzero(flat[..., 2] > flat[..., 1] + 80)
    assert (columns.mean(), rows.mean()) == pytest.approx((60, 250), abs=3)
