"""Tells hands from other changes. A builder's hand keeps still for far longer than one that throws a die."""

import cv2
import numpy as np

from brickref.vision.arrays import Array
from brickref.vision.motion.backdrop import HAND_AREA, false_hands, hands_in
from brickref.vision.motion.compare import Comparison, Planes
from brickref.vision.motion.masks import at_the_edge, filled, has_any, outlines, touching
from brickref.vision.motion.tracker import MotionTracker

NO_HAND = 10.0  # seconds: what keeps still for this long is part of the table
SAME_PATTERN = 0.7  # the correlation of the table's detail with itself in another light


def hands_among(changed: Array, comparison: Comparison, motion: MotionTracker, *, at_rest: bool) -> Array:
    """What reaches in from the edge, unless it has long lain still, is only light, or is where something has left."""
    hands: Array = hands_in(changed) | at_the_edge(changed)
    if has_any(hands):
        hands = touching(hands, 1 - motion.quiet_for(NO_HAND))
    if not at_rest or cv2.countNonZero(hands) < HAND_AREA * hands.size:
        return hands
    hands &= ~false_hands(comparison, motion.small, hands, hands)
    details = motion.small.planes.detail, Planes(comparison.relit).detail
    for patch in [filled(outline, hands) for outline in outlines(hands)]:
        now, before = (detail[patch > 0].ravel().astype(np.float32) for detail in details)
        if cv2.matchTemplate(now[None], before[None], cv2.TM_CCOEFF_NORMED)[0, 0] > SAME_PATTERN:
            hands &= ~patch
    return hands
