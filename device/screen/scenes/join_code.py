"""The two scenes with the code that phones scan: home, and the large one."""

from urllib.parse import urlsplit

import pygame
import segno

from brickref.device.parts.area import Area
from brickref.device.screen import choices, prompt_parts, theme
from brickref.device.screen.cache import cached
from brickref.device.screen.canvas import Canvas
from brickref.game.model.snapshot import Snapshot

SMALL_CHOICES, MOST_LARGE = 4, 5
LEAD_SHARE = 0.28  # of the width
QUIET_MODULES = 3  # with the white card's own margin, the four that scanners expect


def draw_home(canvas: Canvas, snapshot: Snapshot, area: Area) -> None:
    """Draws the first screen. The things to play are large, and the rest stand below them beside the code."""
    prompt = snapshot.prompt
    large = len(prompt.choices) - SMALL_CHOICES
    if not 0 < large <= MOST_LARGE:
        prompt_parts.draw(canvas, prompt, area)
        return
    area = prompt_parts.heading(canvas, prompt, area)
    bottom, top = area.cut_bottom(min(124, area.h * 0.46), choices.GAP)
    if snapshot.join_url:
        card, bottom = bottom.cut_right(bottom.h + 96, choices.GAP)
        canvas.panel(card, theme.WHITE)
        code, caption = card.inset(3).cut_right(card.h - 6)
        _qr(canvas, snapshot.join_url, code)
        canvas.text(canvas.words.gettext("Scan to join in"), caption.inset(4).moved(3, 0), 20, theme.INK)
    leads = large > len(snapshot.games)  # with the last game again, before all the games
    if leads:
        lead, top = top.cut_left(top.w * LEAD_SHARE, choices.GAP)
        choices.lay(canvas, prompt, [lead])
    choices.lay(canvas, prompt, top.columns(large - leads, choices.GAP), first=int(leads))
    choices.lay(canvas, prompt, bottom.columns(SMALL_CHOICES, choices.GAP), first=large)


def draw_join(canvas: Canvas, snapshot: Snapshot, area: Area) -> None:
    if snapshot.join_url:
        side, area = area.cut_left(min(area.h, area.w / 2), 24)
        card = side.fitted(1, 1)
        canvas.panel(card, theme.WHITE, 18)
        _qr(canvas, snapshot.join_url, card.inset(10))
        url = urlsplit(snapshot.join_url)
        typed = (
            canvas.words.gettext("Or open {address}").format(address=url.netloc),
            canvas.words.gettext("and type the code {code}").format(code=url.fragment),
        )
        if url.fragment:
            strip, area = area.cut_bottom(76, 8)
            prompt_parts.lines(canvas, typed, strip)
    prompt_parts.draw(canvas, snapshot.prompt, area)


def _qr(canvas: Canvas, url: str, area: Area) -> None:
    canvas.sprite(_modules(url, canvas.pixels(min(area.w, area.h))), area.centre)


@cached
def _modules(url: str, room: int) -> pygame.Surface:
    """Every module is a whole number of pixels, or a small code would not scan."""
    rows = [list(row) for row in segno.make_qr(url, error="l").matrix_iter(border=QUIET_MODULES)]
    step = max(1, room // len(rows))
    surface = pygame.Surface((step * len(rows),) * 2, 0, 32)
    surface.fill(theme.WHITE)
    for y, row in enumerate(rows):
        for x, dark in enumerate(row):
            if dark:
                surface.fill(theme.BLACK, (x * step, y * step, step, step))
    return surface
