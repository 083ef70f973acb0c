"""Curves of motion. A `share` runs from 0 to 1."""

import math

from brickref.device.parts.area import Xy

POP_S, SHRINK_S = 0.28, 0.18
OVERSHOOT = 2.2


def between(age: float, start: float, end: float) -> float:
    return min(1.0, max(0.0, (age - start) / (end - start)))


def mix(first: float, last: float, share: float) -> float:
    return first + (last - first) * share


def slowing(share: float) -> float:
    return 1 - (1 - share) ** 2


def pop(age: float, start: float, end: float = math.inf) -> float:
    """The size of something that springs up at `start` and has shrunk away by `end`."""
    if not start < age < end:
        return 0.0
    left = between(age, start, start + POP_S) - 1
    return (1 + (OVERSHOOT + 1) * left**3 + OVERSHOOT * left**2) * slowing(min(1.0, (end - age) / SHRINK_S))


def arc(start: Xy, end: Xy, share: float, height: float) -> Xy:
    return mix(start[0], end[0], share), mix(start[1], end[1], share) - height * 4 * share * (1 - share)


def around(centre: Xy, radius: float, turns: float, squash: float = 1) -> Xy:
    return centre[0] + radius * math.cos(math.tau * turns), centre[1] + radius * squash * math.sin(math.tau * turns)
