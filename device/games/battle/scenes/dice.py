"""The dice as they were read, each with its one-tap fix."""

import math

from msgspec.structs import replace

from brickref.device.parts.area import Area
from brickref.device.screen import theme
from brickref.device.screen.canvas import Canvas
from brickref.device.screen.theme import Rgb
from brickref.game.games.battle.commands import FixDie
from brickref.game.games.battle.lego_die import FACES
from brickref.game.games.battle.views import ThrowView
from brickref.game.model.commands import Open

LABEL_WIDTH = 84
LARGEST_DIE = 96
MOST_STEPPED = 2
STEP_SHARE = 0.6  # of a die's width, for its minus and for its plus
GAP = 4


def pool(canvas: Canvas, throw: ThrowView, area: Area, *, labelled: bool = True, asked: bool = False) -> None:
    """One throw. Dice that are still to come are outlines, which stand out if they are `asked` for now."""
    canvas.panel(area, theme.NIGHT, 9)
    area = area.inset(GAP)
    if labelled:
        width = max(LABEL_WIDTH, canvas.measure(throw.label, 14, canvas.area)[0])  # a side's name may be long
        label, area = area.cut_left(min(width, area.w * 0.6), GAP)
        _label(canvas, throw, label)
    if throw.result is not None and not throw.dice:
        canvas.text(str(throw.result), area, 26, theme.MIST)
        return
    for place, cell in enumerate(_cells(throw, area)):
        if place < len(throw.dice):
            _fixable(canvas, throw, place, cell)
        else:
            cell = cell.fitted(1, 1)
            canvas.panel(cell, theme.YELLOW if asked else theme.SOFT_INK, cell.w / 5)
            canvas.panel(cell.inset(cell.w / 16), theme.PANEL if asked else theme.NIGHT, cell.w / 6)
            if asked and cell.w > 24:
                canvas.text("?", cell, cell.w * 0.6, theme.YELLOW)


def _label(canvas: Canvas, throw: ThrowView, area: Area) -> None:
    if throw.result is None or not throw.dice:
        canvas.text(throw.label, area, 18, theme.WHITE)
        return
    name, number = area.middle(area.w, 70).cut_top(17)
    canvas.text(throw.label, name, 16, theme.WHITE)
    result = f"{throw.result}{throw.plus:+}" if throw.plus else str(throw.result)
    canvas.text(f"🤖{result}" if throw.by_brickref else result, number, 44, theme.YELLOW)


def _stepped(throw: ThrowView) -> bool:
    """Whether the dice are drawn between a minus and a plus, as a few that are added up are."""
    return throw.difficulty is None and throw.count <= MOST_STEPPED


def _cells(throw: ThrowView, area: Area) -> list[Area]:
    """The dice's places, in as many rows as make them largest."""
    wide = 1 + 2 * STEP_SHARE * _stepped(throw)

    def side(rows: int) -> float:
        return min(LARGEST_DIE, area.h / rows, area.w / math.ceil(throw.count / rows) / wide)

    rows = max(range(1, throw.count + 1), key=side)
    columns = math.ceil(throw.count / rows)
    cells = area.middle(columns * wide * side(rows), rows * side(rows)).grid(columns, rows)
    return [cell.inset(side(rows) / 24) for cell in cells[: throw.count]]


def _fixable(canvas: Canvas, throw: ThrowView, place: int, area: Area) -> None:
    value, success = throw.dice[place], throw.difficulty is None or throw.successes[place : place + 1] == (True,)
    die = area.fitted(1, 1)
    _die(canvas, value, theme.BRICKS[throw.colour], die, lit=success)
    if throw.index is None:
        return
    read, fixes = FixDie(throw.index, place, value), throw.fixes[place]
    if _stepped(throw):
        width = (area.w - die.w) / 2
        less, more = area.cut_left(width)[0], area.cut_right(width)[0]
        for sign, cell, other in (("−", less, fixes.less), ("+", more, fixes.more)):
            canvas.text(sign, cell, 30, theme.MIST if other else theme.PANEL)
            if other:
                canvas.clickable(cell.inset(0, -GAP), replace(read, value=other))
    ask = Open("fix", (str(read.throw), str(place)))
    canvas.clickable(die.inset(0, -GAP), replace(read, value=fixes.tap) if fixes.tap else ask)


def _die(canvas: Canvas, value: int, colour: Rgb, area: Area, *, lit: bool) -> None:
    """Draws one die. A success has a thick bright rim, so that it can be told without colour."""
    face = colour if lit else theme.mix(colour, theme.NIGHT, 0.6)
    canvas.panel(area, theme.WHITE if lit else face, area.w / 5)
    if lit:
        canvas.panel(area.inset(area.w / 13), face, area.w / 7)
    canvas.dots(value, area, theme.ink_on(face) if lit else theme.mix(face, theme.WHITE, 0.6))


def legend(canvas: Canvas, area: Area) -> None:
    """What the faces of the Creationary die stand for."""
    for cell, (value, colour, face) in zip(area.middle(6 * 62, area.h).columns(6), FACES.values(), strict=True):
        tile, number = cell.cut_left(cell.h, 2)
        canvas.panel(tile, theme.BRICKS[colour], 4)
        if face.isascii():
            canvas.text(face, tile, 15, theme.ink_on(theme.BRICKS[colour]))
        else:
            canvas.badge(face, tile.inset(1.5))
        canvas.text(f"={value}", number, 17, align="left")
