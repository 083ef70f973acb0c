"""A pinhole camera over the table. The table's x runs right, y towards the viewer and z up, all in millimetres."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from brickref.vision.facts import Point

Floats = NDArray[Any]
_DISTORTION_STEPS = 8


def rotation(axis: str, degrees: float) -> Floats:
    """A turn about x, y or z. About z, positive is clockwise in the picture."""
    first, second = {"x": (1, 2), "y": (2, 0), "z": (0, 1)}[axis]
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    matrix = np.eye(3)
    matrix[np.ix_((first, second), (first, second))] = ((cos, -sin), (sin, cos))
    return matrix


@dataclass(frozen=True)
class Lens:
    """The camera. It hangs `height` above the table with `aim` in the middle of its picture. Angles are degrees."""

    size: tuple[int, int] = (1280, 960)
    height: float = 420.0
    fov: float = 62.2  # horizontal
    aim: Point = (0.0, 0.0)
    tilt: float = 0.0  # from straight down
    tilt_from: float = 90.0  # the side on which a tilted camera stands: 0 is +x, 90 is +y
    turn: float = 0.0
    barrel: float = 0.0  # 0.05 is a cheap webcam
    blur: float = 0.7  # pixels
    noise: float = 2.0  # grey levels

    @cached_property
    def focal_px(self) -> float:
        return self.size[0] / 2 / math.tan(math.radians(self.fov) / 2)

    @cached_property
    def px_per_mm(self) -> float:
        """On the table, in the middle of the picture."""
        return self.focal_px * math.cos(math.radians(self.tilt)) / self.height

    @cached_property
    def position(self) -> Floats:
        back = self._axes[:, 2]
        position: Floats = np.array([*self.aim, 0.0]) + back * self.height / back[2]
        return position

    @cached_property
    def _axes(self) -> Floats:
        """Columns: the picture's right, its down, and the direction from the table to the camera."""
        axes: Floats = rotation("z", self.tilt_from) @ rotation("y", self.tilt)
        return axes @ rotation("z", self.turn - self.tilt_from)

    def project(self, points: ArrayLike) -> Floats:
        """Pixels for points (x, y, z)."""
        seen = (np.asarray(points, float) - self.position) @ self._axes
        ideal = seen[..., :2] / np.maximum(-seen[..., 2:], 1.0)
        if self.barrel:
            radius = np.maximum(np.linalg.norm(ideal, axis=-1, keepdims=True), 1e-9)
            bent = radius
            for _ in range(_DISTORTION_STEPS):  # Newton's method on the formula in `unproject`
                bent = bent - (bent + self.barrel * bent**3 - radius) / (1 + 3 * self.barrel * bent**2)
            ideal = ideal * bent / radius
        pixels: Floats = ideal * self.focal_px + (np.array(self.size) - 1) / 2
        return pixels

    def unproject(self, xs: Floats, ys: Floats) -> tuple[Floats, Floats]:
        """Where the rays through these pixels meet the table."""
        right = (xs - (self.size[0] - 1) / 2) / self.focal_px
        down = (ys - (self.size[1] - 1) / 2) / self.focal_px
        if self.barrel:
            stretch = 1 + self.barrel * (right**2 + down**2)
            right, down = right * stretch, down * stretch
        ray_x, ray_y, ray_z = (a * right + b * down - c for a, b, c in self._axes.tolist())
        reach = -self.height / np.minimum(ray_z, -0.01)
        x, y, _ = self.position.tolist()
        return x + ray_x * reach, y + ray_y * reach

    def to_px(self, at: Point, height: float = 0.0) -> Point:
        x, y = self.project([*at, height]).tolist()
        return x, y

    def to_table(self, px: Point) -> Point:
        x, y = self.unproject(np.array(px[0], float), np.array(px[1], float))
        return float(x), float(y)

    def sees(self, at: Point, height: float = 0.0, margin_mm: float = 0.0) -> bool:
        margin = margin_mm * self.px_per_mm
        return all(margin <= px < side - margin for px, side in zip(self.to_px(at, height), self.size, strict=True))
