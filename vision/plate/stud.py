"""Finds where the stud would be in the average cell of a grid, by its round rim, 4.8 mm across."""

from functools import cache

import cv2
import numpy as np

from brickref.vision.arrays import Array

RADIUS = 0.3  # pips
RIM_WIDTH = 0.07  # pips, as blurred by a usual camera
FINE = 24  # pixels a pip at which a cell is examined
PALE_TOP = 0.06  # how much a pale middle counts beside a round rim: a low lamp's shadows are round too


@cache
def _patterns() -> tuple[Array, Array]:
    """The spectra of a stud's rim and of its top, both centred on the first pixel and wrapping round."""
    offsets = np.fft.fftfreq(FINE)
    spots = offsets[None, :] + 1j * offsets[:, None]
    rim = np.exp(-0.5 * ((np.abs(spots) - RADIUS) / RIM_WIDTH) ** 2 + 2j * np.angle(spots))
    top = np.abs(spots) < 0.8 * RADIUS
    return np.conj(np.fft.fft2(rim)), np.conj(np.fft.fft2(top / top.sum()))


def locate_stud(cell: Array) -> Array:
    """The middle of the roundest rim in a grey cell, in pips from the cell's corner.

    A rim is light on one side and dark on the other, so only the direction of its edges counts, not their sign.
    """
    tiled = cv2.resize(np.tile(cell - cell.mean(), (3, 3)), (3 * FINE, 3 * FINE), interpolation=cv2.INTER_CUBIC)
    down, across = np.gradient(tiled)
    fine, slope = (whole[FINE : 2 * FINE, FINE : 2 * FINE] for whole in (tiled, across + 1j * down))
    edges = slope**2 / (np.abs(slope) + 1e-9)
    rim, top = _patterns()
    roundness = np.fft.fft2(edges) * rim / (np.abs(edges).sum() + 1e-9)
    paleness = np.fft.fft2(fine) * top / (fine.std() + 1e-9)
    y, x = np.unravel_index(np.fft.ifft2(roundness + PALE_TOP * paleness).real.argmax(), fine.shape)
    return (np.array([x, y]) + 0.5) / FINE
