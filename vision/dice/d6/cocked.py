"""Tells a cocked ordinary die from a flat one, by how much of its sides shows and which way."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from brickref.vision.dice.d6.reader import D6Reading
from brickref.vision.facts import Picture, Point

if TYPE_CHECKING:
    from brickref.vision.plate import Plate

COCKED = 0.36  # edges by which a drop is off, which is a lean of 21 degrees; 99 in 100 flat dice stay under 0.3
PLAINLY_FLAT = COCKED / 2
STEEP, LEAST_SEEN = 0.65, 0.7  # of a drop this long, a dark die may show only this share, as its sides merge
FOCAL_LENGTH = 0.83  # picture widths; that of a Pi camera, and near enough for a phone or a webcam
USUAL_LENS = 0.1  # that lens's weight in a fit: as much as two dice that lie 0.45 focal lengths apart


def is_cocked(
    picture: Picture,
    die: D6Reading,
    plate: Plate | None,
    others: Sequence[D6Reading] = (),
    *,
    any_lens: bool = False,
    limit: float = COCKED,
) -> bool:
    """Whether it leans unlike the plate and unlike every other die. With no plate that takes two others.

    With `any_lens` it must also do so in the perspective that those others show.
    """
    focal = FOCAL_LENGTH * max(picture.shape[:2])
    if plate is None:
        if len(others) < 2:
            return False
        spreads = (1 / focal, _fitted_spread(others, focal)) if any_lens else (1 / focal,)
        return all(_leans_unlike(die, others, spread, limit) for spread in spreads)
    right, down = _flat_drop(die, plate)
    shares = (1, LEAST_SEEN) if math.hypot(right, down) > STEEP else (1,)
    if any(math.dist(die.drop, (share * right, share * down)) < limit for share in shares):
        return False
    return _leans_unlike(die, others, 1 / focal, limit / 2)  # dice that lean alike show that the plate is wrong


def _flat_drop(die: D6Reading, plate: Plate) -> Point:
    x, y, edge = die.spot
    top_x, top_y = plate.up_px((x, y), edge / plate.px_per_mm((x, y)))
    return (x - top_x) / edge, (y - top_y) / edge


def _leans_unlike(die: D6Reading, others: Sequence[D6Reading], spread: float, limit: float) -> bool:
    """`spread` is how much perspective changes a flat die's drop, for each pixel across the picture."""

    def lean(reading: D6Reading) -> Point:
        return reading.drop[0] + reading.spot.x * spread, reading.drop[1] + reading.spot.y * spread

    return all(math.dist(lean(die), lean(other)) > limit for other in others)


def _fitted_spread(dice: Sequence[D6Reading], focal: float) -> float:
    """The spread at which these dice lean most alike. In a cropped or zoomed picture it is far less than usual."""
    places, drops = np.array([die.spot[:2] for die in dice]) / focal, np.array([die.drop for die in dice])
    places -= places.mean(axis=0)
    share = (USUAL_LENS - (places * drops).sum()) / (USUAL_LENS + np.square(places).sum())
    return float(np.clip(share, 0, 1)) / focal
