"""The download, from a hub on loopback. `make bench` hears the real voices."""

import hashlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest

from brickref.device.app.appliance import add_voice
from brickref.device.cli import main, voices
from brickref.device.files.disk import write_safely
from brickref.device.i18n import Words
from brickref.device.settings import read_settings
from brickref.device.voice import natural
from brickref.device.voice.download import REVISION, VOICES, DownloadFailed, download, model_path
from tests.device.rig import rig

NAME = VOICES["en"]
MODEL = bytes(range(256)) * 4000
FILES = {f"{NAME}.onnx": MODEL, f"{NAME}.onnx.json": b"{}", "MODEL_CARD": b"Public domain"}


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        name = self.path.removeprefix(f"/rhasspy/piper-voices/resolve/{REVISION}/en/en_US/ljspeech/medium/")
        content = FILES.get(name, b"")
        self.send_response(404 if name not in FILES or name == self.server.missing else 200)
        self.send_header("Content-Length", str(len(content)))
        self.send_header("ETag", hashlib.sha256(content).hexdigest())
        self.send_header("X-Repo-Commit", REVISION)
        self.end_headers()
        return content

    def do_GET(self):
        self.wfile.write(self.do_HEAD())

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as hub:
        hub.missing = None
        threading.Thread(target=hub.serve_forever, args=(0.01,)).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{hub.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield hub
        hub.shutdown()


def test_a_download_that_failed_is_no_voice_and_the_next_one_fetches_the_pinned_revision(hub, tmp_path):
    hub.missing = f"{NAME}.onnx"
    with pytest.raises(DownloadFailed, match="404"):
        list(download(tmp_path, NAME))
    assert not model_path(tmp_path, NAME).exists()
    hub.missing = None
    progress = list(download(tmp_path, NAME))
    assert progress == sorted(progress) and progress[-1] == 99
    assert {file.name: file.read_bytes() for file in tmp_path.rglob("*") if file.is_file()} == FILES


def test_the_menu_shows_the_progress_and_a_failure_is_explained(hub, tmp_path, monkeypatch):
    seen = threading.Event()

    def halfway(folder, name):
        yield 50
        seen.wait()
        raise DownloadFailed("no route")

    monkeypatch.setattr(natural, "download", halfway)
    monkeypatch.setattr(natural, "find_spec", lambda _: True)
    with rig(tmp_path) as table:
        add_voice(table.referee)
        table.choose("settings", "voice", "voice_speech", "voice_speech")
        table.until(lambda: table.snapshot.voice_percent == 50)
        assert Words().say(table.snapshot.prompt.lines[-1]) == "█" * 10 + "░" * 10
        seen.set()
        assert "could not be fetched (no route)" in table.until(lambda: table.problems)[0]
        table.send("set", speech="auto")
        table.until(lambda: not table.problems)


def test_a_voice_that_does_not_load_leaves_the_robot_to_speak(hub, tmp_path, monkeypatch):
    monkeypatch.setattr(natural, "find_spec", lambda _: True)
    with rig(tmp_path, speech="natural") as table:
        voice = add_voice(table.referee)
        table.send("set", volume=60)
        assert "does not start" in table.until(lambda: table.problems)[0]
        assert voice.natural.speak("Hello") is None


@pytest.mark.parametrize(
    ("speech", "language", "gigabytes", "is_natural"),
    [("auto", "en", 1.9, True), ("auto", "en", 0.95, False), ("auto", "fr", 8, False), ("robot", "en", 8, False)],
)
def test_by_default_a_fetched_voice_speaks_where_it_fits(
    tmp_path, monkeypatch, speech, language, gigabytes, is_natural
):
    fetches = []
    monkeypatch.setattr(natural, "download", lambda *voice: fetches.append(voice))
    monkeypatch.setattr(natural, "find_spec", lambda _: True)
    monkeypatch.setattr(natural.psutil, "virtual_memory", lambda: SimpleNamespace(total=gigabytes * 1e9))
    write_safely(model_path(tmp_path / "voices", NAME), MODEL)
    with rig(tmp_path, speech=speech, language=language) as table:
        voice = add_voice(table.referee)
        table.send("set", volume=60)
        assert (voice.natural is not None) == is_natural
    assert not fetches


def test_the_installers_command_fetches_what_it_can_and_names_the_rest(hub, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(natural, "find_spec", lambda _: True)
    monkeypatch.setattr(voices, "VOICES", {"de": VOICES["de"], "en": NAME})
    (tmp_path / "settings.toml").write_text('speech = "robot"  # or "natural"\nversion = 1\n')
    assert main(["voices", "--data", str(tmp_path)]) == 1
    assert f"{VOICES['de']} could not be fetched" in capsys.readouterr().out
    assert model_path(tmp_path / "voices", NAME).read_bytes() == MODEL
    assert read_settings(tmp_path)[0].speech == "auto"
    hub.missing = f"{NAME}.onnx"
    assert main(["voices", "--language", "en", "--data", str(tmp_path)]) == 0


def test_a_hub_with_no_model_card_still_gives_the_voice(hub, tmp_path):
    hub.missing = "MODEL_CARD"
    list(download(tmp_path, NAME))
    assert model_path(tmp_path, NAME).read_bytes() == MODEL
