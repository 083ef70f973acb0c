"""Runs a small network through OpenCV. The scripts in `benchmarks/training` make them."""

import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from brickref.vision.arrays import Array
from brickref.vision.facts import Picture

MODELS = Path(__file__).parent
Network = Callable[[Array], Array]

# A network keeps about 140 bytes for each pixel that it was last shown, so a large picture goes in pieces.
PIECE_PX = 288
REACH_PX = 20  # how far a spotter sees around each of its answers


@cache
def load(model: Path) -> Network:
    """The network in an ONNX file, as a function of a batch of input planes."""
    # From bytes, because OpenCV cannot open every path on every system.
    network = cv2.dnn.readNetFromONNX(np.frombuffer(model.read_bytes(), np.uint8))
    in_use = threading.Lock()  # OpenCV keeps the input inside the network

    def run(planes: Array) -> Array:
        with in_use:
            network.setInput(np.ascontiguousarray(planes))
            return np.array(network.forward())

    return run


def scan(spotter: Callable[[Picture], Array], picture: Picture, stride: int) -> Array:
    """What a spotter, which answers once every `stride` pixels, says of a picture of any size."""
    rows, columns = (_pieces(length, stride) for length in picture.shape[:2])
    return np.block(
        [[spotter(picture[down, across])[:, ys, xs] for across, xs in columns] for down, ys in rows],
    )


def _pieces(length: int, stride: int) -> list[tuple[slice, slice]]:
    """Along one side: the pixels of each piece with its surroundings, and which of the answers are its own."""
    count = -(-length // PIECE_PX)
    step = stride * -(-length // (count * stride))
    pieces = []
    for start in range(0, length, step):
        before = min(start, REACH_PX)
        own = np.s_[before // stride : (before + step) // stride]
        pieces.append((np.s_[start - before : start + step + REACH_PX], own))
    return pieces


def chance(logit: Array | float) -> Array:
    return np.asarray(0.5 + 0.5 * np.tanh(np.asarray(logit) / 2))


def softmax(logits: Array) -> Array:
    """Along the first axis."""
    odds = np.exp(logits - logits.max(axis=0))
    return np.asarray(odds / odds.sum(axis=0))
