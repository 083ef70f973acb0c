"""The end of any game: who won, what was built, an award for everyone and the records that fell."""

import math
from collections.abc import Sequence

from brickref.device.parts.area import Area
from brickref.device.screen import choices, exhibits, theme
from brickref.device.screen.canvas import SMALLEST_TEXT, Canvas, Mark
from brickref.game.model.ending import Award, Ending, Exhibit
from brickref.game.model.snapshot import Snapshot
from brickref.game.model.standings import SideView
from brickref.game.model.text import Text

GAP = 6
BANNER, NOTES, CHOICES = 54, 30, 48
IN_A_ROW = 4
MOST_AWARDS = 16  # phones show any more
MOST_EXHIBITS = 6
AWARD_ROW = 58  # at least, beside exhibits: three lines of small text
LEAST_EXHIBIT = 50
CAPTION = 108  # the least width of the words beside an exhibit
MOST_BESIDE_SPOTLIGHT = 8  # awards. More need the whole width
THUMBNAIL = 44
LETTER = 9  # the room that one of the smallest takes, with the waste at the ends of lines
UPRIGHT = 104  # a card this tall has its picture above its words


def draw(canvas: Canvas, snapshot: Snapshot, area: Area) -> None:
    prompt, ending = snapshot.prompt, snapshot.ending or Ending()
    awards = ending.awards[:MOST_AWARDS]
    area = area.inset(0, -4)
    if prompt.choices:
        strip, area = area.cut_bottom(CHOICES, GAP + 6)
        choices.lay(canvas, prompt, strip.inset(6, 0).columns(len(prompt.choices), choices.GAP + 4))
    exhibition = ending.exhibition and 0 < len(awards) <= MOST_BESIDE_SPOTLIGHT
    if exhibition:
        wall, area = area.cut_left(area.w * (0.47 if len(awards) <= IN_A_ROW else 0.42), GAP + 4)
        _exhibition(canvas, ending, wall)
    banner, area = area.cut_top(BANNER if awards or ending.exhibits else area.h * 0.45, GAP)
    own_scores = bool(awards) and [award.to for award in awards] == [side.name for side in snapshot.sides]
    if awards and snapshot.sides and not own_scores:
        column, banner = banner.cut_right(banner.w * (0.3 if len(snapshot.sides) == 1 else 0.48), GAP)
        _scores(canvas, snapshot, column, 1 if exhibition and len(snapshot.sides) <= 2 else 2)
    _banner(canvas, snapshot, banner)
    area = _notes(canvas, snapshot, ending, area)
    if not awards:
        _scores(canvas, snapshot, area.middle(area.w, 130), IN_A_ROW)
        return
    in_a_row = (1 if len(awards) < IN_A_ROW else 2) if exhibition else IN_A_ROW
    rows = math.ceil(len(awards) / in_a_row)
    spare = area.h - max(rows * (AWARD_ROW + GAP), area.h * 0.4)
    if ending.exhibits and not exhibition and spare >= LEAST_EXHIBIT:
        shelf, area = area.cut_top(spare, GAP)
        _exhibits(canvas, ending.exhibits, shelf)
    cells = area.grid(math.ceil(len(awards) / rows), rows, GAP)
    for place, (award, cell) in enumerate(zip(awards, cells, strict=False)):
        _award(canvas, snapshot, award, snapshot.sides[place] if own_scores else None, cell)


def _banner(canvas: Canvas, snapshot: Snapshot, area: Area) -> None:
    prompt = snapshot.prompt
    colour = theme.BRICKS[prompt.colour or "yellow"]
    face = canvas.brick(area, colour).inset(10, 1)
    side = min(face.h, 100)
    width = canvas.measure(prompt.title, 64, face._replace(w=face.w - side - 12))[0]
    icon, words = face.middle(side + 12 + width, face.h).cut_left(side, 12)
    canvas.badge(prompt.picture or "🏆", icon)
    canvas.text(prompt.title, words, 64, theme.ink_on(colour))


def _scores(canvas: Canvas, snapshot: Snapshot, area: Area, in_a_row: int) -> None:
    rows = max(1, math.ceil(len(snapshot.sides) / in_a_row))
    cells = area.grid(math.ceil(len(snapshot.sides) / rows), rows, GAP / 2)
    for side, cell in zip(snapshot.sides, cells, strict=False):
        colour = theme.BRICKS[side.colour]
        canvas.panel(cell, colour, 8)
        canvas.text(side.label, _score(canvas, snapshot, side, cell.inset(4, 1)), 24, theme.ink_on(colour))


def _score(canvas: Canvas, snapshot: Snapshot, side: SideView, area: Area) -> Area:
    """Draws a score at the right, in gold for a winner. Returns what is left for the name."""
    height = min(area.h, 40)
    number, rest = area.cut_right(max(22, height), 2)
    number = number.middle(number.w, height - 2)
    canvas.panel(number, theme.lighter(theme.YELLOW) if side.name in snapshot.winners else theme.WHITE, 6)
    canvas.text(str(side.score), number.inset(1, -2), 34, theme.INK)
    canvas.marks["score", side.name] = Mark(number, side.score)
    return rest


