"""A baseplate as the camera sees it, and so where the camera is."""

import math
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import ArrayLike

from brickref.vision.arrays import Array
from brickref.vision.facts import Picture, Point
from brickref.vision.plate.lens import LensModel, cell_corners, transform

PIP_MM = 8.0


@dataclass(frozen=True, eq=False)
class Plate:
    """Maps between places on a baseplate and pixels.

    Places are in pips from the plate's first corner, so the first stud is at (0.5, 0.5).

    The x axis turns into the y axis clockwise, as in a picture. The mappings hold on the whole table top.
    """

    studs: tuple[int, int]
    lens: LensModel
    homography: Array  # from places to the lens's rays

    @property
    def corners_px(self) -> tuple[Point, ...]:
        across, down = self.studs
        return tuple(self.to_px(corner) for corner in ((0, 0), (across, 0), (across, down), (0, down)))

    @cached_property
    def camera(self) -> tuple[float, float, float]:
        """The place right under the camera, and the camera's height above it, all in pips."""
        across, down, origin = self.homography.T / self.homography[2, 2]
        scale = np.sqrt(np.linalg.norm(np.cross(across, down)))
        normal = np.cross(across, down) / scale**2
        x, y, depth = np.linalg.solve(np.column_stack([across, down, normal * scale]), -origin)
        return float(x), float(y), float(abs(depth))

    @property
    def px_per_pip(self) -> float:
        """The scale in the middle of the plate."""
        return PIP_MM * self.px_per_mm(self.to_px((self.studs[0] / 2, self.studs[1] / 2)))

    @cached_property
    def _inverse(self) -> Array:
        return np.linalg.inv(self.homography)

    def pixels(self, places: ArrayLike, height_mm: ArrayLike = 0) -> Array:
        """`to_px` for an array of places."""
        on_the_table = self.covered(places, height_mm) if np.any(height_mm) else places
        return self.lens.pixels(transform(self.homography, on_the_table))

    def places(self, px: ArrayLike) -> Array:
        """`to_studs` for an array of pixels."""
        return transform(self._inverse, self.lens.rays(px))

    def covered(self, places: ArrayLike, height_mm: ArrayLike) -> Array:
        """The spots on the table that points at this height above the places hide from the camera."""
        *under, height = self.camera
        spread = height / (height - np.asarray(height_mm, float)[..., None] / PIP_MM)
        return np.asarray(under + (np.asarray(places, float) - under) * spread)

    def to_px(self, at: Point, height_mm: float = 0) -> Point:
        x, y = self.pixels(at, height_mm)
        return float(x), float(y)

    def to_studs(self, px: Point, height_mm: float = 0) -> Point:
        """The place under what is seen at a pixel, if that is `height_mm` above the table."""
        *under, height = self.camera
        x, y = under + (self.places(px) - under) * (1 - height_mm / PIP_MM / height)
        return float(x), float(y)

    def up_px(self, px: Point, height_mm: float) -> Point:
        """Where the top of something appears that stands on the table at a pixel."""
        return self.to_px(self.to_studs(px), height_mm)

    def px_per_mm(self, px: Point) -> float:
        """The scale of the table top at a pixel."""
        x, y = px
        (x0, y0), (x1, y1), (x2, y2) = self.places([(x, y), (x + 1, y), (x, y + 1)]).tolist()
        return 1 / PIP_MM / math.sqrt(abs((x1 - x0) * (y2 - y0) - (x2 - x0) * (y1 - y0)))

    def holds(self, at: Point, margin: float = 0) -> bool:
        """Whether a place is on the plate, or within `margin` pips of it."""
        return all(-margin <= value <= size + margin for value, size in zip(at, self.studs, strict=True))

    def straighten(self, picture: Picture, px_per_pip: float, margin: float = 0) -> Picture:
        """The plate as seen from straight above, with `margin` pips of table around it."""
        across, down = (round((side + 2 * margin) * px_per_pip) for side in self.studs)
        return self.straighten_part(picture, (-margin, -margin), (across, down), px_per_pip)

    def straighten_part(self, picture: Picture, corner: Point, size: tuple[int, int], px_per_pip: float) -> Picture:
        """A part of the table, from `corner` on, as a picture of `size` taken from straight above."""
        return resample(picture, self.sampling(corner, size, px_per_pip))

    def part(self, left: float, top: float, right: float, bottom: float) -> "Plate":
        """The same table top, with another rectangle of it taken for the plate."""
        shift = np.array([[1, 0, left], [0, 1, top], [0, 0, 1]])
        return Plate((round(right - left), round(bottom - top)), self.lens, self.homography @ shift)

    def turned(self, quarters: int) -> "Plate":
        """The same plate, counted from the corner that is so many further on, clockwise."""
        plate = self
        for _ in range(quarters % 4):
            across, down = plate.studs
            plate = Plate(
                (down, across), self.lens, plate.homography @ np.array([[0, -1, across], [1, 0, 0], [0, 0, 1]])
            )
        return plate

    def in_view(self, places: ArrayLike) -> Array:
        px = self.pixels(places)
        return np.asarray(((px >= 0) & (px < self.lens.size)).all(axis=-1))

    def edges_in_view(self, table: int = 1) -> Array:
        """Whether the plate is seen to end, with so many pips of `table` beyond: [[left, top], [right, bottom]]."""
        shown = self.in_view(cell_corners(tuple(np.add(self.studs[::-1], 2 * table))) + 0.5 - table)
        return np.array([[shown[:, end].mean(), shown[end].mean()] for end in (0, -1)]) > 0.4

    def cut_off(self) -> bool:
        """Whether the plate reaches the rim of the picture, and so may go on beyond it."""
        corners, rim = np.array(self.corners_px), self.px_per_pip
        return bool((corners < rim).any() or (corners > np.array(self.lens.size) - rim).any())

    def sampling(self, corner: Point, size: tuple[int, int], px_per_pip: float) -> Array:
        """The map for `cv2.remap` that straightens a part of the table, from `corner` on, to a picture of `size`."""
        # The mapping is smooth, so it is worked out on a coarse grid and enlarged. The rim, where enlarging
        # cannot interpolate, is cut off.
        step = 8
        xs, ys = ((np.arange(-1, side // step + 2) + 0.5) * step / px_per_pip for side in size)
        coarse = self.pixels(np.dstack(np.meshgrid(xs + corner[0], ys + corner[1]))).astype(np.float32)
        fine = cv2.resize(coarse, None, fx=step, fy=step, interpolation=cv2.INTER_LINEAR)
        return np.ascontiguousarray(fine[step : step + size[1], step : step + size[0]])


def resample(picture: Picture, where: Array) -> Picture:
    """The picture's colour at each pixel position in `where`. What is out of view is black."""
    return cv2.remap(picture, where[..., 0], where[..., 1], cv2.INTER_LINEAR)
