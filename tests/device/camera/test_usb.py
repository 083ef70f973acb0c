import sys
import threading
import time

import cv2
import numpy as np
import pytest

from brickref.device.camera.choice import CameraChoice
from brickref.device.camera.sources import CameraTrouble, attached, open_source, usb, webcams
from brickref.device.files.camera_source import check_source
from tests.device.rig import until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="finds webcams as Linux lists them")


class Capture:
    """Stands in for cv2.VideoCapture. Each frame is filled with its own number."""

    def __init__(self):
        self.free, self.plugged, self.released = True, True, False
        self.flowing = threading.Event()
        self.flowing.set()
        self.grabbed = self.decoded = 0

    def __call__(self, number, backend):
        self.number = number
        return self

    def isOpened(self):  # noqa: N802
        return self.free and self.number == 2

    def set(self, name, value):
        return True

    def grab(self):
        self.flowing.wait()
        time.sleep(0.001)
        self.grabbed += self.plugged
        return self.plugged

    def retrieve(self):
        self.decoded += 1
        return True, np.full((4, 4, 3), self.grabbed)

    def release(self):
        self.released = True


@pytest.fixture
def webcam(tmp_path, monkeypatch):
    """A Pi's video devices: a codec, and a webcam with its twin for metadata."""
    (tmp_path / "class").mkdir()
    for name, bus, index in (("video0", "codec", 0), ("video2", "usb1", 0), ("video3", "usb1", 1)):
        (tmp_path / bus / name).mkdir(parents=True)
        (tmp_path / bus / name / "index").write_text(f"{index}\n")
        (tmp_path / bus / name / "name").write_text("Acme Cam: Acme C\n")
        (tmp_path / "class" / name).symlink_to(tmp_path / bus / name)
    (tmp_path / "of_node").touch()
    (tmp_path / "video2").touch()
    monkeypatch.setattr(webcams, "DEVICES", tmp_path)
    monkeypatch.setattr(webcams, "_VIDEO_DEVICES", tmp_path / "class")
    monkeypatch.setattr(cv2, "VideoCapture", capture := Capture())
    yield capture
    capture.plugged = False
    capture.flowing.set()


def cause(action):
    with pytest.raises(CameraTrouble) as trouble:
        action()
    return trouble.value.cause


def test_auto_prefers_the_pi_camera_and_else_finds_the_webcam(webcam, hardware):
    assert open_source(CameraChoice("auto")).name == "Pi camera imx708"
    hardware(fault="absent")
    assert open_source(CameraChoice("auto")).name == "USB camera 2"


def test_a_webcam_is_opened_by_its_lasting_name_whatever_its_number(webcam, tmp_path):
    choice = CameraChoice(check_source("/dev/v4l/by-id/usb-Acme_Cam-video-index0"))
    assert cause(lambda: open_source(choice)) == "not_found"
    (tmp_path / "v4l/by-id").mkdir(parents=True)
    (tmp_path / "v4l/by-id/usb-Acme_Cam-video-index0").symlink_to("../../video2")
    assert open_source(choice).name == "USB camera 2"


def plug(tmp_path, number, socket, make):
    device = tmp_path / socket / f"video{number}"
    device.mkdir(parents=True, exist_ok=True)
    (device / "index").write_text("0")
    (device / "name").write_text(make)
    (tmp_path / "class" / device.name).unlink(missing_ok=True)
    (tmp_path / "class" / device.name).symlink_to(device)


def test_a_chosen_webcam_is_found_under_another_number_in_another_socket(webcam, tmp_path):
    assert attached() == ["usb:Acme Cam"]
    plug(tmp_path, 2, "usb1", "Lid camera")
    assert cause(lambda: open_source(CameraChoice(check_source("usb:Acme Cam")))) == "not_found"
    plug(tmp_path, 4, "usb2", "Acme Cam")
    assert webcams.number_of("usb:Acme Cam") == 4


@pytest.mark.parametrize("make", ["C270", "1080P", "3", ""])
def test_a_webcam_whose_make_is_like_a_number_can_be_chosen(webcam, tmp_path, make):
    plug(tmp_path, 2, "usb1", make)
    [name] = attached()
    assert open_source(CameraChoice(check_source(name))).name == "USB camera 2"


def test_two_webcams_of_one_make_are_told_apart_by_their_sockets(webcam, tmp_path):
    plug(tmp_path, 4, "usb2", "Acme Cam")
    names = attached()
    assert [webcams.number_of(name) for name in names] == [2, 4]
    plug(tmp_path, 2, "usb2", "Acme Cam")
    plug(tmp_path, 4, "usb1", "Acme Cam")
    assert [webcams.number_of(name) for name in names] == [4, 2]


def test_auto_says_what_is_wrong_with_the_camera_that_is_there(webcam, hardware):
    hardware(fault="absent")
    webcam.free = False
    assert cause(lambda: open_source(CameraChoice("auto"))) == "busy"


@pytest.mark.parametrize(("mains_hz", "choice"), [(50, b"\1"), (60, b"\2")])
def test_a_webcam_is_told_the_mains_frequency(webcam, monkeypatch, mains_hz, choice):
    asked = []
    monkeypatch.setattr("fcntl.ioctl", lambda device, *request: asked.append(request))
    open_source(CameraChoice("usb:2", mains_hz=mains_hz))
    assert asked == [(0xC008561C, b"\x18\x09\x98\0" + choice + b"\0\0\0")]


def test_a_webcam_that_this_user_may_not_open_is_not_called_busy(webcam, monkeypatch):
    webcam.free = False
    monkeypatch.setattr(usb.os, "access", lambda *_: False)
    assert cause(lambda: open_source(CameraChoice("usb:2"))) == "not_allowed"


def test_a_wrong_number_is_not_found(webcam):
    assert cause(lambda: open_source(CameraChoice("usb:7"))) == "not_found"


def test_a_slow_reader_gets_the_newest_frame_and_no_other_is_decoded(webcam):
    source = open_source(CameraChoice("usb:2"))
    source.read()
    until(lambda: webcam.grabbed >= 50)
    assert source.read()[0, 0, 0] >= 50
    assert webcam.decoded == 2


def test_a_frame_that_comes_as_one_row_of_bytes_is_a_picture(webcam):
    webcam.retrieve = lambda: (True, np.zeros((1, 4 * 6 * 3), np.uint8))
    webcam.get = {cv2.CAP_PROP_FRAME_HEIGHT: 4.0}.get
    assert open_source(CameraChoice("usb:2")).read().shape == (4, 6, 3)


def test_unplugging_is_noticed(webcam):
    source = open_source(CameraChoice("usb:2"))
    source.read()
    webcam.plugged = False
    assert cause(lambda: [source.read(), source.read()]) == "unplugged"
    assert webcam.released


def test_a_webcam_that_stops_sending_has_hung(webcam, monkeypatch):
    monkeypatch.setattr(usb, "FRAME_WAIT_S", 0.05)  # it holds from after the first frame
    source = open_source(CameraChoice("usb:2"))
    source.read()
    webcam.flowing.clear()
    assert cause(lambda: [source.read(), source.read()]) == "hung"
    source.close()
