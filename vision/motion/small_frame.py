"""A very small copy of a frame, and the conversion between its cells and the frame's pixels."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np

from brickref.vision.arrays import Array, shrunk
from brickref.vision.facts import Box, Picture, Point
from brickref.vision.motion.compare import Comparison, Planes
from brickref.vision.motion.masks import outlines
from brickref.vision.motion.tuning import CHANGE

CELLS = 34_000  # so a die of 1.5% of the picture's width is three cells wide
SWAY_CELLS = 1  # how far a place may seem to lie from where it does, once the camera has moved
# From this share of the cells, smoothing a fine pattern takes so many grey levels; or half that from twice the share.
GRAINY, GRAIN = 0.25, 12


class Place(NamedTuple):
    """A spot on the table and the size of what lies there, in cells. It stays put when the camera moves."""

    x: float
    y: float
    size: float

    def apart(self, other: "Place") -> float:
        """In its own sizes."""
        return math.dist(self[:2], other[:2]) / self.size


class Sample(NamedTuple):
    """How a place looked."""

    place: Place
    patch: Picture
    pose: Array

    @property
    def contrast(self) -> float:
        return float(cv2.meanStdDev(self.patch)[1].sum())


@dataclass(frozen=True, eq=False)
class SmallFrame:
    time: float  # in seconds
    picture: Picture
    pose: Array  # the 3x3 matrix from places to cells; the same object for as long as the camera keeps still
    cell_px: float
    smooth: bool = False

    @classmethod
    def at(cls, frame: Picture, time: float, pose: Array) -> "SmallFrame":
        """Shrinks a frame. Each cell is the mean of sixteen pixels, and the rest are never read."""
        height, width = frame.shape[:2]
        cell_px = max(1, math.sqrt(height * width / CELLS))
        across, down = max(1, round(width / cell_px)), max(1, round(height / cell_px))
        double = cv2.resize(frame, (2 * across, 2 * down), interpolation=cv2.INTER_LINEAR)
        return cls(time, cv2.resize(double, (across, down), interpolation=cv2.INTER_LINEAR), pose, width / across)

    def followed_by(self, frame: Picture, time: float) -> "SmallFrame":
        """A later frame, shrunk and smoothed as this one was."""
        later = SmallFrame.at(frame, time, self.pose)
        return later.smoothed() if self.smooth else later

    def is_grainy(self) -> bool:
        """Whether much of it is a bold pattern as fine as the cells, which the least sway would change all over."""
        grain = np.max(cv2.split(cv2.absdiff(self.picture, self.smoothed().picture)), axis=0)
        return any(np.count_nonzero(grain > GRAIN // times) > times * GRAINY * grain.size for times in (1, 2))

    def smoothed(self) -> "SmallFrame":
        return self if self.smooth else replace(self, picture=cv2.GaussianBlur(self.picture, (3, 3), 0), smooth=True)

    def peek(self, frame: Picture) -> Planes:
        """A later frame in cells of twice the width, for a quarter of the work. It is as free of noise."""
        sparse = cv2.resize(frame, self.picture.shape[1::-1], interpolation=cv2.INTER_LINEAR)
        return Planes(shrunk(sparse, 2))

    @cached_property
    def planes(self) -> Planes:
        return Planes(self.picture)

    def against(self, other: "SmallFrame") -> Comparison:
        """With the other one as the camera would see it now. What that did not show counts as unchanged."""
        if self.pose is other.pose:
            return Comparison(other.planes, self.planes, swayed=False)
        warp, size = (self.pose @ np.linalg.inv(other.pose))[:2], self.picture.shape[1::-1]
        shifted = cv2.warpAffine(other.picture, warp, size, self.picture.copy(), borderMode=cv2.BORDER_TRANSPARENT)
        return Comparison(Planes(shifted), self.planes, swayed=True)

    def shift_from(self, other: "SmallFrame") -> float:
        """How many cells the camera's movement has shifted the picture by, at the most."""
        down, across = self.picture.shape[:2]
        corners = np.array([(0, across), (0, down), (1, 1)])
        return float(np.abs(self.pose @ np.linalg.solve(other.pose, corners) - corners).max())

    def place(self, px: Point, size_px: float) -> Place:
        x, y, _ = np.linalg.solve(self.pose, (*(np.add(px, 0.5) / self.cell_px - 0.5), 1))
        return Place(float(x), float(y), size_px / self.cell_px)

    def cell(self, place: Place) -> Point:
        x, y, _ = (self.pose @ (place.x, place.y, 1)).tolist()
        return x, y

    def px(self, place: Place) -> Point:
        x, y = self.cell(place)
        return (x + 0.5) * self.cell_px - 0.5, (y + 0.5) * self.cell_px - 0.5

    def shows(self, place: Place) -> bool:
        x, y = self.cell(place)
        return -1 <= x <= self.picture.shape[1] and -1 <= y <= self.picture.shape[0]

    def around(self, place: Place, reach: float) -> tuple[slice, slice]:
        """The cells within `reach` sizes of a place, as an index. There is always one."""
        x, y = self.cell(place)
        x, y = min(max(round(x), 0), self.picture.shape[1] - 1), min(max(round(y), 0), self.picture.shape[0] - 1)
        half = max(1, round(reach * place.size))
        return np.s_[max(0, y - half) : y + half + 1, max(0, x - half) : x + half + 1]

    def within(self, box: Box) -> tuple[slice, slice]:
        """The cells of a box in the frame, as an index."""
        left, top, right, bottom = (round(edge / self.cell_px) for edge in box)
        return np.s_[top:bottom, left:right]

    def patch(self, place: Place) -> Picture:
        """What lies at a place, with a rim of table."""
        side = max(5, round(1.3 * place.size))
        return cv2.getRectSubPix(self.picture, (side, side), self.cell(place))

    def contrast(self, place: Place) -> float:
        return self.sample(place).contrast

    def detail(self, place: Place) -> float:
        """Its contrast, without that of a soft shadow. What lies in the shade is given some allowance."""
        patch = self.patch(place)
        edges = cv2.Laplacian(patch, cv2.CV_32F, ksize=3)[1:-1, 1:-1].std(axis=(0, 1)).sum()
        return float(edges / math.sqrt(patch.mean() + 1))

    def sample(self, place: Place) -> Sample:
        return Sample(place, self.patch(place), self.pose)

    def still_shows(self, sample: Sample) -> bool:
        """Whether the same thing lies there, in any light. If the camera has moved, it may be a little to one side."""
        reach = 0 if sample.pose is self.pose else SWAY_CELLS
        size = (len(sample.patch) + 2 * reach,) * 2
        there = cv2.getRectSubPix(self.picture, size, self.cell(sample.place))
        return bool(cv2.matchTemplate(there, sample.patch, cv2.TM_CCOEFF_NORMED).max() > CHANGE.same_look)

    def boxes(self, cells: Array) -> list[Box]:
        """Boxes in the frame around the patches of a mask. No two overlap, so nothing is found twice."""
        cells, count = cells.copy(), -1
        rectangles: list[cv2.typing.Rect] = []
        while len(rectangles) != count:
            count = len(rectangles)
            rectangles = [cv2.boundingRect(outline) for outline in outlines(cells)]
            for x, y, width, height in rectangles:
                cells[y : y + height, x : x + width] = 1
        scale = self.cell_px
        return [
            (int(x * scale), int(y * scale), int((x + w) * scale), int((y + h) * scale)) for x, y, w, h in rectangles
        ]
