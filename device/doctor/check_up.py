"""One check-up of whatever this process holds: a table, a mirror, or the parts that `doctor` opened itself."""

import logging
import threading
import time
from collections.abc import Callable
from pathlib import Path

from brickref.device.doctor import board, hardware, sound, surroundings
from brickref.device.gpio import Controls
from brickref.device.settings import Settings
from brickref.device.voice import Speaker
from brickref.game.model.snapshot import Snapshot
from brickref.game.model.status import Check
from brickref.game.model.text import text

BLINK_S, BLINKS = 0.25, 3
STUCK_AFTER_S = 3.0  # the hold that asked for the check-up may not be over yet
_LOOK_EVERY_S = 0.02

Checker = Callable[[], list[Check]]
log = logging.getLogger(__name__)


def wait_for(holds: Callable[[], object], seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while not holds():
        if time.monotonic() >= deadline:
            return False
        time.sleep(_LOOK_EVERY_S)
    return True


def unused(part: str) -> Checker:
    return lambda: [hardware.well(part, text("check_unused"))]


class CheckUp:
    """`run` takes seconds, so it is for another thread. The main thread owns the pins, and must `poll`."""

    def __init__(
        self,
        data: Path,
        settings: Settings,
        controls: Controls,
        speaker: Speaker,
        *,
        camera: Checker,
        screen: Checker,
        broker: Checker | None = None,
        showing: Callable[[], Snapshot | None] = lambda: None,
        laptop: bool = False,
    ) -> None:
        self._settings, self._controls, self._showing = settings, controls, showing
        self._checkers: dict[str, Checker] = {
            "part_camera": camera,
            "part_pins": self._check_controls,
            "part_screen": screen,
            "part_sound": lambda: sound.check_sound(speaker),
            "part_broker": broker or (lambda: surroundings.check_broker(settings.mqtt)),
            "part_temperature": board.check_board,
            "part_disk": lambda: surroundings.check_disk(data),
            "settings": lambda: surroundings.check_settings(data),
        }
        if laptop:
            del self._checkers["part_pins"], self._checkers["part_temperature"]
            if not settings.mqtt.broker:
                del self._checkers["part_broker"]
        self._one_at_a_time = threading.Lock()
        self._blinking_since: float | None = None
        self.trying_pins = False

    def run(self) -> list[Check]:
        checks = []
        with self._one_at_a_time:
            for part, checker in self._checkers.items():
                try:
                    checks += checker()
                except Exception as error:  # the other checks are needed most when something is this wrong
                    log.warning("The check of %s failed: %r", part, error)
                    checks.append(hardware.unwell(part, text("check_failed", cause=str(error))))
        return checks

    def poll(self, now: float) -> None:
        pins = self._controls.pins
        if not self.trying_pins or pins is None:
            return
        if self._blinking_since is None:
            self._blinking_since = now
            self._controls.hear(["score"], quiet=self._quiet)
        phase = int((now - self._blinking_since) / BLINK_S)
        pins.light(phase % 2 == 0)
        if phase >= 2 * BLINKS:
            self._blinking_since, self.trying_pins = None, False
            self._controls.show(self._showing())

    @property
    def _quiet(self) -> bool:
        return (self._showing() or self._settings).quiet

    def _check_controls(self) -> list[Check]:
        pins = self._controls.pins
        self.trying_pins = pins is not None
        stuck = not wait_for(lambda: pins is None or not pins.pressed, STUCK_AFTER_S)
        return hardware.check_controls(self._controls, self._settings.pins, stuck=stuck, quiet=self._quiet)
