"""Everyone in the battle, with portrait, Energy Points, actions left, equipment and the spells on them."""

import math
from functools import partial

from brickref.device.parts.area import Area
from brickref.device.screen import theme
from brickref.device.screen.canvas import SMALLEST_TEXT, Canvas, Mark
from brickref.game.games.battle.views import BattleView, PieceView
from brickref.game.model.text import text

CARD_HEIGHT, SCORE_HEIGHT = 54, 44
WIDEST_CARD, FULL_CARD, NARROWEST_CARD = 200, 106, 34
NAMED_CARD = 90  # a narrower one has only a portrait and Energy Points
TURN_WIDTH, SCORE_WIDTH, MANNA_WIDTH = 56, 21, 44
GAP = 4
MOST_ACTION_DOTS = 4
LOW_ENERGY = 1 / 3


def rows_wanted(battle: BattleView, area: Area) -> int:
    return 1 if len(battle.roster) * (FULL_CARD + GAP) <= area.w + GAP else 2


def height(rows: int) -> float:
    return rows * (CARD_HEIGHT + GAP) - GAP


def draw(canvas: Canvas, battle: BattleView, area: Area, rows: int) -> None:
    pieces = [piece for piece in battle.pieces if piece.key in battle.roster]
    room = rows * (1 + int((area.w - FULL_CARD) / (NARROWEST_CARD + GAP)))
    # If not all fit, show the part of the roster with the Guy who is up.
    chosen = next((place for place, piece in enumerate(pieces) if piece.key == battle.selected), 0)
    first = max(0, min(chosen - room // 2, len(pieces) - room))
    pieces = pieces[first : first + room]
    across = math.ceil(len(pieces) / rows)
    for number, row in enumerate(area.rows(rows, GAP)):
        _row(canvas, battle, pieces[number * across : (number + 1) * across], row, across)


def _row(canvas: Canvas, battle: BattleView, pieces: list[PieceView], area: Area, across: int) -> None:
    """Draws the cards in a row. However many there are, the Guy who is up has a full one."""
    width = min(WIDEST_CARD, (area.w + GAP) / max(1, across) - GAP)
    in_hand = max(width, FULL_CARD)
    if in_hand > width and any(piece.key == battle.selected for piece in pieces):
        width = (area.w - in_hand) / max(1, across - 1) - GAP
    for piece in pieces:
        card, area = area.cut_left(in_hand if piece.key == battle.selected else width, GAP)
        _card(canvas, piece, card, selected=piece.key == battle.selected)


def score_width(battle: BattleView) -> float:
    return max(TURN_WIDTH, SCORE_WIDTH * len(battle.sides))


def score(canvas: Canvas, battle: BattleView, area: Area) -> None:
    """The turn, and under it how many each side has beaten up. Where no score is kept, the turns that are left."""
    if not battle.keeps_score:
        _turns_left(canvas, battle, area)
        return
    canvas.panel(area, theme.NIGHT, 8)
    turn, scores = area.inset(2).cut_top(area.h / 2 - 2)
    number = f"{max(1, battle.turn)}/{battle.turn_limit}" if battle.turn_limit else str(max(1, battle.turn))
    canvas.text(f"⏳{number}", turn, 16, theme.WHITE)
    for side, cell in zip(battle.sides, scores.columns(len(battle.sides), 2), strict=True):
        canvas.panel(cell, theme.BRICKS[side.colour], 5)
        canvas.text(str(side.score), cell, 17, theme.ink_on(theme.BRICKS[side.colour]))


def _turns_left(canvas: Canvas, battle: BattleView, area: Area) -> None:
    if (turns := battle.turns_left) is None:
        return
    canvas.panel(area, theme.RED if battle.last_turns else theme.NIGHT, 8)
    word, number = area.inset(1).cut_bottom(17)
    canvas.text(f"⏳{turns}", number, 21, theme.WHITE)
    canvas.text(text("battle_left", count=turns), word, SMALLEST_TEXT, theme.WHITE, weight="Bold")


def _card(canvas: Canvas, piece: PieceView, area: Area, *, selected: bool) -> None:
    colour = theme.darker(theme.BRICKS[piece.colour], 0.6) if piece.down else theme.BRICKS[piece.colour]
    if selected:
        canvas.panel(area.inset(-3), theme.YELLOW, 10)
        canvas.panel(area.inset(-0.5), theme.INK, 8)
    canvas.panel(area.inset(0.5), colour, 8)
    ink, inside = theme.ink_on(colour), area.inset(3, 2)
    if area.w < NAMED_CARD:
        face, bar = inside.cut_top(inside.h - 17)
        portrait(canvas, piece, face)
        energy(canvas, piece, bar)
        return
    name, inside = inside.cut_top(17)
    if piece.on_its_go and piece.actions_left:
        count = min(MOST_ACTION_DOTS, piece.actions_left)
        dots, name = name.cut_right(12 * count, 1)
        for dot in dots.columns(count):
            canvas.disc(dot.centre, 5.5, theme.INK)
            canvas.disc(dot.centre, 4.5, theme.WHITE)
    canvas.text(_shortened(canvas, canvas.say(piece.name), name), name, 15, ink, align="left")
    face, inside = inside.cut_left(inside.h, 2)
    portrait(canvas, piece, face)
    bar, things = inside.cut_top(16, 1)
    if piece.spells and bar.w > 90:
        manna, bar = bar.cut_right(MANNA_WIDTH, 1)
        canvas.text(f"✨{piece.manna}", manna, 13, ink)
    elif piece.spells:
        manna = face.cut_bottom(14)[0].moved(0, 1)
        canvas.panel(manna, theme.BRICKS["purple"], 5)
        canvas.text(f"✨{piece.manna}" if piece.manna < 100 else str(piece.manna), manna.inset(-3, -1), 13, theme.WHITE)
    energy(canvas, piece, bar)
    belongings(canvas, piece, things)


def portrait(canvas: Canvas, piece: PieceView, area: Area) -> None:
    face = area.fitted(1, 1).inset(1)
    if piece.portrait and canvas.photo(piece.portrait, face):
        # From above, one minifigure looks much like another.
        side = face.w * 0.56
        canvas.badge(piece.picture, Area(face.x - 2, face.bottom - side + 2, side, side))
    else:
        canvas.badge(piece.picture, face)
    if piece.down:
        canvas.emoji("💫", face)


def belongings(canvas: Canvas, piece: PieceView, area: Area) -> None:
    """Spells in force come first, on yellow."""
    things = [*((each, theme.YELLOW) for each in piece.charms), *((each, theme.PAPER) for each in piece.items)]
    side = min(area.h, area.w / max(1, len(things)))
    for place, (thing, colour) in enumerate(things):
        cell = Area(area.x + place * side, area.y, side, area.h).fitted(1, 1).inset(0.5)
        canvas.panel(cell, colour, side / 4)
        canvas.emoji(thing.picture, cell.inset(side / 14))


def _shortened(canvas: Canvas, name: str, area: Area) -> str:
    """Loses words from the front, so "Woodsman Wal 2" becomes "Wal 2", and then letters from the end."""
    while canvas.measure(name, SMALLEST_TEXT, canvas.area)[0] > area.w:
        rest = name.partition(" ")[2]
        name = rest if rest and not rest.isdecimal() else f"{name[:-2]}…"
    return name


def energy(canvas: Canvas, piece: PieceView, area: Area) -> None:
    _bar(piece, area, canvas, piece.energy)
    canvas.marks["energy", piece.key] = Mark(area, piece.energy, partial(_bar, piece, area))


def _bar(piece: PieceView, area: Area, canvas: Canvas, points: float) -> None:
    share, shown = points / piece.full_energy, round(points)
    canvas.panel(area, theme.INK, area.h / 3.5)
    if share:
        filled = area.inset(1.5).cut_left(max(6, (area.w - 3) * share))[0]
        canvas.panel(filled, theme.GREEN if share > LOW_ENERGY else theme.darker(theme.ORANGE), area.h / 4)
    canvas.text(f"{shown}/{piece.full_energy}" if area.w > 46 else str(shown), area, 24, theme.WHITE)
