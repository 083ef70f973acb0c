"""What OpenCV's ready-made tools make of the same frames."""

import math
import multiprocessing
import time

import cv2
import numpy as np

from brickref.device.simulator import Scene
from brickref.vision.facts import Picture, Point

GRID_CAP_S = 10


def blobs(frame: Picture) -> list[Point]:
    """SimpleBlobDetector with its own settings, as dice-reading tutorials use it."""
    return [(spot.pt[0], spot.pt[1]) for spot in cv2.SimpleBlobDetector.create().detect(frame)]


def dots_near(spots: list[Point], centre: Point, size_px: float) -> int:
    """It cannot find a die, so it is told where the top tile is."""
    return sum(math.dist(spot, centre) < 0.4 * size_px for spot in spots)


def _circles_grid(frame: Picture, scene: Scene) -> tuple[float, bool]:
    cv2.setNumThreads(1)
    start = time.process_time()
    found, centres = cv2.findCirclesGrid(frame, scene.plate.studs)
    seconds = time.process_time() - start
    if not found:
        return seconds, False
    first_stud, next_stud = (scene.lens.to_px(scene.plate.point(across, 0.5)) for across in (0.5, 1.5))
    miss = np.linalg.norm(centres.reshape(-1, 2) - first_stud, axis=1).min()
    return seconds, bool(miss < math.dist(first_stud, next_stud) / 2)


def circles_grid(frame: Picture, scene: Scene) -> tuple[float, bool]:
    """The seconds that findCirclesGrid takes when told the plate's size, and whether it finds the studs."""
    with multiprocessing.get_context("spawn").Pool(1) as pool:  # only a process can be stopped
        pool.apply(dots_near, ([], (0, 0), 1))  # waits for it to start
        try:
            return pool.apply_async(_circles_grid, (frame, scene)).get(GRID_CAP_S)
        except multiprocessing.TimeoutError:
            return GRID_CAP_S, False
