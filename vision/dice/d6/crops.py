"""What the two networks are shown. The training script cuts and scales its samples with this same code."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from brickref.vision.arrays import Array
from brickref.vision.facts import Picture

SPOTTER_STRIDE = 4  # pixels between the spotter's answers
SPOTTER_EDGES = (9.0, 20.0)  # it knows dice with edges of this many pixels
SPOTTER_EDGE = 13.5  # and gives sizes relative to this one
CROP_PX = 40  # the reader sees a square of this many pixels
CROP_EDGES = 2.0  # which is this many die edges wide
FLAT_CONTRAST = 8.0  # grey levels; keeps the noise of a bare table from being stretched into dots
IN_SHADOW = 150  # grey level: a face with nothing brighter on it

_LIFTED = (255 * np.sqrt(np.arange(256) / 255)).astype(np.uint8)
_FACE = np.s_[11:-11, 11:-11]  # of a crop


class TopFace(NamedTuple):
    """The middle of a top face and the length of the die's edge, in pixels."""

    x: float
    y: float
    edge: float


def crop_to_picture(spot: TopFace, turn: float, mirror: bool = False) -> Array:
    """The 2x2 matrix from steps in a crop, in die edges, to pixels. `turn` is clockwise, in radians."""
    cos, sin = math.cos(turn) * spot.edge, math.sin(turn) * spot.edge
    side = -1 if mirror else 1
    return np.array([[cos * side, -sin], [sin * side, cos]])


def cut(picture: Picture, x: float, y: float, steps: Array, size: int) -> Picture:
    """A square of `size` pixels around (x, y), in which one pixel spans the 2x2 matrix `steps`."""
    stride = math.hypot(steps[0, 0], steps[1, 0])
    fine = size * min(max(math.ceil(stride / 1.3), 1), 8)  # sampled finely, then averaged, so that dots do not alias
    steps = steps * (size / fine)
    origin = np.array([x, y]) - steps.sum(axis=1) * (fine - 1) / 2
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    crop = cv2.warpAffine(
        picture, np.column_stack([steps, origin]), (fine, fine), flags=flags, borderMode=cv2.BORDER_REPLICATE
    )
    return crop if fine == size else cv2.resize(crop, (size, size), interpolation=cv2.INTER_AREA)


def reader_crop(picture: Picture, spot: TopFace, frame: Array) -> Picture:
    """The reader's view of a spot, laid out by a matrix from `crop_to_picture`."""
    return cut(picture, spot.x, spot.y, frame * (CROP_EDGES / CROP_PX), CROP_PX)


def out_of_the_shadow(crop: Picture) -> Picture:
    """A reader's crop with its dark tones lifted, if the face in its middle lies in a shadow."""
    return cv2.LUT(crop, _LIFTED) if crop[_FACE].max() < IN_SHADOW else crop


def reader_input(crops: Array) -> Array:
    """Crops (n, height, width, 3) as planes (n, 3, height, width), freed of the light's colour and strength."""
    planes = np.ascontiguousarray(crops.transpose(0, 3, 1, 2), dtype=np.float32)
    planes -= planes.mean(axis=(2, 3), keepdims=True)
    planes /= np.sqrt(np.square(planes).mean(axis=(1, 2, 3), keepdims=True)) + FLAT_CONTRAST
    return planes


def spotter_input(pictures: Array) -> Array:
    """Pictures (n, height, width, 3) as planes (n, 3, height, width), with the shadows lifted."""
    planes = np.ascontiguousarray(pictures.transpose(0, 3, 1, 2), dtype=np.float32)
    lifted: Array = np.sqrt(planes) / 4 - 2
    return lifted
