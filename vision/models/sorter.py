"""The network that says, for each pixel of a close view, what kind of thing lies there and whether it is new."""

from dataclasses import dataclass
from enum import IntEnum

import cv2
import numpy as np

from brickref.vision.arrays import Array
from brickref.vision.facts import Picture
from brickref.vision.networks import MODELS, chance, load

MODEL = MODELS / "sorter.onnx"
SIDE, PLANES = 96, 6


class Kind(IntEnum):
    TABLE = 0  # a baseplate too
    MODEL = 1
    LOOSE = 2  # single bricks, and heaps of them
    CARD = 3
    OTHER = 4  # such as hands, dice, figures and mugs


@dataclass(frozen=True, eq=False)
class Sorted:
    """Chances for each pixel. `kinds` is indexed by `Kind` first."""

    kinds: Array
    new: Array


def planes(close: Picture, now: Picture, before: Picture) -> Array:
    """The network's input. `now` and `before` show the same as `close`, but are as blurred as a small frame."""
    level = np.float32(sum(cv2.mean(close)[:3]) / 3 + 40)
    change = cv2.subtract(now, before, dtype=cv2.CV_32F)
    return np.asarray(np.dstack([close / level - 0.75, change * (1.5 / level)]).transpose(2, 0, 1))


def sort(close: Picture, now: Picture, before: Picture, *, carefully: bool = False) -> Sorted:
    """The pictures are `SIDE` pixels square. To sort `carefully` is to take the mean over all four quarter turns."""
    seen, network, turns = planes(close, now, before), load(MODEL), range(4 if carefully else 1)
    said = np.mean([np.rot90(network(np.rot90(seen, turn, (1, 2))[None])[0], -turn, (1, 2)) for turn in turns], axis=0)
    *logits, new = (cv2.resize(plane, (SIDE, SIDE)) for plane in said)
    odds = np.exp(logits - np.max(logits, axis=0))
    return Sorted(odds / odds.sum(axis=0), chance(new))
