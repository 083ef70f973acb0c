"""The pictures on the die's tiles, drawn for this simulator, as outlines in a square from -1 to 1."""

from itertools import pairwise

import numpy as np

from brickref.device.simulator.lens import Floats
from brickref.device.simulator.solids import circle
from brickref.vision.facts import Point

_CORNERS, _ACROSS, _ALONG = [(-1, -1), (1, 1)], [(-1, 1), (1, -1)], [(-1, 0), (1, 0)]
DOTS: dict[int, list[tuple[int, int]]] = {
    1: [(0, 0)],
    2: _CORNERS,
    3: [*_CORNERS, (0, 0)],
    4: [*_CORNERS, *_ACROSS],
    5: [*_CORNERS, *_ACROSS, (0, 0)],
    6: [*_CORNERS, *_ACROSS, *_ALONG],
}


def _shape(*points: Point) -> Floats:
    return np.array(points, float)


def _stroke(*points: Point, width: float = 0.17) -> list[Floats]:
    shapes = [circle(width / 2, point, points=8) for point in points]
    for start, end in pairwise(np.array(points)):
        along = (end - start) / np.linalg.norm(end - start)
        side = np.array([-along[1], along[0]]) * width / 2
        shapes.append(np.array([start + side, end + side, end - side, start - side]))
    return shapes


PRINTS: dict[str, list[Floats]] = {
    "tree": [
        _shape((0, -0.75), (0.36, -0.15), (-0.36, -0.15)),
        _shape((0, -0.4), (0.55, 0.38), (-0.55, 0.38)),
        *_stroke((0, 0.3), (0, 0.66), width=0.2),
    ],
    "house": [
        _shape((0, -0.7), (0.7, -0.05), (-0.7, -0.05)),
        *_stroke((-0.42, -0.05), (-0.42, 0.58), (0.42, 0.58), (0.42, -0.05)),
        *_stroke((0.05, 0.55), (0.05, 0.28), width=0.22),
    ],
    "tools": [
        *_stroke((-0.55, 0.55), (0.3, -0.3)),
        *_stroke((0.36, -0.66), (0.22, -0.4), (0.4, -0.22), (0.66, -0.36)),
        *_stroke((-0.58, -0.58), (0.2, 0.2), width=0.1),
        *_stroke((0.25, 0.25), (0.52, 0.52), width=0.28),
    ],
    "car": [
        *_stroke((-0.58, 0.08), (0.58, 0.08), width=0.32),
        *_stroke((-0.42, -0.05), (-0.25, -0.38), (0.18, -0.38), (0.38, -0.05), width=0.12),
        circle(0.18, (-0.38, 0.32)),
        circle(0.18, (0.38, 0.32)),
    ],
    "?": [
        *_stroke((-0.32, -0.32), (-0.2, -0.58), (0.15, -0.6), (0.34, -0.32), (0, 0), (0, 0.2), width=0.21),
        circle(0.14, (0, 0.58)),
    ],
    "x2": [
        *_stroke((-0.64, -0.1), (-0.16, 0.44)),
        *_stroke((-0.16, -0.1), (-0.64, 0.44)),
        *_stroke((0.12, -0.28), (0.24, -0.46), (0.5, -0.46), (0.62, -0.2), (0.12, 0.44), (0.64, 0.44)),
    ],
    "ring": _stroke(*circle(0.5).tolist(), (0.5, 0)),
}
