"""Test my table: a mark for each step along the top, and a drawing of how the two figures are to stand."""

from brickref.device.parts.area import Area
from brickref.device.screen import choices, prompt_parts, theme
from brickref.device.screen.canvas import Canvas
from brickref.game.model.snapshot import Snapshot
from brickref.game.model.table_test import Mark, Progress

MARKS_HEIGHT = 30
LARGEST_STUD = 46
_PICTURES: dict[Mark, str] = {"right": "✅", "wrong": "❌", "unsure": "🤔", "missed": "🙈"}


def draw(canvas: Canvas, snapshot: Snapshot, area: Area) -> None:
    prompt, progress = snapshot.prompt, snapshot.table_test
    if progress:
        strip, area = area.cut_top(MARKS_HEIGHT, 8)
        _marks(canvas, progress, strip)
    if progress is None or progress.free_studs is None:
        prompt_parts.draw(canvas, prompt, area)
        return
    area = prompt_parts.heading(canvas, prompt, area)
    strip, area = area.cut_bottom(area.h * 0.34, 14)
    choices.draw(canvas, prompt, strip, at_once=len(prompt.choices))
    seen, area = area.cut_bottom(30, 4)
    canvas.text(prompt.lines[0], seen, 24, weight="Bold")
    _row_of_studs(canvas, progress.free_studs, area)


def _marks(canvas: Canvas, progress: Progress, area: Area) -> None:
    gap = ["gap"] if progress.distances else []
    steps = [*progress.rolls, *gap, *progress.distances]
    for cell, mark in zip(area.middle(len(steps) * (area.h + 8), area.h).columns(len(steps), 4), steps, strict=True):
        if mark is None:
            canvas.disc(cell.centre, min(cell.w, cell.h) / 4, theme.MIST)
        elif mark in _PICTURES:
            canvas.badge(_PICTURES[mark], cell)


def _row_of_studs(canvas: Canvas, free: int, area: Area) -> None:
    """The plate from the side: a figure on the first stud and on the last, and the free ones numbered."""
    pitch = min(LARGEST_STUD, area.w / (free + 3))
    row = area.middle(pitch * (free + 2), area.h)
    plate, above = row.cut_bottom(12)
    canvas.panel(plate.inset(-pitch / 3, 0), theme.GREEN, 3)
    for number, column in enumerate(above.columns(free + 2, 0)):
        if number in (0, free + 1):
            _figure(canvas, column, theme.RED if number == 0 else theme.ORANGE, facing=1 if number == 0 else -1)
        else:
            stud, over = column.cut_bottom(9, 2)
            canvas.panel(stud.inset(pitch / 5, 0), theme.lighter(theme.GREEN), 2)
            canvas.text(str(number), over.cut_bottom(30)[0], 26)


def _figure(canvas: Canvas, area: Area, colour: theme.Rgb, facing: int) -> None:
    head, body = area.cut_top(area.h * 0.3, 1)
    torso, legs = body.cut_top(body.h * 0.48, 1)
    radius = min(head.h / 2, area.w * 0.45)
    x, y = head.centre
    canvas.disc((x, y), radius, theme.YELLOW)
    canvas.disc((x + facing * radius * 0.5, y - radius * 0.15), radius * 0.16, theme.INK)
    canvas.panel(torso.inset(area.w * 0.16, 0), colour, 3)
    canvas.panel(legs.inset(area.w * 0.22, 0), theme.MIST, 2)
    canvas.panel(
        legs.cut_bottom(legs.h * 0.3)[0].inset(area.w * 0.14, 0).moved(facing * area.w * 0.08, 0), theme.MIST, 2
    )
