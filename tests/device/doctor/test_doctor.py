import os
import shutil
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from types import SimpleNamespace

import cv2
import pytest
from gpiozero.pins.mock import MockFactory, MockPWMPin

from brickref.device import gpio as controls
from brickref.device.app import standalone_doctor, table_doctor
from brickref.device.app.table_doctor import TableDoctor
from brickref.device.camera.messages import CameraStatus
from brickref.device.camera.sources import Source
from brickref.device.cli import main
from brickref.device.doctor import board, check_up, control_socket, hardware, surroundings
from brickref.device.files import data_folder
from brickref.device.i18n import Words
from brickref.device.settings import model, write_settings
from brickref.device.simulator import Scene, render
from brickref.device.voice import Speaker
from brickref.game.model.commands import Open
from brickref.game.model.signals import Trouble
from brickref.game.model.text import text
from tests.device.mosquitto import Mosquitto, free_port
from tests.device.rig import PATIENCE_S, rig, until
from tests.device.screen.shots import flaws, shot

say = Words().say


@pytest.fixture(autouse=True)
def no_measurements(monkeypatch):
    """A stepped camera has no speed, and the machine that runs the tests may be a Pi or a hot laptop."""
    monkeypatch.setattr(table_doctor, "SPEED_PATIENCE_S", 0)
    monkeypatch.setattr(board, "check_board", list)
    monkeypatch.setenv("BRICKREF_SERVICE", "1")  # so that it is checked as a Pi is


def faults(checks):
    return {say(check.part): say(check.finding) for check in checks if not check.ok}


def recording(folder, scene):
    folder.mkdir()
    cv2.imwrite(str(folder / "0.jpg"), render(scene))
    return folder


@contextmanager
def doctored(data, *camera, **settings):
    with rig(data, *camera, **settings) as table:
        table.referee.add(TableDoctor(table.referee, check_up.unused("part_screen"), Speaker()))
        table.frame()
        yield table


def ask(table):
    with ThreadPoolExecutor(1) as doctor:
        findings = doctor.submit(control_socket.ask, table.referee.options.data)
        until(findings.done, table.frame)
    return findings.result().checks


