"""The range finder: the map, and beside it every range in words large enough to read across the table."""

import math

from msgspec.structs import replace

from brickref.device.parts.area import Area
from brickref.device.parts.map_layout import BANDS, pips_of
from brickref.device.screen import plate_map, prompt_parts, theme
from brickref.device.screen.canvas import Canvas
from brickref.game.model.plate import Map, Range
from brickref.game.model.snapshot import Snapshot

LOWEST_ROW, TALLEST_ROW = 40, 84
NARROWEST_ROW = 180


def draw(canvas: Canvas, snapshot: Snapshot, area: Area) -> None:
    prompt, plan = snapshot.prompt, snapshot.map
    if plan:
        wide = (area.h + 12) * plan.studs[0] / plan.studs[1]
        left, area = area.cut_left(min(max(wide, area.w * 0.3), area.w * 0.58), 18)
        plate_map.draw(canvas, plan, left.inset(0, -6))
    if not plan or not plan.ranges or prompt.choices or prompt.lines:
        prompt_parts.draw(canvas, prompt, area)
        return
    area = prompt_parts.heading(canvas, prompt, area)
    most_rows = max(1, int(area.h / LOWEST_ROW))
    columns = 1 if len(plan.ranges) <= most_rows or area.w < 2 * NARROWEST_ROW else 2
    nearest = sorted(plan.ranges, key=lambda reach: reach.pips)[: most_rows * columns]
    rows = math.ceil(len(nearest) / columns)
    cells = [row for column in area.columns(columns, 6) for row in column.rows(rows, 4, TALLEST_ROW)]
    for cell, reach in zip(cells, nearest, strict=False):
        _row(canvas, plan, reach, cell)


def _row(canvas: Canvas, plan: Map, reach: Range, row: Area) -> None:
    colour = theme.BANDS[reach.band]
    ink = theme.ink_on(colour)
    face = canvas.brick(row, colour).inset(row.w / 48, 0)
    radius = min(16, face.h / 2 - 3.5, face.w / 17)
    ends, rest = face.cut_left(4 * radius + 18, 4)
    canvas.panel(ends.middle(20, 4), ink, 0)
    for half, spot in zip(ends.columns(2, 6), (reach.start, reach.end), strict=True):
        if figure := next((each for each in plan.figures if math.dist(each.at, spot) < 0.01), None):
            plate_map.marker(canvas, replace(figure, selected=False, sure=True), half.centre, radius)
        else:
            canvas.badge("🚩", half)
    number, word = rest.cut_left(rest.w * 0.36, 4)
    canvas.text(pips_of(reach), number.inset(0, -2), 62, ink)
    english, picture = BANDS[reach.band]
    if row.w > 1.5 * NARROWEST_ROW:
        icon, word = word.cut_left(min(word.h - 4, 44), 6)
        canvas.badge(picture, icon)
        if reach.close:
            warning, word = word.cut_bottom(max(15, word.h * 0.4))
            canvas.text(canvas.words.gettext("Close call!"), warning, 17, ink, align="left", weight="Bold")
    canvas.text(canvas.words.gettext(english), word, 30 if row.w > 1.5 * NARROWEST_ROW else 16, ink, align="left")
