"""The one way to the loudspeaker, since a Pi's HDMI can be opened only once: speech, effects and the buzzer's tones."""

import ctypes
import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from brickref.device.parts.announcements import Sound
from brickref.device.parts.lean_pygame import import_pygame_lean
from brickref.device.voice import outputs, waves

if TYPE_CHECKING:
    import pygame

BUFFER_SAMPLES = 1024  # 46 ms: a tick is heard when it is seen, and a busy Pi still refills it in time
FADE_MS = 8  # a tone cut off dead clicks
RETRY_S = 10.0
TONE, EFFECT, SPEECH = range(3)
_LEAVE_SIGNALS = {"SDL_NO_SIGNAL_HANDLERS": "1"}  # or SDL would swallow SIGTERM in a program with no handler of its own


class Speaker:
    """Silent until `connect` has found an `output`. The rest never waits, and any thread may call it.

    `play` and `stop` make it a stand-in for the buzzer.
    """

    def __init__(self, card: str = outputs.AUTO) -> None:
        self.card = card
        self.output: outputs.Output | None = None
        self._connecting, self._mixer = threading.Lock(), threading.Lock()
        self._plugged_in: list[str] | None = None
        self._closed, self._retry_at = False, 0.0
        self._channels: list[pygame.mixer.Channel] = []
        self._effects: dict[Sound, bytes] = {}
        self._volume = 1.0

    def connect(self) -> bool:
        """Opens the best output, unless that is done. It stays open: a television swallows the start of a stream."""
        with self._connecting:
            plugged_in = outputs.plugged_in()
            due = self.output is None and time.monotonic() >= self._retry_at
            if not self._closed and (due or plugged_in != self._plugged_in):
                self._plugged_in, self._retry_at = plugged_in, time.monotonic() + RETRY_S
                self._disconnect()
                self.output = next(filter(self._open, outputs.outputs(self.card)), None)
            if self.output and not self._effects:
                self._effects = {sound: waves.effect(sound) for sound in waves.EFFECTS}
            return self.output is not None

    def reopen_television(self) -> None:
        """Opens a television's output afresh.

        A television that was switched off and on may play nothing more of the old stream, and gives no sign.

        While something is heard the stream is left alone.
        """
        with self._connecting:
            with self._mixer:
                if not (self.output and self.output.is_television) or any(each.get_busy() for each in self._channels):
                    return
            self._plugged_in = None
        self.connect()

    def set_volume(self, percent: int) -> None:
        self._volume = (percent / 100) ** 2  # so that equal steps sound about equal

    def play(self, hz: float) -> None:
        """The tone lasts until `stop` or the next `play`."""
        if self.output:
            self._start(TONE, waves.tone(hz), loops=-1)

    def stop(self) -> None:
        self._stop(TONE)

    def play_effect(self, sound: Sound) -> None:
        if sound in self._effects:
            self._start(EFFECT, self._effects[sound])

    def stop_effect(self) -> None:
        self._stop(EFFECT)

    def speak(self, samples: bytes) -> None:
        self._start(SPEECH, samples)

    def stop_speech(self) -> None:
        self._stop(SPEECH)

    def close(self) -> None:
        with self._connecting:
            self._closed = True
            self._disconnect()

    def _start(self, channel: int, samples: bytes, loops: int = 0) -> None:
        with self._mixer:
            if self._channels and samples:
                import pygame

                sound = pygame.mixer.Sound(buffer=samples)
                sound.set_volume(1.0 if channel == TONE else self._volume)
                self._channels[channel].play(sound, loops)

    def _stop(self, channel: int) -> None:
        with self._mixer:
            if self._channels:
                self._channels[channel].fadeout(FADE_MS)

    def _open(self, output: outputs.Output) -> bool:
        import_pygame_lean()  # only now, so that a headless table with no sound device does without it
        import pygame

        _silence_alsa()
        try:
            with _environment(output.environment | _LEAVE_SIGNALS), _without_stderr():
                # With no changes allowed, SDL converts our samples to whatever the sound card wants.
                pygame.mixer.init(waves.SAMPLE_RATE, size=-16, channels=1, buffer=BUFFER_SAMPLES, allowedchanges=0)
        except (pygame.error, NotImplementedError):
            return False
        self._channels = [pygame.mixer.Channel(channel) for channel in (TONE, EFFECT, SPEECH)]
        return True

    def _disconnect(self) -> None:
        with self._mixer:
            was_open, self._channels, self.output = bool(self._channels), [], None
        if was_open:
            import pygame

            pygame.mixer.quit()


def _silence_alsa() -> None:
    """Stops ALSA's logging.

    It would log each late buffer, until the journal's rate limit drops the table's own lines.
    """
    with suppress(OSError):
        # Any C function without effect will do. One in Python would make the audio thread wait for the interpreter.
        ctypes.CDLL("libasound.so.2").snd_lib_error_set_handler(ctypes.CDLL(None).getpid)


@contextmanager
def _environment(variables: dict[str, str]) -> Iterator[None]:
    """Sets environment variables for a while, since SDL has no other way to be given an ALSA name."""
    before = {name: os.environ[name] for name in variables if name in os.environ}
    os.environ.update(variables)
    try:
        yield
    finally:
        for name in variables:
            del os.environ[name]
        os.environ.update(before)


@contextmanager
def _without_stderr() -> Iterator[None]:
    """Hides stderr for a while. Sound libraries print several lines for every device that they cannot open."""
    real, nowhere = os.dup(2), os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 2)
    try:
        yield
    finally:
        os.dup2(real, 2)
        os.close(real)
        os.close(nowhere)
