"""The patterns of tables and cloths."""

from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Literal

import cv2
import numpy as np

from brickref.device.simulator.colours import Colour, bgr
from brickref.device.simulator.lens import Floats, rotation
from brickref.vision.facts import Picture, Point

Pattern = Literal["plain", "wood", "felt", "check", "chess", "dots", "staggered dots"]

TEXTURE_MM = 768
_PLANK_MM = 128


@dataclass(frozen=True)
class Swatch:
    """A square picture of one repeat of any pattern. Swatches are told apart by their names."""

    name: str
    picture: Picture = field(compare=False, repr=False)


@dataclass(frozen=True)
class TableTop:
    """A cloth's squares are `pitch` millimetres wide, or its dots that far apart. `ink` is its second colour.

    A `swatch` takes the place of the pattern, and repeats every `pitch` millimetres.
    """

    pattern: Pattern = "wood"
    colour: Colour = "wood"
    turn: float = 0.0
    seed: int = 0
    pitch: float = 24.0
    ink: Colour = "white"
    dot: float = 0.22  # a dot's radius, as a share of the pitch
    swatch: Swatch | None = None
    mat: "Mat | None" = None


@dataclass(frozen=True)
class Mat:
    """Another top, on a rectangle of the table. Its middle and size are in millimetres."""

    top: TableTop
    at: Point
    size: tuple[float, float]


def painted(table: TableTop, x: Floats, y: Floats, px_per_mm: float) -> Picture:
    """The table's colours at these places, with no more detail than a camera of that scale can see."""
    if mat := table.mat:
        on_the_mat = (np.abs(x - mat.at[0]) < mat.size[0] / 2) & (np.abs(y - mat.at[1]) < mat.size[1] / 2)
        above, below = (painted(top, x, y, px_per_mm) for top in (mat.top, replace(table, mat=None)))
        return np.where(on_the_mat[..., None], above, below)
    (cos, minus_sin), (sin, _) = rotation("z", table.turn)[:2, :2].tolist()
    along, across = cos * x + sin * y + TEXTURE_MM / 2, minus_sin * x + cos * y + TEXTURE_MM / 2
    if table.swatch is None:
        return cv2.remap(_texture(table), along, across, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)
    side = max(round(table.pitch * px_per_mm), 2)
    tile, scale = cv2.resize(table.swatch.picture, (side, side), interpolation=cv2.INTER_AREA), side / table.pitch
    return cv2.remap(tile, along * scale, across * scale, cv2.INTER_LINEAR, borderMode=cv2.BORDER_WRAP)


@lru_cache(maxsize=2)
def _texture(table: TableTop) -> Picture:
    """A square of it, not turned, at a pixel a millimetre."""
    chance = np.random.default_rng(table.seed)

    def mottle(long: int, wide: int) -> Floats:
        coarse = chance.standard_normal((TEXTURE_MM // wide, TEXTURE_MM // long), np.float32)
        return cv2.resize(coarse, (TEXTURE_MM, TEXTURE_MM), interpolation=cv2.INTER_CUBIC)

    millimetres = np.arange(TEXTURE_MM)
    tone = 1 + 0.008 * mottle(2, 2) + 0.008 * mottle(64, 64)
    colour = np.array(bgr(table.colour), np.float32)
    if table.pattern == "wood":
        planks = chance.uniform(-0.06, 0.06, TEXTURE_MM // _PLANK_MM)[millimetres // _PLANK_MM]
        planks[_PLANK_MM::_PLANK_MM] -= 0.2
        rings = np.sin(millimetres[:, None] / 1.7 + 4 * mottle(192, 32))
        tone += planks[:, None] + 0.035 * rings + 0.03 * mottle(48, 2)
    elif table.pattern == "felt":
        tone += 0.025 * mottle(1, 1) + 0.012 * mottle(6, 6)
    elif table.pattern != "plain":
        colour = colour + _inked(table)[..., None] * (np.array(bgr(table.ink), np.float32) - colour)
    picture: Picture = np.clip(tone[..., None] * colour, 0, 255).astype(np.uint8)
    return picture


def _inked(table: TableTop) -> Floats:
    steps = (np.arange(TEXTURE_MM, dtype=np.float32) + 0.5) / table.pitch
    if table.pattern in ("check", "chess"):
        stripes = np.clip((0.5 - np.abs((steps + 0.5) % 2 - 1)) * table.pitch + 0.5, 0, 1)
        ink: Floats = (stripes[:, None] + stripes) / 2 if table.pattern == "check" else abs(stripes[:, None] - stripes)
        return ink
    stagger = np.floor(steps)[:, None] / 2 * (table.pattern == "staggered dots")
    away = np.hypot((steps + stagger) % 1 - 0.5, steps[:, None] % 1 - 0.5)
    dots: Floats = np.clip((table.dot - away) * table.pitch + 0.5, 0, 1)
    return dots
