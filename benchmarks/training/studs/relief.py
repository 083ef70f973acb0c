"""Lights and views one repeat of a surface that has height. Studs and cloths go through the same code.

Lengths are in repeats, colours are linear blue, green and red, and everything wraps round at the edges.
"""

import math
import random
from dataclasses import dataclass
from random import uniform

import cv2
import numpy as np

from benchmarks.training.dice.luck import any_angle, chance, log_uniform
from brickref.vision.arrays import Array

PX = 48
_STEPS = 10  # along a ray, from the highest point to the lowest
_COLUMNS, _ROWS = np.meshgrid(*[np.arange(PX, dtype="f4")] * 2)


@dataclass(frozen=True, eq=False)
class Surface:
    colours: Array
    heights: Array
    gloss: float | Array = 0.0  # 0 is cloth and 1 is new plastic


def blurred(picture: Array, sigma: float) -> Array:
    """`sigma` is in repeats."""
    rim = min(math.ceil(3 * sigma * PX), PX)
    wide = cv2.copyMakeBorder(picture, rim, rim, rim, rim, cv2.BORDER_WRAP)
    return cv2.GaussianBlur(wide, (2 * rim + 1,) * 2, sigma * PX)[rim:-rim, rim:-rim]


def _shifted(picture: Array, by: Array | tuple[Array, Array]) -> Array:
    """What lies `by` further on from each pixel."""
    xs, ys = (start + np.float32(PX * more) for start, more in zip((_COLUMNS, _ROWS), by, strict=True))
    return cv2.remap(picture, xs, ys, cv2.INTER_LINEAR, borderMode=cv2.BORDER_WRAP)


def _hit(heights: Array, slope: Array) -> Array:
    """The height at which each ray meets the surface. A ray moves by `slope` for each unit that it rises."""
    hit = np.zeros_like(heights)
    for level in np.linspace(0, heights.max(), _STEPS + 1)[1:] * 0.97:
        hit[_shifted(heights, slope * level) >= level] = level
    return hit


def _unit(slope: Array) -> Array:
    return np.float32(np.append(slope, 1) / math.hypot(*slope, 1))


@dataclass(frozen=True, eq=False)
class _Lamp:
    slope: Array  # of the way from the middle of the grid to it
    nearness: float  # the camera's height over its own: the light of a near lamp falls differently on each part
    colour: Array
    softness: float

    @classmethod
    def any(cls, lean: Array) -> "_Lamp":
        colour = np.float32(uniform(0.2, 1.3) * np.exp(np.array([-1, 0, 0.8]) * random.gauss(0, 0.12)))
        softness = log_uniform(0.01, 0.07)
        if chance(0.15):  # beside the camera, where it casts next to no shadow that can be seen
            return cls(np.random.normal(-lean, 0.08), uniform(0.8, 1.1), colour * uniform(1, 4), softness)
        angle, slant = any_angle(), math.tan(math.radians(uniform(0, 55) if chance(0.8) else uniform(55, 72)))
        return cls(slant * np.array([math.cos(angle), math.sin(angle)]), log_uniform(0.1, 1.5), colour, softness)


class Lit:
    """A surface in a random room, with up to three lamps.

    The camera sees upright things in the middle of the grid lean by `lean` for each unit of their height.
    """

    def __init__(self, surface: Surface, lean: Array) -> None:
        self._lean, self._colours = lean, np.float32(surface.colours)
        self._heights = heights = np.float32(surface.heights - surface.heights.min())
        self._flat = heights.max() < 0.01
        self._gloss = surface.gloss * uniform(0.02, 0.07)
        self._lobe = log_uniform(0.004, 0.15)
        slopes = [(np.roll(heights, 1, axis) - np.roll(heights, -1, axis)) * PX / 2 for axis in (1, 0)]
        normals = np.dstack([*slopes, np.ones_like(heights)])
        self._normals = normals / np.linalg.norm(normals, axis=2, keepdims=True)
        steep = 1 - self._normals[..., 2]
        nooks = np.clip((blurred(heights, uniform(0.03, 0.16)) - heights) * log_uniform(0.3, 6), 0, 0.8)
        self._room = uniform(0.1, 1) * (1 - nooks) * (1 - uniform(0, 0.7) * steep)
        self._lamps = [_Lamp.any(lean) for _ in range(random.choice([0, 1, 1, 1, 1, 2, 2, 3]))]
        self._level = float(self._room.mean() + sum(lamp.colour[1] * _unit(lamp.slope)[2] for lamp in self._lamps))
        # Light that the surface throws back at itself has its colour.
        bounced = uniform(0, 1) * self._level * (nooks + uniform(0, 0.8) * steep)
        self._soft_light = self._room[..., None] + bounced[..., None] * self._colours
        self._glow = uniform(0, 0.6) * chance(0.5)  # the share of light that spreads inside plastic

    def seen(self, more_lean: Array) -> Array:
        """The light that reaches the camera from a part of the grid where things lean by so much more."""
        lean, light = self._lean + more_lean, self._soft_light.copy()
        eye = _unit(-lean)
        shine = self._room * (1 + 6 * (1 - np.maximum(self._normals @ eye, 0)) ** 4)
        for lamp in self._lamps:
            slope = lamp.slope - lamp.nearness * more_lean
            towards, reach = _unit(slope), self._reach(slope, lamp.softness)
            light += (reach * np.maximum(self._normals @ towards, 0))[..., None] * lamp.colour
            off_mirror = 2 - 2 * (self._normals @ ((towards + eye) / np.linalg.norm(towards + eye)))
            shine = shine + lamp.colour[1] * reach * self._lobe / (self._lobe + off_mirror) ** 2 / 3
        if self._glow:
            light += self._glow * (blurred(light, 0.06) - light)
        light = np.float32((self._colours * light + (self._gloss * shine)[..., None]) / self._level)
        if self._flat:
            return light
        hit = _hit(self._heights, -lean)
        return _shifted(light, (-lean[0] * hit, -lean[1] * hit))

    def _reach(self, slope: Array, softness: float) -> Array | float:
        """How much of a lamp each pixel sees."""
        if self._flat:
            return 1.0
        heights, shadow = self._heights, np.zeros_like(self._heights)
        for rise in np.linspace(0, heights.max(), min(_STEPS, 2 + int(8 * math.hypot(*slope))) + 1)[1:].tolist():
            shadow = np.maximum(shadow, _shifted(heights, slope * rise) - heights - rise)
        return 1 - blurred(np.clip(shadow * PX, 0, 1), softness)
