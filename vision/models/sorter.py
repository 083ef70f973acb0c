"""The network that says, for each pixel of a close view, what kind of thing lies there and whether it is new."""

from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path

import cv2
import numpy as np

from brickref.vision.arrays import Array
from brickref.vision.facts import Picture
from brickref.vision.networks import MODELS, chance, load, softmax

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
    said = said_of(MODEL, planes(close, now, before), turns=4 if carefully else 1)
    return Sorted(softmax(said[:-1]), chance(said[-1]))


def said_of(model: Path, seen: Array, turns: int) -> Array:
    """A network's planes of logits at the size of its input, as the mean over so many quarter turns."""
    said = [np.rot90(load(model)(np.rot90(seen, turn, (1, 2))[None])[0], -turn, (1, 2)) for turn in range(turns)]
    return np.array([cv2.resize(plane, seen.shape[1:]) for plane in np.mean(said, axis=0)])
