"""What is always on screen: the camera, the clock and whose turn at the top, and the button's two jobs below."""

import math

from brickref.device.i18n.marks import phrase
from brickref.device.parts.area import Area
from brickref.device.screen import theme
from brickref.device.screen.canvas import Canvas
from brickref.device.screen.theme import Rgb
from brickref.game.model.clock import TICKING_S, Clock
from brickref.game.model.commands import Back, Button, Undo
from brickref.game.model.signals import Press
from brickref.game.model.snapshot import Snapshot
from brickref.game.model.status import CameraState
from brickref.game.model.text import Text

HEADER = 48
FOOTER = 60
GAP = 8
TIME_BRICKS = 12
NARROW = 560  # a bar with less room than this, beside a map, says things more briefly

CAMERA: dict[CameraState, tuple[str, str, Rgb]] = {
    "none": (phrase("No camera"), "🚫", theme.PANEL),
    "starting": (phrase("Camera is starting"), "⏳", theme.PANEL),
    "waiting": (phrase("Camera is watching"), "👀", theme.GREEN),
    "moving": (phrase("Something is moving"), "👋", theme.YELLOW),
    "not_sure": (phrase("Camera is not sure"), "🤔", theme.ORANGE),
}


def digits(clock: Clock) -> str:
    minutes, seconds = divmod(math.ceil(clock.remaining_s), 60)
    return f"{minutes}:{seconds:02}"


def nearly_out(clock: Clock) -> bool:
    return clock.remaining_s <= TICKING_S


def paused(clock: Clock) -> bool:
    return not clock.running and 0 < clock.remaining_s < clock.total_s


def draw_large_clock(canvas: Canvas, clock: Clock, area: Area) -> None:
    """The clock as a scene shows it, in place of the small one at the top."""
    colour = theme.RED if nearly_out(clock) else theme.PAPER
    face = canvas.brick(area, colour, outline=theme.WHITE if colour == theme.RED else None).inset(14, 0)
    ink = theme.ink_on(colour)
    if face.h > 120:
        row, face = face.cut_bottom(38)
        _time_left(canvas, clock, row.cut_top(28)[0], colour)
    if paused(clock):
        icon, face = face.cut_left(min(face.h * 0.5, 70))
        canvas.emoji("⏸️", icon)
    # Digits have no tails or accents, so they may stand in a taller line than there is room for.
    canvas.text(digits(clock), face.inset(0, -face.h * 0.06), 240, ink)


def _time_left(canvas: Canvas, clock: Clock, area: Area, ground: theme.Rgb) -> None:
    """A row of bricks that is taken apart as time runs out, for those who cannot read a clock yet."""
    left = math.ceil(TIME_BRICKS * clock.remaining_s / clock.total_s) if clock.total_s else 0
    colour = theme.GREEN if left > TIME_BRICKS / 4 else theme.YELLOW if ground == theme.RED else theme.ORANGE
    for index, cell in enumerate(area.columns(TIME_BRICKS, 3)):
        canvas.brick(cell, colour if index < left else theme.darker(ground, 0.1))


def draw_header(canvas: Canvas, snapshot: Snapshot, within: Area, *, with_clock: bool) -> None:
    bar, _ = within.cut_top(HEADER)
    canvas.panel(bar, theme.NIGHT, 0)
    rest = bar.inset(GAP, 6)
    if snapshot.prompt.can_go_back:
        back, rest = rest.cut_left(48, GAP)
        _icon_button(canvas, back, "↩️")
        canvas.clickable(back.inset(-4, -6), Back())
    english, picture, colour = CAMERA[snapshot.camera]
    if bar.w < NARROW:
        camera, rest = rest.cut_right(rest.h, GAP)
        canvas.disc(camera.centre, camera.h / 2, colour)
        canvas.badge(picture, camera.inset(4))
    else:
        state = canvas.words.gettext(english)
        camera, rest = rest.cut_right(_pill_width(canvas, state, 16, rest._replace(w=250)), GAP)
        _pill(canvas, camera, state, picture, colour, 16)
    if snapshot.can_undo:
        undo, rest = rest.cut_right(48, GAP)
        _icon_button(canvas, undo, "⏪")
        canvas.clickable(undo.inset(-4, -6), Undo())
    if snapshot.quiet:
        quiet, rest = rest.cut_right(30, GAP)
        canvas.emoji("🔇", quiet)
    timer = snapshot.timer
    if with_clock and timer.total_s and not snapshot.winners:
        clock, rest = rest.cut_right(132, GAP)
        colour = theme.RED if nearly_out(timer) else theme.WHITE
        _pill(canvas, clock, digits(timer), "⏸️" if paused(timer) else "⏱️", colour, 30)
    if up := snapshot.up:
        sentence = canvas.say(up.label)
        place, _ = rest.cut_left(_pill_width(canvas, sentence, 22, rest))
        _pill(canvas, place, sentence, up.picture or "👉", theme.BRICKS[up.colour], 22)
    else:
        draw_logo(canvas, rest.cut_left(min(rest.w, 240))[0].inset(0, -2))


