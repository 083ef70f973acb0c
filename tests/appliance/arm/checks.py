"""The wheel that build.sh left in $ARM, on an emulated Pi 4 core, must answer as this machine does: `make test-arm`."""

import json
import os
import subprocess
import sys
from pathlib import Path

import cv2
import pytest

from brickref.device.simulator import D6, Film, LegoDie, Minifigure, Scene, render

SCENE = Scene()
FIGURE = Minifigure(at=SCENE.plate.point(8, 8.5))
HANDFUL = [D6(value, at=(150, 30 * value - 100)) for value in (1, 4, 6)]


def on_arm(*arguments):
    folder = Path(os.environ["ARM"])
    root = folder / "root"
    command = ["qemu-aarch64", "-cpu", "cortex-a72", "-L", root, root / "usr/bin/python3", "-S", *arguments]
    return run(
        command, {"PATH": os.environ["PATH"], "PYTHONPATH": str(folder / "packages"), "PYTHONHOME": root / "usr"}
    )


def run(command, environment=None):
    done = subprocess.run(command, env=environment, capture_output=True, text=True, cwd="/")
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def roughly(value, key=""):
    """Arithmetic differs in its last digits, so a place may by a pixel, or by a tenth of a pip."""
    if isinstance(value, dict):
        return {key: roughly(each, key) for key, each in value.items()}
    if isinstance(value, list):
        return [roughly(each, key) for each in value]
    return pytest.approx(value, abs=1 if key.endswith("_px") else 0.1) if isinstance(value, float) else value


def the_same_answers(*arguments):
    program = "-m", "brickref.device.cli", *arguments, "--json"
    here = run([sys.executable, *program])
    assert on_arm(*program) == roughly(here)
    return here


def test_every_compiled_dependency_loads():
    modules = "aiohttp, charset_normalizer, cv2, msgspec, pillow_heif, pygame.base, python_calamine, platform, json"
    modules += ", onnxruntime, piper.espeakbridge"  # the natural voice, which the installer adds
    quiet = "import os; os.environ['PYGAME_HIDE_SUPPORT_PROMPT'] = '1'"
    assert on_arm("-c", f"{quiet}; import {modules}; print(json.dumps(platform.machine()))") == ["aarch64"]


def test_pictures_are_read_alike(tmp_path):
    scenes = [SCENE.adding(LegoDie(face, at=(150, 0))) for face in ("nature", "choose")] + [SCENE.adding(*HANDFUL)]
    paths = [tmp_path / f"{number}.png" for number in range(len(scenes))]
    for path, scene in zip(paths, scenes, strict=True):
        cv2.imwrite(str(path), render(scene, 0))
    answers = the_same_answers("look", *paths)
    assert [len(answer["dice"]) for answer in answers] == [1, 1, 3]
    assert all(answer["plate"]["studs"] == [32, 32] for answer in answers)


def test_a_recording_is_followed_alike(tmp_path):
    film = Film(SCENE).rest().place(FIGURE).rest().throw(LegoDie("things", at=(150, 0))).rest()
    for number, frame in enumerate(film):
        cv2.imwrite(str(tmp_path / f"{number}.jpg"), frame)
    assert {"plate", "figures", "roll"} <= {event["event"] for event in the_same_answers("watch", tmp_path)}
