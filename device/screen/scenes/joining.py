"""The two scenes with the code that phones scan: home, and the large one."""

from functools import lru_cache
from urllib.parse import urlsplit

import pygame
import segno

from brickref.device.screen import asking, theme
from brickref.device.screen.box import Box
from brickref.device.screen.canvas import Canvas
from brickref.game.snapshot import Snapshot

QUIET_MODULES = 3  # with the white card's own margin, the four that scanners expect


def draw_home(canvas: Canvas, snapshot: Snapshot, box: Box) -> None:
    if snapshot.join_url:
        side, box = box.cut_right(140, 16)
        card = side.middle(side.w, 214)
        canvas.panel(card, theme.WHITE)
        code, caption = card.inset(4).cut_top(side.w - 8)
        _qr(canvas, snapshot.join_url, code)
        canvas.text(canvas.words.gettext("📱 Scan to join in"), caption.inset(6, 2), 20, theme.INK)
    asking.draw(canvas, snapshot.prompt, box)


def draw_join(canvas: Canvas, snapshot: Snapshot, box: Box) -> None:
    if snapshot.join_url:
        side, box = box.cut_left(min(box.h, box.w / 2), 24)
        card = side.fitted(1, 1)
        canvas.panel(card, theme.WHITE, 18)
        _qr(canvas, snapshot.join_url, card.inset(10))
        url = urlsplit(snapshot.join_url)
        typed = (
            canvas.words.gettext("Or open {address}").format(address=url.netloc),
            canvas.words.gettext("and type the code {code}").format(code=url.fragment),
        )
        if url.fragment:
            strip, box = box.cut_bottom(76, 8)
            asking.lines(canvas, typed, strip)
    asking.draw(canvas, snapshot.prompt, box)


def _qr(canvas: Canvas, url: str, box: Box) -> None:
    canvas.sprite(_modules(url, canvas.pixels(min(box.w, box.h))), box.centre)


@lru_cache(maxsize=2)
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
