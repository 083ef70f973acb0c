"""What helps the reader of ordinary dice when it is in doubt: drawings of the dots, and lifted shadows."""

import numpy as np
import pytest

from brickref.device.simulator import D6, Brick, Lens, Pawn, Scene, render
from brickref.vision.dice.d6 import reader
from brickref.vision.dice.d6.crops import CROP_PX, TopFace, out_of_the_shadow
from brickref.vision.dice.d6.dots import counted

BARE = Scene(lens=Lens(size=(320, 240), height=130), plates=())


def picture_and_top(thing):
    scene = BARE.adding(thing)
    return render(scene), TopFace(*scene.centre_px(D6(1, at=thing.at)), 18 * scene.lens.px_per_mm)


@pytest.mark.parametrize("colour", ["white", "black"])
@pytest.mark.parametrize("value", range(1, 7))
def test_dark_and_light_dots_are_counted_at_any_turn(value, colour):
    assert counted(*picture_and_top(D6(value, colour, at=(0, 0), turn=value * 29))) == value


@pytest.mark.parametrize("colour", ["white", "black", "red"])
def test_studs_are_not_counted(colour):
    assert counted(*picture_and_top(Brick(studs=(2, 2), colour=colour, at=(0, 0)))) is None


def test_a_pawn_or_a_bare_table_has_no_value_above_one():
    picture, top = picture_and_top(Pawn(at=(0, 0)))
    assert counted(picture, top) in (None, 1)
    assert counted(np.zeros_like(picture), top) is None


@pytest.mark.parametrize(("shown", "read", "helped"), [(4, 4, True), (5, 4, False), (1, 1, False)])
def test_a_doubtful_reading_gains_only_if_several_dots_agree_with_it(monkeypatch, shown, read, helped):
    picture, top = picture_and_top(D6(shown, at=(0, 0)))
    doubtful = reader.D6Reading(top, 0.4 * np.eye(7)[0] + 0.6 * np.eye(7)[read], (0, 0))
    monkeypatch.setattr(reader, "look_at", lambda *_: doubtful)
    assert reader.read_near(None, picture, top, 0).die_chance == pytest.approx(0.92 if helped else 0.6, abs=0.01)


@pytest.mark.parametrize(("dot", "face"), [(100, 71), (220, 20)])
def test_a_face_is_lifted_if_it_lies_in_a_shadow_however_bright_the_table_beside_it(dot, face):
    crop = np.full((CROP_PX, CROP_PX, 3), 240, np.uint8)
    crop[10:30, 10:30], crop[18:22, 18:22] = 20, dot
    assert out_of_the_shadow(crop)[12, 12, 0] == face
