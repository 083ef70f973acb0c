"""Decides whether a grid is made of studs, with a small network that `benchmarks/training/studs` trains.

The grid's cells are averaged, which removes noise and whatever stands on the plate. The network sees that average, and
how it differs from one side of the grid to the other: studs have height and so lean outwards, and a print does not.
"""

import math
from dataclasses import dataclass

import numpy as np

from brickref.vision.arrays import Array
from brickref.vision.facts import Picture
from brickref.vision.networks import MODELS, chance, load
from brickref.vision.plate.lens import cell_corners
from brickref.vision.plate.plate import Plate, resample

MODEL = MODELS / "studs.onnx"
SIDE, PLANES = 16, 12  # of the network's input
FEWEST_CELLS, ENOUGH_CELLS, MOST_CELLS = 4, 40, 150
BLACK = 8  # grey levels added to a cell's brightness, to keep noise in the dark small
SHARP_PX = 40  # pixels a pip beyond which the average cell shows nothing more


@dataclass(frozen=True, eq=False)
class AverageCell:
    """What the cells of a grid have in common."""

    halves: Array  # the average BGR cell of its left, right, top and bottom half
    spread: Array  # by how much more things lean in the right half than in the left, and in the bottom than the top
    px_per_pip: float

    @classmethod
    def of(cls, cells: Array, places: Array, plate: Plate) -> "AverageCell":
        """Averages a list of cells, given the place of each on the plate."""
        halves, spread = [], []
        for along in places.T:
            first, second = np.array_split(along.argsort(kind="stable"), 2)
            halves += [cells[half].sum(axis=0, dtype=np.float32) / len(half) for half in (first, second)]
            spread.append((along[second].mean() - along[first].mean()) / plate.camera[2])
        return cls(np.array(halves), np.array(spread), plate.px_per_pip)

    def planes(self) -> Array:
        """The network's input: the pattern in colour, its change across and down, and seven planes of one number."""
        colours = self.halves.mean(axis=(1, 2), keepdims=True)
        patterns = (self.halves - colours) / (colours.mean(axis=3, keepdims=True) + BLACK)
        pattern = patterns.mean(axis=0)
        contrast = float(pattern.std()) + 1e-4
        left, right, top, bottom = patterns.mean(axis=3)
        numbers = [
            *(colours.mean(axis=(0, 1, 2)) / 128 - 1),
            *(5 * self.spread.clip(0, 0.5)),
            np.log(contrast / 0.1) / 2,
            np.log(min(self.px_per_pip, SHARP_PX) / 20),
        ]
        planes = np.empty((PLANES, SIDE, SIDE), np.float32)
        planes[:5] = np.array([*pattern.transpose(2, 0, 1), right - left, bottom - top]) / contrast
        planes[5:] = np.array(numbers)[:, None, None]
        return planes


def chance_of_studs(plate: Plate, seen: Array, picture: Picture) -> float:
    """The chance that the cells marked in `seen` are studs.

    The two colours of a chessboard laid over the grid are judged apart, and the worse counts. Otherwise the dots of a
    cloth and the gaps between them could average to something like a stud.
    """
    inner = np.pad(seen[1:-1, 1:-1], 1)  # the outermost cells may hold some of the table
    places = np.argwhere(inner if inner.sum() >= ENOUGH_CELLS else seen)[:, ::-1]
    odd = places.sum(axis=1) % 2 == 1
    if min(odd.sum(), (~odd).sum()) < FEWEST_CELLS:
        return 0.0
    samples = (half[:: math.ceil(len(half) / MOST_CELLS)] for half in (places[odd], places[~odd]))
    averages = (AverageCell.of(_cut_out(plate, sample, picture), sample, plate) for sample in samples)
    return min(float(chance(load(MODEL)(average.planes()[None])).item()) for average in averages)


def _cut_out(plate: Plate, places: Array, picture: Picture) -> Array:
    """The straightened cells whose first corners are at these places. Within one cell, perspective can be ignored."""
    corners = plate.pixels(places[:, None] + np.array([(0, 0), (1, 0), (0, 1)])).astype(np.float32)
    across, down = (cell_corners((SIDE, SIDE)).reshape(-1, 2).T + 0.5) / SIDE
    where = np.array([1 - across - down, across, down], np.float32).T @ corners
    return resample(picture, where).reshape(-1, SIDE, SIDE, 3)
