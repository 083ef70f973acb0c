import json
import sys
from pathlib import Path

import pytest

FAKES = Path(__file__).parent / "fakes"


@pytest.fixture
def hardware(tmp_path, monkeypatch):
    """Fits a fake Pi camera, here and in child processes. Call it to say what the camera and the room do next."""
    world = tmp_path / "world.json"

    def change(**state):
        (tmp_path / "next.json").write_text(json.dumps(state))
        (tmp_path / "next.json").replace(world)

    change()
    monkeypatch.setenv("FAKE_CAMERA", str(world))
    monkeypatch.setenv("PYTHONPATH", str(FAKES), prepend=":")
    monkeypatch.syspath_prepend(FAKES)
    yield change
    for name in ("picamera2", "libcamera"):
        sys.modules.pop(name, None)
