"""Draws a patch of straightened baseplate, with pieces on it, under a made-up light."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from benchmarks.training.figures.solids import Solid

PIP = 8.0
PIPS, SIDE = 12, 144  # the patch is drawn at twice the size that the network sees
MM = PIPS * PIP / SIDE  # to a pixel
STUD_RADIUS, STUD_HEIGHT = 2.4, 1.7
SHADOW_SIDE, SHADOW_MM = 160, 1.2
INDEX_BITS = 21

# LEGO's colours as sRGB, the common ones repeated.
COLOURS = (
    "1b2a34 1b2a34 101010 f4f4f4 f4f4f4 969696 969696 a0a5a9 646464 646464 b40000 c91a09 1e5aa8 0055bf 00852b 237841 "
    "fac80a 5f3109 582a12 d7ba8c b0a06f 720012 19325a 00451a d67923 a5ca18 58ab41 897d62 441a91 68c3e2 aa7f2e ff9ecd"
)
PLATES = "00852b 237841 58ab41 969696 a0a5a9 646464 1e5aa8 0055bf d7ba8c b0a06f f4f4f4 f4f4f4 252525"


def linear(colours: str) -> np.ndarray:
    """Hexadecimal sRGB colours as linear blue, green and red."""
    return (np.array([list(bytes.fromhex(colour))[::-1] for colour in colours.split()], np.float32) / 255) ** 2.2


@dataclass(frozen=True)
class Piece:
    solid: Solid
    palette: np.ndarray


@dataclass(frozen=True)
class Lamp:
    slant: np.ndarray  # mm sideways for each mm of height, towards the lamp
    colour: np.ndarray
    softness: float  # of its shadows, in pixels

    @classmethod
    def any(cls, rng: Generator, power: float) -> "Lamp":
        bearing, slant = rng.uniform(0, 2 * np.pi), rng.choice([rng.uniform(0, 0.8), rng.uniform(0.3, 2.2)])
        towards = np.array([np.cos(bearing), np.sin(bearing)], np.float32) * np.float32(slant)
        return cls(towards, tint(rng) * np.float32(power), float(np.exp(rng.uniform(-0.3, 2.1))))

    @property
    def direction(self) -> np.ndarray:
        return unit(np.append(self.slant, 1).astype(np.float32))


def tint(rng: Generator) -> np.ndarray:
    return np.exp(np.array([-1, 0, 0.7]) * rng.normal(0.05, 0.22) + rng.normal(0, 0.03, 3)).astype(np.float32)


def unit(vector: np.ndarray) -> np.ndarray:
    return vector / np.linalg.norm(vector)


def blur(picture: np.ndarray, sigma: float) -> np.ndarray:
    side = int(sigma * 1.7) | 1
    return cv2.blur(cv2.blur(picture, (side, side)), (side + 2, side + 2))


class Stage:
    """The origin is the middle of the patch. The camera is somewhere along y from it, so that things lean upwards."""

    def __init__(self, rng: Generator) -> None:
        self.rng = rng
        self.height = rng.uniform(32, 100) * PIP
        self.lean = rng.choice([rng.uniform(0, 0.45), rng.uniform(0, 0.85)])
        self.under = float(self.lean * self.height)
        self.view = unit(np.array([0, self.lean, 1], np.float32))
        self.angle, self.phase = rng.uniform(0, 2 * np.pi), rng.uniform(0, PIP, 2)
        self.axes = np.array([[np.cos(self.angle), np.sin(self.angle)], [-np.sin(self.angle), np.cos(self.angle)]])
        self.spots = (np.dstack(np.indices((SIDE, SIDE))[::-1]).astype(np.float32) - (SIDE - 1) / 2) * np.float32(MM)
        self.grid = ((self.spots - self.phase) @ self.axes.T).astype(np.float32)  # along the plate's own axes
        self.edges = np.where(rng.random(2) < 0.25, rng.integers(-1, 5, 2) * PIP, np.inf)
        self.on_plate = (self.grid[..., 0] < self.edges[0]) & (self.grid[..., 1] < self.edges[1])
        self.plate = rng.choice(linear(PLATES if rng.random() < 0.85 else COLOURS)) * tint(rng) ** 0.5
        self.floor = np.where(self.on_plate[..., None], self.plate, self._table())
        self.relight()

    def relight(self) -> None:
        rng = self.rng
        self.ambient = tint(rng) * np.float32(rng.choice([rng.uniform(0.06, 0.4), rng.uniform(0.3, 1.2)]))
        self.lamps = [Lamp.any(rng, 1)] + ([Lamp.any(rng, rng.uniform(0.2, 1))] if rng.random() < 0.3 else [])
        self.gloss, self.sharpness = rng.uniform(0, 1.2), rng.uniform(15, 120)
        sheen = rng.choice([0.004, 0.02, 0.02, 0.05, 0.7]) * rng.random()
        self.sheen = sheen * np.exp(self.spots @ rng.normal(0, 0.018, 2).astype(np.float32))
        self.falloff = np.exp(self.spots @ rng.normal(0, 0.002, 2).astype(np.float32))[..., None]
        self._light_studs()

    def covered(self, points: np.ndarray) -> np.ndarray:
        """Where points appear in the patch, in mm."""
        x, y, z = points.T
        spread = self.height / (self.height - z)
        return np.array([x * spread, self.under + (y - self.under) * spread]).T

    def _table(self) -> np.ndarray:
        rng = self.rng
        first = rng.choice(linear("a07850 5a3a28 d8c090 e8e8e8 202020 2a6a40" if rng.random() < 0.7 else COLOURS))
        if rng.random() < 0.3:
            turn = rng.uniform(0, np.pi)
            waves = self.spots @ np.array([[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]])
            mix, second = (np.sin(waves * rng.uniform(0.15, 0.8)) > 0).mean(axis=2), rng.choice(linear(COLOURS))
        else:
            mix = cv2.resize(rng.random(rng.integers(2, 60, 2)), (SIDE, SIDE))
            second = first * rng.uniform(0.5, 1)
        return (first + (second - first) * mix[..., None]).astype(np.float32)

    def _from_stud(self, shift: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each pixel's offset from the nearest stud, if the studs are shifted, and the length of that offset."""
        cells = (self.grid - (shift @ self.axes.T).astype(np.float32)) / np.float32(PIP)
        offset = (cells - np.floor(cells) - np.float32(0.5)) * np.float32(PIP)
        return offset, np.sqrt(offset[..., 0] ** 2 + offset[..., 1] ** 2)

    def _light_studs(self) -> None:
        """Works out how much of the ambient light and of each lamp the bare plate gives back."""
        rise = np.array([0, -self.lean * STUD_HEIGHT])
        offset, from_top = self._from_stud(rise)
        from_base = self._from_stud(np.zeros(2))[1]
        top = from_top < STUD_RADIUS - self.rng.uniform(0.1, 0.4)
        wall = (np.minimum(from_top, from_base) < STUD_RADIUS) & ~top & self.on_plate
        ground = ~top & ~wall & self.on_plate
        crease = np.exp(-np.abs(from_base - STUD_RADIUS) / 0.7) * self.rng.uniform(0.2, 0.55)
        self.open_sky = 1 - crease * ground - 0.3 * wall
        self.sunlit = []
        for lamp in self.lamps:
            shaded = np.minimum(*(self._from_stud(-lamp.slant * STUD_HEIGHT * share)[1] for share in (0.5, 1)))
            facing = offset @ (self.axes @ lamp.direction[:2]).astype(np.float32) / (from_top + 1e-3)
            side = np.maximum(0.85 * facing + 0.5 * lamp.direction[2], 0) + self.gloss * np.maximum(facing, 0) ** 6
            flat = lamp.direction[2] * (1 - ground * (shaded < STUD_RADIUS) * self.rng.uniform(0.2, 0.95))
            self.sunlit.append(np.where(wall, side, flat).astype(np.float32))

    def draw(self, pieces: list[Piece]) -> tuple[np.ndarray, np.ndarray]:
        """The patch in linear light, and for each pixel the piece that it shows, or -1."""
        points = np.hstack([piece.solid.points.T for piece in pieces] + [np.full((3, 1), -200, np.float32)]).T
        nearest = _highest(self.covered(points) / np.float32(MM), points[:, 2], SIDE)
        shown = nearest >= 0
        seen = nearest[shown] & (1 << INDEX_BITS) - 1
        owner = np.full((SIDE, SIDE), -1)
        starts = np.cumsum([0] + [len(piece.solid.points) for piece in pieces])
        owners = owner[shown] = np.searchsorted(starts, seen, "right") - 1
        normals, albedo = np.zeros((2, len(seen), 3), np.float32)
        for n, piece in enumerate(pieces):
            mine = owners == n
            index = seen[mine] - starts[n]
            normals[mine], albedo[mine] = piece.solid.normals[index], piece.palette[piece.solid.paints[index]]
        normals *= np.sign(normals @ self.view)[:, None]

        spots = np.dstack([self.spots, np.zeros((SIDE, SIDE), np.float32)])
        spots[shown] = points[seen]
        sparse = np.asfortranarray(points[::4])
        sky = 1 - 0.55 * _enclosed(sparse, spots)
        light = (sky * self.open_sky)[..., None] * self.ambient
        upward = normals[:, 2:] / 2 + 0.5
        bounce = self.plate * (self.ambient + self.lamps[0].colour * 0.6)
        light[shown] = sky[shown][:, None] * (upward * self.ambient + (1 - upward) * bounce)
        shine = np.zeros_like(light)
        for lamp, sunlit in zip(self.lamps, self.sunlit, strict=True):
            clear = 1 - _shadowed(sparse, spots, lamp.slant)
            clear = np.where(shown, blur(clear, 0.6), blur(np.maximum(clear, shown * 0.5), lamp.softness))
            diffuse, mirrored = sunlit.copy(), self.sheen * sunlit
            diffuse[shown] = np.maximum(normals @ lamp.direction, 0)
            glint = np.clip(normals @ unit(lamp.direction + self.view), 0, 1) ** self.sharpness
            mirrored[shown] = self.gloss * glint * 0.5 + 0.008
            light += (clear * diffuse)[..., None] * lamp.colour
            shine += (clear * mirrored)[..., None] * lamp.colour
        colours = self.floor.copy()
        colours[shown] = albedo
        return ((colours * light + shine) * self.falloff).astype(np.float32), owner


