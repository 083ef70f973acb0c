"""What moments are made of. A `size` of 1 is the full size, and at 0 nothing is drawn or prepared."""

import math
import random
from collections.abc import Sequence

import pygame

from brickref.device.i18n import Words
from brickref.device.parts import Pictures
from brickref.device.parts.area import Area, Xy
from brickref.device.screen import emoji, sprites, theme
from brickref.device.screen.cache import cached
from brickref.device.screen.canvas import Canvas
from brickref.device.screen.moments.easing import around, between, slowing
from brickref.device.screen.moments.overlay import Overlay
from brickref.device.screen.theme import Rgb
from brickref.game.model.text import Text

STAR_POINTS = 12
PLAQUE = Area(0, 0, 520, 62)  # the most room for its words
PLAQUE_TEXT = 44
BURST_S, BURST_BRICKS = 0.75, 14
CONFETTI_BRICKS = 90
TILT_STEP = 30  # degrees


def star(overlay: Overlay, centre: Xy, radius: float, colour: Rgb, age: float) -> None:
    """Draws a star that turns slowly. It has two rims, so that it shows on a backdrop of its own colour."""

    def corners(share: float) -> list[Xy]:
        count = 2 * STAR_POINTS
        return [around(centre, radius * share * (0.76 if n % 2 else 1), n / count + age / 14) for n in range(count)]

    if radius >= 1:
        overlay.shapes((corners(1), theme.INK), (corners(0.97), theme.WHITE), (corners(0.89), colour))


def picture(overlay: Overlay, name: str | None, centre: Xy, side: float, size: float, degrees: float = 0) -> None:
    if name and size > 0:
        overlay.sprite(emoji.sprite(name, overlay.canvas.pixels(side)), centre, size, degrees)


def badge(overlay: Overlay, name: str | None, centre: Xy, side: float, size: float, degrees: float = 0) -> None:
    if size > 0:
        overlay.sprite(sprites.disc(overlay.canvas.pixels(side), theme.WHITE), centre, size)
        picture(overlay, name, centre, side * 0.72, size, degrees)


def die(overlay: Overlay, name: str | None, centre: Xy, side: float, colour: Rgb, size: float, degrees: float) -> None:
    if size > 0:
        overlay.sprite(_die(name, side, colour, overlay.canvas.scale), centre, size, degrees)


def number(overlay: Overlay, digits: str, centre: Xy, colour: Rgb, size: float) -> None:
    if size > 0:
        overlay.sprite(_number(digits, theme.ink_on(colour), overlay.canvas.scale), centre, size)


def plaque(overlay: Overlay, words: Text | str | None, centre: Xy, colour: Rgb, size: float) -> None:
    if words and size > 0:
        overlay.sprite(_plaque(overlay.canvas.say(words), colour, overlay.canvas.scale), centre, size)


def burst(overlay: Overlay, centre: Xy, reach: float, colours: Sequence[Rgb], age: float) -> None:
    """Small bricks fly apart, fall and shrink away."""
    if not 0 < age < BURST_S:
        return
    share = age / BURST_S
    for n in range(BURST_BRICKS):
        x, y = around(centre, reach * (0.35 + (0.65, 0.4, 0.55)[n % 3] * slowing(share)), n / BURST_BRICKS)
        brick = _brick(overlay, 24, colours[n % len(colours)], n * 70 + age * 500)
        overlay.sprite(brick, (x, y + reach * 0.4 * share**2), 1 - between(share, 0.65, 1))


def confetti(overlay: Overlay, colour: Rgb, age: float, seconds: float) -> None:
    """Half of it is in `colour`, and all has fallen after `seconds`."""
    scatter, area = random.Random(1), overlay.area.inset(0, -20)
    for n in range(CONFETTI_BRICKS):
        across, fall_s, spin = scatter.random(), scatter.uniform(1.1, 1.7), scatter.uniform(-400, 400)
        share = (age - (seconds - fall_s) * n / CONFETTI_BRICKS) / fall_s
        if 0 < share < 1:
            at = area.x + area.w * across + 16 * math.sin(n + age * 5), area.y + area.h * share * (0.6 + 0.4 * share)
            overlay.sprite(_brick(overlay, 24, colour if n % 2 else theme.player_colour(n // 2), n + spin * age), at)


def _brick(overlay: Overlay, width: float, colour: Rgb, degrees: float) -> pygame.Surface:
    return sprites.tilted_brick(overlay.canvas.pixels(width), colour, round(degrees / TILT_STEP) * TILT_STEP % 360)


def _blank(width: float, height: float, colour: Rgb, scale: float) -> Canvas:
    return Canvas(sprites.blank((round(width * scale), round(height * scale)), colour), Words(), Pictures(), scale)


@cached
def _die(name: str | None, side: float, colour: Rgb, scale: float) -> pygame.Surface:
    canvas = _blank(side, side, theme.INK, scale)
    for inset, ring in ((0.01, theme.INK), (0.03, colour), (0.12, theme.WHITE)):
        canvas.panel(canvas.area.inset(side * inset), ring, side * (0.22 - inset))
    canvas.emoji(name, canvas.area.inset(side * 0.19))
    return canvas.surface


@cached
def _number(digits: str, ink: Rgb, scale: float) -> pygame.Surface:
    canvas = _blank(136, 120, ink, scale)
    canvas.text(digits, canvas.area, 104, ink)
    return canvas.surface


@cached
def _plaque(words: str, colour: Rgb, scale: float) -> pygame.Surface:
    width, height = _blank(1, 1, colour, scale).measure(words, PLAQUE_TEXT, PLAQUE)
    canvas = _blank(width + 56, height + 36, theme.WHITE, scale)
    face = canvas.brick(canvas.area.inset(6), colour, outline=theme.WHITE)
    canvas.text(words, face.middle(width, height), PLAQUE_TEXT, theme.ink_on(colour))
    return canvas.surface
