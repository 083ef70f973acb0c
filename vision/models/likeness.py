"""Whether a model is one that was seen before."""

import cv2
import numpy as np

from brickref.vision.arrays import Array
from brickref.vision.facts import Picture
from brickref.vision.figures.view import logs
from brickref.vision.models.window import Candidate
from brickref.vision.motion.small_frame import SmallFrame

ALIKE = 0.7  # the share of each one's colours that the other has too
KEPT = 0.5  # the share of a model that looks as it did, once it has been built on
# Differences of logarithms:
UNCHANGED = 0.15
OTHER_HUE, OTHER_BRIGHTNESS = 0.5, 1.0  # more than another lamp does


def colours(candidate: Candidate, small: SmallFrame) -> Array:
    """A coarse histogram of a model, counted in cells. It is blurred, since a colour may lie between two bins."""
    counts = cv2.calcHist([candidate.window.cut(small.picture)], [0, 1, 2], candidate.mask, [8] * 3, [0, 256] * 3)
    for axis in range(3):
        counts = np.apply_along_axis(np.convolve, axis, counts, [1, 2, 1])
    return np.asarray(counts * candidate.area / counts.sum())


def are_alike(one: Array, other: Array) -> bool:
    """Whether two models have about as much of each of their `colours`."""
    return bool(np.minimum(one, other).sum() >= ALIKE * max(one.sum(), other.sum()))


def is_built_on(earlier: Candidate, small: SmallFrame, before: Picture) -> bool:
    """Whether much of an earlier model still stands as it did."""
    now, then = (logs(earlier.window.cut(picture))[earlier.mask > 0] for picture in (small.picture, before))
    return bool((np.abs(now - then).max(axis=1) < UNCHANGED).mean() >= KEPT)


def recoloured(small: SmallFrame, before: Picture) -> Array:
    """A mask of the cells whose colour has changed by more than light explains."""
    ratios = logs(small.picture) - logs(before)
    changed = (np.ptp(ratios, axis=2) > OTHER_HUE) | (np.abs(ratios.mean(axis=2)) > OTHER_BRIGHTNESS)
    return np.asarray(changed.view(np.uint8))
