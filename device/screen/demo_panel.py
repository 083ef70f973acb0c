"""The simulated table of `brickref demo`, beside the screen."""

from collections.abc import Callable
from typing import Protocol

from brickref.device.parts.area import Area, Xy
from brickref.device.screen import theme
from brickref.device.screen.canvas import Canvas

SHARE = 0.36  # of the window's width
LEAST_UNITS = (440, 520)


class Demo(Protocol):
    """What the panel can do to the simulated table. Places are fractions of the live picture's width and height."""

    def throw_die(self) -> None: ...

    def throw_dice(self) -> None: ...

    def add_figure(self) -> None: ...

    def build(self) -> None: ...

    def drag(self, start: Xy, end: Xy) -> None: ...


class DemoPanel:
    def __init__(self, demo: Demo, on_button: Callable[[bool], None]) -> None:
        self._demo = demo
        self._on_button = on_button
        self._picture: Area | None = None
        self._button: Area | None = None
        self._actions: list[tuple[Area, Callable[[], None]]] = []
        self._pressed = False
        self.dragging: tuple[Xy, Xy] | None = None

    def draw(self, canvas: Canvas, *, pressed: bool, lit: bool) -> None:
        words = canvas.words
        canvas.panel(canvas.area, theme.INK, 0)
        heading, rest = canvas.area.inset(14, 8).cut_top(34, 4)
        canvas.text(words.gettext("Pretend table"), heading, 24, theme.YELLOW)
        controls, rest = rest.cut_bottom(116, 6)
        button, actions = controls.cut_right(104, 10)
        button = button.middle(104, 104)
        advice, picture = rest.cut_bottom(48, 4)
        self._picture = canvas.photo("live", picture)
        canvas.text(
            words.gettext("Drag a figure to move it. The space bar is the big button too."),
            advice,
            17,
            theme.MIST,
            weight="Bold",
        )
        if self.dragging:
            canvas.line(*self.dragging, theme.WHITE, 3)
            canvas.disc(self.dragging[1], 8, theme.YELLOW)
        self._draw_actions(canvas, actions)
        self._draw_button(canvas, button, pressed=pressed, lit=lit)

    def _draw_actions(self, canvas: Canvas, area: Area) -> None:
        actions = (
            (canvas.words.gettext("Throw the die"), "🧱", theme.YELLOW, self._demo.throw_die),
            (canvas.words.gettext("Throw dice"), "🎲", theme.BLUE, self._demo.throw_dice),
            (canvas.words.gettext("Add a figure"), "🧍", theme.GREEN, self._demo.add_figure),
            (canvas.words.gettext("Build a model"), "🏗️", theme.ORANGE, self._demo.build),
        )
        self._actions = []
        for cell, (label, picture, colour, action) in zip(area.grid(2, 2, 6), actions, strict=True):
            icon, words = canvas.brick(cell, colour).inset(5, 2).cut_left(36, 4)
            canvas.badge(picture, icon)
            canvas.text(label, words, 17, theme.ink_on(colour))
            self._actions.append((cell, action))

    def _draw_button(self, canvas: Canvas, area: Area, *, pressed: bool, lit: bool) -> None:
        self._button = area
        centre, radius = self._button.centre, area.h / 2
        canvas.disc(centre, radius, theme.YELLOW if lit else theme.SOFT_INK)
        canvas.disc(centre, radius * 0.88, theme.darker(theme.RED, 0.4))
        top = (centre[0], centre[1] - (0 if pressed else 5))
        canvas.disc(top, radius * 0.8, theme.darker(theme.RED, 0.15) if pressed else theme.RED)

    def press(self, at: Xy) -> None:
        if self._button and self._button.holds(at):
            self._pressed = True
            self._on_button(True)
        elif self._picture and self._picture.holds(at):
            self.dragging = (at, at)
        for area, action in self._actions:
            if area.holds(at):
                action()

    def move(self, at: Xy) -> None:
        if self.dragging and self._picture:
            self.dragging = (self.dragging[0], Area(*at, 0, 0).kept_within(self._picture).centre)

    def release(self, at: Xy) -> None:
        if self._pressed:
            self._pressed = False
            self._on_button(False)
        self.move(at)
        if self.dragging and (picture := self._picture):
            start, end = (((x - picture.x) / picture.w, (y - picture.y) / picture.h) for x, y in self.dragging)
            self._demo.drag(start, end)
        self.dragging = None
