"""The table without hands, by which hands can be told from dice and shadows."""

import math

import cv2
import numpy as np

from brickref.vision.arrays import Array
from brickref.vision.facts import Picture
from brickref.vision.motion import changed, grown, relit

SHADE = (np.log(0.3), np.log(1.25))  # a shadow, or the end of one, keeps the brightness within these ratios
TINT = 0.13  # and the log ratios between the colours within this
DARK = 12  # grey levels that are added, so that noise in the dark is no change of colour
HAND_AREA = 0.006  # of the picture; an arm also reaches its edge
AROUND_CELLS = 10
MORE_THAN_DICE, UPHEAVAL = 0.03, 0.4  # of the picture
PARTS, EVERYWHERE = 6, 0.8  # with this many parts each way, the share of them in which something has changed
KNOCK_CELLS, KNOCK_AGREEMENT = 0.3, 0.2  # a shift of the whole picture, and the share of its detail that goes along
_LOGS = np.log(np.arange(256, dtype=np.float32) + DARK)


def solid_changes(old: Picture, new: Picture) -> Array:
    """A mask of the cells whose change is no mere shadow."""
    blue, green, red = cv2.split(cv2.LUT(new, _LOGS) - cv2.LUT(relit(old, new), _LOGS))
    tint = cv2.max(cv2.max(blue, green), red) - cv2.min(cv2.min(blue, green), red)
    return np.asarray(changed(old, new) & ((tint > TINT) | (green < SHADE[0]) | (green > SHADE[1])))


def upset(old: Picture, new: Picture, changes: Array) -> bool:
    """Whether the camera has been knocked, or so much is different that another lamp must be on."""
    share = cv2.countNonZero(changes) / changes.size
    if share < MORE_THAN_DICE or share > UPHEAVAL or min(changes.shape) < PARTS:
        return share > UPHEAVAL
    if (cv2.resize(changes * 255, (PARTS, PARTS), interpolation=cv2.INTER_AREA) > 0).mean() > EVERYWHERE:
        return True
    shift, agreement = cv2.phaseCorrelate(old[..., 1].astype(np.float32), new[..., 1].astype(np.float32))
    return bool(math.hypot(*shift) > KNOCK_CELLS and agreement > KNOCK_AGREEMENT)


def _stands_out(picture: Picture, outline: Array) -> float:
    """From 0 to 1: how far the colours inside an outline differ from those around it, whatever the cloth's pattern."""
    inside = np.zeros(picture.shape[:2], np.uint8)
    cv2.drawContours(inside, [outline], 0, 1, cv2.FILLED)
    masks = inside, grown(inside, AROUND_CELLS) - inside
    within, around = (cv2.calcHist([picture], [0, 1, 2], mask, [8] * 3, [0, 256] * 3) for mask in masks)
    return cv2.compareHist(within, around, cv2.HISTCMP_BHATTACHARYYA)


class Backdrop:
    """Kept at the size of a small picture."""

    def __init__(self, small: Picture, patience: int) -> None:
        self.picture = small
        self._patience = patience  # frames after which a hand that has not stirred is furniture
        self._covered_since = np.full(small.shape[:2], np.inf)

    def hands(self, small: Picture) -> Array:
        """A mask of whatever reaches in from the picture's edge, with all that it touches."""
        solid = cv2.morphologyEx(solid_changes(self.picture, small), cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
        solid = cv2.morphologyEx(solid, cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
        hands = np.zeros_like(solid)
        for outline in cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]:
            x, y, width, height = cv2.boundingRect(outline)
            at_edge = min(x, y, solid.shape[1] - x - width, solid.shape[0] - y - height) == 0
            large = cv2.contourArea(outline) > HAND_AREA * solid.size * (2 if at_edge else 5)
            # Where a hand has left, it stands out in the old picture instead.
            if large and _stands_out(small, outline) > _stands_out(relit(self.picture, small), outline):
                cv2.drawContours(hands, [outline], 0, 1, cv2.FILLED)
        return hands

    def absorb(self, small: Picture, cells: Array, hands: Array, now: int) -> None:
        """Takes these cells as they are now, except where a hand has recently come."""
        covered = grown(hands, 2) > 0
        self._covered_since = np.where(covered, np.minimum(self._covered_since, now), np.inf)
        keep = (cells == 0) | (covered & (now - self._covered_since < self._patience))
        self.picture = np.where(keep[..., None], relit(self.picture, small), small)
