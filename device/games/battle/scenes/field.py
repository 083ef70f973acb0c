"""A battle while people move: the map at full height, and beside it the question and the roster."""

from collections.abc import Sequence

from msgspec.structs import replace

from brickref.device.games.battle.scenes import duel, roster
from brickref.device.parts.area import Area
from brickref.device.screen import choices, plate_map, prompt_parts, theme
from brickref.device.screen.canvas import SMALLEST_TEXT, Canvas
from brickref.device.screen.typography import Weight
from brickref.game.games.battle import BattleView
from brickref.game.model.snapshot import ChoiceView, PromptView, Snapshot
from brickref.game.model.text import Text

GAP = 8
LEAST_BESIDE_MAP = 400  # for a menu
CAPTION = 19
TITLE, DETAIL = 36, 36  # heights
DETAIL_SIZE = 21
FEW_CHOICES, ROOMIER = 3, 1.4  # so few fit in one row, which leaves the title and the detail that much more height
LEAST_FOR_CHOICES, ONE_ROW, TWO_ROWS, TALL_ROWS = 76, 104, 130, 220
LONG_NOTE, LONG_LABEL = 14, 22  # letters
CHOICES_AT_ONCE = 4
WIDE_COLUMNS = 370  # in less width, two columns of choices have no room for pictures
SIZES = (21, 19, 17, 15, 13)
NEWS = theme.lighter(theme.YELLOW, 0.5)


def _has_map(snapshot: Snapshot, battle: BattleView) -> bool:
    return snapshot.map is not None and bool(snapshot.map.figures or snapshot.map.patches or battle.phase == "placing")


def people_move(snapshot: Snapshot) -> bool:
    """Whether people are moving figures. The map is then as large as can be, whereas a menu needs more of the width."""
    battle = snapshot.part(BattleView)
    return battle is not None and _has_map(snapshot, battle) and not (battle.duel or snapshot.prompt.can_go_back)


def draw(canvas: Canvas, snapshot: Snapshot, area: Area) -> None:
    prompt, battle, plan = snapshot.prompt, snapshot.part(BattleView), snapshot.map
    if battle is None:
        prompt_parts.draw(canvas, prompt, area)
        return
    if battle.duel and not prompt.can_go_back:
        duel.draw(canvas, prompt, battle, battle.duel, area)
        return
    if not people_move(snapshot):
        area = area.inset(-10, -9)
        if plan and _has_map(snapshot, battle):
            width = min(area.h * plan.studs[0] / plan.studs[1], area.w - LEAST_BESIDE_MAP)
            left, area = area.cut_left(width, GAP)
            plate_map.draw(canvas, plan, left)
    if not (prompt.can_go_back and len(prompt.choices) > CHOICES_AT_ONCE):
        rows = roster.rows_wanted(battle, area)
        if rows > 1 and _room_for_words(canvas, prompt, battle, area) > area.h - roster.height(rows) - GAP:
            rows = 1
        cards, area = area.cut_bottom(roster.height(rows), GAP)
        roster.draw(canvas, battle, cards, rows)
    area = area.cut_left(GAP)[1]
    if prompt.choices:
        area = _lines(canvas, prompt, _heading(canvas, prompt, battle, area))
        _choices(canvas, prompt, area.cut_top(GAP)[1])
    else:
        prompt_parts.poster(canvas, prompt, prompt_parts.below(canvas, prompt, area))


def _room_for_words(canvas: Canvas, prompt: PromptView, battle: BattleView, area: Area) -> float:
    """The least height in which the question and one row of its choices can be read."""
    area = area.inset(GAP, 0)
    rest = _heading_areas(canvas, prompt, battle, area)[-1]
    return rest.y - area.y + sum(_heights(canvas, prompt.lines, SIZES[-1], area)) + LEAST_FOR_CHOICES + GAP


def _height(canvas: Canvas, words: Text, size: float, most: float, area: Area, weight: Weight) -> float:
    """More than `most` only if even the smallest letters need it."""
    fitted = canvas.measure(words, size, area._replace(h=most), weight)[1]
    return max(fitted, canvas.measure(words, SMALLEST_TEXT, area, weight)[1])


