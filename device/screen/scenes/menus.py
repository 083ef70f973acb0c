"""The plain menu, with the camera's picture if it asks for one, and the check-up."""

import math

from brickref.device.parts.area import Area
from brickref.device.screen import plate_map, prompt_parts, theme
from brickref.device.screen.canvas import Canvas
from brickref.game.model.snapshot import Snapshot
from brickref.game.model.status import Check

CHECKS_IN_ONE_COLUMN = 4


def draw_menu(canvas: Canvas, snapshot: Snapshot, area: Area) -> None:
    prompt = snapshot.prompt
    if prompt.shows == "plate" and snapshot.map:
        picture, area = area.cut_left(min(area.h, area.w * 0.46), 22)
        plate_map.draw(canvas, snapshot.map, picture)
    elif prompt.shows == "live":
        picture, area = area.cut_left(area.w * (0.42 if prompt.choices else 0.54), 22)
        draw_picture(canvas, "live", picture)
    prompt_parts.draw(canvas, prompt, area)


def draw_picture(canvas: Canvas, name: str, area: Area) -> None:
    """One of the camera's pictures in a frame, or a note that there is none."""
    frame = area.fitted(4, 3)
    canvas.panel(frame, theme.WHITE)
    canvas.panel(frame.inset(4), theme.INK, 9)
    if not canvas.photo(name, frame.inset(8)):
        icon, words = frame.middle(frame.w - 30, 130).cut_top(80, 6)
        canvas.emoji("📷", icon)
        canvas.text(canvas.words.gettext("No picture here"), words, 20, theme.MIST, weight="Bold")


def draw_checks(canvas: Canvas, snapshot: Snapshot, area: Area) -> None:
    if not snapshot.checks:
        prompt_parts.draw(canvas, snapshot.prompt, area)
        return
    area = prompt_parts.below(canvas, snapshot.prompt, prompt_parts.heading(canvas, snapshot.prompt, area))
    # A fault comes with its fix, so faults get the room. If there are many, the rest shrink to a name and a tick.
    faults = [check for check in snapshot.checks if not check.ok]
    fine = [check for check in snapshot.checks if check.ok]
    if fine:
        columns = 5 if faults else 3
        rows = math.ceil(len(fine) / columns)
        strip, area = area.cut_bottom(rows * 38, 6) if faults else (area.cut_top(min(area.h, rows * 86))[0], area)
        for cell, check in zip(strip.grid(columns, rows, 5), fine, strict=False):
            _check(canvas, cell, check, with_finding=not faults)
    if faults:
        columns = 1 if len(faults) <= CHECKS_IN_ONE_COLUMN else 2
        rows = math.ceil(len(faults) / columns)
        cells = area._replace(h=min(area.h, rows * 96)).grid(columns, rows, 5)
        for cell, check in zip(cells, faults, strict=False):
            _check(canvas, cell, check, with_finding=True)


def _check(canvas: Canvas, cell: Area, check: Check, *, with_finding: bool) -> None:
    canvas.panel(cell, theme.PAPER if check.ok else theme.lighter(theme.YELLOW, 0.6), 9)
    icon, words = cell.inset(8, cell.h / 14 if with_finding else 1).cut_left(min(30, cell.h - 14), 8)
    canvas.emoji("✅" if check.ok else "❌", icon)
    if with_finding:
        words, finding = words.cut_left(130, 6) if cell.w > 500 else words.cut_top(min(24, words.h * 0.3))
        canvas.text(check.finding, finding, 17 if check.ok else 20, theme.INK, align="left", weight="Bold")
    canvas.text(check.part, words, 21 if with_finding else 16, theme.INK, align="left")
