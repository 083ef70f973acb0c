"""What is believed about the table gives way to the dice."""

from dataclasses import replace

import pytest

from brickref.device.simulator import LegoDie, Scene, render
from brickref.vision.dice.lego.reader import DieReader
from brickref.vision.plate import find_plate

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
