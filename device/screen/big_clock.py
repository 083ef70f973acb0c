"""The clock on a large brick, to be read from across the table."""

import math

from brickref.device.parts.area import Area
from brickref.device.screen import bars, theme
from brickref.device.screen.canvas import Canvas
from brickref.game.model.clock import Clock

TIME_BRICKS = 12


def draw(canvas: Canvas, clock: Clock, area: Area) -> None:
    colour = theme.RED if bars.nearly_out(clock) else theme.PAPER
    face = canvas.brick(area, colour, outline=theme.WHITE if colour == theme.RED else None).inset(14, 0)
    ink = theme.ink_on(colour)
    if face.h > 120:
        row, face = face.cut_bottom(38)
        _time_left(canvas, clock, row.cut_top(28)[0], colour)
    if bars.paused(clock):
        icon, face = face.cut_left(min(face.h * 0.5, 70))
        canvas.emoji("⏸️", icon)
    # Digits have no tails or accents, so they may stand in a taller line than there is room for.
    canvas.text(bars.digits(clock), face.inset(0, -face.h * 0.06), 240, ink)


def _time_left(canvas: Canvas, clock: Clock, area: Area, ground: theme.Rgb) -> None:
    """A row of bricks that is taken apart as time runs out, for those who cannot read a clock yet."""
    left = math.ceil(TIME_BRICKS * clock.remaining_s / clock.total_s) if clock.total_s else 0
    colour = theme.GREEN if left > TIME_BRICKS / 4 else theme.YELLOW if ground == theme.RED else theme.ORANGE
    for index, cell in enumerate(area.columns(TIME_BRICKS, 3)):
        canvas.brick(cell, colour if index < left else theme.darker(ground, 0.1))
