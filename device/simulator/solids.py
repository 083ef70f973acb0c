"""The convex solids that everything on the table is built from."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from brickref.device.simulator.colours import Colour
from brickref.device.simulator.lens import Floats

Xyz = tuple[float, float, float]


@dataclass(frozen=True, eq=False)
class Decal:
    """A flat patch of colour on a solid. Later ones cover earlier ones."""

    outline: Floats
    normal: Floats
    colour: Colour
    glossy: bool = False


@dataclass(frozen=True, eq=False)
class Solid:
    """Rings of points, joined each to the next, with the first and last closed."""

    rings: Floats  # ring, point, xyz
    colour: Colour
    decals: tuple[Decal, ...] = ()

    def moved(self, by: ArrayLike = (0, 0, 0), turned: Floats | None = None) -> "Solid":
        """Turned about the origin first, then shifted."""
        matrix = np.eye(3) if turned is None else turned.T
        shift = np.asarray(by, float)
        decals = tuple(
            replace(decal, outline=decal.outline @ matrix + shift, normal=decal.normal @ matrix)
            for decal in self.decals
        )
        return Solid(self.rings @ matrix + shift, self.colour, decals)


def circle(radius: float, centre: tuple[float, float] = (0, 0), points: int = 14) -> Floats:
    angles = np.linspace(0, 2 * math.pi, points, endpoint=False)
    return np.column_stack([centre[0] + radius * np.cos(angles), centre[1] + radius * np.sin(angles)])


def rectangle(width: float, depth: float, rounding: float = 0.0) -> Floats:
    corners: Floats = np.array([(1, 1), (-1, 1), (-1, -1), (1, -1)]) * (width / 2 - rounding, depth / 2 - rounding)
    if not rounding:
        return corners
    angles = np.radians([quarter + step for quarter in (0, 90, 180, 270) for step in (0, 45, 90)])
    outline: Floats = np.repeat(corners, 3, axis=0) + rounding * np.column_stack([np.cos(angles), np.sin(angles)])
    return outline


def at_height(outline: Floats, z: float) -> Floats:
    return np.column_stack([outline, np.full(len(outline), z)])


def loft(colour: Colour, *levels: tuple[float, Floats]) -> Solid:
    """A solid through an outline at each height."""
    return Solid(np.array([at_height(outline, z) for z, outline in levels]), colour)


def box(colour: Colour, size: Xyz, foot: Xyz = (0, 0, 0)) -> Solid:
    """`foot` is the middle of its underside."""
    outline = rectangle(size[0], size[1])
    return loft(colour, (0, outline), (size[2], outline)).moved(foot)


def spindle(colour: Colour, profile: Sequence[tuple[float, float]], foot: Xyz = (0, 0, 0)) -> Solid:
    """An upright round solid, with a radius at each height."""
    return loft(colour, *((z, circle(radius)) for z, radius in profile)).moved(foot)


def rod(colour: Colour, start: Xyz, end: Xyz, radius: float, end_radius: float | None = None) -> Solid:
    """A limb with rounded ends."""
    along = np.subtract(end, start, dtype=float)
    length = float(np.linalg.norm(along))
    along /= length
    side = np.cross(along, np.eye(3)[np.abs(along).argmin()])
    side /= np.linalg.norm(side)
    tip = end_radius or radius
    profile = [(-0.7 * radius, 0.55 * radius), (0, radius), (length, tip), (length + 0.7 * tip, 0.55 * tip)]
    solid = loft(colour, *((z, circle(size, points=10)) for z, size in profile))
    return solid.moved(start, np.column_stack([side, np.cross(along, side), along]))


def rounded_cube(colour: Colour, side: float, rounding: float) -> Solid:
    """Centred on the origin."""
    half, flat = side / 2, side - 1.2 * rounding
    waist, cap = rectangle(side, side, rounding), rectangle(flat, flat, 0.6 * rounding)
    return loft(colour, (-half, cap), (rounding - half, waist), (half - rounding, waist), (half, cap))
