"""Photos of models, framed as in a museum, and the gallery of an idle table."""

from brickref.device.parts.area import Area
from brickref.device.screen import theme
from brickref.device.screen.canvas import Canvas
from brickref.game.model.commands import Wake
from brickref.game.model.ending import Exhibit

WIDEST = 1.25  # a frame's width, for its height
TALLEST_LABEL = 58


def picture(canvas: Canvas, exhibit: Exhibit, area: Area) -> None:
    """The photo, or else the emoji that stands in for it, on a pale ground in the builder's colour."""
    canvas.panel(area, theme.lighter(theme.BRICKS[exhibit.colour or "grey"], 0.8), 4)
    if not (exhibit.photo and canvas.photo(exhibit.photo, area)):
        canvas.emoji(exhibit.picture, area.inset(min(area.w, area.h) * 0.12))


def framed(canvas: Canvas, exhibit: Exhibit, area: Area) -> None:
    """As large as it fits: the picture, and under it what it is and who built it."""
    frame = area.middle(area.h * WIDEST, area.h)
    colour = theme.BRICKS[exhibit.colour or "yellow"]
    canvas.panel(frame, theme.YELLOW if exhibit.prize else theme.PAPER, 12)
    label, above = frame.inset(7).cut_bottom(min(TALLEST_LABEL, frame.h * 0.18), 5)
    picture(canvas, exhibit, above)
    if exhibit.note:
        width = canvas.measure(exhibit.note, 30, label._replace(w=label.w * 0.42 - 20, h=label.h - 10))[0] + 20
        name, label = label.cut_right(max(width, 70), 6)
        canvas.text(exhibit.note, canvas.brick(name, colour).inset(8, 0), 30, theme.ink_on(colour))
    canvas.text(exhibit.label, label.inset(4, 0), 44, theme.INK)
    if exhibit.prize:
        _ribbon(canvas, exhibit, above)


def _ribbon(canvas: Canvas, exhibit: Exhibit, area: Area) -> None:
    room = Area(area.x, area.y + 6, area.w - 60, 30)
    ribbon = room._replace(w=canvas.measure(exhibit.prize or "", 20, room)[0] + 54)
    canvas.panel(ribbon.moved(-10, 0), theme.BRICKS["purple"], 8)
    star, words = ribbon.moved(-10, 0).inset(8, 2).cut_left(28, 6)
    canvas.emoji("🌟", star)
    canvas.text(exhibit.prize, words, 20, theme.WHITE)


def draw_slide(canvas: Canvas, exhibit: Exhibit) -> None:
    """Fills the screen with one photo of the family's gallery."""
    canvas.backdrop(canvas.area, theme.NIGHT)
    framed(canvas, exhibit, canvas.area.inset(14))
    canvas.clickable(canvas.area, Wake())
