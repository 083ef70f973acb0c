"""Photos of models, framed as in a museum, and the gallery of an idle table."""

from brickref.device.parts.area import Area
from brickref.device.screen import theme
from brickref.device.screen.canvas import Canvas
from brickref.game.model.commands import Wake
from brickref.game.model.ending import Exhibit

BORDER, RIBBON = 7, 30
TALLEST_LABEL = 58
LEAST_WIDTH = 260  # for the label under a tall photo


def picture(canvas: Canvas, exhibit: Exhibit, area: Area) -> None:
    """The photo, or else the emoji that stands in for it, on a pale ground in the builder's colour."""
    canvas.panel(area, theme.lighter(theme.BRICKS[exhibit.colour or "grey"], 0.8), 4)
    if not (exhibit.photo and canvas.photo(exhibit.photo, area)):
        canvas.emoji(exhibit.picture, area.inset(min(area.w, area.h) * 0.12))


def framed(canvas: Canvas, exhibit: Exhibit, area: Area) -> None:
    """As large as it fits: the picture, and under it what it is and who built it."""
    label_height = min(TALLEST_LABEL, area.h * 0.18)
    ribbon_height = RIBBON if exhibit.prize else 0
    room = area.inset(BORDER).cut_bottom(label_height, 5)[1].cut_top(ribbon_height)[1]
    photo = canvas.photo_area(exhibit.photo, room) or room.middle(room.h * 4 / 3, room.h)
    above = room.middle(max(photo.w, LEAST_WIDTH), photo.h)
    label = Area(above.x, above.bottom + 5, above.w, label_height)
    colour = theme.BRICKS[exhibit.colour or "yellow"]
    top = above.y - ribbon_height
    frame = Area(above.x, top, above.w, label.bottom - top).inset(-BORDER)
    canvas.panel(frame, theme.YELLOW if exhibit.prize else theme.PAPER, 12)
    picture(canvas, exhibit, above)
    if exhibit.note:
        width = canvas.measure(exhibit.note, 30, label._replace(w=label.w * 0.42 - 20, h=label.h - 10))[0] + 20
        name, label = label.cut_right(max(width, 70), 6)
        canvas.text(exhibit.note, canvas.brick(name, colour).inset(8, 0), 30, theme.ink_on(colour))
    canvas.text(exhibit.label, label.inset(4, 0), 44, theme.INK)
    if exhibit.prize:
        ribbon = Area(frame.x - 8, top - 3, frame.w + 16, RIBBON)
        canvas.panel(ribbon, theme.BRICKS["purple"], 8)
        words = ribbon.inset(34, 1)
        canvas.text(exhibit.prize, words, 22, theme.WHITE)
        for x in (ribbon.x + 18, ribbon.right - 18):
            canvas.emoji("⭐", Area.around((x, ribbon.centre[1]), 24, 24))


def draw_slide(canvas: Canvas, exhibit: Exhibit) -> None:
    """Fills the screen with one photo of the family's gallery."""
    canvas.backdrop(canvas.area, theme.NIGHT)
    framed(canvas, exhibit, canvas.area.inset(14))
    canvas.clickable(canvas.area, Wake())
