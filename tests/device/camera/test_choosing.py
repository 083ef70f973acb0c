from contextlib import closing
from urllib.parse import quote

import numpy as np
import pytest

from brickref.device.camera import stepped, survey
from brickref.device.camera.messages import CameraStatus, CameraView, Orders, Switch
from brickref.device.camera.sources import Source
from brickref.device.camera.supervisor import Camera
from brickref.device.i18n import Words
from brickref.device.settings import read_settings
from brickref.game.model.commands import Button, Open, Pick
from brickref.game.model.rules import TABLE
from brickref.game.model.signals import Report
from tests.device.camera.streams import CameraApp
from tests.device.rig import rig, until
from tests.device.web.served import Served

LID, WEBCAM = "usb:Lid camera", "usb:Acme Cam"
PHONE = "http://ana:hunter2@127.0.0.1:1/video"


class Still(Source):
    def __init__(self, choice):
        self.name = choice.source

    def read(self):
        return np.full((120, 160, 3), len(self.name), np.uint8)


@pytest.fixture(autouse=True)
def two_cameras(monkeypatch):
    monkeypatch.setattr(survey, "attached", lambda: [LID, WEBCAM])
    monkeypatch.setattr(survey, "open_source", Still)
    monkeypatch.setattr(stepped, "open_source", Still)


def do(table, *commands):
    """Returns the labels on the screen once the table and the camera have caught up."""
    for command in commands:
        table.referee.inbox.put(command)
        for _ in range(10):
            table.referee.loop.turn()
            table.referee.camera.handle.step()
    return [Words().say(choice.label) for choice in table.snapshot.prompt.choices]


def test_the_first_start_shows_each_camera_and_keeps_the_one_that_is_chosen(tmp_path):
    with rig(tmp_path, "auto", welcome=True) as table:
        assert do(table, Report(laptop=True), Pick(0), Pick(0)) == ["Lid camera", "Acme Cam", "No camera"]
        photos = [choice.photo for choice in table.snapshot.prompt.choices[:2]]
        assert len({table.referee.pictures.get(photo) for photo in photos} - {None}) == 2
        assert "Acme Cam" not in do(table, Pick(1))
        assert table.referee.camera.status.detail == f"{WEBCAM}, 160x120"
        assert not any(map(table.referee.pictures.get, photos))
    assert read_settings(tmp_path)[0].camera.source == WEBCAM


@pytest.mark.parametrize(("camera", "laptop"), [("auto", False), (WEBCAM, True)])
def test_nothing_is_asked_if_there_is_no_choice_to_make(tmp_path, camera, laptop):
    with rig(tmp_path, camera, welcome=True) as table:
        assert "No camera" not in do(table, Report(laptop=laptop), Pick(0), Pick(0))


def test_settings_change_the_camera_and_never_show_an_address(tmp_path):
    with rig(tmp_path, PHONE) as table:
        assert do(table, Open("cameras")) == ["Lid camera", "Acme Cam", "Network camera", "No camera", "Back"]
        assert "hunter" not in repr((table.referee.loop.update.json(TABLE), table.referee.loop.update.table))
        do(table, Pick(3))
        assert table.snapshot.camera == "none"
        do(table, Open("cameras"), Pick(0))
        assert table.snapshot.camera == "waiting"
    assert read_settings(tmp_path)[0].camera.source == LID


def test_a_stream_from_the_command_line_is_kept_with_one_hold_at_the_first_start(tmp_path):
    with rig(tmp_path, PHONE, welcome=True) as table:
        do(table, Report(laptop=True), Pick(0), Pick(0), Button(hold=True))
    assert read_settings(tmp_path)[0].camera.source == PHONE


def test_a_stream_that_was_left_by_mistake_is_still_offered(tmp_path):
    with rig(tmp_path, PHONE) as table:
        assert do(table, Open("cameras"), Pick(0), Open("cameras"))[2] == "Network camera"
        do(table, Pick(2))
    assert read_settings(tmp_path)[0].camera.source == PHONE


def test_only_an_approved_phone_sees_the_room_through_the_cameras(tmp_path):
    with rig(tmp_path, "auto") as table:
        do(table, Open("cameras"))
        path, phone = f"/private/pictures/{quote(table.snapshot.prompt.choices[0].photo)}", Served(table)
        with table.running():
            assert phone.ask("GET", path).body == b""
            phone.approve()
            assert phone.ask("GET", path).body.startswith(b"\xff\xd8")


def test_the_cameras_process_takes_pictures_and_then_goes_back_to_watching():
    heard = []
    with CameraApp(np.zeros((120, 160, 3), np.uint8)) as app, closing(Camera("none", heard.append, Orders())) as camera:
        camera.ask(Switch(app.address, survey=True))
        until(lambda: any(isinstance(each, CameraView) and each.source == app.address and each.jpeg for each in heard))
        camera.ask(Switch(app.address))
        until(lambda: CameraStatus("watching", detail="Network camera, 160x120") in heard)
    assert "hunter" not in repr(heard)
