"""Paints the table top and its plates."""

from functools import lru_cache

import cv2
import numpy as np

from brickref.device.simulator.colours import bgr
from brickref.device.simulator.lens import Floats, Lens, rotation
from brickref.device.simulator.scene import Baseplate, Light
from brickref.device.simulator.sprites import shade
from brickref.device.simulator.things import BASEPLATE_MM, PIP_MM, STUD_MM, STUD_RADIUS_MM
from brickref.device.simulator.tops import TableTop, painted
from brickref.vision.facts import Picture

_CELL = 32  # pixels across the picture of one stud
_HOTSPOT_MM = 45.0
_RIM_MM = 0.35


@lru_cache(maxsize=3)
def backdrop(lens: Lens, table: TableTop, plates: tuple[Baseplate, ...], light: Light) -> Picture:
    columns, rows = (np.arange(side, dtype=np.float32) for side in lens.size)
    x, y = lens.unproject(columns[None, :], rows[:, None])
    picture = painted(table, x, y, lens.px_per_mm)
    for plate in plates:
        _paint_plate(picture, plate, lens, light, x, y)
    if light.hotspot:
        squared = (x - light.hotspot[0]) ** 2 + (y - light.hotspot[1]) ** 2
        wash = 330 * np.exp(-squared / _HOTSPOT_MM**2)
        picture = np.minimum(picture + wash[..., None], 255).astype(np.uint8)
    return picture


def _paint_plate(picture: Picture, plate: Baseplate, lens: Lens, light: Light, x: Floats, y: Floats) -> None:
    outline = lens.project([(*corner, BASEPLATE_MM) for corner in plate.corners])
    margin = 8 + abs(lens.barrel) * lens.size[0] / 4  # a bent edge bulges past its corners
    left, top = np.maximum(outline.min(axis=0) - margin, 0).astype(int)
    right, bottom = np.maximum(outline.max(axis=0) + margin, 0).astype(int)
    window = np.s_[top:bottom, left:right]
    if not picture[window].size:
        return
    on_table = plate.position(x[window], y[window])
    below_lens = plate.position(*lens.position[:2].tolist())

    def seen_at(height: float) -> list[Floats]:
        """Where each pixel's ray crosses this height, in pips."""
        rise = height / lens.height
        return [cv2.addWeighted(a, 1 - rise, a, 0, rise * b) for a, b in zip(on_table, below_lens, strict=True)]

    def cover(across: Floats, down: Floats) -> Floats:
        inside = np.minimum(np.minimum(across, plate.studs[0] - across), np.minimum(down, plate.studs[1] - down))
        share: Floats = np.clip(inside * (PIP_MM * lens.px_per_mm) + 0.5, 0, 1)
        return share

    tone = np.zeros_like(on_table[0])
    for height, cell in _stud_layers(plate, lens, light):
        across, down = ((pips - np.floor(pips)) * _CELL + 0.5 for pips in seen_at(BASEPLATE_MM + height))
        layer = cv2.remap(cell, across, down, cv2.INTER_LINEAR)
        tone = tone * (1 - layer[..., 1]) + layer[..., 0]
    face = cover(*seen_at(BASEPLATE_MM))
    whole = np.maximum(face, cover(*on_table))
    tone *= 0.55 + 0.45 * face  # the plate's edge is in shade
    sheen = np.maximum(tone - 1, 0) * 60
    face_colour = cv2.merge([cv2.convertScaleAbs(tone * channel + sheen) for channel in bgr(plate.colour)])
    picture[window] = cv2.blendLinear(face_colour, picture[window], whole, 1 - whole)


def _stud_layers(plate: Baseplate, lens: Lens, light: Light) -> list[tuple[float, Floats]]:
    """Slices through one stud, lowest first: each has a height, and a picture of (brightness, coverage)."""
    steps = ((np.arange(_CELL + 2) - 0.5) / _CELL - 0.5) * PIP_MM  # with a border, for interpolation
    x, y = np.meshgrid(steps, steps)
    radius = np.hypot(x, y)
    towards = rotation("z", -plate.turn) @ light.towards
    edge_mm = 1 / lens.px_per_mm

    def disc(shift: Floats, softness: float) -> Floats:
        off = [(mm - by + PIP_MM / 2) % PIP_MM - PIP_MM / 2 for mm, by in zip((x, y), shift, strict=True)]
        share: Floats = np.clip((STUD_RADIUS_MM - np.hypot(*off)) / softness + 0.5, 0, 1)
        return share

    fall = -towards[:2] / towards[2] * STUD_MM
    shadow = np.max([disc(fall * part, edge_mm + 0.2 * light.softness) for part in (0.3, 0.65, 1)], axis=0)
    nook = 1 - 0.2 * np.exp(-np.maximum(radius - STUD_RADIUS_MM, 0) / 0.6)
    floor = nook * (1 - shadow * (1 - shade(np.zeros(3), towards, light.shadow)))
    outward = np.dstack([x / radius, y / radius, np.zeros_like(x)])
    wall = 0.85 * shade(outward, towards, light.shadow)
    rim = np.clip((radius - STUD_RADIUS_MM + _RIM_MM) / edge_mm + 0.5, 0, 1)
    top = 1.03 + 0.22 * rim * (outward @ towards)
    stud = disc(np.zeros(2), edge_mm)
    layers = [
        (0.0, floor * (1 - stud) + wall * stud, np.ones_like(stud)),
        (STUD_MM / 2, wall, stud),
        (STUD_MM, top, stud),
    ]
    return [(height, np.dstack([tone * share, share]).astype(np.float32)) for height, tone, share in layers]
