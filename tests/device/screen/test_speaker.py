import numpy as np
import pygame
import pytest

from brickref.device.screen import Speaker
from brickref.device.screen.speaker import SAMPLE_RATE, tone


@pytest.mark.parametrize("hz", [220, 880, 1318.5, 3520])
def test_a_looped_tone_has_its_pitch(hz):
    samples = np.tile(np.array(tone(hz)), 10)
    loudest = np.fft.rfftfreq(len(samples), 1 / SAMPLE_RATE)[np.abs(np.fft.rfft(samples)).argmax()]
    assert loudest == pytest.approx(hz, rel=0.002)


def test_it_sounds_through_the_mixer(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    speaker = Speaker()
    speaker.play(880)
    assert speaker.audible and pygame.mixer.get_busy()
    speaker.close()
    assert pygame.mixer.get_init() is None


def test_without_audio_hardware_it_is_silent(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    speaker = Speaker()
    speaker.play(880)
    speaker.stop()
    speaker.close()
    assert not speaker.audible
