"""The voice, with the real eSpeak NG."""

import io
import subprocess
import threading
import wave

import numpy as np
import pytest

from brickref.device.app.appliance import add_voice
from brickref.device.parts.announcements import Announcement, Line
from brickref.device.settings import read_settings
from brickref.device.voice import voice as voice_module
from brickref.device.voice.engines import ESPEAK_VOICES, espeak
from brickref.device.voice.lines import NEWS_S, Lines
from brickref.device.voice.waves import SAMPLE_RATE
from tests.device.rig import rig, until

NEW_GAME = {"type": "new_game", "mode": 1, "players": ["Ana", "Ben", "Cleo"], "cards": "own"}


def seconds(samples):
    return len(samples) / 2 / SAMPLE_RATE


@pytest.mark.parametrize("language", ESPEAK_VOICES)
def test_espeak_speaks_every_language_at_the_speakers_rate(language):
    samples = espeak("Ana, Zoë, Jürgen: 3!", language)
    assert 1 < seconds(samples) < 4 and abs(np.frombuffer(samples, np.int16)).max() > 10000
    whole = subprocess.check_output(["espeak-ng", "-v", ESPEAK_VOICES[language], "--stdout", "a"])
    with wave.open(io.BytesIO(whole)) as sound:
        assert (sound.getframerate(), sound.getnchannels()) == (SAMPLE_RATE, 1)


def test_a_name_is_neither_an_option_nor_a_command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert seconds(espeak("-w out.wav --version $(touch x)", "en")) > 1
    assert list(tmp_path.iterdir()) == []


def said(lines, now=0):
    return [pending.line.id for pending in iter(lambda: lines.advance(now), None)]


def after(*announcements, instructions=True):
    lines = Lines()
    for announcement in announcements:
        lines.add(announcement, 0, instructions=instructions)
    return lines


def test_lines_that_are_out_of_date_are_dropped():
    first = Announcement(lines=(Line(1, "Hit", news=True), Line(2, "Roll"), Line(3, "Like so", "instruction")))
    assert said(after(first)) == [1, 2, 3]
    assert said(after(first, instructions=False)) == [1, 2]
    assert said(after(first), now=NEWS_S + 1) == [2, 3]
    assert said(after(first, Announcement(withdrawn=(2,)))) == [1, 3]
    assert said(after(first, Announcement(lines=(Line(4, "Miss", news=True),)))) == [2, 3, 4]
    assert said(after(first, Announcement(hush=True, lines=(Line(4, "Undone", news=True),)))) == [4]


class Listener:
    """In place of the speaker. No sentence takes any time, unless the test holds the engine back."""

    def __init__(self, monkeypatch):
        self.heard, self.engine_free = [], threading.Event()
        self.engine_free.set()
        monkeypatch.setattr(voice_module, "espeak", self._make)
        monkeypatch.setattr(voice_module, "PAUSE_S", 0)
        monkeypatch.setattr(voice_module.Speaker, "connect", lambda _: True)
        monkeypatch.setattr(voice_module.Speaker, "speak", lambda _, samples: self.heard.append(samples.decode()))
        monkeypatch.setattr(voice_module.Speaker, "play_effect", lambda _, sound: self.heard.append(f"*{sound}*"))

    def _make(self, sentence, language):
        self.engine_free.wait()
        return sentence.encode()

    def hears(self, words):
        return until(lambda: any(words in sentence for sentence in self.heard))


@pytest.fixture
def table(tmp_path):
    with rig(tmp_path) as table:
        add_voice(table.referee)
        yield table


def test_play_does_not_wait_and_a_result_that_was_undone_is_never_heard(monkeypatch, table):
    listener = Listener(monkeypatch)
    table.send(**NEW_GAME)
    table.send("roll", face="nature")
    listener.hears("Nature")
    table.send("word", player="Ana", word="giraffe")
    listener.engine_free.clear()
    table.send("guessed", player="Ben")
    assert table.send("undo").ok
    listener.engine_free.set()
    listener.hears("Taken back")
    assert [sentence for sentence in listener.heard if "giraffe" in sentence or "Ben" in sentence] == []


@pytest.mark.parametrize("silence", [{"quiet": True}, {"voice": "off"}])
def test_quiet_and_off_silence_lines_and_effects(monkeypatch, table, silence):
    listener = Listener(monkeypatch)
    table.send("set", **silence)
    table.send(**NEW_GAME)
    table.send("roll", face="nature")
    table.send("set", quiet=False, voice="calls")
    listener.hears("how I sound")
    assert listener.heard == ["This is how I sound."]
    table.send("guessed", player="Ben")
    listener.hears("*point*")


def test_the_settings_are_changed_with_the_button_and_kept(table, tmp_path):
    table.choose("settings", "voice", "voice_says", "voice_volume")
    assert (table.snapshot.voice, table.snapshot.volume) == ("off", 100)
    until(lambda: (read_settings(tmp_path)[0].voice, read_settings(tmp_path)[0].volume) == ("off", 100))


def test_a_call_comes_out_of_the_loudspeaker(loudspeaker, table):
    table.send(**NEW_GAME)
    until(lambda: (abs(loudspeaker()) > 2000).sum() > SAMPLE_RATE / 20)


@pytest.mark.parametrize("language", ESPEAK_VOICES)
def test_without_the_program_the_library_speaks_and_reads_marks_as_text(language, monkeypatch):
    pytest.importorskip("espeakng_loader")
    by_the_program = len(espeak("Zoë, 21", language))
    monkeypatch.setenv("PATH", "")
    assert len(espeak("Zoë, 21", language)) == pytest.approx(by_the_program, rel=0.35)
    assert len(espeak("<audio src='bell'/>", language)) > len(espeak("audio bell", language))
