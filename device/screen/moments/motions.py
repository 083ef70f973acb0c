"""How each kind of moment moves. `age` is in seconds.

The parts of a moment come in one after another, which also spreads the work of preparing them over several frames.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

from brickref.device.parts.announcements import Moment
from brickref.device.parts.area import Area, Xy
from brickref.device.screen import theme
from brickref.device.screen.canvas import MarkKey
from brickref.device.screen.moments import shapes
from brickref.device.screen.moments.easing import arc, around, between, mix, pop, slowing
from brickref.device.screen.moments.overlay import Overlay
from brickref.device.screen.theme import Rgb

STAR, BADGE = 125, 150  # a radius and a diameter
BELOW = 125  # from a star's middle to its plaque
POINT_FLIES_S = (0.55, 1.0)
ENERGY_DRAINS_S = (0.3, 1.1)
CONFETTI_S = 3.0


class Motion(NamedTuple):
    draw: Callable[[Overlay, Moment, float], None]
    seconds: float
    next_after_s: float  # when the next moment of the same change begins
    counts_s: tuple[float, float] | None = None  # when its mark goes from the old value to the new


def mark_of(moment: Moment) -> MarkKey:
    return ("score", moment.side) if moment.kind == "point" else ("energy", moment.target)


def _colour(moment: Moment) -> Rgb:
    return theme.BRICKS[moment.colour or "yellow"]


def _middle(overlay: Overlay) -> Xy:
    return overlay.area.moved(0, -22).centre


def _marked(overlay: Overlay, moment: Moment) -> Xy | None:
    mark = overlay.marks.get(mark_of(moment))
    return mark.area.centre if mark else None


def _beside_target(overlay: Overlay, moment: Moment, radius: float) -> Xy:
    """Above or below the target's bar, which must stay in sight."""
    x, y = _marked(overlay, moment) or (_middle(overlay)[0], overlay.area.y)
    y += (radius + 16) * (1 if y < overlay.area.centre[1] else -1)
    return Area.around((x, y), 2 * radius, 2 * radius).kept_within(overlay.area).centre


def _bounce(age: float) -> float:
    return abs(math.sin(age * 9)) * math.exp(-age * 2.5)


def _roll(overlay: Overlay, moment: Moment, age: float) -> None:
    """A die tumbles in. One with no face to name is small and brief, because the scene's own dice are the news."""
    side, lands_s, end_s = (160, 0.55, 1.3) if moment.label else (76, 0.4, 0.75)
    (x, y), left = _middle(overlay), 1 - between(age, 0, lands_s)
    at = x - (x + side / 2) * left**2, y - 90 * left * abs(math.sin(left * math.tau))
    shapes.burst(overlay, (x, y), side * 1.4, (_colour(moment), theme.WHITE), age - lands_s)
    shapes.die(overlay, moment.picture, at, side, _colour(moment), pop(age, 0, end_s), 360 * left**2)
    shapes.plaque(overlay, moment.label, (x, y + BELOW), _colour(moment), pop(age, lands_s - 0.15, end_s))


def _point(overlay: Overlay, moment: Moment, age: float) -> None:
    colour, start, score = _colour(moment), _middle(overlay), _marked(overlay, moment)
    flown, lands_s = between(age, *POINT_FLIES_S) ** 2, POINT_FLIES_S[1]
    if age < lands_s:
        at, size = arc(start, score or start, flown, 50), mix(1, 0.25 if score else 0, flown)
        shapes.star(overlay, at, STAR * size * pop(age, 0), colour, age)
        shapes.number(overlay, f"{moment.amount or 0:+}", at, colour, size * pop(age, 0.05))
    shapes.burst(overlay, score or start, 120, (colour, theme.WHITE, theme.YELLOW), age - lands_s)


def _time_up(overlay: Overlay, moment: Moment, age: float) -> None:
    (x, y), end_s = _middle(overlay), 1.5
    shapes.star(overlay, (x, y), STAR * pop(age, 0, end_s), _colour(moment), age)
    shapes.badge(overlay, moment.picture, (x, y), BADGE, pop(age, 0.05, end_s), 16 * math.sin(age * 32))
    words = overlay.canvas.words.gettext("Time is up!")
    shapes.plaque(overlay, words, (x, y + BELOW), _colour(moment), pop(age, 0.15, end_s))


def _hit(overlay: Overlay, moment: Moment, age: float) -> None:
    radius, end_s = 100, 1.3
    x, y = _beside_target(overlay, moment, radius)
    shaken = x + 14 * math.sin(age * 45) * (1 - between(age, 0.2, 0.6)), y
    shapes.burst(overlay, (x, y), 2 * radius, (_colour(moment), theme.WHITE), age - 0.15)
    shapes.star(overlay, shaken, radius * pop(age, 0, end_s), _colour(moment), age)
    digits = f"−{moment.amount}" if moment.amount else "0"
    shapes.number(overlay, digits, shaken, _colour(moment), radius / STAR * pop(age, 0.05, end_s))


