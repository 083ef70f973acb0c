"""Tells where the table is moving, from a very small copy of each frame."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from brickref.vision.arrays import Array
from brickref.vision.facts import Box, Die, Picture

KEPT_WIDTH, SMALL_WIDTH = 1200, 300  # a frame is halved until its longer side is no more than these
LEAST_CHANGE, SURE_CHANGE = 11, 28  # in grey levels; between them it depends on the noise
ABOVE_NOISE = 4.5  # times the typical difference
LEAST_CELLS = 3  # fewer changed cells than this are noise
GAINS = (0.33, 3.0)  # a greater change of light counts as motion
MARGIN = 1 / 30  # of the picture's width: how far a movement disturbs its surroundings
LONGEST_QUIET = 60000  # frames; it fits the counters


@dataclass(frozen=True, eq=False)
class Glance:
    """A frame, and a small copy of it whose pixels are called cells."""

    number: int
    width: int  # of the frame itself
    picture: Picture
    small: Picture

    def kept(self) -> "Glance":
        """With a smaller picture of its own, since the caller may use its frame again."""
        return replace(self, picture=_shrunk(self.picture, _factor(self.picture, KEPT_WIDTH)))

    def cells(self, mask: Array, die: Die, reach: float) -> Array:
        """The part of a mask that is within `reach` die sizes of a die. It is a view, and never empty."""
        scale = mask.shape[1] / self.width
        x, y = np.clip(np.multiply(die.centre_px, scale), 0, np.subtract(mask.shape[::-1], 1)).astype(int)
        half = max(1, round(reach * die.size_px * scale))
        return mask[max(0, y - half) : y + half + 1, max(0, x - half) : x + half + 1]


def _shrunk(picture: Picture, factor: int) -> Picture:
    """Each new pixel is the mean of four old ones, and the rest are never read."""
    size = max(1, picture.shape[1] // factor), max(1, picture.shape[0] // factor)
    return cv2.resize(picture[: factor * size[1], : factor * size[0]], size, interpolation=cv2.INTER_LINEAR)


def _factor(picture: Picture, longest: int) -> int:
    """The least power of two that brings its longer side down to this."""
    return 1 << max(0, math.ceil(math.log2(max(picture.shape[:2]) / longest)))


def glance_at(frame: Picture, number: int) -> Glance:
    factor = _factor(frame, SMALL_WIDTH)
    small = _shrunk(_shrunk(frame, factor // 2), 2) if factor > 2 else _shrunk(frame, factor)
    return Glance(number, frame.shape[1], frame, small)


def _median(samples: Array) -> Array:
    return np.asarray(np.partition(samples, len(samples) // 2, axis=0)[len(samples) // 2])


def relit(old: Picture, new: Picture) -> Picture:
    """`old` as it would look in the light of `new`, so that exposure and white balance are no change."""
    ratios = (new[::8, ::8] + np.float32(1)) / (old[::8, ::8] + np.float32(1))
    gains = np.clip(_median(ratios.reshape(-1, 3)), *GAINS)
    return old if np.abs(gains - 1).max() < 0.005 else cv2.transform(old, np.diag(gains))


def changed(old: Picture, new: Picture) -> Array:
    """A mask of the cells that differ by more than noise and the overall light can explain."""
    blue, green, red = cv2.split(cv2.absdiff(relit(old, new), new))
    difference = cv2.max(cv2.max(blue, green), red)
    limit = min(max(LEAST_CHANGE, ABOVE_NOISE * float(_median(difference[::4, ::4].ravel()))), SURE_CHANGE)
    return cv2.threshold(difference, limit, 1, cv2.THRESH_BINARY)[1]


def without_specks(mask: Array) -> Array:
    crowd = cv2.boxFilter(mask, -1, (3, 3), normalize=False, borderType=cv2.BORDER_CONSTANT)
    return np.asarray(mask & (crowd >= LEAST_CELLS))


def grown(mask: Array, cells: float) -> Array:
    return cv2.dilate(mask, np.ones((2 * round(cells) + 1,) * 2, np.uint8))


def boxes_around(mask: Array, frame: Picture) -> list[Box]:
    """Boxes in the frame around the mask's patches, with room for a die of which only a corner is in a patch.

    No two of them overlap, so nothing is found twice.
    """
    patches, count = grown(mask, MARGIN * max(mask.shape)), -1
    rectangles: list[Sequence[int]] = []
    while len(rectangles) != count:
        count = len(rectangles)
        outlines, _ = cv2.findContours(patches, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        rectangles = [cv2.boundingRect(outline) for outline in outlines]
        for x, y, width, height in rectangles:
            patches[y : y + height, x : x + width] = 1
    scale = np.divide(frame.shape[1::-1], mask.shape[::-1])
    corners = (np.round([(x, y), (x + width, y + height)] * scale).astype(int) for x, y, width, height in rectangles)
    return [(int(left), int(top), int(right), int(bottom)) for (left, top), (right, bottom) in corners]


class Motion:
    """Counts for how many frames the table, and each cell of it, has been quiet."""

    def __init__(self, first: Picture) -> None:
        self._anchor = first  # the picture at the last movement: against it, even a slow one adds up
        self._ages = np.zeros(first.shape[:2], np.uint16)  # of each cell's quiet, at the last movement
        self.still_for = 0

    def update(self, small: Picture) -> Array | None:
        """The cells that are disturbed now, or None if nothing moves."""
        same = cv2.norm(self._anchor, small, cv2.NORM_INF) <= LEAST_CHANGE  # most frames end here
        if same or not (moving := without_specks(changed(self._anchor, small))).any():
            self.still_for = min(self.still_for + 1, LONGEST_QUIET)
            return None
        disturbed = grown(moving, MARGIN * max(moving.shape) / 2)
        self._ages = np.minimum(self._ages, LONGEST_QUIET - self.still_for) + np.uint16(self.still_for + 1)
        self._ages[disturbed > 0] = 0
        self._anchor, self.still_for = small, 0
        return disturbed

    def quiet_for(self, frames: int) -> Array:
        """A mask of the cells that have been quiet at least so long."""
        return (self._ages >= max(0, frames - self.still_for)).astype(np.uint8)
