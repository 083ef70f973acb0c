"""Tells whether the LEGO die lies in a heap of bricks, where it seldom lies flat and its outline is hard to see."""

import cv2
import numpy as np

from brickref.vision.arrays import Array, shrunk
from brickref.vision.dice.lego import networks
from brickref.vision.dice.lego.pose import Pose
from brickref.vision.facts import Picture

CELLS_A_DIE = 8
RING = 1.35  # die sizes from its middle to the places around it that are judged
DIRECTIONS, OPEN_DIRECTIONS = 8, 2  # at a heap's rim, a few of them show the bare table
BOLD = 0.5  # the edges between bricks, as a share of their brightness; those on a printed card reach 0.45
BOLDER_THAN_THE_CLOTH = 2.0

_SIDE = 4 * CELLS_A_DIE
_ANGLES = np.linspace(0, 2 * np.pi, DIRECTIONS, endpoint=False)
_AROUND = tuple((_SIDE / 2 + RING * CELLS_A_DIE * way(_ANGLES)).astype(int) for way in (np.sin, np.cos))


def is_in_a_heap(picture: Picture, pose: Pose) -> bool:
    """Whether there are bold edges on most sides of the die, and far bolder ones than the cloth has."""
    cell_px = pose.size / CELLS_A_DIE
    surroundings = networks.cut(picture, pose.middle, cell_px * np.eye(2), _SIDE)
    boldness = np.sort(_edges(surroundings)[_AROUND])[OPEN_DIRECTIONS]
    if boldness < BOLD * surroundings.max(axis=2).mean():
        return False
    return bool(boldness > BOLDER_THAN_THE_CLOTH * np.median(_edges(shrunk(picture, cell_px))))


def _edges(cells: Picture) -> Array:
    """For each cell, the mean contrast nearby, in grey levels."""
    contrast = cv2.morphologyEx(cells, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    return cv2.blur(np.asarray(contrast.max(axis=2)), (5, 5))
