"""Beside the map while the family builds: what to build, and the clock."""

import math

from msgspec.structs import replace

from brickref.device.parts.area import Area
from brickref.device.screen import bars, choices, prompt_parts
from brickref.device.screen.canvas import Canvas
from brickref.game.model.snapshot import Snapshot

GAP = 10
CHOICES, TWO_ROWS, TITLE, DETAIL = 62, 116, 62, 44  # heights


def draw(canvas: Canvas, snapshot: Snapshot, area: Area) -> None:
    prompt = snapshot.prompt
    rows = math.ceil(len(prompt.choices) / 2)
    if rows > 1:  # the labels need the width
        prompt = replace(prompt, choices=tuple(replace(choice, picture=None) for choice in prompt.choices))
    strip, area = area.inset(4, 2).cut_bottom(TWO_ROWS if rows > 1 else CHOICES, GAP)
    choices.lay(canvas, prompt, strip.inset(6, 0).moved(0, -4).grid(2, rows, choices.GAP))
    if not snapshot.timer.total_s:
        prompt_parts.poster(canvas, prompt, area)
        return
    title, area = area.cut_top(TITLE)
    detail, area = area.cut_top(DETAIL, GAP)
    canvas.text(prompt.title, title, 40)
    canvas.text(prompt.detail, detail, 21, weight="Bold")
    bars.draw_large_clock(canvas, snapshot.timer, area.inset(6, 2))
