"""Draws one thing, and its shadow, as small pictures to lay over the backdrop."""

import math
from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np

from brickref.device.simulator.colours import bgr
from brickref.device.simulator.lens import Floats, Lens, rotation
from brickref.device.simulator.scene import Light
from brickref.device.simulator.solids import Solid
from brickref.device.simulator.things import Thing
from brickref.vision.facts import Picture

GAMMA = 2.2
_SUBPIXEL_BITS = 4
_SAMPLES = 70_000  # for each thing: small ones are oversampled, and an arm is drawn coarsely
_MOST_OVERSAMPLING = 3.0
_SHEEN = 9.0  # grey levels that plastic reflects whatever its colour
_CONTACT_MM = 2.5
_FLAT_MM = 0.1  # a lining this thin casts no shadow

Window = tuple[slice, slice]


@dataclass(frozen=True, eq=False)
class Sprite:
    window: Window
    colour: Picture
    cover: Floats
    height: Floats  # of each pixel above the table: along one ray, the higher point hides the lower


@dataclass(frozen=True, eq=False)
class Shadow:
    window: Window
    light_left: Picture  # 255 is all of it


@dataclass(frozen=True)
class _Canvas:
    """A part of the picture, sampled at a resolution of its own."""

    left: int
    top: int
    size: tuple[int, int]
    samples: tuple[int, int]

    @classmethod
    def around(cls, pixels: Floats, lens: Lens, margin: float, samples: int) -> "_Canvas | None":
        left, top = np.maximum(pixels.min(axis=0) - margin, 0).astype(int).tolist()
        right, bottom = np.minimum(pixels.max(axis=0) + margin + 1, lens.size).astype(int).tolist()
        width, height = right - left, bottom - top
        if width <= 0 or height <= 0:
            return None
        scale = min(math.sqrt(samples / (width * height)), _MOST_OVERSAMPLING)
        return cls(left, top, (width, height), (math.ceil(width * scale), math.ceil(height * scale)))

    @property
    def window(self) -> Window:
        return slice(self.top, self.top + self.size[1]), slice(self.left, self.left + self.size[0])

    def place(self, pixels: Floats) -> Floats:
        """As the fixed-point sample positions that OpenCV draws with."""
        samples = (pixels - (self.left, self.top) + 0.5) * np.divide(self.samples, self.size) - 0.5
        fixed: Floats = np.rint(samples * 2**_SUBPIXEL_BITS).astype(np.int32)
        return fixed

    def pixels(self) -> tuple[Floats, Floats]:
        xs, ys = (
            (np.arange(count, dtype=np.float32) + 0.5) * (side / count) + (start - 0.5)
            for start, side, count in zip((self.left, self.top), self.size, self.samples, strict=True)
        )
        return xs[None, :], ys[:, None]

    def fit(self, sampled: Floats) -> Floats:
        method = cv2.INTER_AREA if self.samples[0] > self.size[0] else cv2.INTER_LINEAR
        return cv2.resize(sampled, self.size, interpolation=method)


def shade(normals: Floats, towards: Floats, lamp_share: float) -> Floats:
    """How bright surfaces look beside one that faces straight up."""
    lamp = np.maximum(normals @ towards, 0) / towards[2]
    room = 0.55 + 0.45 * normals[..., 2] if normals.any() else 1.0
    brightness: Floats = (lamp_share * lamp + (1 - lamp_share) * room) ** (1 / GAMMA)
    return brightness


@lru_cache(maxsize=256)
def draw(thing: Thing, floor: float, lens: Lens, light: Light) -> tuple[Sprite | None, Shadow | None]:
    """Either is None when it is out of the picture."""
    turn = rotation("z", thing.turn)
    solids = [solid.moved((*thing.at, floor + thing.raised), turn) for solid in thing.solids()]
    return _sprite(solids, lens, light), _shadow(solids, floor, lens, light)


def _sprite(solids: list[Solid], lens: Lens, light: Light) -> Sprite | None:
    outlines = [lens.project(solid.rings) for solid in solids]
    canvas = _Canvas.around(np.vstack([rings.reshape(-1, 2) for rings in outlines]), lens, 2, _SAMPLES)
    if canvas is None:
        return None
    x, y = lens.unproject(*canvas.pixels())
    rays = x - np.float32(lens.position[0]), y - np.float32(lens.position[1])
    colour = np.zeros((*x.shape, 3), np.uint8)
    height = np.full(x.shape, -1, np.float32)
    for solid, rings in zip(solids, outlines, strict=True):
        _paint(solid, canvas.place(rings), canvas, rays, colour, height, lens, light)
    cover = canvas.fit((height > -1).astype(np.float32))
    share = cv2.merge([np.maximum(cover, 1e-3)] * 3)
    unmixed = cv2.divide(canvas.fit(colour), share, dtype=cv2.CV_8U)
    heights = cv2.resize(cv2.dilate(height, np.ones((3, 3), np.uint8)), canvas.size, interpolation=cv2.INTER_NEAREST)
    return Sprite(canvas.window, unmixed, cover, heights)


def _facets(rings: Floats) -> tuple[Floats, Floats, Floats]:
    """The first cap, the last cap and the four-sided walls between rings."""
    following = np.concatenate([rings[:, 1:], rings[:, :1]], axis=1)
    walls = np.stack([rings[:-1], following[:-1], following[1:], rings[1:]], axis=2)
    return rings[0], rings[-1], walls.reshape(-1, 4, rings.shape[-1])


