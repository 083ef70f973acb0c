"""A page of the battle's story."""

from brickref.device.parts.area import Area
from brickref.device.screen import choices, prompt_parts
from brickref.device.screen.canvas import Canvas
from brickref.game.model.snapshot import Snapshot

TITLE, CHOICES, GAP = 34, 56, 8


def draw(canvas: Canvas, snapshot: Snapshot, area: Area) -> None:
    prompt = snapshot.prompt
    title, area = area.inset(0, -6).cut_top(TITLE, GAP / 2)
    strip, page = area.cut_bottom(CHOICES, GAP)
    canvas.text(prompt.title, title, 30, align="left")
    prompt_parts.lines(canvas, prompt.lines, page)
    choices.draw(canvas, prompt, strip.inset(0, 3), at_once=4)
