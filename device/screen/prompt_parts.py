"""The parts of any prompt: its heading, its lines and its choices. Scenes put them together."""

from collections.abc import Sequence

from brickref.device.parts.area import Area
from brickref.device.screen import choices, theme
from brickref.device.screen.canvas import Canvas
from brickref.game.model.snapshot import PromptView
from brickref.game.model.text import Text

GAP = 10
LINE = 24  # the largest text on the card of lines
LEAST_LINE_HEIGHT = 17


def draw(canvas: Canvas, prompt: PromptView, area: Area) -> None:
    """The whole prompt, in an area of any shape."""
    if not prompt.choices and not prompt.lines:
        poster(canvas, prompt, area)
        return
    area = heading(canvas, prompt, area)
    if prompt.lines and prompt.choices and len(prompt.lines) > 3 and area.w > 500:
        card, area = area.cut_left(area.w * 0.54, GAP + 8)
        lines(canvas, prompt.lines, card)
    elif prompt.lines:
        room = area.h * 0.45 if prompt.choices else area.h
        card, area = area.cut_top(lines_height(canvas, prompt.lines, area._replace(h=room)), GAP)
        lines(canvas, prompt.lines, card)
    choices.draw(canvas, prompt, area)


def heading(canvas: Canvas, prompt: PromptView, area: Area) -> Area:
    """Picture, title and detail across the top. Returns what is left below."""
    side = min(64, area.w * 0.16) if prompt.picture else 0
    icon, words = area.cut_left(side, 12 if side else 0)
    narrow = area.w < 500
    title_height = canvas.measure(prompt.title, 38, words._replace(h=area.h * 0.2 if narrow else 54))[1]
    little_below = not prompt.choices and len(prompt.lines) == 1
    detail_room = words._replace(h=area.h * (0.45 if little_below else 0.2) if narrow else 48)
    detail_height = canvas.measure(prompt.detail, 21, detail_room, "Bold")[1] if prompt.detail else 0
    height = max(title_height + detail_height, min(side, 52))
    canvas.badge(prompt.picture, icon._replace(h=height))
    title, detail = words._replace(h=height).middle(words.w, title_height + detail_height).cut_top(title_height)
    canvas.text(prompt.title, title, 38, align="left")
    canvas.text(prompt.detail, detail, 21, align="left", weight="Bold")
    return area.cut_top(height, GAP + 2)[1]


def poster(canvas: Canvas, prompt: PromptView, area: Area) -> None:
    """Picture above title above detail, as large as they can be."""
    title_height = canvas.measure(prompt.title, 60, area._replace(h=area.h * 0.34))[1]
    detail_room = area._replace(h=area.h * 0.27)
    detail_height = canvas.measure(prompt.detail, 28, detail_room, "Bold")[1] if prompt.detail else 0
    side = min(190, area.w * 0.6, area.h - title_height - detail_height - 2 * GAP) if prompt.picture else 0
    icon, rest = area.middle(area.w, side + title_height + detail_height + 2 * GAP).cut_top(side, GAP)
    canvas.badge(prompt.picture, icon)
    title, detail = rest.cut_top(title_height, GAP / 2)
    canvas.text(prompt.title, title, 60)
    canvas.text(prompt.detail, detail._replace(h=detail_height), 28, weight="Bold")


def below(canvas: Canvas, prompt: PromptView, area: Area) -> Area:
    """Choices and lines along the bottom, for a scene with a large drawing. Returns what is left above."""
    room = area.h
    if prompt.choices:
        strip, area = area.cut_bottom(room * (0.24 if len(prompt.choices) <= 4 else 0.4), GAP)
        choices.draw(canvas, prompt, strip)
    if prompt.lines:
        most = room * (0.2 if prompt.choices else min(0.34, 0.08 + 0.07 * len(prompt.lines)))
        card, area = area.cut_bottom(lines_height(canvas, prompt.lines, area._replace(h=most)), GAP)
        lines(canvas, prompt.lines, card)
    return area


def lines_height(canvas: Canvas, said: Sequence[Text | str], area: Area) -> float:
    """How much of `area` the card of lines needs."""
    inside = area.inset(14, 6)
    return min(area.h, sum(canvas.measure(line, LINE, inside, "Bold")[1] + 3 for line in said) + 12)


def lines(canvas: Canvas, said: Sequence[Text | str], area: Area) -> None:
    """A card with one sentence under another, all at the largest size that fits."""
    canvas.panel(area, theme.PAPER)
    inside = area.inset(14, 6)
    crowded = len(said) * LEAST_LINE_HEIGHT > inside.h and inside.w > 400
    columns = inside.columns(2 if crowded else 1, 16)
    half = -(-len(said) // len(columns))
    parts = [said[:half], said[half:]]
    for column, part in zip(columns, parts, strict=False):
        size, heights = _fitting(canvas, part, column)
        spare = (column.h - sum(heights)) / max(1, len(part))
        for line, height in zip(part, heights, strict=True):
            row, column = column.cut_top(height + min(spare, 14))
            canvas.text(line, row, size, theme.INK, align="left" if len(said) > 1 else "centre", weight="Bold")


def _fitting(canvas: Canvas, said: Sequence[Text | str], area: Area) -> tuple[float, list[float]]:
    for size in (LINE, 21, 19, 17, 15, 13):
        heights = [canvas.measure(line, size, area, "Bold")[1] for line in said]
        if sum(heights) <= area.h:
            break
    return size, heights
