"""A square part of the table as the sorter sees it, and the model that lies in it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from brickref.vision.arrays import Array
from brickref.vision.facts import Picture, Point
from brickref.vision.models.sorter import SIDE, Kind, Sorted, sort
from brickref.vision.motion.masks import has_any, outlines, touching
from brickref.vision.motion.small_frame import SmallFrame

ROOM = 1.6  # a window's side, in widths of what it is to show
LEAST_CELLS = 30  # along a window's side: about 7 cm


@dataclass(frozen=True)
class Window:
    """Its middle and its side are in the cells of a small frame."""

    x: float
    y: float
    side: float

    @classmethod
    def around(cls, left: float, top: float, width: float, height: float) -> "Window":
        return cls(left + (width - 1) / 2, top + (height - 1) / 2, max(ROOM * max(width, height), LEAST_CELLS))

    def cut(self, picture: Array, px_per_cell: float = 1, px: int = SIDE) -> Array:
        """Its part of a frame, a small frame or a mask, so many pixels square."""
        step = self.side * px_per_cell / px
        times = min(max(round(step), 1), 4)  # so many samples along each pixel's side are averaged
        left, top = ((middle + 0.5 - self.side / 2) * px_per_cell + step / times / 2 - 0.5 for middle in self.middle)
        matrix = np.array([[step / times, 0, left], [0, step / times, top]])
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        fine = cv2.warpAffine(picture, matrix, (px * times,) * 2, flags=flags, borderMode=cv2.BORDER_REPLICATE)
        return cv2.resize(fine, (px, px), interpolation=cv2.INTER_AREA)

    def cells(self, points: Array) -> Array:
        """Where pixels of a `cut` lie in the small frame."""
        return np.asarray(((points + 0.5) / SIDE - 0.5) * self.side + self.middle)

    @property
    def middle(self) -> Point:
        return self.x, self.y

    def sorted(self, frame: Picture, small: SmallFrame, before: Picture, *, carefully: bool = False) -> Sorted:
        return sort(self.cut(frame, small.cell_px), self.cut(small.picture), self.cut(before), carefully=carefully)


@dataclass(frozen=True, eq=False)
class Candidate:
    """Something new in a window that may be a model. `mask` and `changed` are of the window's pixels."""

    window: Window
    seen: Sorted
    mask: Array
    changed: Array
    belief: float  # that it is a model
    bricks: float  # that it is a model or loose bricks

    @classmethod
    def within(cls, window: Window, seen: Sorted, changed: Array) -> "Candidate | None":
        """The likeliest model that has new parts among the `changed` cells."""
        model, loose, other = (seen.kinds[kind] for kind in (Kind.MODEL, Kind.LOOSE, Kind.OTHER))
        new = (model + loose + other > 0.5) & (seen.new > 0.5)
        changed = window.cut(changed)
        arrived = new.view(np.uint8) & changed
        count, labels = cv2.connectedComponents((new | (model > 0.5)).view(np.uint8))
        weights = np.bincount(labels.ravel(), (model * arrived).ravel(), count)
        if not weights[1:].any():
            return None
        thing = labels == weights[1:].argmax() + 1
        mask = touching((thing & (model + loose > other)).view(np.uint8), arrived)
        belief = float(model[thing].mean())
        bricks = belief + float(loose[thing].mean())
        return cls(window, seen, mask, changed, belief, bricks) if has_any(mask) else None

    @cached_property
    def outline(self) -> Array:
        """In cells: the convex hull."""
        return self.window.cells(cv2.convexHull(np.vstack(outlines(self.mask)))[:, 0])

    @property
    def box(self) -> tuple[float, float, float, float]:
        """In cells: left, top, width and height."""
        (left, top), (right, bottom) = self.outline.min(axis=0).tolist(), self.outline.max(axis=0).tolist()
        return left, top, right - left + 1, bottom - top + 1

    @property
    def area(self) -> float:
        """In cells."""
        return cv2.countNonZero(self.mask) * (self.window.side / SIDE) ** 2

    def cells(self, shape: Sequence[int]) -> Array:
        """A mask of the cells within its outline."""
        return cv2.fillConvexPoly(np.zeros(shape, np.uint8), self.outline.round().astype(np.int32), (1,))
