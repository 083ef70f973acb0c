"""A turn of Creationary: the roll, the category, the secret word and the clock."""

import math

from brickref.device.parts.area import Area, Xy
from brickref.device.screen import bars, exhibits, prompt_parts, theme
from brickref.device.screen.canvas import Canvas
from brickref.game.games.creationary.views import CreationaryView
from brickref.game.model.snapshot import PromptView, Snapshot

COUNTDOWN = 116
MOST_LINES_BESIDE_DIE = 3


def draw_roll(canvas: Canvas, snapshot: Snapshot, area: Area) -> None:
    prompt = snapshot.prompt
    if prompt.choices or len(prompt.lines) > MOST_LINES_BESIDE_DIE:
        prompt_parts.draw(canvas, prompt, area)
        return
    area = prompt_parts.below(canvas, prompt, area)
    if prompt.exhibit:
        photo, words = area.cut_left(min(area.h * 1.2, area.w * 0.62), 18)
        exhibits.framed(canvas, prompt.exhibit, photo)
        die, words = words.middle(words.w, 270).cut_top(min(90, words.h * 0.3))
        _die(canvas, die._replace(w=die.h))
        _title_and_detail(canvas, prompt, words, 48)
        return
    die, words = area.cut_left(min(area.h * 0.8, area.w * 0.42), 20)
    _die(canvas, die)
    _title_and_detail(canvas, prompt, words, 66)


def _title_and_detail(canvas: Canvas, prompt: PromptView, area: Area, size: float) -> None:
    detail_room = area._replace(h=area.h * 0.34)
    detail_height = canvas.measure(prompt.detail, 26, detail_room, "Bold")[1] if prompt.detail else 0
    title_height = canvas.measure(prompt.title, size, area._replace(h=area.h - detail_height - 6))[1]
    title, detail = area.middle(area.w, title_height + detail_height + 6).cut_top(title_height, 6)
    canvas.text(prompt.title, title, size, align="left")
    canvas.text(prompt.detail, detail, 26, align="left", weight="Bold")


def _die(canvas: Canvas, area: Area) -> None:
    """The LEGO die in mid-throw: a white cube in a black rim, with a coloured tile on each side."""
    centre, radius = area.centre, min(area.w, area.h) * 0.5
    angles = (math.radians(60 * corner - 78) for corner in range(6))
    corners = [(centre[0] + radius * math.cos(angle), centre[1] + radius * math.sin(angle)) for angle in angles]
    canvas.polygon(corners, theme.INK)
    for first, colour, picture in ((5, theme.YELLOW, "🚗"), (1, theme.RED, "🏠"), (3, theme.GREEN, "🌳")):
        side = [centre, *(corners[(first + step) % 6] for step in range(3))]
        middle = (sum(x for x, _ in side) / 4, sum(y for _, y in side) / 4)
        canvas.polygon(_shrunk(side, middle, 0.92), theme.WHITE)
        canvas.polygon(_shrunk(side, middle, 0.8), colour)
        canvas.badge(picture, Area.around(middle, radius * 0.56, radius * 0.56))


def _shrunk(corners: list[Xy], middle: Xy, share: float) -> list[Xy]:
    return [(middle[0] + (x - middle[0]) * share, middle[1] + (y - middle[1]) * share) for x, y in corners]


def _countdown(canvas: Canvas, snapshot: Snapshot, area: Area) -> Area:
    """A large number at the right, for those who read slowly. Returns what is left."""
    game = snapshot.part(CreationaryView)
    if game is None or game.countdown_s is None:
        return area
    column, rest = area.cut_right(min(area.h, COUNTDOWN), 8)
    canvas.disc(column.centre, column.w / 2, theme.WHITE)
    canvas.disc(column.centre, column.w / 2 - 6, theme.NIGHT)
    canvas.text(str(game.countdown_s), column.middle(column.w * 0.76, column.w * 0.76), 80, theme.WHITE)
    return rest


def draw_category(canvas: Canvas, snapshot: Snapshot, area: Area) -> None:
    prompt = snapshot.prompt
    area = _countdown(canvas, snapshot, prompt_parts.below(canvas, prompt, area))
    if area.h < 240:
        icon, words = area.middle(area.h + 420, area.h).cut_left(
            min(area.h, area.w * 0.34) if prompt.picture else 0, 18
        )
        canvas.badge(prompt.picture, icon)
        _title_and_detail(canvas, prompt, words, 96)
        return
    if prompt.detail:
        height = canvas.measure(prompt.detail, 27, area._replace(h=54), "Bold")[1]
        detail, area = area.cut_bottom(height)
        canvas.text(prompt.detail, detail, 27, weight="Bold")
    title, icon = area.cut_bottom(area.h * 0.38) if prompt.picture else (area, area)
    canvas.badge(prompt.picture, icon)
    canvas.text(prompt.title, title, 120)


def draw_timer(canvas: Canvas, snapshot: Snapshot, area: Area) -> None:
    prompt, clock = snapshot.prompt, snapshot.timer
    area = prompt_parts.heading(canvas, prompt, prompt_parts.below(canvas, prompt, area))
    bars.draw_large_clock(canvas, clock, area)


def draw_peek(canvas: Canvas, snapshot: Snapshot, area: Area) -> None:
    prompt = snapshot.prompt
    if not snapshot.secrets:
        prompt_parts.draw(canvas, prompt, area)
        return
    area = prompt_parts.heading(canvas, prompt, prompt_parts.below(canvas, prompt, area))
    count = len(snapshot.secrets)
    columns = 1 if count <= 2 else 2
    for cell, secret in zip(area.grid(columns, math.ceil(count / columns), 10), snapshot.secrets, strict=False):
        face = canvas.brick(cell, theme.PAPER).inset(min(16, cell.h / 20))
        if secret.picture:
            icon, face = face.cut_left(min(face.h, face.w * 0.36, 176), 12)
            canvas.emoji(secret.picture, icon)
        if count > 1:
            name, face = face.cut_top(face.h * 0.38)
            canvas.text(secret.player, name, 22, theme.SOFT_INK)
        canvas.text(secret.word, face, 84, theme.INK)
