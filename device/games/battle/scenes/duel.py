"""Whatever is rolled for, on one screen: who against whom, their dice, the odds, and what came of it."""

from msgspec.structs import replace

from brickref.device.games.battle.scenes import dice, roster
from brickref.device.parts.area import Area
from brickref.device.screen import choices, prompt_parts, theme
from brickref.device.screen.canvas import Canvas
from brickref.device.screen.frame import MARGIN
from brickref.game.games.battle.views import BattleView, Corner, DuelView, PieceView
from brickref.game.model.snapshot import PromptView, Snapshot
from brickref.game.model.text import Text, text

GAP = 8
BANNER, CHOICES, LEGEND = 62, 56, 20
BETWEEN = 104
HEAD = 80  # of a corner
WIDEST_CORNER = 420
NEXT_TITLE = 150
TRAY, MOST_NEWS = 78, 48
MOST_THROWS = 3


def draw(canvas: Canvas, prompt: PromptView, battle: BattleView, duel: DuelView, area: Area) -> None:
    """Draws the duel, on a backdrop in the colour of whoever is to throw or has come off best."""
    colour = duel.winner or next((corner.colour for corner in duel.corners if corner.up), "grey")
    canvas.backdrop(area.inset(-MARGIN[0], -MARGIN[1]), theme.darker(theme.BRICKS[colour], 0.36))
    banner, area = area.inset(0, -8).cut_top(BANNER, 6)
    strip, area = area.cut_bottom(CHOICES, GAP + 2)
    if duel.outcome:
        told = [canvas.say(line) for line in duel.lines if line != duel.outcome]
        _banner(canvas, duel.outcome, " ".join(told), banner)
        title, strip = strip.cut_left(NEXT_TITLE, 2 * GAP)
        canvas.text(prompt.title, title, 19, align="left")
    else:
        _banner(canvas, prompt.title, canvas.say(prompt.detail or ""), banner)
        if not prompt.can_go_back:
            legend, area = area.cut_bottom(LEGEND, 5)
            dice.legend(canvas, legend)
    # The lines about an earlier throw would mislead under these dice.
    news = [line for line in prompt.lines if not (duel.outcome and line in battle.log)]
    _corners(canvas, battle, duel, _news(canvas, " ".join(map(canvas.say, news)), area))
    plain = tuple(replace(choice, picture=None) if choice.note else choice for choice in prompt.choices)
    at_once = 2 if duel.outcome else 7 if len(plain) > 6 else 4
    choices.draw(canvas, replace(prompt, choices=plain), strip.inset(0, 2).moved(0, -2), at_once=at_once)


def draw_question(canvas: Canvas, snapshot: Snapshot, area: Area) -> None:
    """The camera's doubts, and dice that are entered by hand."""
    battle = snapshot.part(BattleView)
    if battle and battle.duel and not battle.duel.outcome:
        draw(canvas, snapshot.prompt, battle, battle.duel, area)
    else:
        prompt_parts.draw(canvas, snapshot.prompt, area)


def draw_fix(canvas: Canvas, snapshot: Snapshot, area: Area) -> None:
    """The dice as they were read, above what they could be."""
    battle = snapshot.part(BattleView) or BattleView()
    area = prompt_parts.heading(canvas, snapshot.prompt, area)
    thrown = [throw for throw in battle.throws if throw.dice][-MOST_THROWS:]
    tray, area = area.cut_top(TRAY, 2 * GAP)
    for throw, cell in zip(thrown, tray.columns(len(thrown), GAP), strict=True):
        dice.pool(canvas, throw, cell)
    choices.draw(canvas, snapshot.prompt, area, at_once=6)


def _banner(canvas: Canvas, title: Text, detail: str, area: Area) -> None:
    if detail:
        width = canvas.measure(title, 50, area._replace(w=area.w * 0.56))[0]
        area, rest = area.cut_left(width, 3 * GAP)
        canvas.text(detail, rest, 27, align="right", weight="Bold")
    canvas.text(title, area, 50, align="left" if detail else "centre")


def _news(canvas: Canvas, words: str, area: Area) -> Area:
    """Draws the latest news, such as who has stood up again. Returns what is left above."""
    if not words:
        return area
    row, area = area.cut_bottom(canvas.measure(words, 17, area._replace(h=MOST_NEWS), "Bold")[1], 5)
    canvas.text(words, row, 17, weight="Bold")
    return area


def _corners(canvas: Canvas, battle: BattleView, duel: DuelView, area: Area) -> None:
    count = len(duel.corners)
    if duel.using:
        width = min(WIDEST_CORNER, (area.w - BETWEEN) / count - GAP)
        first, rest = area.middle(count * (width + GAP) + BETWEEN, area.h).cut_left(width, GAP)
        between, second = rest.cut_left(BETWEEN, GAP)
        _odds(canvas, duel, between)
        cells = [first, second]
    else:
        cells = area.middle(count * WIDEST_CORNER, area.h).columns(count, 2 * GAP)
    pieces = {piece.key: piece for piece in battle.pieces}
    for corner, cell in zip(duel.corners, cells, strict=False):
        lit = corner.up or corner.colour == duel.winner
        _corner(canvas, corner, pieces.get(corner.piece or ""), cell, lit=lit)


def _odds(canvas: Canvas, duel: DuelView, area: Area) -> None:
    picture, rest = area.middle(area.w, 190).cut_top(64, 4)
    name, chance = rest.cut_top(44, 4)
    if duel.using:
        canvas.badge(duel.using.picture, picture)
        canvas.text(duel.using.name, name, 19)
    if duel.shows_chance and duel.chance is not None:
        canvas.panel(chance, theme.NIGHT, 10)
        number, what = chance.inset(4).cut_top(chance.h * 0.55)
        canvas.text(text("battle_per_cent", chance=duel.chance), number, 36, theme.YELLOW)
        canvas.text(text("battle_odds_are"), what, 16, theme.WHITE, weight="Bold")


def _corner(canvas: Canvas, corner: Corner, piece: PieceView | None, area: Area, *, lit: bool) -> None:
    colour = theme.BRICKS[corner.colour]
    ground = colour if lit else theme.darker(colour, 0.45)
    canvas.panel(area.inset(-5 if lit else -2), theme.WHITE if lit else theme.INK, 17)
    canvas.panel(area, ground, 13)
    height = min(HEAD if piece else HEAD * 0.6, area.h * 0.38)
    head, tray = area.inset(6).cut_top(height, 5) if corner.throws else (area.inset(6), None)
    if piece:
        head = head.middle(head.w, HEAD * 1.4)
        face, head = head.cut_left(head.h, GAP)
        roster.portrait(canvas, piece, face)
        head, bar, things = head.rows(3, 2)
        roster.energy(canvas, piece, bar)
        roster.belongings(canvas, piece, things)
    canvas.text(corner.name, head, 32, theme.ink_on(ground), align="left" if piece else "centre")
    if tray:
        throws = corner.throws[-2:]
        for throw, row in zip(throws, tray.rows(len(throws), 4), strict=True):
            dice.pool(canvas, throw, row, labelled=piece is not None, asked=corner.up)