def draw_logo(canvas: Canvas, area: Area) -> None:
    colours = (theme.RED, theme.YELLOW, theme.BLUE, theme.GREEN)
    for index, (letter, cell) in enumerate(zip("BRICKREF", area.columns(8, area.w / 120), strict=True)):
        colour = colours[index % len(colours)]
        canvas.text(letter, canvas.brick(cell, colour), area.h * 0.66, theme.ink_on(colour))


def _icon_button(canvas: Canvas, area: Area, picture: str) -> None:
    canvas.panel(area, theme.PANEL, 10)
    canvas.emoji(picture, area.inset(5))


def _pill_width(canvas: Canvas, words: str, size: float, within: Area) -> float:
    beside = within.h + 22
    return canvas.measure(words, size, within._replace(w=within.w - beside))[0] + beside


def _pill(canvas: Canvas, area: Area, words: str, picture: str, colour: Rgb, size: float) -> None:
    canvas.panel(area, colour, area.h / 2)
    icon, label = area.cut_left(area.h, 6)
    canvas.disc(icon.centre, icon.h / 2 - 2, theme.WHITE)
    canvas.emoji(picture, icon.inset(7))
    canvas.text(words, label._replace(w=label.w - 14), size, theme.ink_on(colour))


def draw_footer(canvas: Canvas, snapshot: Snapshot, within: Area, held: float = 0.0) -> Area:
    """Draws the bottom bar, and returns it. `held` is how far a press has got towards being a hold, from 0 to 1."""
    bar, _ = within.cut_bottom(FOOTER)
    canvas.panel(bar, theme.NIGHT, 0)
    tap: Text | str | None = snapshot.prompt.tap
    hold: Text | str | None = snapshot.prompt.hold
    if snapshot.phone_asks:
        tap, hold = canvas.words.gettext("Say yes"), canvas.words.gettext("Say no")
    # Only someone in the room may answer a knock, and a click on this screen shows that they are.
    press = Press if snapshot.phone_asks else Button
    narrow = bar.w < NARROW
    gap, share = (GAP / 2, 0.4) if narrow else (GAP, 0.36)
    inner = bar.inset(gap, 6)
    left, right = inner.cut_left(inner.w * (share if snapshot.prompt.choices and not snapshot.phone_asks else 0.5), gap)
    hint = _narrow_hint if narrow else _hint
    hint(canvas, left, canvas.words.gettext("Tap"), tap, None)
    hint(canvas, right, canvas.words.gettext("Hold"), hold, held)
    for area, does, command in ((left, tap, press()), (right, hold, press(hold=True))):
        if does:
            canvas.clickable(area, command)
    return bar


def _hint(canvas: Canvas, area: Area, verb: str, does: Text | str | None, held: float | None) -> None:
    """The big red button in small, with a dot for a tap or a dash for a hold, and what it does."""
    mark = _mark_width(held)
    button, label = area.cut_left(mark + canvas.measure(verb, 19, Area(0, 0, 100, 26))[0] + 46, 8)
    face, ink = _button(canvas, area, button.inset(4), area.h / 2, bool(does), held)
    sign, word = face.inset(14, 0).cut_left(mark, 7)
    canvas.panel(sign.middle(mark, 10), ink, 5)
    canvas.text(verb, word.middle(word.w, 26), 19, ink)
    canvas.text(does, label.inset(0, 2)._replace(w=label.w - 14), 25, theme.WHITE, align="left")


def _narrow_hint(canvas: Canvas, area: Area, verb: str, does: Text | str | None, held: float | None) -> None:
    """The same, with the dot or dash above its word."""
    button, label = area.cut_left(max(44, canvas.measure(verb, 13, canvas.area)[0] + 10), 2)
    face, ink = _button(canvas, area, button.inset(3), 12, bool(does), held)
    word, sign = face.inset(0, 3).cut_bottom(17)
    canvas.panel(sign.middle(_mark_width(held), 10), ink, 5)
    canvas.text(verb, word, 13, ink)
    canvas.text(does, label._replace(w=label.w - 3), 19, theme.WHITE, align="left")


def _mark_width(held: float | None) -> float:
    return 10 if held is None else 26


def _button(
    canvas: Canvas, hint: Area, button: Area, radius: float, works: bool, held: float | None
) -> tuple[Area, Rgb]:
    """Draws the background of a hint. Returns the button's face, and the ink for it."""
    canvas.panel(hint, theme.PANEL if works else theme.mix(theme.PANEL, theme.NIGHT, 0.6), radius)
    if held and works:
        canvas.panel(hint._replace(w=hint.h + (hint.w - hint.h) * held), theme.GREEN, radius)
    colour = theme.RED if works else theme.PANEL
    canvas.panel(button, theme.darker(colour), radius)
    _, face = button.cut_bottom(3)
    canvas.panel(face, colour, radius)
    return face, theme.WHITE if works else theme.mix(theme.MIST, theme.PANEL, 0.5)
