"""What is believed about the table gives way to the dice."""

from dataclasses import replace

import numpy as np
import pytest

from brickref.device.simulator import LegoDie, Scene, render
from brickref.vision.dice.lego import reader as reader_module
from brickref.vision.dice.lego.pose import Pose, find_pose
from brickref.vision.dice.lego.reader import DieReader
from brickref.vision.plate import find_plate
from brickref.vision.plate.lens import LensModel

BARE = Scene(plates=())


def throws(reader, scene, plate, tilts=(0, 0, 0, 0)):
    """For each throw, whether the die seemed cocked, and whether it refuted the plate."""
    results = []
    for number, tilt in enumerate(tilts):
        picture = render(scene.adding(LegoDie("nature", at=(120, 30 * number - 45), turn=25 * number, tilt=tilt)))
        reader.viewpoint.use(plate)
        (found,) = reader.read(picture)
        results.append((found.die.doubt == "cocked", reader.viewpoint.learn(picture, found.pose)))
    return results


@pytest.fixture
def reader():
    return DieReader(fov=BARE.lens.fov)


def plate_of(scene):
    return find_plate(render(scene), scene.lens.fov)


def test_the_third_die_of_the_wrong_size_refutes_a_plate(reader):
    refuted = [refutes for _, refutes in throws(reader, BARE, plate_of(Scene().seen(height=250)))]
    assert refuted == [False, False, True, False]


def test_a_tilt_that_makes_every_die_seem_cocked_is_dropped(reader):
    plate = plate_of(Scene().seen(tilt=30, tilt_from=180, height=380))
    assert [cocked for cocked, _ in throws(reader, BARE, plate)] == [True, True, True, False]


def test_a_true_plate_outlasts_cocked_dice(reader):
    results = throws(reader, replace(BARE, plates=Scene().plates), plate_of(Scene()), tilts=(28, 28, 0, 28))
    assert results == [(True, False), (True, False), (False, False), (True, False)]


TILTED = BARE.seen(tilt=22, tilt_from=0, height=330)


def box_around(scene, at):
    x, y = map(round, scene.lens.to_px(at))
    return x - 90, y - 90, x + 90, y + 90


def test_throws_show_where_a_tilted_camera_is_and_so_how_large_the_die_is_at_each_place(reader):
    throws(reader, TILTED, None)
    picture = render(TILTED)
    shifted = reader.viewpoint.nadir(picture) - np.divide(picture.shape[1::-1], 2)
    assert np.hypot(*shifted) == pytest.approx(
        np.tan(np.radians(22)) * LensModel.of(picture, BARE.lens.fov).focal_px, rel=0.25
    )
    for at in ((-130, 0), (0, 110), (0, -110)):
        (found,) = reader.read(render(TILTED.adding(LegoDie("things", at=at))))
        assert reader.viewpoint.fits(found.pose)


def test_a_black_top_that_the_poser_doubts_is_still_worth_a_question_where_something_has_arrived(reader, monkeypatch):
    throws(reader, BARE, None)
    monkeypatch.setattr(reader_module, "find_pose", lambda *view: replace(find_pose(*view), chance=0.4))
    picture = render(BARE.adding(LegoDie("choose", at=(20, 10), turn=20)))
    assert [found.die.doubt for found in reader.read(picture, box_around(BARE, (20, 10)))] == ["unclear"]
    assert reader.read(picture) == []


@pytest.mark.parametrize(
    ("squareness", "degrees", "cocked"), [(1, 19, False), (1, 23, True), (0.9, 15, True), (0.9, 11, False)]
)
def test_the_outline_of_the_top_decides_whether_a_slight_lean_is_a_shadow(reader, squareness, degrees, cocked):
    picture = render(BARE)
    reader.viewpoint.use(plate_of(Scene()))
    pose = Pose(1, reader.viewpoint.nadir(picture), np.diag([2.7, 2.7 * squareness]), np.zeros(2), on_edge=False)
    leaning = replace(pose, drop=np.array([0, pose.size * np.tan(np.radians(degrees))]))
    assert reader.viewpoint.cocked(picture, leaning) == cocked


def test_a_black_top_that_seems_too_large_under_a_tilted_camera_is_asked_about(reader, monkeypatch):
    throws(reader, BARE.seen(height=1.25 * BARE.lens.height), None, tilts=(0,))
    monkeypatch.setattr(reader_module, "find_pose", lambda *a: replace(find_pose(*a), chance=0.993))
    found = reader.read(render(BARE.adding(LegoDie("challenge", at=(60, 0)))), box_around(BARE, (60, 0)))
    assert [(one.die.colour, one.die.sure) for one in found] == [("black", False)]
