"""The button, lamp and buzzer on the Pi's header, through gpiozero."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import gpiozero
from gpiozero.tones import Tone

from brickref.device.settings import model
from brickref.game.model.preferences import Buzzer
from brickref.game.model.text import Text, text

DEBOUNCE_S = 0.02  # lgpio reports a level only once it has held this long, so more would swallow taps
HEADER_CHIPS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")
MODEL = Path("/sys/firmware/devicetree/base/model")
DEVICES = Path("/dev")


def on_a_pi() -> bool:
    return MODEL.exists() and b"Raspberry Pi" in MODEL.read_bytes()


def on_a_laptop() -> bool:
    """Whether this is anyone's computer, and neither a Pi nor the installed service."""
    return not on_a_pi() and os.environ.get("BRICKREF_SERVICE") != "1"


def header_factory() -> Any:
    """Always lgpio, by name: gpiozero's own search hides the real error. The Pi 5's chip number is not fixed."""
    import lgpio
    from gpiozero.pins.lgpio import LGPIOFactory

    cause = "no GPIO chip was found"
    for chip in sorted(int(path.name.removeprefix("gpiochip")) for path in DEVICES.glob("gpiochip[0-9]*")):
        try:
            handle = lgpio.gpiochip_open(chip)
        except lgpio.error as error:
            cause = f"gpiochip{chip}: {error}"
            continue
        label = lgpio.gpio_get_chip_info(handle)[3]
        lgpio.gpiochip_close(handle)
        if label in HEADER_CHIPS:
            return LGPIOFactory(chip=chip)
    raise OSError(cause)


class Pins:
    """Each of the three works without the others. `problems` says which do not."""

    def __init__(self, factory: Any, numbers: model.PinSettings, contact: Callable[[bool, float], None]) -> None:
        self._factory, self._numbers, self._contact = factory, numbers, contact
        self.problems: list[Text] = []
        self.ever_pressed = False
        # The button first: if the settings give its pin twice, an output there would be shorted at every press.
        self._button = self._claim(gpiozero.Button, numbers.button, bounce_time=DEBOUNCE_S)
        if self._button is not None:
            # By the kernel's time of each edge: after a stall, a press and its release are reported together.
            self._button.when_pressed = lambda button: self._changed(True, button.active_time)
            self._button.when_released = lambda button: self._changed(False, button.inactive_time)
        self._lamp = self._claim(gpiozero.LED, numbers.lamp)
        self._kind: Buzzer = "active"
        self._buzzer = self._claim(gpiozero.Buzzer, numbers.buzzer)

    @property
    def pressed(self) -> bool:
        return self._button is not None and bool(self._button.is_pressed)

    def _changed(self, down: bool, ago_s: float | None) -> None:
        self.ever_pressed |= down
        self._contact(down, max(0.0, ago_s or 0.0))

    def _claim(self, device: Any, pin: int, **options: object) -> Any:
        try:
            return device(pin, pin_factory=self._factory, **options)
        except Exception as error:  # lgpio's own errors share no base with gpiozero's
            self.problems.append(text("pin_failed", pin=pin, cause=str(error).split(" by <")[0]))
            return None

    def use_buzzer(self, kind: Buzzer) -> None:
        if kind == self._kind or self._buzzer is None:
            return
        self._buzzer.close()
        self._kind = kind
        if kind == "active":
            self._buzzer = self._claim(gpiozero.Buzzer, self._numbers.buzzer)
        else:
            self._buzzer = self._claim(gpiozero.TonalBuzzer, self._numbers.buzzer, mid_tone="A5", octaves=2)

    def light(self, on: bool) -> None:
        if self._lamp is not None:
            self._lamp.value = on

    def play(self, hz: float) -> None:
        if isinstance(self._buzzer, gpiozero.TonalBuzzer):
            self._buzzer.play(Tone(frequency=hz))
        elif self._buzzer is not None:
            self._buzzer.on()

    def stop(self) -> None:
        if isinstance(self._buzzer, gpiozero.TonalBuzzer):
            self._buzzer.stop()
            self._buzzer.pwm_device.off()  # lgpio ends a tone at whichever level it has reached
        elif self._buzzer is not None:
            self._buzzer.off()

    def close(self) -> None:
        for device in (self._button, self._lamp, self._buzzer):
            if device is not None:
                device.close()