def _miss(overlay: Overlay, moment: Moment, age: float) -> None:
    """A shield goes up, and the blow glances off it."""
    radius, end_s, strikes_s = 100, 1.2, 0.4
    x, y = _beside_target(overlay, moment, radius)
    away = -1 if x > overlay.area.centre[0] else 1  # towards the attacker
    glanced = between(age, strikes_s, end_s)
    pushed = x - away * 26 * _bounce(max(0, age - strikes_s)), y
    shapes.star(overlay, pushed, radius * pop(age, 0, end_s), _colour(moment), age)
    shapes.badge(overlay, "🛡️", pushed, BADGE * radius / STAR, pop(age, 0.05, end_s))
    struck = x + away * radius * 0.8, y
    if glanced:
        at = arc(struck, (x + away * 260, y + 90), slowing(glanced), 110)
    else:
        at = arc((x + away * 380, y), struck, between(age, 0.1, strikes_s), 0)
    shapes.picture(overlay, "⭐", at, 60, pop(age, 0.1, end_s), age * 700)


def _spell(overlay: Overlay, moment: Moment, age: float) -> None:
    start, colour, end_s = _middle(overlay), _colour(moment), 1.4
    target, flown = _marked(overlay, moment), between(age, 1.0, end_s) ** 2
    at, size = arc(start, target or start, flown, 30), mix(1, 0.15 if target else 0, flown)
    if age < end_s:
        shapes.star(overlay, at, STAR * size * pop(age, 0), colour, -3 * age)
        shapes.badge(overlay, moment.picture, at, BADGE, size * pop(age, 0.05))
    for n in range(8):
        circling = around(at, (STAR + 30) * size * slowing(between(age, 0, 0.6)), n / 8 + age / 2)
        shapes.picture(overlay, "✨", circling, 44, pop(age, 0.2, end_s))
    shapes.plaque(overlay, moment.label, (start[0], start[1] + BELOW), colour, pop(age, 0.12, 1.15))
    shapes.burst(overlay, at, 90, (colour, theme.WHITE), age - end_s + 0.15)


def _knockout(overlay: Overlay, moment: Moment, age: float) -> None:
    """The Guy sways, falls over and sees stars."""
    (x, y), end_s, falls_s = _middle(overlay), 1.8, 0.7
    fallen = between(age, 0.4, falls_s) ** 2 - 0.25 * _bounce(max(0, age - falls_s))
    shapes.burst(overlay, (x, y), 2 * STAR, (_colour(moment), theme.WHITE), age - falls_s)
    shapes.star(overlay, (x, y), STAR * pop(age, 0, end_s), _colour(moment), age)
    sway = 12 * math.sin(age * 16) * (1 - between(age, 0.3, 0.5))
    shapes.badge(overlay, moment.picture, (x, y), BADGE, pop(age, 0.05, end_s), sway - 90 * fallen)
    for n in range(4):
        shapes.picture(overlay, "⭐", around((x, y - 72), 84, n / 4 + age, 0.25), 40, pop(age, falls_s - 0.1, end_s))
    shapes.plaque(overlay, moment.label, (x, y + BELOW), _colour(moment), pop(age, 0.15, end_s))


def _prize(overlay: Overlay, moment: Moment, age: float, end_s: float) -> None:
    x, y = _middle(overlay)
    shapes.star(overlay, (x, y), STAR * pop(age, 0, end_s), _colour(moment), 2 * age)
    shapes.badge(overlay, moment.picture, (x, y - 14 * _bounce(age)), BADGE, pop(age, 0.05, end_s))
    shapes.plaque(overlay, moment.label, (x, y + BELOW), _colour(moment), pop(age, 0.15, end_s))


def _record(overlay: Overlay, moment: Moment, age: float) -> None:
    for start_s in (0.45, 0.95):
        shapes.burst(overlay, _middle(overlay), 2 * STAR, (theme.YELLOW, _colour(moment), theme.WHITE), age - start_s)
    _prize(overlay, moment, age, 1.8)


def _win(overlay: Overlay, moment: Moment, age: float) -> None:
    shapes.confetti(overlay, _colour(moment), age, CONFETTI_S)
    _prize(overlay, moment, age, 1.4)


MOTIONS = {
    "roll": Motion(_roll, 1.3, 0.4),
    "point": Motion(_point, 1.75, 0.85, (POINT_FLIES_S[1] - 0.01, POINT_FLIES_S[1])),
    "time_up": Motion(_time_up, 1.5, 1.4),
    "hit": Motion(_hit, 1.3, 1.2, ENERGY_DRAINS_S),
    "miss": Motion(_miss, 1.2, 1.1),
    "spell": Motion(_spell, 2.0, 1.3),
    "knockout": Motion(_knockout, 1.8, 1.7),
    "record": Motion(_record, 1.8, 1.7),
    "win": Motion(_win, CONFETTI_S, 1.4),
}
