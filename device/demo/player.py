"""Plays a table as people do, through its button's pin and the pretend table, on a fake clock that it advances."""

import json
import time
from collections.abc import Callable
from typing import Any

from brickref.device.app.referee import Referee
from brickref.device.camera import messages
from brickref.device.camera.choice import FPS
from brickref.device.camera.stepped import SteppedCamera
from brickref.device.gpio.button import DEAF_S, HOLD_S
from brickref.device.parts.gate import Gate
from brickref.game.model.snapshot import Snapshot

STEP_S = 1 / FPS
SETTLE_FRAMES = 10
LONGEST_FRAMES = 400
DISK_PATIENCE_S = 20


class FakeClock:
    def __init__(self) -> None:
        self.now = 0.0

    def __call__(self) -> float:
        return self.now


class Lost(Exception):
    """The table is not where the script expected it to be."""


class ScriptedPlayer:
    def __init__(self, referee: Referee, clock: FakeClock) -> None:
        assert isinstance(referee.camera.handle, SteppedCamera)
        self.referee, self._clock, self._camera = referee, clock, referee.camera.handle
        self._pin: Any = referee.options.pin_factory.pin(referee.options.settings.pins.button)
        self.after_step: Callable[[], None] = lambda: None
        self.wait(STEP_S)

    @property
    def snapshot(self) -> Snapshot:
        return self.referee.loop.update.public

    def wait(self, seconds: float) -> None:
        for _ in range(round(seconds / STEP_S)):
            self._clock.now += STEP_S
            self.referee.loop.turn()
            self.after_step()

    def wait_for(self, holds: Callable[[], bool], otherwise: str) -> None:
        """Waits for the parts that have threads of their own, such as those that save and load photos."""
        deadline = time.monotonic() + DISK_PATIENCE_S
        while not holds():
            if time.monotonic() > deadline:
                raise Lost(otherwise)
            time.sleep(0.01)
            self.referee.loop.turn()

    def skip(self, seconds: float) -> None:
        self._clock.now += seconds - STEP_S
        self.wait(STEP_S)

    def _press(self, seconds: float) -> None:
        self._pin.drive_low()
        self.wait(seconds)
        self._pin.drive_high()
        self.wait(STEP_S)

    def tap(self) -> None:
        self._press(STEP_S)

    def hold(self) -> None:
        self._press(HOLD_S + STEP_S)

    def pause(self) -> None:
        """Waits until the button counts again after the clock has started or stopped."""
        self.wait(DEAF_S + STEP_S)

    def say_who_plays(self, *names: str) -> None:
        """As a phone would."""
        message = json.dumps({"type": "party", "players": names}).encode()
        Gate(self.referee.inbox).submit(message, lambda reply: None, guest=False)
        self.wait(STEP_S)

    @property
    def offered(self) -> list[str]:
        """The codes of the choices' labels."""
        return [choice.label.code for choice in self.snapshot.prompt.choices]

    def point_at(self, wanted: str | int) -> None:
        """Taps along to a choice: its place in the menu, its label's code, or a name in its label."""
        choices = self.snapshot.prompt.choices
        for place, choice in enumerate(choices):
            if wanted in (place, choice.label.code) or (
                isinstance(wanted, str) and wanted in choice.label.params.values()
            ):
                for _ in range((place - self.snapshot.prompt.cursor) % len(choices)):
                    self.tap()
                return
        raise Lost(f"'{self.snapshot.prompt.title.code}' offers no '{wanted}'")

    def choose(self, *path: str | int) -> None:
        for wanted in path:
            self.point_at(wanted)
            self.hold()

    def watch(self, *actions: messages.Simulation) -> None:
        """Does things on the pretend table, and lets the camera see them through."""
        for action in actions:
            self._camera.ask(action)
        quiet = 0
        for _ in range(LONGEST_FRAMES):
            quiet = 0 if self._camera.busy else quiet + 1
            self.frame()
            if quiet >= SETTLE_FRAMES:
                return

    def frame(self) -> None:
        self._camera.step()
        self.wait(STEP_S)
