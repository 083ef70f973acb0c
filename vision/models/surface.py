"""What the fine detail of a candidate shows: whether it has studs, and whether its edges are square to each other."""

import cv2
import numpy as np

from brickref.vision.arrays import Array
from brickref.vision.facts import Picture
from brickref.vision.figures.view import logs
from brickref.vision.models.window import Candidate

PX_PER_CELL = 3
PITCH_CELLS = 2.0, 7.0  # the least and the most that a pip can span
# Differences of logarithms:
STUD, EDGE = 0.04, 1.0  # anything bolder counts no more
NOISE = 0.01


class Surface:
    def __init__(self, frame: Picture, cell_px: float, candidate: Candidate) -> None:
        side = round(candidate.window.side * PX_PER_CELL)
        grey = logs(cv2.cvtColor(candidate.window.cut(frame, cell_px, side), cv2.COLOR_BGR2GRAY))
        self._grey = cv2.GaussianBlur(grey, (0, 0), 0.8)
        self._inside = cv2.resize(candidate.mask.astype(np.float32), (side, side))

    def squareness(self) -> float:
        """From 0, if its edges run every way as in a heap, to 1 if all are parallel or at right angles."""
        strength, angle = cv2.cartToPolar(*(cv2.Scharr(self._grey, -1, *way, scale=0.25) for way in ((1, 0), (0, 1))))
        weights = np.minimum(strength, EDGE) ** 2 * self._inside
        return float(np.hypot(*((weights * wave(4 * angle)).sum() for wave in (np.cos, np.sin))) / (weights.sum() + 1))

    def studs(self) -> float:
        """How much better its detail repeats on some square grid than between the grid's points. A card gives 0."""
        detail = (self._grey - cv2.GaussianBlur(self._grey, (0, 0), 1.8)).clip(-STUD, STUD) * self._inside
        alike: Array = np.fft.irfft2(np.abs(np.fft.rfft2(detail)) ** 2, detail.shape)
        alike /= alike[0, 0] + NOISE**2 * self._inside.sum()
        least, most = (round(cells * PX_PER_CELL) for cells in PITCH_CELLS)
        x, y = np.mgrid[1 : most + 1, : most + 1].reshape(2, -1)
        x, y = (each[(least <= np.hypot(x, y)) & (np.hypot(x, y) <= most)] for each in (x, y))
        # A straight edge repeats along itself too, but as well at half a step as at a whole one.
        steps = (x, y), (-y, x), (x - y, x + y), (x + y, y - x)
        gains = [alike[down, across] - np.maximum(alike[down // 2, across // 2], 0) for across, down in steps]
        return float(np.sort(gains, axis=0)[:2].mean(axis=0).max())
