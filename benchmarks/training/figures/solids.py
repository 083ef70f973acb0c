"""Solids as clouds of surface points, in millimetres, with z up. Clouds can be drawn with nothing but a z-buffer."""

from dataclasses import dataclass
from itertools import pairwise

import cv2
import numpy as np
from numpy.typing import ArrayLike

SPACING = 0.48  # mm between points: close enough to leave no holes in a drawing
X, Y, Z = np.eye(3)


@dataclass(frozen=True)
class Solid:
    points: np.ndarray
    normals: np.ndarray
    paints: np.ndarray  # for each point, a slot in the palette that the solid is given when it is drawn

    def moved(self, x: float = 0, y: float = 0, z: float = 0) -> "Solid":
        return Solid(self.points + np.array([x, y, z], np.float32), self.normals, self.paints)

    def turned(self, axis: np.ndarray, degrees: float) -> "Solid":
        turn = cv2.Rodrigues(axis * np.radians(degrees))[0].astype(np.float32)
        return Solid((turn @ self.points.T).T, (turn @ self.normals.T).T, self.paints)  # column by column is faster

    def stretched(self, x: float = 1, y: float = 1, z: float = 1) -> "Solid":
        scale = np.array([x, y, z], np.float32)
        return solid(self.points * scale, self.normals / scale, self.paints)

    def where(self, keep: np.ndarray) -> "Solid":
        return Solid(self.points[keep], self.normals[keep], self.paints[keep])

    def painted(self, where: np.ndarray, paint: int) -> "Solid":
        return Solid(self.points, self.normals, np.where(where, paint, self.paints).astype(np.uint8))


def solid(points: np.ndarray, normals: np.ndarray, paint: ArrayLike) -> Solid:
    normals = np.broadcast_to(normals, points.shape).reshape(-1, 3)
    normals = normals / (np.linalg.norm(normals, axis=1, keepdims=True) + 1e-9)
    paints = np.broadcast_to(paint, len(normals)).astype(np.uint8)
    return Solid(points.reshape(-1, 3).astype(np.float32), normals.astype(np.float32), paints)


def join(*parts: Solid) -> Solid:
    return Solid(*(np.concatenate([getattr(part, name) for part in parts]) for name in ("points", "normals", "paints")))


def _steps(length: float) -> np.ndarray:
    return np.linspace(0, 1, int(length / SPACING) + 2)


def sheet(a: ArrayLike, b: ArrayLike, c: ArrayLike, d: ArrayLike, paint: int) -> Solid:
    """A four-cornered face. It is lit from whichever side the camera sees."""
    a, b, c, d = np.array([a, b, c, d], float)
    u = _steps(max(np.linalg.norm(b - a), np.linalg.norm(c - d)))[:, None, None]
    v = _steps(max(np.linalg.norm(d - a), np.linalg.norm(c - b)))[None, :, None]
    return solid((a + (b - a) * u) * (1 - v) + (d + (c - d) * u) * v, np.cross(c - a, d - b), paint)


def block(width: float, depth: float, height: float, paint: int, top: tuple[float, float] | None = None) -> Solid:
    """A box that stands on the origin, tapering to the size `top` if that is given."""
    signs = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) / 2
    low = np.column_stack([signs * (width, depth), [0] * 4])
    high = np.column_stack([signs * (top or (width, depth)), [height] * 4])
    sides = (sheet(low[n - 1], low[n], high[n], high[n - 1], paint) for n in range(4))
    return join(sheet(*high, paint), sheet(*low, paint), *sides)


def lathe(outline: list[tuple[float, float]], paint: int) -> Solid:
    """The solid swept by an outline of (radius, height) pairs around the z axis."""
    parts = []
    for (r0, z0), (r1, z1) in pairwise(outline):
        along = _steps(np.hypot(r1 - r0, z1 - z0))[:, None]
        angle = _steps(2 * np.pi * max(r0, r1))[None, :] * 2 * np.pi
        radius, level = r0 + (r1 - r0) * along, np.ones_like(angle)
        points = np.dstack([radius * np.cos(angle), radius * np.sin(angle), (z0 + (z1 - z0) * along) * level])
        parts.append(
            solid(points, np.dstack([(z1 - z0) * np.cos(angle), (z1 - z0) * np.sin(angle), (r0 - r1) * level]), paint)
        )
    return join(*parts)


def rod(radius: float, length: float, paint: int) -> Solid:
    return lathe([(0, 0), (radius, 0), (radius, length), (0, length)], paint)


def ball(radius: float, paint: int) -> Solid:
    count = int(4 * np.pi * (radius / SPACING) ** 2)
    height = np.linspace(-1, 1, count)
    angle = np.arange(count) * np.pi * (3 - np.sqrt(5))
    across = np.sqrt(1 - height**2)
    normals = np.column_stack([across * np.cos(angle), across * np.sin(angle), height])
    return solid(normals * radius, normals, paint)
