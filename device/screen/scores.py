"""The scores, as a stack of bricks in the players' colours."""

from functools import partial

from brickref.device.parts.area import Area
from brickref.device.screen import theme
from brickref.device.screen.canvas import Align, Canvas, Mark
from brickref.game.model.snapshot import Snapshot

NARROW, WIDE = 176, 215
SHORT_NAME = 8  # letters
TALLEST = 130
STACKED = 84  # a brick this tall has the score below the name, and large


def width(canvas: Canvas, snapshot: Snapshot) -> float:
    roomy = any(len(canvas.say(side.label)) > SHORT_NAME or side.picture for side in snapshot.sides)
    return WIDE if roomy or snapshot.winners else NARROW


def draw(canvas: Canvas, snapshot: Snapshot, area: Area) -> None:
    canvas.panel(area, theme.mix(theme.NIGHT, theme.PANEL, 0.35), 0)
    playing = snapshot.sides
    for row, side in zip(area.inset(10, 8).rows(len(playing), 7, TALLEST), playing, strict=True):
        colour = theme.BRICKS[side.colour]
        up = len(playing) > 1 and snapshot.up is not None and side.name == snapshot.up.side
        face = canvas.brick(row, colour, outline=theme.WHITE if up else None)
        if face.h >= STACKED:
            number, name = face.inset(6, 5).cut_bottom(face.h * 0.52, 2)
        else:
            number, name = face.inset(5, 0).cut_right(min(50, face.h + 4), 4)
            number = number.inset(0, face.h * 0.09)
        _number(number, canvas, side.score)
        canvas.marks["score", side.name] = Mark(number, side.score, partial(_number, number))
        align: Align = "centre" if face.h >= STACKED else "left"
        if picture := "👑" if side.name in snapshot.winners else side.picture:
            icon, name = name.cut_left(min(name.h - 4, name.w * 0.24), 3)
            canvas.portrait(None if side.name in snapshot.winners else side.photo, picture, icon)
        canvas.text(side.label, name.inset(2, 0), 28, theme.ink_on(colour), align=align)


def _number(area: Area, canvas: Canvas, score: float) -> None:
    canvas.panel(area, theme.WHITE, 7)
    canvas.text(str(round(score)), area.inset(2, -1), 60, theme.INK)
