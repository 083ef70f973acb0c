"""The advice for aiming the camera."""

import numpy as np
import pytest

from brickref.device.simulator import Baseplate, Brick, Scene, TableTop, heap, random_scene, render
from brickref.vision.aim import advise
from brickref.vision.figures import Battlefield

GOOD = Scene()


def advice(scene):
    picture, field = render(scene), Battlefield(scene.lens.fov)
    field.settle(picture)
    return advise(picture, field.plate, too_far=field.too_far)


@pytest.mark.parametrize(
    "scene",
    [
        GOOD,
        GOOD.lit(level=0.3, warmth=0.8),
        GOOD.adding(Brick(at=(-60, 0), colour="white")),
        Scene(plates=(), things=tuple(heap((0, 0)))),
        Scene(plates=(), table=TableTop("plain", "white")),
        random_scene(1, scenery=3),
    ],
)
def test_a_good_view_needs_no_advice(scene):
    assert advice(scene) == ()


@pytest.mark.parametrize(
    ("scene", "fault"),
    [
        (GOOD.lit(level=0.03), "too_dark"),
        (GOOD.lit(hotspot=(-60, 20)), "glare"),
        (GOOD.seen(blur=3.5), "out_of_focus"),
        (GOOD.seen(height=850), "too_far"),
        (GOOD.slid((-110, 0)), "plate_cut_off"),
        (Scene(plates=(Baseplate(at=(0, 0)),)).seen(size=(960, 960), height=270), "no_room_for_dice"),
    ],
)
def test_each_fault_is_named_alone(scene, fault):
    assert advice(scene) == (fault,)


@pytest.mark.parametrize("shape", [(1, 1), (2, 900), (300, 20)])
def test_any_size_of_picture_is_judged(shape):
    assert advise(np.full((*shape, 3), 128, np.uint8), None) == ()
