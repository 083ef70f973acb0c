"""A laptop's loudspeaker, standing in for the buzzer."""

import math
from array import array

import pygame

SAMPLE_RATE = 22050
BUFFER_SAMPLES = 256  # about 12 ms, so that a tick is heard when it is seen
LOUDNESS = 7000  # of 32767
LOOP_S = 0.1
FADE_MS = 8  # a tone cut off dead clicks


class Speaker:
    """Sounds one tone at a time. Without audio hardware it is silent, and `audible` is False."""

    def __init__(self) -> None:
        self._tones: dict[float, pygame.mixer.Sound] = {}
        try:
            # With no changes allowed, SDL converts our samples to whatever the sound card wants.
            pygame.mixer.init(SAMPLE_RATE, size=-16, channels=1, buffer=BUFFER_SAMPLES, allowedchanges=0)
        except (pygame.error, NotImplementedError):
            self.audible = False
        else:
            self.audible = True

    def play(self, hz: float) -> None:
        """The tone lasts until `stop` or the next `play`."""
        if not self.audible:
            return
        if hz not in self._tones:
            self._tones[hz] = pygame.mixer.Sound(buffer=tone(hz).tobytes())
        self.stop()
        self._tones[hz].play(loops=-1)

    def stop(self) -> None:
        if self.audible:
            pygame.mixer.fadeout(FADE_MS)

    def close(self) -> None:
        if self.audible:
            self.audible = False
            self._tones.clear()
            pygame.mixer.quit()


def tone(hz: float) -> "array[int]":
    """Whole waves only, so that the loop has no seam. The third harmonic gives it a buzzer's edge."""
    waves = max(1, round(hz * LOOP_S))
    count = round(waves * SAMPLE_RATE / hz)
    angles = (math.tau * waves * sample / count for sample in range(count))
    return array("h", (round(LOUDNESS * (math.sin(angle) + math.sin(3 * angle) / 4)) for angle in angles))
