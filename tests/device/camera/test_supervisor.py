"""Real child processes, with a fake camera in them."""

import os
import queue
import subprocess
import sys
import time
from pathlib import Path

import pytest

from brickref.device.camera import supervisor
from brickref.device.camera.messages import CameraStatus, LivePicture, Orders, Photograph
from brickref.device.camera.supervisor import Camera, Patience

LONG_ENOUGH_S = 60


class Reports(queue.SimpleQueue):
    def next(self, kind, **fields):
        deadline = time.monotonic() + LONG_ENOUGH_S
        while True:
            report = self.get(timeout=max(deadline - time.monotonic(), 0))
            if isinstance(report, kind) and all(getattr(report, name) == value for name, value in fields.items()):
                return report


@pytest.fixture
def start(hardware):
    cameras = []

    def start(source="pi", **patience):
        reports = Reports()
        cameras.append(Camera(source, reports.put, Orders(), patience=Patience(**{"first_retry": 0.05} | patience)))
        return cameras[-1], reports

    yield start
    for camera in cameras:
        camera.close()


def eventually(condition):
    deadline = time.monotonic() + LONG_ENOUGH_S
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def gone(pid):
    try:
        os.kill(pid, 0)
        return ") Z " in Path(f"/proc/{pid}/stat").read_text()
    except (ProcessLookupError, FileNotFoundError):
        return True


@pytest.mark.parametrize(
    ("state", "cause"),
    [
        ({"fault": "hangs"}, "hung"),
        ({"fault": "freezes"}, "hung"),
        ({"fault": "loose ribbon", "close": "hangs"}, "hung"),
        ({"fault": "dies"}, "crashed"),
    ],
)
def test_a_failed_camera_is_replaced_and_told_what_the_last_one_knew(start, hardware, tmp_path, state, cause):
    camera, reports = start(silence=2, first_retry=0.5)
    camera.ask(Orders(live=True))
    reports.next(LivePicture)
    first = int((tmp_path / "pid").read_text())
    hardware(**state)
    reports.next(CameraStatus, state="restarting", cause=cause)
    hardware()
    reports.next(CameraStatus, state="watching")
    assert reports.next(LivePicture).jpeg.startswith(b"\xff\xd8")
    assert gone(first)


def test_a_missing_camera_is_picked_up_as_soon_as_it_is_plugged_in(start, hardware, tmp_path, monkeypatch):
    monkeypatch.setattr(supervisor, "_DEVICES", tmp_path)
    hardware(fault="absent")
    _, reports = start(first_retry=10 * LONG_ENOUGH_S)
    assert "ribbon" in reports.next(CameraStatus, state="missing", cause="not_found").detail
    hardware()
    (tmp_path / "video0").touch()
    assert reports.next(CameraStatus).state == "watching"


def test_asking_and_closing_never_wait_for_a_frozen_process(start, hardware, tmp_path):
    hardware(fault="freezes")
    camera, _ = start(start=10 * LONG_ENOUGH_S)
    eventually((tmp_path / "stuck").exists)
    for _ in range(200):
        camera.ask(Photograph("far more than a pipe holds" * 100))
    camera.close()
    eventually(lambda: gone(int((tmp_path / "pid").read_text())))


def test_a_hung_child_does_not_outlive_its_parent_which_loads_no_numpy(hardware, tmp_path):
    hardware(fault="hangs")
    program = f"""
import os, sys, time
from brickref.device.camera import messages
from brickref.device.camera.supervisor import Camera
Camera("pi", print, messages.Orders())
while not os.path.exists({str(tmp_path / "stuck")!r}):
    time.sleep(0.02)
os._exit(len({{"numpy", "cv2"}} & set(sys.modules)))
"""
    assert subprocess.run([sys.executable, "-c", program], timeout=LONG_ENOUGH_S, check=False).returncode == 0
    eventually(lambda: gone(int((tmp_path / "pid").read_text())))


def test_no_camera_is_off(start):
    _, reports = start("none")
    assert reports.next(CameraStatus).state == "off"
