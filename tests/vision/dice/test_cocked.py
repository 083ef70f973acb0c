"""A die that leans is asked about, and one that only seems to is not."""

from dataclasses import replace

import numpy as np
import pytest

from brickref.device.simulator import D6, LegoDie, Mat, Scene, TableTop, heap, render
from brickref.vision.dice.d6 import find as d6
from brickref.vision.dice.lego import reader as lego
from brickref.vision.plate import find_plate
from tests.vision.dice_films import BARE, LENS, WITH_PLATE

CHECKED = replace(BARE, table=TableTop("check", "red"))
HEAP = BARE.adding(*heap((-60, 0), radius=55, bricks=60, seed=1))


def doubts(scene, die, plate=None):
    reader = lego.DieReader(fov=LENS.fov)
    reader.viewpoint.use(plate)
    x, y = map(round, scene.centre_px(die))
    return [found.die.doubt for found in reader.read(render(scene.adding(die)), (x - 70, y - 70, x + 70, y + 70))]


def misjudging(monkeypatch, drop):
    """The poser's first opinion of the die's drop is given by this function of its pose."""
    find = lego.find_pose
    monkeypatch.setattr(lego, "find_pose", lambda *a: replace(pose := find(*a), drop=drop(pose)))


@pytest.fixture(scope="module")
def plate():
    return find_plate(render(WITH_PLATE), LENS.fov)


@pytest.mark.parametrize(
    ("scene", "doubt"), [(HEAP, "cocked"), (BARE, None), (CHECKED, None)], ids=["heap", "bare", "check"]
)
def test_a_slight_lean_is_asked_about_only_in_a_heap(scene, doubt):
    assert doubts(scene, LegoDie("nature", at=(-60, 0), turn=20, tilt=13, raised=18)) == [doubt]


@pytest.mark.parametrize("pattern", ["chess", "check", "dots"])
def test_a_mat_with_a_bold_pattern_is_no_heap(pattern):
    mat = Mat(TableTop(pattern, "black", pitch=12, turn=10), at=(-60, 0), size=(150, 150))
    scene = replace(BARE, table=replace(BARE.table, mat=mat))
    assert doubts(scene, LegoDie("nature", at=(-60, 0), turn=20, tilt=10)) == [None]


def test_a_heap_in_which_throws_keep_landing_is_a_mat_and_leaves_the_plate_believed(plate):
    die, reader, seen = LegoDie("nature", at=(-60, 0), turn=20, tilt=13, raised=18), lego.DieReader(fov=LENS.fov), []
    picture, (x, y) = render(HEAP.adding(die)), map(round, HEAP.centre_px(die))
    for _ in range(4):
        reader.viewpoint.use(plate)
        (found,) = reader.read(picture, (x - 70, y - 70, x + 70, y + 70))
        reader.viewpoint.learn(picture, found.pose)
        seen.append(found.die.doubt)
    assert seen == ["cocked", "cocked", "cocked", None]
    assert tuple(reader.viewpoint.nadir(picture)) == plate.to_px(plate.camera[:2])


def test_a_flat_die_beside_a_heap_is_read():
    assert doubts(HEAP, LegoDie("nature", at=(20, 0), turn=20)) == [None]


def test_a_shadow_that_passes_for_a_side_does_not_make_the_die_cocked(monkeypatch, plate):
    misjudging(monkeypatch, lambda pose: np.array([0, pose.size / 2]))
    assert doubts(BARE, LegoDie("nature", at=(10, 0), turn=20), plate) == [None]


def test_a_cocked_die_that_seems_nearly_flat_in_one_view_is_asked_about(monkeypatch, plate):
    misjudging(monkeypatch, lambda pose: 0.45 * pose.drop)
    assert doubts(BARE, LegoDie("nature", at=(10, 0), turn=20, tilt=23), plate) == ["cocked"]


@pytest.mark.parametrize(("tilt", "doubt"), [(0, None), (33, "cocked")])
def test_further_views_decide_whether_an_ordinary_die_is_cocked(monkeypatch, tilt, doubt):
    read = d6.read_spots
    monkeypatch.setattr(d6, "read_spots", lambda *a: [one._replace(drop=(0.3, 0.5)) for one in read(*a)])
    picture = render(Scene().adding(D6(5, "red", at=(110, 10), turn=20, tilt=tilt)))
    assert [die.doubt for die in d6.find_d6(picture, plate=find_plate(picture, Scene().lens.fov))] == [doubt]