def _heading_areas(canvas: Canvas, prompt: PromptView, battle: BattleView, area: Area) -> tuple[Area, Area, Area]:
    """The areas for the title and the detail, and what is left below."""
    words = area.cut_right(roster.score_width(battle), GAP / 2)[1]
    share = ROOMIER if len(prompt.choices) <= FEW_CHOICES else 1
    title, rest = words.cut_top(max(26, _height(canvas, prompt.title, 30, TITLE * share, words, "Black")))
    detail, rest = rest.cut_top(
        _height(canvas, prompt.detail, DETAIL_SIZE, DETAIL * share, rest, "Bold") if prompt.detail else 0
    )
    return title, detail, area.cut_top(max(rest.y - area.y, roster.SCORE_HEIGHT))[1]


def _heading(canvas: Canvas, prompt: PromptView, battle: BattleView, area: Area) -> Area:
    """Draws the title and the detail. Returns what is left below."""
    title, detail, rest = _heading_areas(canvas, prompt, battle, area)
    roster.score(canvas, battle, area.cut_right(roster.score_width(battle))[0]._replace(h=roster.SCORE_HEIGHT))
    canvas.text(prompt.title, title, 30, align="left")
    canvas.text(prompt.detail, detail, DETAIL_SIZE, align="left", weight="Bold")
    return rest


def _choices(canvas: Canvas, prompt: PromptView, area: Area) -> None:
    """Draws the choices.

    They have no room for long notes, so the note of the one that a throw would take goes below.
    """
    noted = [choice for choice in prompt.choices if len(canvas.say(choice.note or "")) > LONG_NOTE]
    if noted and area.h < TALL_ROWS:
        told = prompt.choices[prompt.cursor] if prompt.choices[prompt.cursor] in noted else noted[0]
        caption, area = area.cut_bottom(CAPTION, GAP / 2)
        words = f"{canvas.say(told.label)} · {canvas.say(told.note or '')}"
        fits = canvas.measure(words, SMALLEST_TEXT + 1, canvas.area, "Bold")[0] <= caption.w
        canvas.text(
            words if fits else told.note, caption.moved(0, GAP / 2), 17, theme.WHITE, align="left", weight="Bold"
        )
        plain = (_plain(canvas, choice) if choice in noted else choice for choice in prompt.choices)
        prompt = replace(prompt, choices=tuple(plain))
    if area.w < WIDE_COLUMNS and area.h < TALL_ROWS and len(prompt.choices) >= CHOICES_AT_ONCE:
        prompt = replace(prompt, choices=tuple(replace(choice, picture=None) for choice in prompt.choices))
    choices.draw(canvas, prompt, area, at_once=CHOICES_AT_ONCE)


def _plain(canvas: Canvas, choice: ChoiceView) -> ChoiceView:
    """The choice without its note, and without its picture too if a long label needs the room."""
    return replace(choice, note=None, picture=choice.picture if len(canvas.say(choice.label)) <= LONG_LABEL else None)


def _heights(canvas: Canvas, lines: Sequence[Text], size: float, area: Area) -> list[float]:
    return [canvas.measure(line, size, area, "Bold")[1] for line in lines]


def _lines(canvas: Canvas, prompt: PromptView, area: Area) -> Area:
    """Draws the prompt's lines, smaller if that saves a second row of choices. Returns what is left below."""
    lines, wanted = prompt.lines, ONE_ROW if len(prompt.choices) <= FEW_CHOICES else TWO_ROWS
    tries = (*((size, wanted + GAP) for size in SIZES), (SIZES[-2], LEAST_FOR_CHOICES + GAP))
    fitting = (size for size, room in tries if sum(_heights(canvas, lines, size, area)) <= area.h - room)
    size = next(fitting, SIZES[-1])
    for line, height in zip(lines, _heights(canvas, lines, size, area), strict=True):
        row, area = area.cut_top(height)
        canvas.text(line, row, size, NEWS, align="left", weight="Bold")
    return area
