"""Free play on the screen: the throw as large as it can be, what it means, the clock and the tally."""

import math

from brickref.device.parts.area import Area
from brickref.device.screen import bars, prompt_parts, theme
from brickref.device.screen.canvas import Canvas
from brickref.device.screen.scene import Scenes, ScreenScene
from brickref.game.games.free.faces import FaceView
from brickref.game.games.free.views import FreeView, TallyView
from brickref.game.model.commands import Open
from brickref.game.model.snapshot import PromptView, Snapshot

GAP = 12
SHORT_LINE = 12  # letters
MOST_ROWS = 3
TALLY_HEIGHT, WIDEST_COUNT, NARROWEST_COUNT = 46, 104, 78


def draw(canvas: Canvas, snapshot: Snapshot, area: Area) -> None:
    prompt, game = snapshot.prompt, snapshot.part(FreeView) or FreeView()
    if game.tally:
        area = _tally(canvas, game.tally, area)
    if game.dice:
        if snapshot.timer.total_s:
            clock, area = area.cut_top(area.h * 0.4, GAP)
            bars.draw_large_clock(canvas, snapshot.timer, clock)
        _throw(canvas, prompt, game, area)
    elif snapshot.timer.total_s:
        bars.draw_large_clock(canvas, snapshot.timer, prompt_parts.heading(canvas, prompt, area))
    else:
        prompt_parts.poster(canvas, prompt, area)


def _throw(canvas: Canvas, prompt: PromptView, game: FreeView, area: Area) -> None:
    alone = len(game.dice) == 1
    left, right = area.cut_left(
        min(area.h, area.w * 0.42) if alone else area.w * (0.42 if prompt.lines else 0.62), 2 * GAP
    )
    for place, (face, cell) in enumerate(zip(game.dice, _cells(len(game.dice), left), strict=False)):
        _face(canvas, face, cell)
        canvas.clickable(cell, Open("free_correct", (str(place),)))
    _words(canvas, prompt, game, right)


def _cells(count: int, area: Area) -> list[Area]:
    """Squares for the dice, in as many rows as make them largest."""

    def side(rows: int) -> float:
        return min(area.h / rows, area.w / math.ceil(count / rows))

    rows = max(range(1, count + 1), key=side)
    columns = math.ceil(count / rows)
    return [
        cell.inset(side(rows) / 24) for cell in area.middle(columns * side(rows), rows * side(rows)).grid(columns, rows)
    ]


def _face(canvas: Canvas, face: FaceView, area: Area) -> None:
    """A tile in the LEGO die's black rim. A pale edge sets the rim off from the dark ground."""
    canvas.panel(area, theme.MIST, area.w / 6)
    canvas.panel(area.inset(max(1, area.w / 70)), theme.INK, area.w / 6.5)
    tile = area.inset(area.w / 11)
    canvas.panel(tile, theme.BRICKS[face.colour], area.w / 12)
    if face.dots:
        canvas.dots(face.dots, tile, theme.INK)
    else:
        canvas.badge(face.picture, tile.inset(tile.w / 12))


def _words(canvas: Canvas, prompt: PromptView, game: FreeView, area: Area) -> None:
    """The face's name or the sum, who threw, and what the family's own game makes of it."""
    if prompt.lines:
        card, area = area.cut_bottom(area.h * 0.58, GAP / 2)
        _meaning(canvas, prompt, card)
    if prompt.picture:
        icon, area = area.cut_right(min(area.h, area.w * 0.4), GAP / 2)
        canvas.badge(prompt.picture, icon)
    area = area.middle(area.w, min(area.h, 210))
    if prompt.detail and area.h > 70:
        thrower, area = area.cut_top(28)
        canvas.text(prompt.detail, thrower, 22, theme.MIST, weight="Bold")
    only_dots = all(face.dots for face in game.dice)
    canvas.text(f"= {game.total}" if game.total and only_dots else prompt.title, area, 170 if only_dots else 96)


def _meaning(canvas: Canvas, prompt: PromptView, area: Area) -> None:
    """One sentence under another. A long one is set smaller, so it gets only a little more room."""
    canvas.panel(area, theme.PAPER)
    inside = rest = area.inset(10, 4)
    said = [canvas.say(line) for line in prompt.lines]
    said = said if len(said) <= MOST_ROWS else [" · ".join(said)]
    shares = [math.sqrt(max(len(line), SHORT_LINE)) for line in said]
    for line, share in zip(said, shares, strict=True):
        row, rest = rest.cut_top(inside.h * share / sum(shares))
        canvas.text(line, row, 44, theme.INK)


def _tally(canvas: Canvas, tally: tuple[TallyView, ...], area: Area) -> Area:
    """Each face with how often it came, along the bottom. Returns what is left above."""
    rows = math.ceil(len(tally) * NARROWEST_COUNT / area.w)
    columns = math.ceil(len(tally) / rows)
    strip, rest = area.cut_bottom(TALLY_HEIGHT if rows == 1 else rows * TALLY_HEIGHT * 0.72, GAP)
    canvas.panel(strip, theme.NIGHT)
    cells = strip.inset(4).middle(min(strip.w - 8, columns * WIDEST_COUNT), strip.h - 8).grid(columns, rows, 2)
    for each, cell in zip(tally, cells, strict=False):
        icon, count = cell.cut_left(cell.h, 4)
        _face(canvas, each.face, icon)
        canvas.text(f"×{each.count}", count, 26, theme.WHITE, align="left")
    return rest


SCENES: Scenes = {"free": ScreenScene(draw, has_clock=True)}