@pytest.fixture
def doctor(tmp_path, capsys, monkeypatch):
    """Runs the command with no table running, and returns its status and its lines by part."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr(standalone_doctor, "SPEED_PATIENCE_S", PATIENCE_S)
    monkeypatch.setattr("logging.disable", lambda level: None)
    write_settings(tmp_path, {"camera": {"source": "none"}})

    def run():
        status = main(["doctor", "--data", str(tmp_path)])
        return status, capsys.readouterr().out

    return run


def test_the_screen_shows_every_check_while_the_table_holds_the_camera_and_pins(tmp_path, broker):
    camera = recording(tmp_path / "frames", Scene())
    with doctored(tmp_path / "data", camera, mqtt=model.Mqtt(broker.address)) as table:
        table.referee.inbox.put(Open("checks"))
        checks = until(lambda: table.snapshot.checks, table.frame)
        assert faults(checks) == {}
        parts = "Camera, Focus and light, GPIO pins, Button, Lamp, Buzzer, Screen, Sound, Broker, Disk, Settings"
        assert ", ".join(say(check.part) for check in checks) == parts
        assert [flaw for flaw in flaws(shot(table.snapshot)) if str(camera) not in flaw] == []
        assert table.referee.pictures.get("live") is None

        (tmp_path / "data/settings.toml").write_text("quiet = maybe")
        table.hold()
        until(lambda: faults(table.snapshot.checks), table.frame)
        assert "Line 1" in faults(table.snapshot.checks)["Settings"]


def test_asking_a_running_table_tries_lamp_and_buzzer_and_changes_no_game(tmp_path):
    with doctored(tmp_path / "data", recording(tmp_path / "frames", Scene().lit(level=0.03))) as table:
        table.referee.inbox.put(Trouble("phones", (text("phones_port_in_use", port=8080),)))
        before = table.snapshot.revision
        found = faults(ask(table))
        table.wait(2)
        assert "too dark" in found.pop("Focus and light") and "8080" in found.pop("Also") and not found
        assert [change.state for change in table.pin("lamp").states].count(False) > check_up.BLINKS
        assert any(change.state for change in table.pin("buzzer").states)
        assert table.pin("lamp").state and not table.pin("buzzer").state
        assert table.snapshot.revision == before
    assert control_socket.ask(tmp_path / "data") is None


def test_aiming_makes_the_camera_focus_again_but_a_check_up_does_not_take_it_from_the_game(tmp_path, monkeypatch):
    settled = []
    monkeypatch.setattr(Source, "settle", lambda source: settled.append(source))
    with doctored(tmp_path / "data", recording(tmp_path / "frames", Scene())) as table:
        ask(table)
        table.frame()
        table.frame()
        assert table.referee.camera.advice is None and settled == []
        table.send("open", menu="aim")
        table.frame()
        table.send("back")
        table.frame()
        assert len(settled) == 1


def test_a_button_wired_to_its_nc_tab_and_a_pin_used_twice_are_named(tmp_path, monkeypatch):
    monkeypatch.setattr(check_up, "STUCK_AFTER_S", 0.05)
    with doctored(tmp_path, pins=model.PinSettings(lamp=6, buzzer=6)) as table:
        assert "GPIO 17. Not pressed yet." in [say(check.finding) for check in ask(table)]
        table.tap()
        assert "GPIO 17. It works." in [say(check.finding) for check in ask(table)]
        table.pin("button").drive_low()
        found = faults(ask(table))
        assert "not NC" in found["Button"] and found["Buzzer"].startswith("GPIO 6 cannot be used")


def test_with_no_table_running_the_doctor_opens_the_parts_itself(tmp_path, doctor, monkeypatch):
    pins = MockFactory(pin_class=MockPWMPin)
    monkeypatch.setattr(controls, "on_a_pi", lambda: True)
    monkeypatch.setattr(controls, "header_factory", lambda: pins)
    write_settings(tmp_path, {"camera": {"source": str(recording(tmp_path / "frames", Scene().seen(blur=6)))}})
    status, said = doctor()
    assert status == 1
    assert [line.split()[1] for line in said.splitlines() if line.startswith("FIX") and "Speed" not in line] == [
        "Focus",
        "Screen",
    ]
    assert "frames/s" in said
    assert "blurred" in said and "turn the LED round" in said
    assert any(change.state for change in pins.pin(18).states)


def test_the_doctor_names_a_working_directory_that_gpio_cannot_write_to(tmp_path, doctor, monkeypatch):
    (tmp_path / "lgpio.py").write_text("open('.lgd-nfy-3')")  # how the real one fails there
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "lgpio", raising=False)
    monkeypatch.setattr(controls, "on_a_pi", lambda: True)
    monkeypatch.chdir(tmp_path)
    assert f"need a working directory that can be written to, and {tmp_path} cannot" in doctor()[1]
    (tmp_path / "lgpio.py").write_text("import _no_such_lgpio")
    assert "software is missing" in doctor()[1]


def test_on_a_laptop_the_doctor_checks_nothing_that_only_a_pi_has(doctor, monkeypatch):
    monkeypatch.setattr("brickref.device.app.standalone_doctor.on_a_laptop", lambda: True)
    assert [line.split()[1] for line in doctor()[1].splitlines()] == ["Camera", "Screen", "Sound", "Disk", "Settings"]


def test_a_check_that_breaks_costs_no_other(doctor, monkeypatch):
    monkeypatch.setattr(surroundings, "check_broker", lambda _: 1 / 0)
    said = doctor()[1]
    assert "could not be checked (division by zero)" in said and "MB free" in said


def test_a_camera_that_is_stuck_or_slow_gets_its_fix():
    for status in (CameraStatus("restarting", "hung"), CameraStatus("starting"), CameraStatus("watching")):
        assert list(faults(hardware.check_camera(status, None))) == ["Camera"]


def test_a_broker_that_is_away_or_refuses_the_login():
    assert "check that it runs" in faults(surroundings.check_broker(model.Mqtt(f"127.0.0.1:{free_port()}")))["Broker"]
    with Mosquitto(login=("ana", "right")) as broker:
        found = faults(surroundings.check_broker(model.Mqtt(broker.address, username="ana", password="wrong")))
    assert "check the login" in found["Broker"] and "wrong" not in found["Broker"]


def test_a_disk_that_is_full_or_closed_and_games_that_are_newer_or_damaged(tmp_path, monkeypatch):
    def fix(data=tmp_path):
        return faults(surroundings.check_disk(data)).get("Disk")

    assert fix(tmp_path / "not/made/yet") is None and list(tmp_path.iterdir()) == []
    with closing(sqlite3.connect(tmp_path / "table.db")) as games:
        games.execute("PRAGMA user_version = 99")
    assert "newer" in fix()
    (tmp_path / "table.db").write_bytes(b"scribble" * 100)
    assert "damaged" in fix()
    assert "Nothing can be saved" in fix(tmp_path / "table.db")
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=5_000_000))
    assert fix() == "Only 5 MB is free; delete some photos."


@pytest.mark.parametrize("command", ["doctor", "backup", "restore some.zip"])
def test_a_forgotten_sudo_is_named(tmp_path, monkeypatch, capsys, command):
    monkeypatch.setattr(data_folder, "SERVICE_DATA", tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(os, "access", lambda *_: False)
    assert main(command.split()) == 2
    assert "put sudo before" in capsys.readouterr().err


def test_the_doctor_gives_a_code_that_approves_a_phone(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("logging.disable", lambda level: None)
    with doctored(tmp_path) as table, ThreadPoolExecutor(1) as terminal:
        until(terminal.submit(main, ["doctor", "--data", str(tmp_path)]).done, table.frame)
        code = capsys.readouterr().out.partition(" type ")[2].split()[0]
        assert table.referee.phones.approval_code.redeem(code)
