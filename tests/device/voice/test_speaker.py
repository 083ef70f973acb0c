import os
import subprocess
import sys
from contextlib import closing

import numpy as np
import pytest

from brickref.device.doctor.sound import check_sound
from brickref.device.i18n import Words
from brickref.device.parts.announcements import Sound
from brickref.device.voice import Speaker, Voice, outputs, voice
from brickref.device.voice.waves import EFFECT_PEAK, SAMPLE_RATE, effect, tone
from tests.device.rig import until


@pytest.mark.parametrize("hz", [220, 880, 1318.5, 3520])
def test_a_looped_tone_has_its_pitch(hz):
    samples = np.tile(np.frombuffer(tone(hz), np.int16), 10)
    loudest = np.fft.rfftfreq(len(samples), 1 / SAMPLE_RATE)[np.abs(np.fft.rfft(samples)).argmax()]
    assert loudest == pytest.approx(hz, rel=0.002)


@pytest.mark.parametrize("sound", Sound.__args__)
def test_an_effect_is_short_and_neither_clicks_nor_clips(sound):
    samples = np.frombuffer(effect(sound), np.int16)
    assert 0.15 < len(samples) / SAMPLE_RATE < 1.2
    assert (abs(samples).max(), samples[0], samples[-1]) == (EFFECT_PEAK, 0, 0)


def test_the_buzzer_stopping_does_not_stop_speech_and_only_speech_has_the_volume(loudspeaker):
    speaker = Speaker()
    assert speaker.connect()
    speaker.set_volume(50)
    speaker.speak(np.full(30 * SAMPLE_RATE, 4000, np.int16).tobytes())
    speaker.play(880)
    until(lambda: loudspeaker().max(initial=0) > 7000)
    speaker.stop()
    until(lambda: set(loudspeaker()[-2000:]) == {1000})
    speaker.stop_speech()
    until(lambda: set(loudspeaker()[-2000:]) == {0})
    speaker.close()


@pytest.fixture
def pi(tmp_path, monkeypatch):
    """Gives a function that plugs in a sound card, on a computer with no desktop."""
    monkeypatch.setattr(outputs, "CARDS", tmp_path)
    for name in ("SDL_AUDIODRIVER", "AUDIODEV", "PULSE_SERVER", "XDG_RUNTIME_DIR"):
        monkeypatch.delenv(name, raising=False)

    def plug_in(name, device="pcm0p"):
        card = tmp_path / f"card{len(list(tmp_path.glob('card*')))}"
        (card / device).mkdir(parents=True)
        (card / "id").write_text(f"{name}\n")

    return plug_in


def finding(speaker):
    (check,) = check_sound(speaker)
    return check.ok, Words().say(check.finding)


def test_a_pi_prefers_a_plugged_in_speaker_then_the_television_that_answers_then_its_jack(pi, monkeypatch):
    for name in ("Headphones", "vc4hdmi0", "vc4hdmi1"):
        pi(name)
    pi("Webcam", "pcm0c")
    monkeypatch.setattr(Speaker, "_open", lambda _, output: output.card != "vc4hdmi0")
    speaker = Speaker()
    assert finding(speaker) == (True, "Through vc4hdmi1. Also here: vc4hdmi0 and Headphones.")
    pi("UACDemo")
    assert speaker.connect() and speaker.output.environment["AUDIODEV"] == "sysdefault:CARD=UACDemo"
    assert finding(Speaker("headphones"))[1].startswith("Through Headphones.")
    ok, fix = finding(Speaker("Hedphones"))
    assert not ok and "one of: auto, UACDemo," in fix
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr(sys, "executable", "/bin/false")  # a Pi does not have eSpeak's library either
    assert finding(speaker) == (False, "The voice needs eSpeak NG; install it with: sudo apt install espeak-ng")


@pytest.fixture
def opened(monkeypatch):
    """The cards that have been opened, in their order."""
    cards = []
    monkeypatch.setattr(Speaker, "_open", lambda _, output: cards.append(output.card) or True)
    return cards


def test_a_usb_speaker_that_was_switched_off_and_on_between_two_lines_is_opened_again(pi, opened, tmp_path):
    pi("UACDemo")
    speaker = Speaker()
    for address in ("001/004", "001/004", "001/005"):
        (tmp_path / "card0" / "usbbus").write_text(address)
        assert speaker.connect()
    speaker.reopen_television()
    assert opened == ["UACDemo", "UACDemo"]


def test_a_television_s_stream_is_opened_afresh_while_nothing_is_said(pi, opened, tmp_path, monkeypatch):
    pi("vc4hdmi0")
    monkeypatch.setattr(voice, "REOPEN_EVERY_S", 0.01)
    speaker = Speaker()
    speaker.connect()
    with closing(Voice(speaker, tmp_path, print)):
        until(lambda: opened[:3] == ["vc4hdmi0"] * 3)


def test_with_no_sound_device_it_is_silent_and_the_check_up_says_so(pi, capfd):
    speaker = Speaker()
    assert finding(speaker) == (True, "No sound device was found; all else works.")
    pi("nosuchcard")  # which the real ALSA then fails to open
    assert "No sound comes out of nosuchcard" in finding(speaker)[1]
    speaker.play(880)
    speaker.speak(bytes(100))
    speaker.stop()
    speaker.close()
    assert capfd.readouterr().err == "" and "AUDIODEV" not in os.environ


def test_the_voice_loads_nothing_heavy_until_it_is_needed():
    code = "import sys, brickref.device.voice; sys.exit(bool({'pygame', 'numpy', 'piper'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
