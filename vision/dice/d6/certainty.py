"""Decides which readings are dice, and which of those are sure.

The limits were chosen on cameras that the networks never learnt from (`python -m benchmarks.real_dice`).
"""

import math
from collections.abc import Sequence

import numpy as np

from brickref.vision.dice.d6.crops import TopFace, cut
from brickref.vision.dice.d6.reader import D6Reading
from brickref.vision.facts import Die, Doubt, Picture, Tile

IS_DIE = 0.65  # the chance of being a die that is needed to report one
MAY_BE_DIE = 0.3  # enough beside a similar die, since leaving it out would make the handful look complete
SURELY_DIE = 0.85  # needed for a sure one
SURELY_DIE_UNSPOTTED = 0.97  # needed where the spotter gives no evidence
PLAINLY_DIE = 0.96  # needed to vouch for another
SURE_OF_VALUE = 0.8  # of a die's values, the share that the likeliest needs
# A look-alike wavers between values far more than a die does. So much wavering is usual, and each factor of e beyond
# it takes so much from the log-odds of being a die.
USUAL_WAVERING, WAVERING_WEIGHT = 0.004, 0.9
LEAST_WAVERING = 0.003  # the reader was taught never to be surer
POSSIBLE = 0.03  # the chance needed to offer a value as a correction
HANDFUL_EDGES = 10.0  # dice of one handful lie within this of another,
SIZE_RATIO = 1.3  # and their sizes differ by less than this factor
BLOWN_OUT = 245  # grey level


def has_company(reading: D6Reading, readings: Sequence[D6Reading]) -> bool:
    """Whether a plain die of its size lies near."""
    spot = reading.spot
    plain = (other.spot for other in readings if other is not reading and other.die_chance >= PLAINLY_DIE)
    alike = (die for die in plain if 1 / SIZE_RATIO < spot.edge / die.edge < SIZE_RATIO)
    return any(math.dist(spot[:2], die[:2]) < HANDFUL_EDGES * die.edge for die in alike)


def worth_reporting(reading: D6Reading, *, in_company: bool) -> bool:
    if in_company:
        return reading.die_chance >= MAY_BE_DIE
    return reading.supported(_steadiness(reading) / 3).die_chance >= IS_DIE  # a die in glare wavers too


def judged(picture: Picture, reading: D6Reading, *, cocked: bool, needed: float = SURELY_DIE) -> Die:
    """The reading as a die. To be sure, its chance of being one must be as `needed`, and its value clear."""
    spot, chances, _ = reading
    best, *others = sorted(range(1, 7), key=lambda value: -chances[value])
    doubt: Doubt | None = None
    if _cut_off(picture, spot):
        doubt = "cut_off"
    elif cocked and reading.die_chance >= needed:
        doubt = "cocked"
    elif _share(reading) < SURE_OF_VALUE or reading.supported(_steadiness(reading)).die_chance < needed:
        doubt = "glare" if _blown_out(picture, spot) else "unclear"
    values = [best, *(value for value in others if chances[value] >= POSSIBLE)]
    likely = tuple(Tile("white", value=value) for value in values) if doubt else ()
    return Die("d6", (spot.x, spot.y), spot.edge, sure=doubt is None, value=best, doubt=doubt, likely=likely)


def _share(reading: D6Reading) -> float:
    """Of its chance of being a die, the part that goes to the likeliest value."""
    return float(reading.chances[1:].max() / max(reading.die_chance, 1e-9))


def _steadiness(reading: D6Reading) -> float:
    return -WAVERING_WEIGHT * math.log((max(1 - _share(reading), 0) + LEAST_WAVERING) / USUAL_WAVERING)


def _cut_off(picture: Picture, spot: TopFace) -> bool:
    height, width = picture.shape[:2]
    return min(spot.x, spot.y, width - 1 - spot.x, height - 1 - spot.y) < spot.edge * 0.55


def _blown_out(picture: Picture, spot: TopFace) -> bool:
    middle = cut(picture, spot.x, spot.y, np.eye(2) * spot.edge / 16, 12)
    return bool((middle.min(axis=2) > BLOWN_OUT).mean() > 1 / 3)
