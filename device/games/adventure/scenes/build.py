"""Beside the map while the family builds: what to build, and the clock."""

from brickref.device.parts.area import Area
from brickref.device.screen import big_clock, choices, prompt_parts
from brickref.device.screen.canvas import Canvas
from brickref.game.model.snapshot import Snapshot

GAP = 10
CHOICES, TWO_ROWS, TITLE, DETAIL = 62, 104, 62, 48  # heights


def draw(canvas: Canvas, snapshot: Snapshot, area: Area) -> None:
    prompt = snapshot.prompt
    strip, area = area.inset(4, 2).cut_bottom(TWO_ROWS if len(prompt.choices) > 2 else CHOICES, GAP)
    choices.draw(canvas, prompt, strip.inset(6, 0).moved(0, -4), at_once=len(prompt.choices))
    if not snapshot.timer.total_s:
        prompt_parts.poster(canvas, prompt, area)
        return
    title, area = area.cut_top(TITLE)
    detail, area = area.cut_top(DETAIL, GAP)
    canvas.text(prompt.title, title, 40)
    canvas.text(prompt.detail, detail, 21, weight="Bold")
    big_clock.draw(canvas, snapshot.timer, area.inset(6, 2))
