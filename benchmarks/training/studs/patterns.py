"""One repeat of a baseplate, and of every other regular pattern that a table may have. Each call draws another."""

import math
import random
import string
from collections.abc import Callable
from random import choice, randint, uniform

import cv2
import numpy as np

from benchmarks.training.dice.luck import any_angle, any_colour, chance, log_uniform
from benchmarks.training.studs.relief import PX, Surface, blurred
from brickref.vision.arrays import Array

X, Y = np.meshgrid(*[(np.arange(PX, dtype="f4") + 0.5) / PX - 0.5] * 2)
FLAT = np.zeros((PX, PX), "f4")
_RADIUS, _ANGLE = np.hypot(X, Y), np.arctan2(Y, X)


def _inside(distance: Array) -> Array:
    """1 where a distance is positive and 0 where it is negative, with a soft edge one pixel wide."""
    return np.clip(distance * PX + 0.5, 0, 1)


def _wrapped(along: Array) -> Array:
    return (along + 0.5) % 1 - 0.5


def _staggered() -> Array:
    """The distance from the middle or from a corner, whichever is nearer."""
    return np.minimum(_RADIUS, np.hypot(_wrapped(X + 0.5), _wrapped(Y + 0.5)))


def _one_colour() -> Array:
    return FLAT[..., None] + any_colour()


def _printed(*layers: Array, heights: Array = FLAT) -> Surface:
    """Each layer covers those before it with an ink of its own, or with another shade of the ground."""
    colours, tone_on_tone = _one_colour(), chance(0.35)
    ground = colours[0, 0].copy()
    for cover in layers:
        ink = np.minimum(ground * log_uniform(0.25, 3), 0.95) if tone_on_tone else any_colour()
        colours = colours + cover[..., None] * (ink - colours)
    return Surface(colours, heights, choice([0, 0, uniform(0, 1)]))


def _moulded(heights: Array) -> Surface:
    return Surface(_one_colour(), heights, choice([0, uniform(0, 1), uniform(0.5, 1)]))


def _disc(radius: float, height: float, rounding: float) -> Array:
    """The heights of a cylinder whose upper edge is rounded."""
    over = np.clip(_RADIUS - radius + rounding, 0, rounding)
    return (height - rounding + np.sqrt(np.maximum(rounding**2 - over**2, 0))) * _inside(radius - _RADIUS)


