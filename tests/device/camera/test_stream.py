import os
import shutil
import socket
import subprocess
from contextlib import ExitStack, closing

import cv2
import numpy as np
import pytest

from brickref.device.camera.choice import CameraChoice
from brickref.device.camera.sources import CameraTrouble, open_source, stream
from brickref.device.cli import main
from brickref.device.files.camera_source import check_source
from brickref.device.i18n import Words
from brickref.device.settings import read_settings
from tests.device.camera.streams import PASSWORD, CameraApp, jpeg
from tests.device.rig import BRICKREF, Played, until

SECRET = "hunter"


def grey(level):
    return np.full((120, 160, 3), level, np.uint8)


@pytest.fixture
def app(monkeypatch):
    for name, value in stream._FFMPEG.items():
        monkeypatch.setenv(name, value)  # so that each is put back
    with CameraApp(grey(0), fps=100) as app:
        yield app


def opened(address):
    return closing(open_source(CameraChoice(check_source(address))))


def test_a_slow_reader_gets_the_newest_frame(app):
    with opened(app.address.replace("http", " HTTP")) as source:
        source.read()
        app.show(map(grey, range(0, 201, 10)))
        then = app.sent
        until(lambda: app.sent > then + 80)
        assert source.read()[0, 0, 0] == 200


def test_only_the_frames_that_are_read_are_decoded(app, monkeypatch):
    decoded, decode = [], stream.Image.open
    monkeypatch.setattr(stream.Image, "open", lambda *given, **named: decoded.append(1) or decode(*given, **named))
    with opened(app.address) as source:
        source.read()
        then = app.sent
        until(lambda: app.sent > then + 10)
        source.read()
    assert len(decoded) == 2


def test_damaged_frames_are_passed_over_in_silence_and_a_turned_phone_keeps_its_shape(app, capfd):
    blue = np.full((160, 120, 3), (255, 0, 0), np.uint8)
    odd = jpeg(blue)[:-2] + bytes(40) + b"\xff\xd9"  # as many cameras pad their frames
    with opened(app.address) as source:
        source.read()
        app.frames.extend([odd[:300], b"no picture", odd[:-200]] * 5 + [odd])
        until(lambda: source.read().shape == blue.shape)
        assert np.allclose(source.read(), blue, atol=3)
    assert capfd.readouterr().err == ""


def test_a_password_may_be_escaped_and_goes_to_no_proxy(app, monkeypatch):
    monkeypatch.setattr("tests.device.camera.streams.PASSWORD", "a#b/c?d%e")
    with CameraApp(grey(200)) as proxy:
        monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{proxy.server_port}")
        monkeypatch.setenv("no_proxy", "")
        with opened(f"http://ana:a%23b%2Fc%3Fd%25e@127.0.0.1:{app.server_port}/video") as source:
            assert (source.read().max(), proxy.calls) == (0, 0)


def test_a_short_break_is_bridged_and_a_long_one_is_told(app, monkeypatch):
    with opened(app.address) as source:
        source.read()
        app.on, calls = False, app.calls
        until(lambda: app.calls > calls)
        app.show([grey(200)])
        app.on = True
        until(lambda: source.read()[0, 0, 0] == 200)
    monkeypatch.setattr(stream, "BREAK_S", 0.2)
    with opened(app.address) as source, pytest.raises(CameraTrouble, match="sends no video"):
        source.read()
        app.on = False
        until(lambda: source.read() is None)


def test_a_connection_that_goes_silent_is_made_again(app):
    with opened(app.address) as source:
        source.read()
        app.stalled = app.calls
        app.show([grey(200)] * 3)
        until(lambda: source.read()[0, 0, 0] == 200 and app.calls > app.stalled)


def test_a_table_waits_for_the_app_and_never_shows_the_password(app, tmp_path, monkeypatch):
    monkeypatch.setenv("OPENCV_FFMPEG_DEBUG", "1")
    monkeypatch.setenv("OPENCV_LOG_LEVEL", "DEBUG")
    app.on = False
    with Played(tmp_path, "--camera", app.address) as table:
        shown = [until(lambda: table.state["problems"])]
        assert "sends no video" in str(shown)
        app.on = True
        until(lambda: table.state["camera"] == "waiting")
        shown += [table.state, subprocess.run([*BRICKREF, "doctor", "--data", tmp_path], capture_output=True)]
        assert b"Network camera, 160x120" in shown[-1].stdout
        table.process.terminate()
        shown += table.process.communicate()
    assert SECRET not in str(shown)


