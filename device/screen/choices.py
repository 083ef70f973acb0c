"""A menu's choices, as bricks. A long menu shows the page that the cursor is on."""

import math
from functools import lru_cache
from typing import NamedTuple

from brickref.device.parts.area import Area
from brickref.device.screen import theme
from brickref.device.screen.canvas import SMALLEST_TEXT, Canvas
from brickref.device.screen.typography import Weight, fit, width_of
from brickref.game.model.commands import Highlight, Pick
from brickref.game.model.snapshot import ChoiceView, PromptView

GAP = 13
LOWEST, TALLEST = 46, 160  # a brick; the lowest still suits a finger
NARROWEST, WIDEST = 84, 520
MOST_AT_ONCE = 12
LABEL, NOTE = 38, 20  # the largest text
NUMBER = 72  # a label of a few digits
READABLE = 15  # rather than have smaller labels than this, turn pages
ROOMY = 18  # and once there are pages anyway, this is the least
LARGE_ENOUGH = 30
NOTE_SHARE = 0.8  # of its label's size
BRICK_SHAPE = 1.8  # the best width for a height
SHORT_NOTE = 60  # letters
PAGER, PAGER_GAP = 36, 9
POINTER = 20  # half its height; any larger, and its tip touches the label
LETTER_WIDTH = 0.56  # on average, in font sizes
LETTER_AREA = 0.85  # likewise, with the waste at the ends of lines


class Said(NamedTuple):
    label: str
    note: str
    has_picture: bool


class BrickLayout(NamedTuple):
    picture: Area | None
    label: Area
    note: Area | None


def draw(canvas: Canvas, prompt: PromptView, area: Area, *, at_once: int = 1) -> None:
    """Draws the choices.

    Labels get smaller rather than have fewer than `at_once` on a page, as long as they stay whole.
    """
    count = len(prompt.choices)
    if not count:
        return
    said = tuple(
        Said(canvas.say(choice.label), canvas.say(choice.note or ""), bool(choice.picture)) for choice in prompt.choices
    )
    columns, rows = _layout(said, area, at_once)
    per_page = columns * rows
    page = prompt.cursor // per_page
    if count > per_page:
        column, area = area.cut_right(PAGER, PAGER_GAP)
        pager(canvas, column, page, per_page, count)
    lay(canvas, prompt, _cells(area, columns, rows), first=page * per_page)


def lay(canvas: Canvas, prompt: PromptView, cells: list[Area], first: int = 0) -> None:
    """One choice in each of some equal cells, from the `first` on."""
    shown = list(zip(cells, prompt.choices[first:], strict=False))
    # Labels look best at one size, but one long label should not make them all tiny.
    sizes = [canvas.size_for(choice.label, LABEL, _face_of(canvas, cell, choice).label) for cell, choice in shown]
    size = max(min(sizes), min(max(sizes), ROOMY + 4))
    for index, (cell, choice) in enumerate(shown, first):
        _choice(canvas, cell, choice, size, selected=index == prompt.cursor)
        canvas.clickable(cell.inset(-GAP / 2), Pick(index))


def _cells(area: Area, columns: int, rows: int) -> list[Area]:
    tallest = TALLEST if columns > 1 else TALLEST * 0.6
    return area.middle(columns * (WIDEST + GAP), rows * (tallest + GAP)).grid(columns, rows, GAP)