def _lettering(text: str, width: float) -> Array:
    (wide, high), _ = cv2.getTextSize(text, font := randint(0, 4), 1, 2)
    sheet = np.zeros((side := round(max(wide, high) / width), side), "u1")
    cv2.putText(sheet, text, ((side - wide) // 2, (side + high) // 2), font, 1, 255, randint(2, 4))
    return np.rot90(cv2.resize(sheet, (PX, PX), interpolation=cv2.INTER_AREA), randint(0, 3)) / np.float32(255)


def _waves(most: int) -> Array:
    """Smooth noise of unit strength with up to so many swells a repeat, often with a symmetry."""
    order = np.abs(np.fft.fftfreq(PX) * PX)
    waves = np.fft.ifft2(np.fft.fft2(np.random.randn(PX, PX)) * (np.hypot(order, order[:, None]) <= most + 0.5)).real
    for turned in (np.fliplr, np.flipud, np.transpose, np.flip):
        waves = waves + turned(waves) * chance(0.4)
    return np.float32((waves - waves.mean()) / (waves.std() + 1e-6))


def baseplate() -> Surface:
    """Studs 4.8 mm wide and 1.7 mm high, 8 mm apart, with or without lettering. Their tops may be worn or dusty."""
    radius = uniform(0.285, 0.32)
    heights = _disc(radius, uniform(0.19, 0.24), log_uniform(0.008, 0.06))
    if chance(0.75):
        heights = heights + uniform(0.004, 0.02) * _lettering("".join(random.choices("BEGLOS", k=4)), uniform(0.4, 0.5))
    top = _inside(radius - _RADIUS)
    colours = _one_colour() * (1 + top * random.gauss(0, 0.06))[..., None]
    return Surface(colours, heights, uniform(0.3, 1) * (1 + top * uniform(-0.2, 0.6)))


def _checks() -> Surface:
    width = uniform(0.1, 0.35)
    across, down = _inside(width - np.abs(X)), _inside(width - np.abs(Y))
    return _printed(choice([(across + down) / 2, np.abs(across - down), across * down]))


def _tartan() -> Surface:
    sett = FLAT[..., None] + any_colour()
    for _ in range(randint(1, 5)):
        along = np.abs(X) if chance(0.7) else X + 0.5
        stripe = _inside(log_uniform(0.01, 0.2) - np.abs(along - choice([0, 0.5, uniform(0, 0.5)])))
        sett = sett + stripe[..., None] * (any_colour() - sett)
    weft = uniform(0.35, 0.65)
    return Surface(sett * (1 - weft) + sett.swapaxes(0, 1) * weft, FLAT)


def _lines() -> Surface:
    """Squared paper, a cutting mat, tiles with their joints, or a net."""
    joints = _inside(np.maximum(np.abs(X), np.abs(Y)) - 0.5 + log_uniform(0.01, 0.2))
    return _printed(joints, heights=blurred(joints, uniform(0.01, 0.06)) * choice([0, 0, uniform(-0.15, 0.15)]))


def _dots() -> Surface:
    away = choice([_RADIUS, _RADIUS, _staggered(), np.hypot(X * uniform(0.7, 1.4), Y)])
    radius = choice([uniform(0.06, 0.48), uniform(0.24, 0.36)])
    dots = _inside(radius - away)
    shadow = [np.roll(dots, (randint(1, 4), randint(-4, 4)), (0, 1))] if chance(0.1) else []
    return _printed(*shadow, dots, heights=blurred(dots, 0.02) * choice([0, 0, 0, uniform(0, 0.03)]))


def _rings() -> Surface:
    away, radius = choice([_RADIUS] * 3 + [_staggered()]), choice([uniform(0.12, 0.5), uniform(0.26, 0.36)])
    rings = [_inside(log_uniform(0.012, 0.1) - np.abs(away - radius * share)) for share in (1, uniform(0.2, 0.8))]
    return _printed(*[_inside(radius - away)] * chance(0.25), *rings[: choice([1, 1, 2])])


def _motifs() -> Surface:
    """Flowers, stars, hearts, moons and paisley: outlines that are round but lopsided."""
    layers = []
    for size in (uniform(0.2, 0.45), uniform(0.05, 0.25), uniform(0.04, 0.15))[: randint(1, 3)]:
        lobes = sum(uniform(0, 0.3) * np.cos(randint(1, 8) * _ANGLE + any_angle()) for _ in range(randint(1, 2)))
        shape = _inside(size * (1 + lobes) - _RADIUS)
        if chance(0.25):
            shape = shape * (1 - np.roll(shape, (randint(2, 9), randint(-9, 9)), (0, 1)))
        layers.append(np.roll(shape, (randint(-6, 6) * chance(0.4), 0), (0, 1)))
    return _printed(*layers)


def _weave() -> Surface:
    """Threads or canes that go over and under each other, two each way."""
    width, depth = uniform(0.13, 0.3), uniform(0.03, 0.2)

    def threads(across: Array, along: Array, phase: float) -> Array:
        section = np.sqrt(np.clip(1 - ((across % 0.5 - 0.25) / width) ** 2, 0, 1))
        return (section + 1 + 0.6 * phase * np.sign(across) * np.sin(math.tau * along)) * (section > 0)

    warp, weft = threads(X, Y, 1), threads(Y, X, -1)
    heights = blurred(np.maximum(warp, weft), 0.012) * depth / 2
    gaps = np.float32(heights < depth / 5)
    return _moulded(heights) if chance(0.5) else _printed(np.float32(warp > weft), gaps, heights=heights)


def _quilting() -> Surface:
    """Cushions between seams or, turned over, a waffle."""
    cushion = (np.cos(math.pi * X) * np.cos(math.pi * Y)) ** log_uniform(0.15, 1.5)
    return _moulded(cushion * choice([1, 1, -1]) * uniform(0.04, 0.35))


def _leatherette() -> Surface:
    grain = np.tanh(_waves(randint(1, 3)) * log_uniform(0.3, 3))
    return _moulded(choice([grain, np.abs(grain), -np.abs(grain)]) * log_uniform(0.01, 0.15))


def _pegboard() -> Surface:
    """Holes or dents. The underside of a baseplate is one."""
    radius, depth = uniform(0.08, 0.42), uniform(0.03, 0.35)
    board = _moulded(-_disc(radius, depth, min(depth, radius) * uniform(0.1, 1)))
    dark = _inside(radius - _RADIUS) * choice([0, uniform(0.3, 1), uniform(0.8, 1)])
    return Surface(board.colours * (1 - dark[..., None]), board.heights, board.gloss)


def _bumps() -> Surface:
    """Domes, cones and pyramids, as on a mat that must not slip."""
    away = choice([_RADIUS, _RADIUS, np.maximum(np.abs(X), np.abs(Y)), np.abs(X) + np.abs(Y), _staggered()])
    share = np.clip(away / uniform(0.12, 0.5), 0, 1)
    return _moulded(choice([1 - share, 1 - share**2, (1 - share**2) ** 2]) * uniform(0.03, 0.2))


def _blocks() -> Surface:
    """Raised squares, and discs that are too small, too large or too low for studs."""
    if chance(0.4):
        away = choice([np.maximum(np.abs(X), np.abs(Y)), (np.abs(X) + np.abs(Y)) * 0.8])
        return _moulded(blurred(_inside(uniform(0.15, 0.44) - away), uniform(0.01, 0.03)) * uniform(0.03, 0.25))
    return _moulded(_disc(choice([uniform(0.08, 0.19), uniform(0.41, 0.48)]), uniform(0.03, 0.25), 0.02))


def _jpeg_blocks() -> Surface:
    """What compression leaves of a plain table: faint steps and ripples that follow the edges of its blocks."""
    ripples = sum(
        random.gauss(0, 1) / (1 + u + v) * np.cos(math.pi * u * (X + 0.5)) * np.cos(math.pi * v * (Y + 0.5))
        for u, v in np.random.randint(0, choice([2, 3, 8]), (randint(1, 8), 2))
    )
    return Surface(np.float32(_one_colour() * np.exp(ripples * log_uniform(0.01, 0.2))[..., None]), FLAT)


def _abstract() -> Surface:
    """Any print at all, from soft waves to sharp shapes."""
    layers = [np.clip(0.5 + (_waves(randint(1, 4)) - uniform(0, 1)) * log_uniform(0.2, 6), 0, 1) for _ in range(3)]
    return _printed(*layers[: randint(1, 3)], heights=_waves(randint(1, 3)) * choice([0, 0, log_uniform(0.004, 0.05)]))


def _houndstooth() -> Surface:
    twill = _inside(0.0625 - np.abs((X + Y) % 0.25 - 0.125))
    return _printed(twill * (X > 0) + (1 - twill) * (Y > 0))


def _zigzags() -> Surface:
    """Chevrons or herringbone."""
    stripes = _inside(uniform(0.1, 0.35) - np.abs(_wrapped(Y + np.abs(X) * choice([1, 2]))))
    return _printed(stripes) if chance(0.6) else _moulded(blurred(stripes, 0.05) * uniform(0.03, 0.15))


def _knitting() -> Surface:
    loop = np.hypot((np.abs(X) - 0.25) / 0.25, _wrapped(Y + uniform(0.8, 2) * np.abs(X)) / 0.6)
    return Surface(_one_colour(), np.sqrt(np.clip(1 - loop**2, 0, 1)) * uniform(0.08, 0.25))


def _scales() -> Surface:
    """Arcs that overlap like a fish's scales."""
    away = np.hypot(X, Y + 0.5)
    away = np.where(away < 0.5, away, np.hypot(_wrapped(X + 0.5), Y))
    away = np.where(away < 0.5, away, np.hypot(X, Y - 0.5))
    return _printed(_inside(0.12 - np.abs(away * choice([1, 3]) % 0.5 - 0.4)), heights=away * choice([0, 0.15]))


def _lace() -> Surface:
    holes = _inside(uniform(0.05, 0.11) - np.hypot(_RADIUS - uniform(0.25, 0.36), np.sin(_ANGLE * randint(3, 5)) / 9))
    holes = np.maximum(holes, _inside(uniform(0, 0.15) - _RADIUS))
    return _printed(holes, heights=blurred(holes, 0.02) * -uniform(0, 0.06))


def _letters() -> Surface:
    return _printed(_lettering(choice(string.ascii_letters + "OOCQG0@&%"), uniform(0.5, 0.9)))


def _tread() -> Surface:
    """The slanted ribs of a sheet of metal or rubber."""
    ribs = [
        1 - ((x + y) / uniform(0.3, 0.5)) ** 2 - ((x - y) / uniform(0.08, 0.16)) ** 2
        for x, y in ((X, Y), (_wrapped(X + 0.5), -_wrapped(Y + 0.5)))
    ]
    return _moulded(np.sqrt(np.clip(np.maximum(*ribs), 0, 1)) * uniform(0.03, 0.12))


def _spirals() -> Surface:
    line = _inside(uniform(0.1, 0.3) - np.abs(_wrapped(_RADIUS * uniform(3, 8) + _ANGLE / math.tau)))
    return _printed(line * _inside(uniform(0.3, 0.5) - _RADIUS))


def _crosses() -> Surface:
    """Printed, or stitched and so a little raised."""
    along, across = choice([(X, Y), ((X + Y) / 1.4, (X - Y) / 1.4)])
    arms = _inside(uniform(0.04, 0.14) - np.minimum(np.abs(along), np.abs(across)))
    cross = arms * _inside(uniform(0.25, 0.45) - _RADIUS)
    return _printed(cross, heights=blurred(cross, 0.03) * choice([0, uniform(0.02, 0.1)]))


def _pinwheels() -> Surface:
    """Triangles around a point, as in patchwork."""
    blades = _inside(_RADIUS * np.sin(choice([2, 4]) * _ANGLE) / 3)
    return _printed(blades * _inside(choice([1, uniform(0.3, 0.5)]) - _RADIUS))


def _brickwork() -> Surface:
    """Two courses, one shifted by half a brick."""
    joint = np.minimum(np.abs(_wrapped(2 * Y)) / 2, np.abs(_wrapped(X + 0.5 * (Y > 0))))
    bricks = _inside(joint - uniform(0.015, 0.06))
    return _printed(bricks, heights=blurred(bricks, 0.02) * choice([0, uniform(0.02, 0.1)]))


def _buttons() -> Surface:
    """Raised rings with a hollow, as on a rubber mat or a cloth with eyelets."""
    rim = 1 - ((_RADIUS - uniform(0.18, 0.36)) / uniform(0.05, 0.12)) ** 2
    return _moulded(np.sqrt(np.clip(rim, 0, 1)) * uniform(0.03, 0.12))


Painter = Callable[[], Surface]


def _named(*painters: Painter) -> dict[str, Painter]:
    return {painter.__name__.strip("_").replace("_", " "): painter for painter in painters}


LEARNT = _named(
    *(_checks, _tartan, _lines, _dots, _rings, _motifs, _abstract, _jpeg_blocks),
    *(_weave, _quilting, _leatherette, _pegboard, _bumps, _blocks),
    *(_houndstooth, _zigzags, _knitting, _scales, _lace, _letters, _tread),
)
LEFT_OUT = _named(_spirals, _crosses, _pinwheels, _brickwork, _buttons)  # to be scored on
