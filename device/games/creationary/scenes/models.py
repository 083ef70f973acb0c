"""The models on the screen: a question about one photo, and the vote for a favourite."""

import math

from brickref.device.parts.area import Area
from brickref.device.screen import choices, exhibits, prompt_parts, theme
from brickref.device.screen.canvas import Canvas
from brickref.game.model.commands import Highlight, Pick
from brickref.game.model.ending import Exhibit
from brickref.game.model.snapshot import ChoiceView, PromptView, Snapshot

GAP = 10
QUESTION, CHOICES = 58, 48
ON_A_PAGE = 12


def draw_question(canvas: Canvas, snapshot: Snapshot, area: Area) -> None:
    prompt = snapshot.prompt
    if prompt.exhibit:
        photo, area = area.cut_left(area.w * 0.46, 24)
        exhibits.framed(canvas, prompt.exhibit, photo)
    prompt_parts.draw(canvas, prompt, area)


def _exhibit(choice: ChoiceView) -> Exhibit:
    return Exhibit(choice.label, choice.note, choice.picture, choice.photo, choice.colour)


def draw_vote(canvas: Canvas, snapshot: Snapshot, area: Area) -> None:
    """The model under the cursor, large, beside all the others. Each model's choice has its builder as its note."""
    prompt = snapshot.prompt
    count = sum(choice.note is not None for choice in prompt.choices)
    strip, area = area.inset(0, -4).cut_bottom(CHOICES, GAP + 2)
    choices.lay(canvas, prompt, strip.inset(6, 0).columns(len(prompt.choices) - count, choices.GAP + 4), first=count)
    large, area = area.cut_left(area.w * 0.46, GAP + 6)
    if prompt.cursor < count:
        exhibits.framed(canvas, _exhibit(prompt.choices[prompt.cursor]), large)
        canvas.clickable(large, Pick(prompt.cursor))
    else:
        canvas.emoji("🌟", large.inset(50))
    question, area = area.cut_top(QUESTION + 14, GAP)
    colour = theme.BRICKS[prompt.colour or "yellow"]
    animal, words = canvas.brick(question, colour).inset(8, 3).cut_left(QUESTION - 6, 8)
    canvas.badge(prompt.picture, animal)
    canvas.text(prompt.title, words, 34, theme.ink_on(colour), align="left")
    if count:
        _models(canvas, prompt, count, area)


def _models(canvas: Canvas, prompt: PromptView, count: int, area: Area) -> None:
    first = min(prompt.cursor, count - 1) // ON_A_PAGE * ON_A_PAGE
    if count > ON_A_PAGE:
        pager, area = area.cut_right(choices.PAGER, GAP)
        choices.pager(canvas, pager, first // ON_A_PAGE, ON_A_PAGE, count)
    shown = min(count, ON_A_PAGE)
    rows = 1 if shown <= 3 else 2 if shown <= 8 else 3
    cells = area.grid(math.ceil(shown / rows), rows, GAP)
    for index, cell in zip(range(first, count), cells, strict=False):
        choice, card = prompt.choices[index], cell.middle(cell.h * 1.3, cell.w * 1.15)
        selected = index == prompt.cursor
        if selected:
            canvas.panel(card.inset(-6), theme.YELLOW, 12)
        canvas.panel(card, theme.YELLOW if selected else theme.PAPER, 8)
        label, picture = card.inset(4).cut_bottom(0 if rows == 3 else min(34, card.h * 0.26))
        exhibits.picture(canvas, _exhibit(choice), picture)
        canvas.text(choice.label if label.h else None, label, 22, theme.INK)
        # A first touch shows the model large, and a second one votes for it.
        canvas.clickable(cell.inset(-GAP / 2), Pick(index) if selected else Highlight(index))
