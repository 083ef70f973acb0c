"""The scenes that tell phones how to reach the table: home, the large code, and Network."""

from urllib.parse import urlsplit

import pygame
import segno
from msgspec.structs import replace
from segno.helpers import make_wifi_data

from brickref.device.parts.area import Area
from brickref.device.screen import choices, prompt_parts, theme
from brickref.device.screen.cache import cached
from brickref.device.screen.canvas import Canvas
from brickref.game.model.snapshot import Snapshot
from brickref.game.model.status import OwnWifi
from brickref.game.model.text import text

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
    if snapshot.join_url and canvas.own_wifi:
        card, bottom = bottom.cut_right(2 * bottom.h + choices.GAP, choices.GAP)
        _two_small_codes(canvas, canvas.own_wifi, snapshot.join_url, card)
    elif snapshot.join_url:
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
    if snapshot.join_url and canvas.own_wifi:
        area = prompt_parts.heading(canvas, snapshot.prompt, area)
        _two_large_codes(canvas, canvas.own_wifi, snapshot.join_url, area)
        return
    if snapshot.join_url:
        side, area = area.cut_left(min(area.h, area.w / 2), 24)
        card = side.fitted(1, 1)
        canvas.panel(card, theme.WHITE, 18)
        _qr(canvas, snapshot.join_url, card.inset(10))
        if urlsplit(snapshot.join_url).fragment:
            strip, area = area.cut_bottom(76, 8)
            prompt_parts.lines(canvas, _to_type(canvas, snapshot.join_url), strip)
    prompt_parts.draw(canvas, snapshot.prompt, area)


def draw_network(canvas: Canvas, snapshot: Snapshot, area: Area) -> None:
    """Adds the password of the table's own Wi-Fi under the first line, which names it."""
    lines = list(snapshot.prompt.lines)
    if canvas.own_wifi:
        lines.insert(1, text("wifi_password", password=canvas.own_wifi.password))
    prompt_parts.draw(canvas, replace(snapshot.prompt, lines=tuple(lines)), area)


def _to_type(canvas: Canvas, join_url: str) -> tuple[str, str]:
    url = urlsplit(join_url)
    return (
        canvas.words.gettext("Or open {address}").format(address=url.netloc),
        canvas.words.gettext("and type the code {code}").format(code=url.fragment),
    )


def _steps(canvas: Canvas, wifi: OwnWifi, join_url: str) -> tuple[tuple[str, str], ...]:
    """The caption and the content of each code, in the order in which to scan them."""
    return (
        (canvas.words.gettext("1. Wi-Fi"), make_wifi_data(wifi.name, wifi.password, "WPA")),
        (canvas.words.gettext("2. Join in"), join_url),
    )


def _two_small_codes(canvas: Canvas, wifi: OwnWifi, join_url: str, area: Area) -> None:
    for card, (caption, content) in zip(area.columns(2, choices.GAP), _steps(canvas, wifi, join_url), strict=True):
        canvas.panel(card, theme.WHITE)
        label, code = card.inset(1).cut_top(17)
        canvas.text(caption, label.moved(0, 3), 15, theme.INK)
        _qr(canvas, content, code)


def _two_large_codes(canvas: Canvas, wifi: OwnWifi, join_url: str, area: Area) -> None:
    login = wifi.name, canvas.words.say(text("login_password", password=wifi.password))
    steps = zip(area.columns(2, 24), _steps(canvas, wifi, join_url), (login, _to_type(canvas, join_url)), strict=True)
    for column, (caption, content), to_type in steps:
        strip, card = column.cut_bottom(min(64, column.h / 4), 6)
        canvas.panel(card, theme.WHITE, 18)
        code, label = card.inset(8).cut_right(min(card.h - 16, card.w * 0.6))
        _qr(canvas, content, code)
        canvas.text(caption, label.inset(4), 30, theme.INK)
        prompt_parts.lines(canvas, to_type, strip)


def _qr(canvas: Canvas, content: str, area: Area) -> None:
    canvas.sprite(_modules(content, canvas.pixels(min(area.w, area.h))), area.centre)


@cached
def _modules(content: str, room: int) -> pygame.Surface:
    """Every module is a whole number of pixels, or a small code would not scan."""
    rows = [list(row) for row in segno.make_qr(content, error="l").matrix_iter(border=QUIET_MODULES)]
    step = max(1, room // len(rows))
    surface = pygame.Surface((step * len(rows),) * 2, 0, 32)
    surface.fill(theme.WHITE)
    for y, row in enumerate(rows):
        for x, dark in enumerate(row):
            if dark:
                surface.fill(theme.BLACK, (x * step, y * step, step, step))
    return surface
