"""A menu's choices, as bricks. A long menu shows the page that the cursor is on."""

import math
from typing import NamedTuple

from brickref.device.screen import theme
from brickref.device.screen.box import Box
from brickref.device.screen.canvas import Canvas
from brickref.game.commands import Highlight, Pick
from brickref.game.snapshot import ChoiceView, PromptView

GAP = 12
LOWEST, TALLEST = 52, 160  # a brick; the lowest still suits a finger
NARROWEST, WIDEST = 84, 520
MOST_AT_ONCE = 12
LABEL, NOTE = 32, 18  # the largest text
NUMBER = 72  # a label of a few digits
READABLE = 16  # rather than have smaller labels than this, turn pages
PAGER = 38
LETTER_WIDTH = 0.56  # on average, in font sizes
LETTER_AREA = 0.85  # likewise, with the waste at the ends of lines


class Face(NamedTuple):
    picture: Box | None
    label: Box
    note: Box | None


def draw(canvas: Canvas, prompt: PromptView, box: Box) -> None:
    count = len(prompt.choices)
    if not count:
        return
    columns, rows = _layout(canvas, prompt.choices, box)
    per_page = columns * rows
    page = prompt.cursor // per_page
    if count > per_page:
        pager, box = box.cut_right(PAGER, GAP)
        _pager(canvas, pager, page, per_page, count)
    cells = _cells(box, columns, rows)
    shown = list(enumerate(prompt.choices))[page * per_page : (page + 1) * per_page]
    # Labels look best at one size, but one long label should not make them all tiny.
    sizes = [canvas.size_for(choice.label, LABEL, _face(_inside(cells[0]), choice).label) for _, choice in shown]
    size = max(min(sizes), min(max(sizes), READABLE + 5))
    for cell, (index, choice) in zip(cells, shown, strict=False):
        _choice(canvas, cell, choice, size, selected=index == prompt.cursor)
        canvas.clickable(cell.inset(-GAP / 2), Pick(index))


def _cells(box: Box, columns: int, rows: int) -> list[Box]:
    tallest = TALLEST if columns > 1 else TALLEST * 0.6
    return box.middle(columns * (WIDEST + GAP), rows * (tallest + GAP)).grid(columns, rows, GAP)


def _layout(canvas: Canvas, choices: tuple[ChoiceView, ...], box: Box) -> tuple[int, int]:
    """The columns and rows that give the largest labels, on as few pages as keep them readable."""
    count = len(choices)
    said = [(choice, canvas.say(choice.label), canvas.say(choice.note or "")) for choice in choices]

    def merit(grid: tuple[int, int]) -> tuple[float, float, float]:
        columns, rows = grid
        pages = math.ceil(count / (columns * rows))
        cell = _cells(box if pages == 1 else box.cut_right(PAGER, GAP)[1], columns, rows)[0]
        size = min(_likely_size(_face(_inside(cell), choice), label, note) for choice, label, note in said)
        empty = pages * columns * rows - count
        squat = abs(math.log(cell.w / cell.h / 1.8))
        return min(size, READABLE), -pages, size - 2 * empty - 2 * squat

    most_columns = max(1, min(count, int((box.w + GAP) / (NARROWEST + GAP))))
    most_rows = max(1, int((box.h + GAP) / (LOWEST + GAP)))
    grids = [
        (columns, rows)
        for columns in range(1, most_columns + 1)
        for rows in range(1, min(most_rows, math.ceil(count / columns), MOST_AT_ONCE // columns) + 1)
    ]
    return max(grids, key=merit)


def _likely_size(face: Face, label: str, note: str) -> float:
    """An estimate, since really fitting every label to every grid would take too long."""

    def within(words: str, box: Box) -> float:
        longest = max(map(len, words.replace("-", "- ").split()), default=1)
        area = max(0.0, box.w * box.h)
        return min(box.h / 1.15, box.w / (LETTER_WIDTH * longest), math.sqrt(area / (LETTER_AREA * (len(words) or 1))))

    return min(LABEL, within(label, face.label), within(note, face.note) * 1.3 if face.note else LABEL)


def _inside(cell: Box) -> Box:
    """The part of a brick that is clear of its studs and its edges."""
    studs = min(cell.h / 8, 8)
    return Box(cell.x + 10, cell.y + studs + 2, cell.w - 20, cell.h - studs * 1.65 - 4)


def _face(inside: Box, choice: ChoiceView) -> Face:
    picture, label, note = None, inside, None
    if choice.picture and inside.h > 70 and inside.w < 2.3 * inside.h:
        picture, label = inside.inset(0, 3).cut_top(inside.h * (0.42 if choice.note else 0.54), 1)
    elif choice.picture:
        picture, label = inside.cut_left(min(inside.h - 2, inside.w * 0.24, 70), 8)
    if choice.note:
        label, note = label.cut_top(label.h * 0.54)
    return Face(picture, label, note)


def _choice(canvas: Canvas, cell: Box, choice: ChoiceView, size: float, *, selected: bool) -> None:
    plain = theme.YELLOW if selected else theme.PAPER
    colour = theme.BRICKS[choice.colour] if choice.colour else plain
    canvas.brick(cell, colour, outline=canvas.ink if selected else None)
    ink = theme.ink_on(colour)
    picture, label, note = _face(_inside(cell), choice)
    beside = picture is not None and picture.x < label.x
    if picture and colour != theme.PAPER:
        canvas.badge(choice.picture, picture)
    elif picture:
        canvas.emoji(choice.picture, picture.inset(min(picture.w, picture.h) * 0.08))
    if len(canvas.say(choice.label)) <= 3 and canvas.say(choice.label).lstrip("+-−").isdecimal():
        size = NUMBER
    if note and choice.note:
        # The two stay together in the middle, however much room is left over.
        both = label._replace(h=label.h + note.h)
        label_height = canvas.measure(choice.label, size, label)[1]
        note_height = canvas.measure(choice.note, NOTE, both._replace(h=both.h - label_height), "Bold")[1]
        label, note = both.middle(both.w, label_height + note_height).cut_top(label_height)
        canvas.text(choice.note, note, NOTE, ink, align="left" if beside else "centre", weight="Bold")
    canvas.text(choice.label, label, size, ink, align="left" if beside else "centre")
    if selected:
        _pointer(canvas, cell)


def _pointer(canvas: Canvas, cell: Box) -> None:
    x, y = cell.x - 13, cell.centre[1] + 2
    canvas.polygon(((x - 2, y - 19), (x + 23, y), (x - 2, y + 19)), theme.INK)
    canvas.polygon(((x + 1, y - 13), (x + 18, y), (x + 1, y + 13)), theme.YELLOW)


def _pager(canvas: Canvas, box: Box, page: int, per_page: int, count: int) -> None:
    pages = math.ceil(count / per_page)
    canvas.panel(box, theme.NIGHT, PAGER / 2)
    canvas.text(f"{page + 1}/{pages}", box.middle(PAGER - 2, 20), 15, theme.WHITE)
    for half, step in zip(box.rows(2), (-1, 1), strict=True):
        x, y = box.centre[0], box.centre[1] + step * max(18, box.h / 2 - 26)
        canvas.polygon(((x - 11, y - 6 * step), (x + 11, y - 6 * step), (x, y + 8 * step)), theme.YELLOW)
        canvas.clickable(half, Highlight((page + step) % pages * per_page))
