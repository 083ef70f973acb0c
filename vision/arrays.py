"""What all the vision code shares for handling arrays and pictures."""

from typing import Any

import cv2
from numpy.typing import NDArray

from brickref.vision.facts import Picture

Array = NDArray[Any]


def shrunk(picture: Picture, factor: float) -> Picture:
    """Halves while it can, because averaging is slow at any other ratio."""
    size = [max(1, round(side / factor)) for side in picture.shape[1::-1]]
    while picture.shape[1] >= 2 * size[0] and min(picture.shape[:2]) > 1:
        picture = cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_LINEAR)
    return cv2.resize(picture, size, interpolation=cv2.INTER_LINEAR)
