"""Tells a cocked ordinary die from a flat one, by how much of its sides shows and which way."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from brickref.vision.dice.d6.reader import D6Reading
from brickref.vision.facts import Picture, Point

if TYPE_CHECKING:
    from brickref.vision.plate import Plate

COCKED = 0.36  # edges by which a drop is off, which is a lean of 21 degrees; 99 in 100 flat dice stay under 0.3
STEEP, LEAST_SEEN = 0.65, 0.7  # of a drop this long, a dark die may show only this share, as its sides merge
FOCAL_LENGTH = 0.83  # picture widths; that of a Pi camera, and near enough for a phone or a webcam


def is_cocked(picture: Picture, die: D6Reading, plate: Plate | None, others: Sequence[D6Reading] = ()) -> bool:
    """Whether it leans unlike the plate and unlike every other die. With no plate that takes two others."""
    if plate is None and len(others) < 2:
        return False
    if plate is not None:
        right, down = _flat_drop(die, plate)
        shares = (1, LEAST_SEEN) if math.hypot(right, down) > STEEP else (1,)
        if any(math.dist(die.drop, (share * right, share * down)) < COCKED for share in shares):
            return False
    limit = COCKED if plate is None else COCKED / 2  # dice that lean alike show that the plate is wrong
    return all(math.dist(_lean(picture, die), _lean(picture, other)) > limit for other in others)


def _flat_drop(die: D6Reading, plate: Plate) -> Point:
    x, y, edge = die.spot
    top_x, top_y = plate.up_px((x, y), edge / plate.px_per_mm((x, y)))
    return (x - top_x) / edge, (y - top_y) / edge


def _lean(picture: Picture, die: D6Reading) -> Point:
    """Its drop, less the part that comes from its place in the picture."""
    focal = FOCAL_LENGTH * max(picture.shape[:2])
    return die.drop[0] + die.spot.x / focal, die.drop[1] + die.spot.y / focal
