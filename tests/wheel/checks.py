"""The wheel that is installed at $BRICKREF, far from the checkout, must play: `make wheel-check`."""

import os
import subprocess
from functools import partial

import pytest

from tests.device import rig
from tests.device.camera.streams import rolled_under_a_phone


@pytest.fixture(autouse=True)
def installed(tmp_path, monkeypatch):
    monkeypatch.setattr(rig, "BRICKREF", [os.environ["BRICKREF"]])
    monkeypatch.chdir(tmp_path)
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "PYTHONPATH"):
        monkeypatch.delenv(name, raising=False)


def test_the_demo_plays_itself(tmp_path):
    subprocess.run([*rig.BRICKREF, "demo", "--autoplay", "--screenshots", "shots"], check=True)
    assert list(tmp_path.glob("shots/*.png"))


def test_a_roll_is_read_from_a_stream(tmp_path):
    assert rolled_under_a_phone(partial(rig.Played, tmp_path))["category"] == "nature"
