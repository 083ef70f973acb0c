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
BOLD = 0.5  # the edges between bricks, as a share of their brightness; a card's print or a wood's grain has less
BOLDER_THAN_THE_CLOTH = 2.0
REPEATS = 0.6  # heaps match themselves by less than 0.4, and bold patterns by over 0.8
LEAST_REPEAT = 2  # cells; nearer than this, any edge matches itself

_SIDE = 4 * CELLS_A_DIE
_ANGLES = np.linspace(0, 2 * np.pi, DIRECTIONS, endpoint=False)
_AROUND = tuple((_SIDE / 2 + RING * CELLS_A_DIE * way(_ANGLES)).astype(int) for way in (np.sin, np.cos))


def is_in_a_heap(picture: Picture, pose: Pose) -> bool:
    """Whether there are bold edges on most sides of the die that do not repeat, and are far bolder than the cloth's."""
    cell_px = pose.size / CELLS_A_DIE
    surroundings = networks.cut(picture, pose.middle, cell_px * np.eye(2), _SIDE)
    boldness = np.sort(_edges(surroundings)[_AROUND])[OPEN_DIRECTIONS]
    if boldness < BOLD * surroundings.max(axis=2).mean() or _repetition(surroundings) > REPEATS:
        return False
    return bool(boldness > BOLDER_THAN_THE_CLOTH * np.median(_edges(shrunk(picture, cell_px))))


def _repetition(surroundings: Picture) -> float:
    """How well the detail around the die matches itself, at the best shift of up to two die sizes."""
    cells = surroundings.astype(np.float32)
    detail, around = cells - cv2.blur(cells, (5, 5)), np.ones((_SIDE, _SIDE), np.float32)
    cv2.circle(around, (_SIDE // 2, _SIDE // 2), CELLS_A_DIE, (0,), cv2.FILLED)
    detail *= around[..., None]
    reach = 2 * CELLS_A_DIE
    products, overlap = (
        cv2.matchTemplate(cv2.copyMakeBorder(each, reach, reach, reach, reach, cv2.BORDER_CONSTANT), each, cv2.TM_CCORR)
        for each in (detail, around)
    )
    alike = cv2.divide(products, overlap)
    unshifted = float(alike[reach, reach])
    cv2.circle(alike, (reach, reach), LEAST_REPEAT, (0,), cv2.FILLED)
    return float(alike.max()) / max(unshifted, 1)


def _edges(cells: Picture) -> Array:
    """For each cell, the mean contrast nearby, in grey levels."""
    contrast = cv2.morphologyEx(cells, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    return cv2.blur(np.asarray(contrast.max(axis=2)), (5, 5))
