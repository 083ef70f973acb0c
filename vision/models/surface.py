"""What the fine detail of a thing shows: whether it has studs, and whether its edges are square to each other."""

from functools import cached_property

import cv2
import numpy as np

from brickref.vision.arrays import Array
from brickref.vision.facts import Picture
from brickref.vision.figures.view import logs
from brickref.vision.models.sorter import SIDE
from brickref.vision.models.window import Window
from brickref.vision.motion.masks import at_least, grown, square

PX_PER_CELL, STUD_GAP_PX = 3, 5
PITCH_CELLS = 2.0, 7.0  # the least and the most that a pip can span
REPEATS = 0.3  # the correlation of studs with the next ones
ROUND = 5  # times the change along a stud's rim that there is across it, at the most
# Differences of logarithms:
STUD, EDGE = 0.04, 1.0  # anything bolder counts no more
NOISE, BLANK = 0.005, 0.03


class Surface:
    """`mask` marks the thing among the pixels of the window's `cut`."""

    def __init__(self, frame: Picture, cell_px: float, window: Window, mask: Array) -> None:
        side = round(window.side * PX_PER_CELL)
        grey = logs(cv2.cvtColor(window.cut(frame, cell_px, side), cv2.COLOR_BGR2GRAY))
        self._grey = cv2.GaussianBlur(grey, (0, 0), 0.8)
        self._inside = cv2.resize(mask.astype(np.float32), (side, side))

    def squareness(self) -> float:
        """From 0, if its edges run every way as in a heap, to 1 if all are parallel or at right angles."""
        across, down = (cv2.Scharr(self._grey, -1, *way, scale=0.25) for way in ((1, 0), (0, 1)))
        strength, angle = cv2.cartToPolar(across, down)
        weights = np.minimum(strength, EDGE) ** 2 * self._inside
        return float(np.hypot(*((weights * wave(4 * angle)).sum() for wave in (np.cos, np.sin))) / (weights.sum() + 1))

    def blank(self) -> float:
        """The share of it that is even over more than the gap between two studs."""
        even = (cv2.morphologyEx(self._grey, cv2.MORPH_GRADIENT, square(3)) < BLANK) & (self._inside > 0.5)
        return float(at_least(even.view(np.uint8), STUD_GAP_PX).sum() / self._inside.sum())

    def studs(self) -> float:
        """How much better its detail repeats on some square grid than between the grid's points. A card gives 0."""
        return self._grid[0]

    def studded(self) -> Array:
        """A mask, like the one it was given, of where the detail repeats on that grid."""
        (_, x, y), detail = self._grid, self._detail
        pitch = round(np.hypot(x, y))
        near = (2 * pitch,) * 2
        # Either neighbour will do, so that the last row of studs counts too.
        alike = [
            np.maximum(*(cv2.blur(detail * np.roll(detail, way * np.array(step), (0, 1)), near) for way in (1, -1)))
            for step in ((y, x), (x, -y))
        ]
        repeats = np.minimum(*alike) > REPEATS * (cv2.blur(detail**2, near) + NOISE**2)
        return cv2.resize(grown(repeats.view(np.uint8), pitch), (SIDE, SIDE), interpolation=cv2.INTER_NEAREST)

    @cached_property
    def _detail(self) -> Array:
        """Without straight edges, which would outweigh the faint studs on a white brick."""
        detail = (self._grey - cv2.GaussianBlur(self._grey, (0, 0), 1.8)).clip(-STUD, STUD)
        weaker, stronger = np.sort(cv2.cornerEigenValsAndVecs(self._grey, 5, 3)[..., :2]).transpose(2, 0, 1)
        return np.asarray(detail * self._inside * np.minimum(ROUND * weaker / (stronger + 1e-9), 1).clip(0))

    @cached_property
    def _grid(self) -> tuple[float, int, int]:
        """The best grid's score, and its step across and down in pixels."""
        alike: Array = np.fft.irfft2(np.abs(np.fft.rfft2(self._detail)) ** 2, self._detail.shape)
        alike /= alike[0, 0] + NOISE**2 * self._inside.sum()
        least, most = (round(cells * PX_PER_CELL) for cells in PITCH_CELLS)
        x, y = np.mgrid[1 : most + 1, : most + 1].reshape(2, -1)
        x, y = (each[(least <= np.hypot(x, y)) & (np.hypot(x, y) <= most)] for each in (x, y))
        # A straight edge repeats along itself too, but as well at half a step as at a whole one.
        steps = (x, y), (-y, x), (x - y, x + y), (x + y, y - x)
        gains = [alike[down, across] - np.maximum(alike[down // 2, across // 2], 0) for across, down in steps]
        scores = np.sort(gains, axis=0)[:2].mean(axis=0)
        best = scores.argmax()
        return float(scores[best]), int(x[best]), int(y[best])
