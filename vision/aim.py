"""What to fix about the camera's view."""

import cv2
import numpy as np

from brickref.vision.facts import Advice, Picture
from brickref.vision.plate import PIP_MM, Plate

__all__ = ["Advice", "advise"]

SMALL_WIDTH = 160
DARK = 60  # the level that the brightest fiftieth of a picture should reach
BLOWN, WASHED_OUT = 250, 80  # a level at which colour is lost; levels above the plate's own
GLARE_WIDTH = 9  # small pixels: more than a white brick or a glint
FOCUS_WIDTH = 640  # blur is judged at this size, so that it means the same for every camera
MOST_BLUR = 1.15  # pixels at that size
FINE, COARSE = 0.8, 2.4  # the two blurs at which edges are compared
DICE_ROOM_MM = 55  # the width of the smallest space to throw a die into


def advise(picture: Picture, plate: Plate | None, *, too_far: bool = False) -> tuple[Advice, ...]:
    """All that is wrong with a view, the most urgent first. Creationary needs no plate, so having none is no fault.

    `too_far` says that a plate was seen, but with studs too small to use.
    """
    small = _shrunk(picture, SMALL_WIDTH)
    if np.percentile(small.max(axis=2), 98) < DARK:
        return ("too_dark",)  # nothing else can be judged
    faults: dict[Advice, bool] = {"out_of_focus": _blur(picture) > MOST_BLUR, "too_far": too_far}
    on_plate = np.zeros(small.shape[:2], np.uint8)
    if plate:
        shrink = small.shape[1] / picture.shape[1]
        cv2.fillConvexPoly(on_plate, (np.array(plate.corners_px) * shrink).round().astype(np.int32), (1,))
        px_per_mm = plate.px_per_pip / PIP_MM
        room = 2 * cv2.distanceTransform(np.pad(1 - on_plate, 1), cv2.DIST_L2, 5).max() / shrink / px_per_mm
        faults["plate_cut_off"] = plate.cut_off()
        faults["no_room_for_dice"] = room < DICE_ROOM_MM
    faults["glare"] = _has_glare(small, on_plate > 0)
    return tuple(advice for advice, applies in faults.items() if applies)


def _shrunk(picture: Picture, width: int) -> Picture:
    height = max(round(picture.shape[0] * width / picture.shape[1]), 1)
    return cv2.resize(cv2.resize(picture, (2 * width, 2 * height)), (width, height), interpolation=cv2.INTER_AREA)


def _has_glare(small: Picture, on_plate: Picture) -> bool:
    """Whether a wide patch is white with light, or much paler than the rest of the plate."""
    whiteness = small.min(axis=2)
    glaring = whiteness >= BLOWN
    if on_plate.any():
        glaring |= on_plate & (whiteness > np.median(whiteness[on_plate]) + WASHED_OUT)
    return bool(cv2.erode(glaring.astype(np.uint8), np.ones((GLARE_WIDTH, GLARE_WIDTH), np.uint8)).any())


def _blur(picture: Picture) -> float:
    """The blur of the sharper edges, in pixels; 0 if there are no edges to judge by.

    More blur flattens a sharp edge a lot, and one that is already blurred only a little.
    """
    grey = cv2.cvtColor(_shrunk(picture, FOCUS_WIDTH), cv2.COLOR_BGR2GRAY).astype(np.float32)
    fine, coarse = (_slopes(cv2.GaussianBlur(grey, (0, 0), sigma)) for sigma in (FINE, COARSE))
    edges = (coarse > 1.5) & (coarse >= cv2.dilate(coarse, np.ones((3, 3), np.uint8)))
    if edges.sum() < 20:
        return 0
    ratio = max(float(np.percentile(fine[edges] / coarse[edges], 75)) ** 2, 1.01)
    return float(np.sqrt(max((COARSE**2 - ratio * FINE**2) / (ratio - 1) - 0.5, 0)))  # a slope's own width is 0.5


def _slopes(grey: Picture) -> Picture:
    return cv2.magnitude(cv2.Sobel(grey, -1, 1, 0, scale=1 / 8), cv2.Sobel(grey, -1, 0, 1, scale=1 / 8))
