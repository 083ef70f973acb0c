"""A page of the story, and what to put on the plate."""

from collections.abc import Sequence

from brickref.device.parts.area import Area
from brickref.device.screen import choices, exhibits, prompt_parts, theme
from brickref.device.screen.canvas import SMALLEST_TEXT, Canvas
from brickref.game.model.ending import Award
from brickref.game.model.snapshot import Snapshot
from brickref.game.model.text import Text

GAP = 12
CHOICES, LOW_CHOICES, REWARD, AWARD = 74, 58, 27, 84  # heights
LONG_STORY = 240  # letters, for which the picture makes room


def draw(canvas: Canvas, snapshot: Snapshot, area: Area) -> None:
    """Draws a large picture, and beside it a few large words."""
    prompt = snapshot.prompt
    strip, page = area.cut_bottom(CHOICES, GAP)
    choices.draw(canvas, prompt, strip)
    canvas.panel(page, theme.PAPER, 18)
    long = sum(len(canvas.say(line)) for line in prompt.lines) > LONG_STORY
    awards = snapshot.ending.awards if snapshot.ending else ()
    photo = prompt.exhibit if prompt.exhibit and canvas.has_photo(prompt.exhibit.photo) else None
    share = (0.3 if long else 0.42) if photo else 0.14 if long and not awards else 0.28
    picture, words = page.inset(18, 12).cut_left(page.w * share, 18)
    if photo:
        exhibits.picture(canvas, photo, picture)
    elif awards:
        for award, row in zip(awards, picture.middle(picture.w, AWARD * len(awards)).rows(len(awards), 4), strict=True):
            _award(canvas, award, row)
    else:
        canvas.badge(prompt.picture, picture, theme.lighter(theme.BRICKS[prompt.colour or "teal"], 0.55))
    title, words = words.cut_top(44, 2)
    canvas.text(prompt.title, title, 36, theme.darker(theme.BLUE), align="left")
    for reward in reversed(prompt.lines[1:]):
        needed = canvas.measure(reward, SMALLEST_TEXT + 1, words.inset(8, 0))[1] + 4
        row, words = words.cut_bottom(max(REWARD, needed), 3)
        canvas.panel(row, theme.YELLOW, 8)
        canvas.text(reward, row.inset(8, 0), 19, theme.INK, align="left")
    _passage(canvas, prompt.lines[:1], words, 32)


def _award(canvas: Canvas, award: Award, area: Area) -> None:
    colour = theme.BRICKS[award.colour or "blue"]
    canvas.panel(area, colour, 10)
    picture, words = area.inset(5, 3).cut_left(44, 6)
    canvas.badge(award.picture, picture)
    title, name = words.cut_bottom(words.h * 0.45)
    canvas.text(award.name or award.to, name, 18, theme.ink_on(colour), align="left", weight="Bold")
    canvas.text(award.title, title, 22, theme.ink_on(colour), align="left")


def _passage(canvas: Canvas, lines: Sequence[Text], area: Area, size: float) -> None:
    for line in lines:
        canvas.text(line, area, size, theme.INK, align="left", weight="Bold")


def draw_set_up(canvas: Canvas, snapshot: Snapshot, area: Area) -> None:
    prompt = snapshot.prompt
    strip, area = area.inset(4, 2).cut_bottom(LOW_CHOICES, GAP)
    choices.draw(canvas, prompt, strip.inset(6, 0).moved(0, -4))
    if not prompt.lines:
        prompt_parts.poster(canvas, prompt, area)
        return
    asked, page = area.cut_bottom(80, GAP / 2)
    canvas.panel(page, theme.PAPER)
    _passage(canvas, prompt.lines, page.inset(8, 4), 26)
    picture, asked = asked.cut_left(48, GAP / 2)
    canvas.badge(prompt.picture, picture)
    detail, title = asked.cut_bottom(32)
    canvas.text(prompt.title, title, 26, align="left")
    canvas.text(prompt.detail, detail, 17, align="left", weight="Bold")