@lru_cache(maxsize=16)
def _layout(said: tuple[Said, ...], area: Area, at_once: int) -> tuple[int, int]:
    """The columns and rows that give the largest labels, on as few pages as keep them readable."""
    count = len(said)

    def pages_and_cell(grid: tuple[int, int]) -> tuple[int, Area]:
        pages = math.ceil(count / math.prod(grid))
        return pages, _cells(area if pages == 1 else area.cut_right(PAGER, PAGER_GAP)[1], *grid)[0]

    def merit(grid: tuple[int, int]) -> tuple[float, ...]:
        pages, cell = pages_and_cell(grid)
        size = min(_likely_size(each, cell) for each in said)
        empty = pages * math.prod(grid) - count
        misshapen = abs(math.log(max(cell.w, 1) / max(cell.h, 1) / BRICK_SHAPE))
        looks = min(size, LARGE_ENOUGH) - 2 * (empty + misshapen)  # in font sizes
        return min(math.prod(grid), count, at_once), min(1, size / (READABLE if pages == 1 else ROOMY)), -pages, looks

    most_columns = max(1, min(count, int((area.w + GAP) / (NARROWEST + GAP))))
    most_rows = max(1, int((area.h + GAP) / (LOWEST + GAP)))
    grids = [
        (columns, rows)
        for columns in range(1, most_columns + 1)
        for rows in range(1, min(most_rows, math.ceil(count / columns), MOST_AT_ONCE // columns) + 1)
    ]
    grids.sort(key=merit, reverse=True)
    whole = (grid for grid in grids if all(_fits(each, pages_and_cell(grid)[1]) for each in said))
    return next(whole, grids[0])


def _fits(said: Said, cell: Area) -> bool:
    face, size = _face(cell, said.has_picture, len(said.note)), SMALLEST_TEXT + 1
    parts: tuple[tuple[str, Area | None, Weight], ...] = (
        (said.label, face.label, "Black"),
        (said.note, face.note, "Bold"),
    )
    return all(_stays_whole(words, area, size, weight) for words, area, weight in parts if area)


def _stays_whole(words: str, area: Area, size: int, weight: Weight) -> bool:
    """Whether the label fits without being cut short, and with no word broken over two lines."""
    widest = max((width_of(word, size, weight) for word in words.replace("-", "- ").split()), default=0)
    return widest <= area.w and not fit(words, int(area.w), int(area.h), size, size, weight).cut


def _likely_size(said: Said, cell: Area) -> float:
    """Estimates the labels' size in a grid, since really fitting every label to every grid would take too long."""

    def within(words: str, area: Area) -> float:
        longest = max(map(len, words.replace("-", "- ").split()), default=1)
        room = max(0.0, area.w * area.h)
        return min(
            area.h / 1.15, area.w / (LETTER_WIDTH * longest), math.sqrt(room / (LETTER_AREA * (len(words) or 1)))
        )

    face = _face(cell, said.has_picture, len(said.note))
    return min(within(said.label, face.label), within(said.note, face.note) / NOTE_SHARE if face.note else LABEL)


@lru_cache(maxsize=256)
def _face(cell: Area, has_picture: bool, note_letters: int) -> BrickLayout:
    """Shares out the part of a brick that is clear of its studs and its edges."""
    studs = min(cell.h / 8, 8)
    inside = Area(cell.x + 9, cell.y + studs + 1, cell.w - 16, cell.h - studs * 1.65 - 2)
    picture, label, note = None, inside, None
    if has_picture and inside.h > (56 if inside.w < 130 else 70) and inside.w < 2.3 * inside.h:
        picture, label = inside.inset(0, inside.h / 30).cut_top(inside.h * (0.42 if note_letters else 0.5), 1)
    elif has_picture:
        picture, label = inside.cut_left(min(inside.h - 4, inside.w * 0.25, 92), 7)
    if note_letters:
        label, note = label.cut_top(label.h * (0.54 if note_letters <= SHORT_NOTE else 0.32))
    return BrickLayout(picture, label, note)


def _face_of(canvas: Canvas, cell: Area, choice: ChoiceView) -> BrickLayout:
    return _face(cell, bool(choice.picture), len(canvas.say(choice.note or "")))


def _choice(canvas: Canvas, cell: Area, choice: ChoiceView, size: float, *, selected: bool) -> None:
    plain = theme.YELLOW if selected else theme.PAPER
    colour = theme.BRICKS[choice.colour] if choice.colour else plain
    canvas.brick(cell, colour, outline=canvas.ink if selected else None, thickness=8)
    ink = theme.ink_on(colour)
    picture, label, note = _face_of(canvas, cell, choice)
    beside = picture is not None and picture.x < label.x
    if picture and (choice.photo or colour != theme.PAPER):
        canvas.portrait(choice.photo, choice.picture, picture)
    elif picture:
        canvas.emoji(choice.picture, picture.inset(min(picture.w, picture.h) * 0.08))
    if len(canvas.say(choice.label)) <= 3 and canvas.say(choice.label).lstrip("+-−").isdecimal():
        size = NUMBER
    if note and choice.note:
        # The two stay together in the middle, however much room is left over.
        both = label._replace(h=label.h + note.h)
        label_height = canvas.measure(choice.label, size, label)[1]
        note_size = min(NOTE, NOTE_SHARE * canvas.size_for(choice.label, size, label))
        note_height = canvas.measure(choice.note, note_size, both._replace(h=both.h - label_height), "Bold")[1]
        label, note = both.middle(both.w, label_height + note_height).cut_top(label_height)
        canvas.text(choice.note, note, note_size, ink, align="left" if beside else "centre", weight="Bold")
    canvas.text(choice.label, label, size, ink, align="left" if beside else "centre")
    if selected:
        _pointer(canvas, cell)


def _pointer(canvas: Canvas, cell: Area) -> None:
    x, y, size = cell.x - 15, cell.centre[1] + 2, min(POINTER, cell.h * 0.36)
    canvas.polygon(((x, y - size), (x + size + 3, y), (x, y + size)), theme.INK)
    canvas.polygon(((x + 3, y - size + 6), (x + size - 2, y), (x + 3, y + size - 6)), theme.WHITE)


def pager(canvas: Canvas, area: Area, page: int, per_page: int, count: int) -> None:
    pages = math.ceil(count / per_page)
    canvas.panel(area, theme.NIGHT, PAGER / 2)
    canvas.text(f"{page + 1}/{pages}", area.middle(PAGER - 2, 20), 15, theme.WHITE)
    for half, step in zip(area.rows(2), (-1, 1), strict=True):
        x, y = area.centre[0], area.centre[1] + step * max(18, area.h / 2 - 26)
        canvas.polygon(((x - 11, y - 6 * step), (x + 11, y - 6 * step), (x, y + 8 * step)), theme.YELLOW)
        canvas.clickable(half, Highlight((page + step) % pages * per_page))
