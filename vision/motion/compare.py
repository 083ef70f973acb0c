"""How two small pictures differ, once the light is taken out. A mask has 1 for yes and 0 for no."""

from functools import cached_property

import cv2
import numpy as np

from brickref.vision.arrays import Array
from brickref.vision.facts import Picture
from brickref.vision.motion.masks import square, without_specks

# In grey levels:
LEAST_CHANGE, SURE_CHANGE = 10, 28  # between them it depends on the noise
LEAST_TINT = 6

ABOVE_NOISE = 4.5  # times the typical difference
LIGHT_CELLS = 5  # the light is taken to be even over a square of this side
TREMBLING, SWAYED = 0.15, 0.4  # the share of an edge's contrast that is put down to the camera
STEEP = 0.2  # a change of brightness within five cells that is no soft shadow
TINT = 0.045  # how far a shadow may shift a colour, as a share of its brightness
GAINS = (0.25, 4.0)
SWITCHED = 1.2  # the whole picture grows brighter or darker by this factor only when a lamp is switched

_UNIT = 100  # a ratio of 1, in eight bits
# Ratios above 1, as far above it as their inverses are below. So a shadow that goes is no steeper than when it came.
_EITHER_WAY = np.array([level if level <= _UNIT else 2 * _UNIT - _UNIT**2 // level for level in range(256)], np.uint8)


class Planes:
    """A small picture, with what comparisons need of it. Each is worked out once."""

    def __init__(self, colours: Picture) -> None:
        self.colours = colours

    @cached_property
    def light(self) -> Picture:
        return cv2.blur(self.colours, (LIGHT_CELLS, LIGHT_CELLS))

    @cached_property
    def detail(self) -> Picture:
        """Each cell over the light around it. That cancels exposure, white balance, flicker and soft shadows alike."""
        return cv2.divide(self.colours, self.light, scale=_UNIT)

    @cached_property
    def contrast(self) -> Array:
        return _greatest(cv2.morphologyEx(self.colours, cv2.MORPH_GRADIENT, square(3)))

    @cached_property
    def grey(self) -> Array:
        return cv2.cvtColor(self.colours, cv2.COLOR_BGR2GRAY)

    @cached_property
    def samples(self) -> Array:
        """A few hundred cells, as one row for each colour. None is 0."""
        return np.ascontiguousarray(self.colours[::10, ::10].reshape(-1, 3).T, np.float32) + 1


class Comparison:
    """Two pictures of one view. They are `swayed` if one had to be shifted for that."""

    def __init__(self, old: Planes, new: Planes, *, swayed: bool) -> None:
        self._old, self._new, self._swayed = old, new, swayed

    def same(self) -> bool:
        """Whether nothing differs, by the quick test that is all an idle frame needs."""
        return cv2.norm(self._old.colours, self._new.colours, cv2.NORM_INF) <= LEAST_CHANGE

    def switched(self) -> bool:
        """Whether a lamp was switched on or off between the two."""
        return not 1 / SWITCHED < self._gain < SWITCHED

    def reshaped(self, least: float = LEAST_CHANGE) -> Array:
        """A mask of the cells whose detail differs."""
        levels, noise = self._detail_change
        return _above(levels, min(max(least, noise), SURE_CHANGE))

    def overlaid(self) -> Array:
        """A mask of the cells that differ by more than a soft shadow explains. It sees plain and blurred things too."""
        old, new = self.relit, self._new.colours
        old_grey = self._old.grey if old is self._old.colours else cv2.cvtColor(old, cv2.COLOR_BGR2GRAY)
        new_grey = self._new.grey
        shade = cv2.divide(new_grey, old_grey, scale=_UNIT)
        shaded = cv2.multiply(old, cv2.cvtColor(shade, cv2.COLOR_GRAY2BGR), scale=1 / _UNIT)
        recoloured = cv2.addWeighted(_greatest(cv2.absdiff(shaded, new)), 1, new_grey, -TINT, 0)
        slope = cv2.morphologyEx(cv2.LUT(cv2.medianBlur(shade, 3), _EITHER_WAY), cv2.MORPH_GRADIENT, square(5))
        bands = np.sort(slope[:, ::8])[:, slope.shape[1] // 32, None]  # what a flicker adds to a whole row
        slope = slope - np.minimum(slope, bands)
        brighter_or_darker = cv2.addWeighted(cv2.absdiff(old_grey, new_grey), 1, old_grey, -STEEP / 3, 0)
        outlined = cv2.min(brighter_or_darker, cv2.threshold(slope, STEEP * _UNIT, 255, cv2.THRESH_BINARY)[1])
        return _above(cv2.subtract(cv2.max(recoloured, outlined), self._slack), LEAST_TINT)

    def sharpened(self, least: float) -> Array:
        """A mask of the cells with an edge that was not there, of at least so many grey levels."""
        return _above(cv2.addWeighted(self._new.contrast, 1, self._old.contrast, -self._gain, 0), least)

    def unequal(self) -> Array:
        """A mask of the cells that differ at all, shadows included."""
        return _above(_greatest(cv2.absdiff(self.relit, self._new.colours)), LEAST_TINT)

    @cached_property
    def relit(self) -> Picture:
        """The old picture with the overall exposure and white balance of the new one."""
        alike = all(abs(gain - 1) < 0.01 for gain in self._gains)
        return self._old.colours if alike else cv2.transform(self._old.colours, np.diag(self._gains))

    @cached_property
    def _detail_change(self) -> tuple[Array, float]:
        """In grey levels: for each cell, and how much of that may be noise."""
        unlike = cv2.absdiff(self._old.detail, self._new.detail)
        levels = _greatest(cv2.multiply(unlike, self._new.light, scale=1 / _UNIT))
        return cv2.subtract(levels, self._slack), ABOVE_NOISE * int(_median(levels[::4, ::4].ravel()))

    @cached_property
    def _gains(self) -> list[float]:
        """How much brighter the new picture is, in each colour."""
        return [min(max(gain, GAINS[0]), GAINS[1]) for gain in _median(self._new.samples / self._old.samples).tolist()]

    @property
    def _gain(self) -> float:
        return sum(self._gains) / 3

    @cached_property
    def _slack(self) -> Array:
        """For each cell, the difference that may come from an edge's lying a little to one side."""
        contrast = cv2.min(self._old.contrast, self._new.contrast)
        return cv2.convertScaleAbs(contrast, alpha=SWAYED if self._swayed else TREMBLING)


def _above(levels: Array, limit: float) -> Array:
    return without_specks(cv2.threshold(levels, limit, 1, cv2.THRESH_BINARY)[1])


def _greatest(picture: Picture) -> Array:
    blue, green, red = cv2.split(picture)
    return cv2.max(cv2.max(blue, green), red)


def _median(samples: Array) -> Array:
    """Along the last axis. For so few, sorting is faster than numpy's own ways."""
    ordered = np.sort(samples, kind="stable" if samples.dtype == np.uint8 else None)
    return np.asarray(ordered[..., samples.shape[-1] // 2])
