"""The range finder: the map, and beside it every range in words large enough to read across the table."""

import math

from msgspec.structs import replace

from brickref.device.screen import asking, plate_map, theme
from brickref.device.screen.box import Box
from brickref.device.screen.canvas import Canvas
from brickref.game.plate import Map, Range
from brickref.game.snapshot import Snapshot

LOWEST_ROW, TALLEST_ROW = 40, 74


def draw(canvas: Canvas, snapshot: Snapshot, box: Box) -> None:
    prompt, plan = snapshot.prompt, snapshot.map
    if plan:
        wide = (box.h + 12) * plan.studs[0] / plan.studs[1]
        left, box = box.cut_left(min(max(wide, box.w * 0.3), box.w * 0.58), 18)
        plate_map.draw(canvas, plan, left.inset(0, -6))
    if not plan or not plan.ranges or prompt.choices or prompt.lines:
        asking.draw(canvas, prompt, box)
        return
    box = asking.heading(canvas, prompt, box)
    nearest = sorted(plan.ranges, key=lambda reach: reach.pips)[: max(1, int(box.h / LOWEST_ROW))]
    for row, reach in zip(box.rows(len(nearest), 4, TALLEST_ROW), nearest, strict=True):
        _row(canvas, plan, reach, row)


def _row(canvas: Canvas, plan: Map, reach: Range, row: Box) -> None:
    colour = theme.BANDS[reach.band]
    ink = theme.ink_on(colour)
    ends, rest = canvas.brick(row, colour).inset(6, 0).cut_left(84, 2)
    canvas.panel(ends.middle(40, 4), ink, 0)
    for half, spot in zip(ends.columns(2, 14), (reach.start, reach.end), strict=True):
        if figure := next((each for each in plan.figures if math.dist(each.at, spot) < 0.01), None):
            plate_map.marker(canvas, replace(figure, selected=False), half.centre, min(14, half.h / 2 - 3.5))
        else:
            canvas.badge("🚩", half.middle(34, half.h - 2))
    number, rest = rest.cut_left(rest.w * 0.32, 4)
    canvas.text(plate_map.pips_of(reach), number.inset(0, -2), 52, ink)
    english, picture = plate_map.BANDS[reach.band]
    icon, word = rest.cut_left(min(rest.h - 4, 40), 6)
    canvas.badge(picture, icon)
    if reach.close:
        warning, word = word.cut_bottom(max(15, word.h * 0.4))
        canvas.text(canvas.words.gettext("Close call!"), warning, 16, ink, align="left", weight="Bold")
    canvas.text(canvas.words.gettext(english), word, 26, ink, align="left")
