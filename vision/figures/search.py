"""Looks for figures wherever the plate has changed."""

import math
from collections.abc import Iterator

import cv2
import numpy as np

from brickref.vision.figures.body import Body
from brickref.vision.figures.feet import Window
from brickref.vision.figures.view import COARSE, MARGIN, View
from brickref.vision.plate.lens import Array

STRIDE = 6.5  # pips between windows: what one window sees well
SMALLEST_CHANGE = 4  # coarse pixels: half a microfigure
OVERHANG = 0.7  # pips by which feet may seem to be off the plate
ELBOW_ROOM = 0.8  # pips: no two figures stand closer


def on_and_around_plate(changes: Array) -> Array:
    """The changes that may be a figure's doing."""
    rim = (MARGIN - 1) * COARSE
    near = np.pad(changes[rim:-rim, rim:-rim], rim)
    return cv2.morphologyEx(near, cv2.MORPH_OPEN, np.ones((2, 2), np.uint8))


def search(view: View, before: View, changes: Array, also: list[Array]) -> list[Body]:
    """The figures in and near a coarse mask, and near some other places, most believable first."""
    hints = list(also)
    for middle in _cover(changes):
        for feet in Window(view, before, middle).feet():
            if np.abs(feet.at - middle).max() < STRIDE / 2 + 1 and all(math.dist(feet.at, at) > 0.5 for at in hints):
                hints.append(feet.at)
    bodies = []
    for hint in hints:
        window = Window(view, before, hint, careful=True)
        if near := [feet for feet in window.feet() if math.dist(feet.at, hint) < 1.2]:
            feet = min(near, key=lambda feet: math.dist(feet.at, hint) - feet.belief)
            bodies.append(Body.seen(feet, window, view, before))
    kept: list[Body] = []
    for body in sorted(bodies, key=lambda body: -body.belief):
        if view.plate.holds(body.at, OVERHANG) and all(math.dist(body.at, other.at) > ELBOW_ROOM for other in kept):
            kept.append(body)
    return kept


def _cover(changes: Array) -> Iterator[Array]:
    """The middles of windows that between them see all of a mask."""
    _, labels, boxes, _ = cv2.connectedComponentsWithStats(cv2.dilate(changes, np.ones((COARSE, COARSE), np.uint8)))
    for label, (left, top, width, height, _) in enumerate(boxes[1:], 1):
        counts = np.ceil(np.array([width, height]) / (STRIDE * COARSE)).astype(int)
        xs, ys = np.linspace(left, left + width, counts[0] + 1), np.linspace(top, top + height, counts[1] + 1)
        for column, row in np.ndindex(*counts):
            tile = np.s_[int(ys[row]) : int(ys[row + 1]), int(xs[column]) : int(xs[column + 1])]
            if changes[tile][labels[tile] == label].sum() >= SMALLEST_CHANGE:
                yield np.array([xs[column : column + 2].mean(), ys[row : row + 2].mean()]) / COARSE - MARGIN
