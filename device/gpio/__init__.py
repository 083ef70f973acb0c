"""The big button with its lamp, and the buzzer: on pins, or as the space bar and a speaker."""

from collections.abc import Callable, Iterable
from typing import Any

from brickref.device.gpio.button import BigButton
from brickref.device.gpio.pins import Pins, header_factory, on_a_pi
from brickref.device.gpio.tunes import Player, Sounder, Tune
from brickref.device.parts import Update
from brickref.device.settings import model
from brickref.game.model.snapshot import Snapshot
from brickref.game.model.text import Text, text

CLOCK_CUES = ("start", "stop", "time_up")


class Controls:
    """The `Part` for the button, the lamp and the buzzer.

    Without a `factory` it uses the real pins on a Pi, and none elsewhere. It never falls back to mock pins.
    """

    def __init__(
        self, button: BigButton, numbers: model.PinSettings, clock: Callable[[], float], factory: Any = None
    ) -> None:
        self.button, self._clock = button, clock
        self.problems: tuple[Text, ...] = ()
        self.pins: Pins | None = None
        self.sounders: list[Sounder] = []
        self._player = Player(self.sounders)
        if factory is None and on_a_pi():
            try:
                factory = header_factory()
            except Exception as error:  # importing lgpio alone can fail in several ways
                self.problems = (text("pins_failed", cause=str(error)),)
        if factory is not None:
            self.pins = Pins(factory, numbers, button.contact)
            self.problems = tuple(self.pins.problems)
            self.sounders.append(self.pins)

    def follow(self, update: Update) -> None:
        if self.pins:
            self.pins.use_buzzer(update.preferences.buzzer)
        tunes: list[Tune | None] = [event.cue for event in update.events]
        if update.announcement and "question" in update.announcement.sounds:
            tunes.append("question")  # a table with no speaker must not wait in silence either
        self.hear(tunes, quiet=update.public.quiet)
        self.show(update.public)

    def show(self, snapshot: Snapshot | None) -> None:
        if self.pins:
            self.pins.light(snapshot is not None and snapshot.prompt.awaits_press and not snapshot.asleep)

    def hear(self, cues: Iterable[Tune | None], *, quiet: bool) -> None:
        heard = [cue for cue in cues if cue]
        if any(cue in CLOCK_CUES for cue in heard):
            self.button.go_deaf()
        if heard and not quiet:
            self._player.play(heard, self._clock())

    def poll(self, now: float) -> None:
        self.button.poll(now)
        self._player.poll(now)

    def close(self) -> None:
        for sounder in self.sounders:
            sounder.stop()
        if self.pins:
            self.pins.close()