def _planes(solid: Solid) -> tuple[Floats, Floats]:
    """A point on each facet, and its outward normal."""
    first, last, walls = _facets(solid.rings)
    quarters = np.arange(4) * len(first) // 4
    corners = np.concatenate([[first[quarters], last[quarters]], walls])
    normals = np.cross(corners[:, 2] - corners[:, 0], corners[:, 3] - corners[:, 1])
    points = corners.mean(axis=1)
    outward = np.sign(((points - solid.rings.mean(axis=(0, 1))) * normals).sum(axis=1))
    return points, normals * (outward / np.linalg.norm(normals, axis=1))[:, None]


def _paint(
    solid: Solid,
    rings: Floats,
    canvas: _Canvas,
    rays: tuple[Floats, Floats],
    colour: Picture,
    height: Floats,
    lens: Lens,
    light: Light,
) -> None:
    corners = rings.reshape(-1, 2) >> _SUBPIXEL_BITS
    (left, top), (right, bottom) = np.maximum(corners.min(axis=0), 0), np.maximum(corners.max(axis=0) + 2, 0)
    window = np.s_[top:bottom, left:right]
    if not height[window].size:
        return
    first, last, walls = _facets(rings)
    outlines = [first, last, *walls]
    points, normals = _planes(solid)
    colours = [bgr(solid.colour)] * len(outlines)
    glossy = [False] * len(outlines)
    if decals := [decal for decal in solid.decals if decal.normal @ (lens.position - decal.outline[0]) > 0]:
        outlines += [canvas.place(lens.project(decal.outline)) for decal in decals]
        points = np.vstack([points, [decal.outline[0] for decal in decals]])
        normals = np.vstack([normals, [decal.normal for decal in decals]])
        colours += [bgr(decal.colour) for decal in decals]
        glossy += [decal.glossy for decal in decals]

    facing = ((lens.position - points) * normals).sum(axis=1)
    facet = np.full(height[window].shape, -1, np.int16)
    origin = np.array([left, top], np.int32) << _SUBPIXEL_BITS
    for index in np.flatnonzero(facing > 0).tolist():
        cv2.fillPoly(facet, [outlines[index] - origin], (index,), shift=_SUBPIXEL_BITS)

    inside = facet >= 0
    hit = facet[inside]
    slope = normals[hit, 2] * lens.height - normals[hit, 0] * rays[0][window][inside]
    slope -= normals[hit, 1] * rays[1][window][inside]
    crossing = lens.height * (1 - facing[hit] / np.maximum(slope, 1e-6))
    crossing = np.clip(crossing, solid.rings[..., 2].min(), solid.rings[..., 2].max())
    nearer = crossing >= height[window][inside]
    inside[inside] = nearer
    height[window][inside] = crossing[nearer]
    colour[window][inside] = _lit(np.array(colours), normals, np.array(glossy), light)[hit[nearer]]


def _lit(colours: Floats, normals: Floats, glossy: Floats, light: Light) -> Picture:
    towards = light.towards
    halfway = (towards + np.array([0, 0, 1])) / math.sqrt(2 + 2 * towards[2])
    highlight = np.maximum(normals @ halfway, 0) ** 8
    lit = colours * shade(normals, towards, light.shadow)[:, None] + _SHEEN * highlight[:, None]
    mirrored = light.glare**2 * (glossy & (normals[:, 2] > 0.99))
    washed = ((lit / 255) ** GAMMA + mirrored[:, None]) ** (1 / GAMMA)
    palette: Picture = np.clip(washed * 255, 0, 255).astype(np.uint8)
    return palette


def _shadow(solids: list[Solid], floor: float, lens: Lens, light: Light) -> Shadow | None:
    points = [solid.rings.reshape(-1, 3) for solid in solids if np.ptp(solid.rings[..., 2]) > _FLAT_MM]
    if not points:
        return None
    lowest = min(float(corners[:, 2].min()) for corners in points) - floor
    softness = (light.softness + 0.15 * lowest) * lens.px_per_mm
    contact = (_CONTACT_MM + 0.5 * lowest) * lens.px_per_mm

    def cast(direction: Floats) -> list[Floats]:
        return [lens.project(corners - (corners[:, 2:] - floor) * direction / direction[2]) for corners in points]

    from_lamp, from_room = cast(light.towards), cast(np.array([0.0, 0.0, 1.0]))
    canvas = _Canvas.around(np.vstack(from_lamp + from_room), lens, 2.5 * max(softness, contact), _SAMPLES // 8)
    if canvas is None:
        return None

    def blocked(outlines: list[Floats], blur_px: float) -> Floats:
        mask = np.zeros(canvas.samples[::-1], np.float32)
        for outline in outlines:
            cv2.fillConvexPoly(mask, cv2.convexHull(canvas.place(outline)), (1,), shift=_SUBPIXEL_BITS)
        return cv2.GaussianBlur(mask, (0, 0), max(blur_px * canvas.samples[0] / canvas.size[0], 0.5))

    left = 1 - light.shadow * blocked(from_lamp, softness) - 0.5 * (1 - light.shadow) * blocked(from_room, contact)
    grey = canvas.fit(cv2.convertScaleAbs(np.maximum(left, 0) ** (1 / GAMMA), alpha=255))
    return Shadow(canvas.window, cv2.cvtColor(grey, cv2.COLOR_GRAY2BGR))
