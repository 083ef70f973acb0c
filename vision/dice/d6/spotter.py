"""The first step: places that may be the top face of a die, at any size."""

import math
from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from brickref.vision.arrays import shrunk
from brickref.vision.dice.d6.crops import SPOTTER_EDGE, SPOTTER_EDGES, SPOTTER_STRIDE, TopFace, cut, spotter_input
from brickref.vision.facts import Picture, Point
from brickref.vision.networks import Network, scan

WORTH_READING = -1.0  # log-odds, about one in four: the reader is the stricter judge
FAINTEST, MOST_FAINT = -3.0, 2  # log-odds and spots, where something is known to have come
NEAR, NEAR_PX = 1.2, 48  # edges from there, and the side of a view that takes those in
MOST_SPOTS = 120  # bounds the cost of a picture full of look-alikes
SMALLEST_PICTURE = 16  # pixels a side


def spot_dice(spotter: Network, picture: Picture, smallest: float, largest: float) -> dict[TopFace, float]:
    """Likely dice with edges from `smallest` to `largest` pixels, and their log-odds. A die may come twice."""
    found = []
    for level in _levels(picture, smallest, largest):
        zoom_x, zoom_y = picture.shape[1] / level.shape[1], picture.shape[0] / level.shape[0]
        for odds, (x, y, edge) in _peaks(spotter, level):
            found.append((odds, TopFace((x + 0.5) * zoom_x - 0.5, (y + 0.5) * zoom_y - 0.5, edge * zoom_x)))
    return {spot: odds for odds, spot in sorted(found, reverse=True)[:MOST_SPOTS]}


def spots_near(spotter: Network, picture: Picture, place: TopFace, besides: Sequence[Point]) -> list[TopFace]:
    """The likeliest tops of about this size near a place, however faint, but for those of the dice `besides`."""
    zoom, middle = place.edge / SPOTTER_EDGE, (NEAR_PX - 1) / 2
    peaks = _peaks(spotter, cut(picture, place.x, place.y, zoom * np.eye(2), NEAR_PX), FAINTEST)
    spots = (
        TopFace(place.x + (x - middle) * zoom, place.y + (y - middle) * zoom, edge * zoom)
        for _, (x, y, edge) in sorted(peaks, reverse=True)
    )
    near = (spot for spot in spots if math.dist(spot[:2], place[:2]) < NEAR * place.edge)
    return [spot for spot in near if all(math.dist(spot[:2], die) > place.edge for die in besides)][:MOST_FAINT]


def _levels(picture: Picture, smallest: float, largest: float) -> Iterator[Picture]:
    """The picture at halving sizes, in one of which each die has a size that the spotter knows."""
    zoom = smallest / SPOTTER_EDGES[0]
    height, width = picture.shape[:2]
    while min(height, width) / zoom >= SMALLEST_PICTURE:
        picture = shrunk(picture, zoom * picture.shape[1] / width)
        yield picture
        if zoom * SPOTTER_EDGES[1] >= largest:
            return
        zoom *= 2


def _peaks(spotter: Network, level: Picture, least: float = WORTH_READING) -> Iterator[tuple[float, TopFace]]:
    odds, right, down, size = scan(lambda piece: spotter(spotter_input(piece[None]))[0], level, SPOTTER_STRIDE)
    peaks = (odds > least) & (odds >= cv2.dilate(odds, np.ones((3, 3), np.uint8)))
    for row, column in np.argwhere(peaks):
        x, y = (column + right[row, column]) * SPOTTER_STRIDE, (row + down[row, column]) * SPOTTER_STRIDE
        yield float(odds[row, column]), TopFace(float(x), float(y), SPOTTER_EDGE * math.exp(size[row, column]))
