"""Works out the average cell that the plate's finder would get from a surface, without drawing a whole table."""

import math
import random
from random import gauss, uniform

import cv2
import numpy as np

from benchmarks.training.dice.luck import any_angle, chance, log_uniform
from benchmarks.training.studs.relief import PX, Lit, Surface, blurred
from brickref.vision.arrays import Array
from brickref.vision.plate.grid import CELL, evened
from brickref.vision.plate.judge import SIDE, AverageCell
from brickref.vision.plate.stud import locate_stud

# The steps of a grid, in repeats of the surface. A finder may settle on a part of a repeat, or on several.
RIGHT_GRID = np.eye(2)
_DIAGONAL = np.array([[1.0, 1.0], [-1.0, 1.0]])
WRONG_GRIDS = (RIGHT_GRID / 2, _DIAGONAL / 2, RIGHT_GRID / 3, _DIAGONAL, 2 * RIGHT_GRID)

_HALVES = np.array([(-0.5, 0), (0.5, 0), (0, -0.5), (0, 0.5)])  # left, right, top and bottom
_EVEN_CELLS = np.array([(0, 0), (1, 1), (2, 0), (0, 2), (2, 2), (3, 1), (1, 3), (3, 3), (5, 1)])
_RIM = np.pad(np.zeros((SIDE - 2, SIDE - 2)), 1, constant_values=1)[..., None]
_LUMA = np.array([0.114, 0.587, 0.299], "f4")


class Views:
    """A lit surface as one camera sees each half of a grid on it."""

    def __init__(self, surface: Surface, steps: Array) -> None:
        self._steps, self._pitch = steps, math.sqrt(np.linalg.det(steps))
        self._spread = log_uniform(0.03, 0.45) * np.exp(np.random.normal(0, 0.2, 2))
        angle, tilt = any_angle(), abs(gauss(0, 0.3)) if chance(0.9) else uniform(0.5, 1)
        leans = _HALVES * self._spread @ steps.T / self._pitch
        lit = Lit(surface, tilt * np.array([math.cos(angle), math.sin(angle)]))
        self._light = [lit.seen(lean) for lean in leans]
        # The grid is fitted to what shows most, which may be at any height.
        self._drift = leans * float(np.ptp(surface.heights)) * uniform(0, 1)

    def average_cell(self) -> AverageCell:
        """Through another lens and sensor at each call."""
        px_per_pip = log_uniform(9, 70)
        pictures = _photographed(self._light, px_per_pip / self._pitch)
        middle = locate_stud(evened(self._cell(np.mean(pictures, axis=0) @ _LUMA, np.zeros(2), CELL), wraps=True))
        misfit, noise = log_uniform(0.002, 0.025), log_uniform(0.03, 1.5)
        corners = (middle - 0.5 + np.random.normal(0, 0.025, 2) + np.random.normal(0, misfit, (4, 2))) @ self._steps.T
        halves = np.array([self._cell(*each, SIDE) for each in zip(pictures, corners + self._drift, strict=True)])
        # The halves differ in their light as well, and in what stands on them.
        halves += (halves - halves.mean(axis=(1, 2), keepdims=True)) * np.random.normal(0, 0.1, (4, 1, 1, 1))
        smudges = [cv2.resize(np.random.randn(size, size), (SIDE, SIDE)) for size in random.choices([3, 6, SIDE], k=4)]
        halves += noise * np.array(smudges)[..., None] + np.random.normal(0, noise / 4, halves.shape)
        if chance(0.3):  # the edges of bricks, seams and lines of a pen, which run between the studs
            halves += np.random.normal(0, uniform(0, 0.5) * halves.std(axis=(1, 2)).mean(), (4, 1, 1, 1)) * _RIM
        unknown_lens = math.exp(gauss(0.05, 0.2)) if chance(0.85) else uniform(1, 3)
        return AverageCell(halves.clip(0, 255), self._spread * unknown_lens, px_per_pip)

    def _cell(self, picture: Array, corner: Array, side: int) -> Array:
        """The average of the cells of one colour of the chessboard."""
        starts = np.unique((_EVEN_CELLS @ self._steps.T).round(3) % 1, axis=0) + corner
        moves = (np.column_stack([self._steps / side, start + self._steps.sum(axis=1) / side / 2]) for start in starts)
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        cells = [cv2.warpAffine(picture, PX * move, (side, side), None, flags, cv2.BORDER_WRAP) for move in moves]
        return np.mean(cells, axis=0)


def _photographed(views: list[Array], px_per_repeat: float) -> list[Array]:
    """Blur, exposure, a tone curve, sharpening and coarser colour, the same for every view. Gives grey levels."""
    blur = math.hypot(min(log_uniform(0.5, 1.6) / px_per_repeat, 0.1), log_uniform(0.005, 0.035))
    gain = np.exp(np.clip(gauss(-0.2, 0.6), -2.5, 0.8) + np.array([-0.5, 0, 0.45]) * gauss(0.1, 0.3))
    gain = np.float32(gain * (np.clip(0.2 / views[0].mean(), 0.6, 5) if chance(0.5) else 1))
    gamma, black, shoulder = math.exp(gauss(0, 0.12)) / 2.2, gauss(-0.01, 0.03), chance(0.5)
    sharpen, saturation = uniform(0, 1.5) * chance(0.5), math.exp(gauss(0.05, 0.2))
    halo, colour_blur = uniform(1, 2.5) / px_per_repeat, log_uniform(0.3, 3) / px_per_repeat
    pictures = []
    for view in views:
        light = blurred(view, blur) * gain + 0.001
        tones = (np.tanh(light) if shoulder else np.minimum(light, 1)) ** gamma + black
        grey = tones @ _LUMA
        colour = blurred(tones - grey[..., None], colour_blur)
        grey += sharpen * (grey - blurred(grey, halo))
        pictures.append(np.float32(255 * np.clip(grey[..., None] + saturation * colour, 0, 1)))
    return pictures
