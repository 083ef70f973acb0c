"""What the demo's side panel does to the pretend table and its mock pins."""

import time
from typing import Any

from brickref.device.app.referee import Referee
from brickref.device.camera import messages
from brickref.device.gpio.button import SPIKE_S

HANDFUL = 3
BRICK_COLOURS = {"teal": "turquoise"}  # where the simulator has another name than the map


class PanelActions:
    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._ask = referee.camera.handle.ask
        self._pin: Any = referee.options.pin_factory.pin(referee.options.settings.pins.button)
        referee.camera.always_live = True

    def button(self, down: bool) -> None:
        if down:
            self._pin.drive_low()
        else:
            time.sleep(2 * SPIKE_S)  # a touchpad's click is over at once, which on a wire would be noise
            self._pin.drive_high()

    def throw_die(self) -> None:
        self._ask(messages.ThrowDice())

    def throw_dice(self) -> None:
        awaited = self._referee.loop.update.camera.awaited
        wanted = awaited.count if awaited and awaited.kind == "d6" else None
        self._ask(messages.ThrowDice(values=(0,) * (wanted or HANDFUL)))

    def add_figure(self) -> None:
        self._ask(messages.PlaceFigure())

    def build(self) -> None:
        """Builds the bridge or the scenery that the table is asking for, or else shows it a model."""
        snapshot = self._referee.loop.update.public
        patches = snapshot.map.patches if snapshot.map else ()
        if asked := next((each for each in patches if each.wanted and each.picture == snapshot.prompt.picture), None):
            self._ask(messages.BuildBricks(asked.corners, BRICK_COLOURS.get(asked.colour, asked.colour)))
        else:
            self._ask(messages.ClearDice())  # the die may lie where the model goes
            self._ask(messages.TakeModels())
            self._ask(messages.PutModel())

    def drag(self, start: tuple[float, float], end: tuple[float, float]) -> None:
        self._ask(messages.DragFigure(messages.InPreview(*start), messages.InPreview(*end)))
