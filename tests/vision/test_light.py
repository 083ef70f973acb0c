"""Shadows that come and go are no hands, and nor is a pattern that shimmers."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from brickref.device.simulator import Film, Hardships, LegoDie, TableTop, Tray
from brickref.vision.facts import Tile
from brickref.vision.motion.backdrop import foreground_of
from brickref.vision.motion.compare import Comparison, Planes
from brickref.vision.motion.small_frame import SmallFrame
from tests.vision.dice_films import BARE, REST, rolls

DIE = LegoDie("nature", at=(90, -10), turn=20)


@pytest.mark.parametrize("seconds", [0.2, 1.2])
def test_a_throw_into_a_tray_counts_just_after_a_lamp_has_moved_its_shadows(seconds):
    tray = Tray(at=(120, 0), size=(190, 200), wall=25, colour=(100, 140, 220), floor=(120, 235, 110))
    scene = replace(BARE.adding(tray), table=TableTop("felt", (170, 210, 50))).seen(height=360)
    frames = Film(scene.lit(level=0.45, direction=200, elevation=35)).rest(REST).switch(level=1, direction=40)
    assert rolls(frames.wait(seconds).throw(DIE).rest(REST)) == [[DIE.tile]]


@pytest.mark.parametrize("depth", [0.2, 0.3, 0.4, 0.5])
def test_a_shadow_that_was_too_soft_to_notice_leaves_unnoticed(depth):
    lit, shade = np.full((120, 160, 3), 150, np.uint8), np.ones((120, 160), np.float32)
    cv2.circle(shade, (80, 60), 25, (1 - depth,), cv2.FILLED)
    shaded = (lit * cv2.GaussianBlur(shade, (0, 0), 12 * depth)[..., None]).astype(np.uint8)
    for old, new in ((lit, shaded), (shaded, lit)):
        assert not foreground_of(Comparison(Planes(old), Planes(new), swayed=False)).any()


def test_a_fainter_pattern_is_smoothed_only_if_it_fills_most_of_the_picture():
    picture = np.full((160, 210, 3), 100, np.uint8)
    picture[:, :70:2] = 116
    assert not SmallFrame(0, picture, np.eye(3), 1).is_grainy()
    picture[:, ::2] = 116
    assert SmallFrame(0, picture, np.eye(3), 1).is_grainy()


@pytest.mark.parametrize("laid_later", [False, True])
def test_a_swaying_camera_reads_a_throw_on_a_cloth_with_a_fine_bold_pattern(laid_later):
    cloth = replace(BARE, table=TableTop("chess", "red", ink="green", pitch=2.6, turn=20))
    frames = Film(BARE if laid_later else cloth, hardships=Hardships(sway=2)).rest(REST).cut(cloth).rest(30)
    assert rolls(frames.throw(LegoDie("nature", at=(60, -20), turn=15)).rest(8)) == [[Tile("green", printed=True)]]