def _notes(canvas: Canvas, snapshot: Snapshot, ending: Ending, area: Area) -> Area:
    """The records, and whatever else the prompt says. Returns what is left below."""
    prompt = snapshot.prompt
    notes = [(f"⭐ {canvas.say(record)}", theme.BRICKS["purple"]) for record in ending.records]
    notes += [(canvas.say(line), theme.PAPER) for line in (prompt.detail, *prompt.lines) if line]
    if not notes:
        return area
    shares = [len(words) + 8 for words, _ in notes]
    crowded = sum(shares) * LETTER > 2 * area.w  # so that some need a third line
    row, area = area.cut_top(NOTES + (18 if crowded else 4 if len(notes) > 1 else 0), GAP)
    unit = (row.w - GAP * (len(notes) - 1)) / sum(shares)
    for (words, colour), share in zip(notes, shares, strict=True):
        pill, row = row.cut_left(unit * share, GAP)
        canvas.panel(pill, colour, 10)
        canvas.text(words, pill.inset(6, 0), 22, theme.ink_on(colour), weight="Bold")
    return area


def _fits(canvas: Canvas, words: Text | None, area: Area) -> bool:
    """Whether the words fit on one line, in the smallest letters."""
    return words is None or canvas.measure(words, SMALLEST_TEXT, canvas.area)[0] <= area.w


def _exhibition(canvas: Canvas, ending: Ending, area: Area) -> None:
    """The exhibit in the spotlight, large, above a row of those around it."""
    if len(ending.exhibits) > 1:
        row, area = area.cut_bottom(THUMBNAIL, GAP)
        room = int((row.w + GAP) // (THUMBNAIL + GAP))
        first = ending.spotlight // room * room
        shown = ending.exhibits[first : first + room]
        cells = row.middle(len(shown) * (THUMBNAIL * 1.3 + GAP), row.h).columns(len(shown), GAP)
        for place, (exhibit, cell) in enumerate(zip(shown, cells, strict=True), first):
            canvas.panel(cell, theme.YELLOW if place == ending.spotlight else theme.PANEL, 6)
            exhibits.picture(canvas, exhibit, cell.inset(3))
    exhibits.framed(canvas, ending.exhibits[ending.spotlight], area)


def _exhibits(canvas: Canvas, everything: Sequence[Exhibit], area: Area) -> None:
    upright = area.h >= UPRIGHT and len(everything) >= IN_A_ROW
    shown = everything[: MOST_EXHIBITS if upright else IN_A_ROW]
    for exhibit, cell in zip(shown, area.middle(len(shown) * 340, area.h).columns(len(shown), GAP), strict=True):
        canvas.panel(cell, theme.PAPER, 6)
        inside = cell.inset(4)
        if upright:
            words, frame = inside.cut_bottom(36, 1)
        else:
            frame, words = inside.cut_left(min(inside.h * 4 / 3, max(inside.w - CAPTION, 40)), 4)
        exhibits.picture(canvas, exhibit, frame)
        # Beside the picture, a long name takes two lines.
        share = 0.56 if upright or _fits(canvas, exhibit.note, words) else 0.4
        label, note = words.middle(words.w, 80).cut_top(min(words.h, 80) * share) if exhibit.note else (words, words)
        canvas.text(exhibit.label, label, 20, theme.INK)
        canvas.text(exhibit.note, note, 16, theme.SOFT_INK, weight="Bold")


def _award(canvas: Canvas, snapshot: Snapshot, award: Award, side: SideView | None, cell: Area) -> None:
    colour = theme.BRICKS[award.colour or "grey"]
    canvas.panel(cell, colour, 8)
    heading, body = cell.inset(3, 2).cut_top(min(34, cell.h * 0.36))
    name = _score(canvas, snapshot, side, heading) if side else heading
    canvas.text(award.name or award.to, name.inset(2, 0), 26, theme.ink_on(colour), align="left" if side else "centre")
    body = body._replace(h=body.h - 1)
    canvas.panel(body, theme.PAPER, 6)
    body = body.middle(290, body.h)
    if body.h >= UPRIGHT + 10:
        words, icon = body.inset(4).cut_bottom(56, 2)
    else:
        icon, words = body.inset(3, 0).cut_left(min(body.h - 4, body.w * (0.3 if award.photo else 0.2)), 4)
    if drawn := award.photo and canvas.photo(award.photo, icon.inset(0, 2)):
        size = min(drawn.w, drawn.h) * 0.45
        canvas.badge(award.picture, Area(drawn.right - size, drawn.bottom - size, size, size))
    else:
        canvas.emoji(award.picture, icon)
    short = _fits(canvas, award.title, words) and _fits(canvas, award.fact, words)
    with_fact = award.fact and words.h >= (32 if short else 68)
    title, fact = words.cut_top(words.h * 0.54) if with_fact else (words, words)
    canvas.text(award.title, title, 22, theme.INK)
    canvas.text(award.fact if with_fact else None, fact, 17, theme.SOFT_INK, weight="Bold")