def test_record_takes_an_address_and_tells_of_a_wrong_password_without_it(app, tmp_path, capfd):
    assert main(["record", str(tmp_path), "--camera", app.address.replace("@2", "3", 1)]) == 1
    assert main(["record", str(tmp_path), "--camera", app.address, "--seconds", "0.3"]) == 0
    assert [cv2.imread(str(frame)).shape for frame in tmp_path.iterdir()] == [(120, 160, 3)] * 3
    said = "".join(capfd.readouterr())
    assert "check its address and password" in said
    assert SECRET not in said


@pytest.mark.parametrize(
    "arguments",
    [
        ["play", "--camera", "rstp://ana:hunter2@127.0.0.1/stream"],
        ["play", "--camera", "ana:hunter2@127.0.0.1:8080/video"],
        ["play", "--camera", "http://ana:hunter#2@127.0.0.1/video"],
        ["play", "rtsp://ana:hunter2@127.0.0.1/stream"],
        ["play", "ana:hunter2@127.0.0.1/stream"],
        ["watch", "http://127.0.0.1/video?password=hunter2"],
    ],
)
def test_a_mistyped_or_misplaced_address_is_refused_without_its_password(arguments, capfd):
    assert main(arguments) == 2
    assert SECRET not in "".join(capfd.readouterr())


def test_the_refusal_shows_how_to_write_a_login(capfd):
    assert main(["play", "--camera", "127.0.0.1:8080/video"]) == 2
    assert "rtsp://name:password@192.168.1.5/stream" in capfd.readouterr().err


def test_record_takes_the_camera_that_was_chosen(app, tmp_path, capfd):
    (tmp_path / "settings.toml").write_text(f'[camera]\nsource = "{app.address}"')
    assert main(["record", str(tmp_path / "film"), "--seconds", "0.1", "--data", str(tmp_path)]) == 0
    assert "Recording from Network camera" in capfd.readouterr().out


def test_the_settings_take_an_address_and_quote_no_wrong_one(tmp_path):
    address = "rtsp://ana:hunter2@127.0.0.1:8554/table"
    (tmp_path / "settings.toml").write_text(f'[camera]\nsource = "{address}"')
    assert read_settings(tmp_path)[0].camera.source == address
    for line in (f"source = {address}", f'source = "x{address}"', f'url = "{address}"', address):
        (tmp_path / "settings.toml").write_text(f"[camera]\n{line}")
        (problem,) = read_settings(tmp_path)[1]
        assert SECRET not in Words().say(problem)


@pytest.mark.skipif(not (shutil.which("mediamtx") and shutil.which("ffmpeg")), reason="needs MediaMTX and FFmpeg")
def test_rtsp_from_a_real_server_comes_back_after_a_break(app, tmp_path, capfd):
    with socket.create_server(("127.0.0.1", 0)) as free:
        host = f"127.0.0.1:{free.getsockname()[1]}"
    (tmp_path / "server.yml").write_text(
        f"{{rtspAddress: '{host}', rtspTransports: [tcp], rtmp: false, hls: false, webrtc: false, srt: false,"
        f" authInternalUsers: [{{user: ana, pass: '{PASSWORD}', permissions: [action: publish, action: read]}}],"
        " paths: {table: {}}}"
    )
    address = f"rtsp://ana:{PASSWORD}@{host}/table"
    with ExitStack() as stack:

        def start(*command):
            process = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=tmp_path))
            stack.callback(process.kill)
            return process

        def film(colour):
            coding = "-c:v libx264 -preset ultrafast -tune zerolatency -g 10 -rtsp_transport tcp -f rtsp"
            phone = start(*f"ffmpeg -v quiet -nostdin -re -f lavfi -i color={colour}:r=10 {coding}".split(), address)
            assert any("is publishing" in line for line in server.stdout)
            return phone

        server = start("mediamtx", os.fspath(tmp_path / "server.yml"))
        assert any("[RTSP]" in line for line in server.stdout)
        phone = film("black")
        with opened(address.replace("@2", "3")) as source, pytest.raises(CameraTrouble):
            source.read()
        with opened(address) as source:
            assert source.read().max() < 10
            phone.kill()
            film("white")
            until(lambda: source.read().min() > 245)
    assert SECRET not in "".join(capfd.readouterr())
