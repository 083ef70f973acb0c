"""The wheel that build.sh left in $WINDOWS must play under Wine as it does here: `make test-windows`."""

import json
import os
import subprocess
import sys
from functools import partial
from pathlib import Path

import cv2
import pytest

from brickref.device.simulator import Film, LegoDie, Scene
from tests.device import rig
from tests.device.camera.streams import rolled_under_a_phone

FOLDER = Path(os.environ["WINDOWS"])
PYTHON = ["wine", str(FOLDER / "python/python.exe")]
BRICKREF = [*PYTHON, "-m", "brickref.device.cli"]
WINE = {"WINEPREFIX": str(FOLDER / "wine"), "WINEDEBUG": "-all", "WINEDLLOVERRIDES": "ucrtbase=n,b"}
DATA = "Jürgen's table"


@pytest.fixture(autouse=True)
def wine(tmp_path, monkeypatch):
    for name, value in WINE.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setenv("WINEPATH", str(FOLDER / "python/Library/bin"))
    for name in ("PYTHONPATH", "PYTHONDONTWRITEBYTECODE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(rig, "BRICKREF", BRICKREF)
    monkeypatch.setattr(rig, "PATIENCE_S", 120)
    monkeypatch.chdir(tmp_path)


def run(*command, status=0):
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace")
    assert done.returncode == status and "Traceback" not in done.stderr, done.stdout + done.stderr
    return done.stdout + done.stderr


def test_the_demo_plays_itself(tmp_path):
    run(*BRICKREF, "demo", "--autoplay", "--screenshots", "shots")
    assert list(tmp_path.glob("shots/*.png"))


def test_a_recording_is_read(tmp_path):
    (tmp_path / "Würfel").mkdir()
    for number, frame in enumerate(Film(Scene()).rest().throw(LegoDie("nature", at=(150, 0))).rest()):
        cv2.imwrite(str(tmp_path / "Würfel" / f"{number}.jpg"), frame)

    def events(*program):
        return [json.loads(line) for line in run(*program, "watch", "Würfel", "--json").splitlines()]

    there, here = events(*BRICKREF), events(sys.executable, "-m", "brickref.device.cli")
    assert [event["event"] for event in there] == [event["event"] for event in here]
    assert [die["colour"] for event in there if event["event"] == "roll" for die in event["dice"]] == ["green"]


def test_a_roll_is_read_from_a_stream():
    assert rolled_under_a_phone(partial(rig.Played, DATA))["category"] == "nature"


def test_one_table_at_a_time_and_its_game_survives_a_backup():
    with rig.Played(DATA) as table:
        assert table.send("new_game", game="creationary", mode=1, players=["Zoë", "Ben", "Cy"])["saved"]
        assert "Another Brickref" in run(*BRICKREF, "play", "--headless", "--data", DATA, status=2)
        assert "The table is running" in run(*BRICKREF, "doctor", "--data", DATA, status=1)
        run(*BRICKREF, "backup", "saved.zip", "--data", DATA)
    run(*BRICKREF, "restore", "saved.zip", "--data", "restored")
    with rig.Played("restored") as table:
        assert table.state["players"] == ["Zoë", "Ben", "Cy"]


def test_the_doctor_says_nothing_of_a_pi():
    said = subprocess.run([*BRICKREF, "doctor", "--data", DATA], capture_output=True, text=True, errors="replace")
    assert "The camera was not found" in said.stdout and "Disk" in said.stdout, said.stderr
    assert not [word for word in ("Pi", "GPIO", "sudo", "Broker", "lamp") if word in said.stdout + said.stderr]


def test_the_voice_speaks_each_language():
    speak = "from brickref.device.voice.engines import *; print(*(len(espeak('Zoë, 21', v)) for v in ESPEAK_VOICES))"
    lengths = set(map(int, run(*PYTHON, "-c", speak).split()))
    assert len(lengths) == 4 and min(lengths) > 20_000


def test_the_first_start_is_played_in_a_window_with_the_space_bar_and_is_heard(tmp_path, monkeypatch):
    monkeypatch.delenv("SDL_VIDEODRIVER", raising=False)
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    settings = tmp_path / DATA / "settings.toml"

    def hold_until_the_camera_is_chosen():
        window = ("search", "--sync", "--onlyvisible", "--name", "^Brickref$")
        run("timeout", "120", "xdotool", *window, "windowfocus", "--sync")
        run("xdotool", "keydown", "space", "sleep", "1.5", "keyup", "space", "sleep", "1")
        return settings.exists() and 'source = "none"' in settings.read_text()

    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)  # under Wine, Python cannot write to pytest's
    with subprocess.Popen([*BRICKREF, "play", "--listen", "127.0.0.1:0", "--data", DATA], **pipes) as table:
        try:
            rig.until(hold_until_the_camera_is_chosen)
            rig.until(lambda: any((tmp_path / "sdlaudio.raw").read_bytes()))
            run("xdotool", "key", "ctrl+q")
            assert table.wait(rig.PATIENCE_S) == 0
        finally:
            table.kill()