def _highest(spots: np.ndarray, heights: np.ndarray, side: int) -> np.ndarray:
    """A z-buffer around the origin: each pixel's highest point as its height and index in one number, or -1."""
    cells = np.clip(spots + np.float32(side / 2 + 1), 0, side + 1).astype(np.int32)
    keys = (heights * 8).astype(np.int32) << INDEX_BITS | np.arange(len(heights), dtype=np.int32)
    keys[heights < 0] = -1
    buffer = np.full((side + 2) ** 2, -1, np.int32)
    np.maximum.at(buffer, cells[:, 1] * (side + 2) + cells[:, 0], keys)
    return buffer.reshape(side + 2, -1)[1:-1, 1:-1]


def _skyline(points: np.ndarray, slant: np.ndarray) -> np.ndarray:
    """The height of the first thing that light from a direction meets, by where on the table it would have landed."""
    keys = _highest((points.T[:2] - points.T[2] * slant[:, None]).T / np.float32(SHADOW_MM), points[:, 2], SHADOW_SIDE)
    return cv2.morphologyEx((keys >> INDEX_BITS).astype(np.float32) / 8, cv2.MORPH_CLOSE, np.ones((3, 3)))


def _look_up(skyline: np.ndarray, spots: np.ndarray) -> np.ndarray:
    return cv2.remap(skyline, spots / np.float32(SHADOW_MM) + np.float32(SHADOW_SIDE / 2 - 0.5), None, cv2.INTER_LINEAR)


def _shadowed(points: np.ndarray, spots: np.ndarray, slant: np.ndarray) -> np.ndarray:
    above = _look_up(_skyline(points, slant), spots[..., :2] - spots[..., 2:] * slant) - spots[..., 2]
    return np.clip((above - 1.5) / 3, 0, 1)


def _enclosed(points: np.ndarray, spots: np.ndarray) -> np.ndarray:
    """Roughly how much of the sky is hidden from each spot."""
    skyline, flat = _skyline(points, np.zeros(2, np.float32)), np.ascontiguousarray(spots[..., :2])
    near, far = (_look_up(blur(skyline, sigma), flat) - spots[..., 2] for sigma in (2, 8))
    return np.clip(near / 25, 0, 0.6) + np.clip(far / 14, 0, 0.8)
