"""The scores, as a stack of bricks in the players' colours."""

from brickref.device.screen import bars, theme
from brickref.device.screen.box import Box
from brickref.device.screen.canvas import Canvas
from brickref.game.snapshot import Snapshot

NARROW, WIDE = 170, 215
SHORT_NAME = 9  # letters
TALLEST = 72
TOGETHER = "all"  # the one score of a game in which everyone plays on the same side


def name_of(canvas: Canvas, side: str, snapshot: Snapshot) -> str:
    together = side == TOGETHER and side not in snapshot.players
    return canvas.words.gettext("Everyone") if together else side


def width(snapshot: Snapshot) -> float:
    return NARROW if all(len(name) <= SHORT_NAME for name in snapshot.scores) else WIDE


def draw(canvas: Canvas, snapshot: Snapshot, box: Box) -> None:
    canvas.panel(box, theme.mix(theme.NIGHT, theme.PANEL, 0.35), 0)
    rows = box.inset(10, 8).rows(len(snapshot.scores), 5, TALLEST)
    for row, (side, points) in zip(rows, snapshot.scores.items(), strict=True):
        colour = bars.colour_of(side, snapshot)
        up = side == snapshot.player and not snapshot.winners
        face = canvas.brick(row, colour, outline=theme.WHITE if up else None)
        number, name = face.inset(5, 1).cut_right(min(46, face.h + 4), 4)
        canvas.panel(number.inset(0, face.h * 0.07), theme.WHITE, 7)
        canvas.text(str(points), number.inset(2, 0), 34, theme.INK)
        crown = "👑 " if side in snapshot.winners else ""
        label = crown + name_of(canvas, side, snapshot)
        canvas.text(label, name.inset(2, 0), 25, theme.ink_on(colour), align="left")
