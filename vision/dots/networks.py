"""Runs the two small networks. benchmarks/training/dots trains them."""

import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path

import cv2

from brickref.vision.dots.crops import Floats

Network = Callable[[Floats], Floats]


@cache
def load(name: str) -> Network:
    """The network "spotter" or "reader", as a function of its input planes."""
    network = cv2.dnn.readNetFromONNX(str(Path(__file__).with_name(f"{name}.onnx")))
    in_use = threading.Lock()  # OpenCV keeps the input inside the network

    def run(planes: Floats) -> Floats:
        with in_use:
            network.setInput(planes)
            return network.forward()

    return run
