"""What one stud looks like: a round rim, 4.8 mm across, whose top is the colour of the plate around it."""

from functools import cache

import cv2
import numpy as np

from brickref.vision.plate.lens import Array

RADIUS = 0.3  # pips
RIM_WIDTH = 0.07  # pips, as blurred by a usual camera
FINE = 24  # pixels a pip at which a cell is examined


@cache
def _rim() -> tuple[Array, Array]:
    """A weight for each pixel of a cell around a stud's rim, and twice its bearing from the middle, as a phasor."""
    offsets = np.fft.fftfreq(FINE)
    spot = offsets[None, :] + 1j * offsets[:, None]
    return np.exp(-0.5 * ((np.abs(spot) - RADIUS) / RIM_WIDTH) ** 2), np.exp(2j * np.angle(spot))


def locate_stud(cell: Array) -> tuple[Array, float]:
    """Where the stud is in the average cell of a grid, in pips from the cell's corner, and how like a stud it is.

    A rim is light on one side and dark on the other, so only the direction of its edges counts, not their sign.
    The likeness is near 0 for checks, stripes and printed dots.
    """
    tiled = cv2.resize(np.tile(cell, (3, 3)), (3 * FINE, 3 * FINE), interpolation=cv2.INTER_CUBIC)
    middle = np.s_[FINE : 2 * FINE, FINE : 2 * FINE]
    down, across = np.gradient(tiled)
    slope = (across + 1j * down)[middle]
    edges = slope**2 / (np.abs(slope) + 1e-9)
    weight, bearing = _rim()
    votes = np.fft.ifft2(np.fft.fft2(edges) * np.conj(np.fft.fft2(weight * bearing))).real
    y, x = np.unravel_index(votes.argmax(), votes.shape)
    total = np.abs(edges).sum() + 1e-9
    roundness = votes[y, x] / total
    # A check's edges run two ways only, which a rim's do not.
    two_ways = abs((edges**2 / (np.abs(edges) + 1e-9)).sum()) / total
    # A printed dot's edge slopes the same way all round, and its inside differs from the ground.
    centred = np.roll(tiled[middle], (-y, -x), (0, 1))
    offsets = np.fft.fftfreq(FINE)
    distance = np.hypot(offsets[None, :], offsets[:, None])
    printed = abs(centred[distance < 0.6 * RADIUS].mean() - centred[distance > 1.5 * RADIUS].mean()) / (
        np.ptp(cell) + 1e-9
    )
    return (np.array([x, y]) + 0.5) / FINE, float(roundness) if two_ways < 0.5 and printed < 0.58 else 0.0
