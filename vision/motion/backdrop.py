"""The table as it last lay at rest, without hands. Whatever differs from it is foreground: a hand or a thing."""

import math
from dataclasses import replace

import cv2
import numpy as np

from brickref.vision.arrays import Array
from brickref.vision.facts import Picture
from brickref.vision.motion.compare import Comparison
from brickref.vision.motion.masks import at_least, filled, grown, has_any, joined, outlines, touching
from brickref.vision.motion.small_frame import SmallFrame

FAINT = 7  # grey levels: a hand may have the very colour of a wooden table
# In cells:
GAP = 7  # between the parts of such a hand that do show
WRIST, FINGER = 6, 3
AROUND = 10
# Of the picture:
HAND_AREA = 0.008  # for what reaches in from its edge
ARM_AREA = 0.02  # for what only comes within a wrist's width of it

ONE_THING = 5  # times the square of a thing's size: the most that it covers, with its blur and its shadow
OWN_DETAIL = 0.08  # the share of a hand's cells, at the least, in which the table's detail is changed
LIKE_THE_TABLE, LESS_THAN_A_HAND = 0.6, 0.15  # how far a bare part of the table stands out from its surroundings


def foreground_of(comparison: Comparison) -> Array:
    return joined(comparison.reshaped(FAINT) | comparison.overlaid(), 3)


def hands_in(foreground: Array, beside: float = 1, *, loose: float = math.inf) -> Array:
    """A mask of what reaches in from the picture's edge, with all that it touches.

    A hand is far larger than a thing of the size that it is `beside`. A wrist may not show, so whatever is larger than
    so many `loose` things of that size is a hand too.
    """
    thing, hands = ONE_THING * beside**2, np.zeros_like(foreground)
    if not has_any(foreground):
        return hands
    for outline in outlines(joined(foreground, GAP)):
        if (area := cv2.contourArea(outline)) > max(HAND_AREA * hands.size, thing):
            patch, rim = filled(outline, hands), WRIST if area > ARM_AREA * hands.size else 1
            if (
                area > (loose + 1 / 2) * thing
                or np.count_nonzero(patch) - np.count_nonzero(patch[rim:-rim, rim:-rim]) >= WRIST
            ):
                hands |= patch
    return at_least(hands, FINGER) if has_any(hands) else hands


def false_hands(comparison: Comparison, small: SmallFrame, hands: Array, quiet: Array) -> Array:
    """The still parts of `hands` that are no hands: only the light there has changed, or something large has left."""
    found = np.zeros_like(hands)
    if np.count_nonzero(hands & quiet) < HAND_AREA * hands.size or not (still := outlines(hands_in(hands & quiet))):
        return found
    detail = comparison.reshaped()
    for patch in (filled(outline, hands) for outline in still):
        around = grown(patch, AROUND) & ~hands
        now, before = (stands_out(picture, patch, around) for picture in (small.picture, comparison.relit))
        if cv2.mean(detail, touching(hands, patch))[0] < OWN_DETAIL or now < min(
            before - LESS_THAN_A_HAND, LIKE_THE_TABLE
        ):
            found |= patch
    return found


def absorbed(comparison: Comparison, small: SmallFrame, cells: Array) -> SmallFrame:
    """The backdrop, which the small frame was compared with, with these cells as they are now."""
    return replace(small, picture=cv2.copyTo(small.picture, cells, comparison.relit.copy()))


def stands_out(picture: Picture, patch: Array, around: Array) -> float:
    """From 0 to 1: how far the colours in a patch differ from those around it, whatever the cloth's pattern."""
    inside, outside = (cv2.calcHist([picture], [0, 1, 2], mask, [8] * 3, [0, 256] * 3) for mask in (patch, around))
    return cv2.compareHist(inside, outside, cv2.HISTCMP_BHATTACHARYYA)
