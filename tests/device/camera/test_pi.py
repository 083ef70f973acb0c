import os
import sys

import cv2
import pytest

from brickref.device.camera.choice import CameraChoice
from brickref.device.camera.sources import CameraTrouble, open_source, pi

LAG = 6  # frames until a control has reached the sensor


@pytest.fixture(autouse=True)
def small_frames(request, monkeypatch):
    if not {"size", "zero"} & set(request.function.__name__.split("_")):
        monkeypatch.setattr(pi, "_frame_size", lambda *size: (320, 240))


def opened(**choice):
    source = open_source(CameraChoice("pi", **choice))
    return source, sys.modules["libcamera"].CameraManager.singleton().cameras[0]


def after(source, frames):
    for _ in range(frames - 1):
        source.read()
    return source.read()


def difference(frame, other):
    return cv2.absdiff(frame, other).mean()


@pytest.mark.parametrize(
    ("model", "size", "fov"),
    [
        ("ov5647", (1296, 972), 53.5),
        ("imx219", (1640, 1232), 62.2),
        ("imx708", (2304, 1296), 66),
        ("imx708_wide_noir", (2304, 1296), 102),
        ("imx477", (2028, 1520), None),
    ],
)
def test_each_module_shows_its_whole_view_at_a_fitting_size(hardware, model, size, fov):
    hardware(model=model)
    source, camera = opened()
    assert source.read().shape == (*size[::-1], 3)
    assert (camera.mode, camera.main.pixel_format) == (size, "RGB888")
    assert source._camera.camera_configuration()["queue"] is False
    assert source.fov == fov


def test_a_pi_zero_gets_smaller_frames_of_the_same_view(hardware, monkeypatch):
    monkeypatch.setattr(os, "sysconf", {"SC_PHYS_PAGES": 110_000, "SC_PAGE_SIZE": 4096}.get)
    _, camera = opened()
    assert camera.main.size.to_tuple() == (1152, 648)
    assert camera.mode == (2304, 1296)


def test_everything_has_settled_and_is_locked_by_the_first_frame(hardware):
    source, camera = opened(mains_hz=60)
    first = source.read()
    assert difference(after(source, LAG), first) < 0.5
    assert camera.sensor.controls["ExposureTime"] == pytest.approx(10000, rel=0.02)
    assert camera.sensor.controls["ColourGains"][0] == pytest.approx(1, rel=0.02)
    assert (camera.sensor.controls["AfMode"], camera.sensor.controls["LensPosition"]) == (0, 2.0)
    assert camera.sensor.controls["AeFlickerPeriod"] == 8333


@pytest.mark.parametrize("room", [{"light": 0.3}, {"light": 2.5}, {"warmth": 1.6}, {"distance": 0.3}])
def test_it_settles_again_when_the_room_has_changed(hardware, room):
    source, camera = opened()
    before = after(source, LAG)
    hardware(**room)
    assert difference(source.read(), before) > 4
    assert difference(after(source, 85), before) < 1.5
    assert camera.sensor.controls["ExposureTimeMode"] == 1


def test_a_passing_shadow_or_a_small_change_unlocks_nothing(hardware):
    source, camera = opened()
    after(source, LAG)
    locked = dict(camera.sensor.controls)
    hardware(light=0.3)
    after(source, 15)
    hardware(light=0.8)
    after(source, 60)
    assert camera.sensor.controls == locked


def test_it_focuses_again_after_aiming(hardware):
    source, camera = opened()
    source.read()
    hardware(distance=0.45)
    source.settle()
    after(source, 45)
    assert camera.sensor.controls["LensPosition"] == pytest.approx(1 / 0.45)


def test_failing_to_focus_leaves_the_lens_at_table_distance(hardware):
    hardware(fault="bare table")
    source, camera = opened()
    first = source.read()
    assert camera.sensor.controls["LensPosition"] == 2.2
    assert difference(after(source, 15), first) < 0.5


def test_a_slow_focus_is_waited_for_and_no_blurred_frame_is_shown(hardware):
    hardware(model="imx708", distance=0.25, focus_frames=120)
    source, camera = opened()
    first = source.read()
    assert camera.sensor.controls["LensPosition"] == 4
    hardware(distance=0.25)
    source.settle()
    assert max(difference(source.read(), first) for _ in range(45)) < 1


def test_a_loose_ribbon_is_cancelled_before_closing(hardware, monkeypatch):
    monkeypatch.setattr(pi, "_CLOSE_S", 60)
    source, camera = opened()
    monkeypatch.setattr(pi, "FRAME_WAIT_S", 0.05)
    hardware(fault="loose ribbon")
    with pytest.raises(CameraTrouble, match="ribbon"):
        source.read()
    source.close()
    assert not camera.acquired


@pytest.mark.parametrize(
    ("state", "cause"),
    [
        ({"fault": "absent"}, "not_found"),
        ({"id": "/base/pcie/usb@200000-1"}, "not_found"),
        ({"fault": "busy"}, "busy"),
        ({"fault": "gone"}, "wont_open"),
        ({"fault": "not allowed"}, "not_allowed"),
        ({"fault": "wrong numpy"}, "broken_library"),
    ],
)
def test_each_failure_to_open_has_its_cause(hardware, state, cause):
    hardware(**state)
    with pytest.raises(CameraTrouble) as trouble:
        opened()
    assert trouble.value.cause == cause


def test_a_camera_that_libcamera_may_not_open_is_not_blamed_on_the_ribbon(hardware, tmp_path, monkeypatch):
    hardware(fault="absent")
    (tmp_path / "media0").touch()
    monkeypatch.setattr(os, "access", lambda *_: False)
    with pytest.raises(CameraTrouble, match="group 'video'"):
        opened()


def test_a_missing_library_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "picamera2", None)
    with pytest.raises(CameraTrouble, match="picamera2 is not installed"):
        opened()
