"""Follows the plate when it is slid or turned, or the camera is knocked."""

import math

import cv2
import numpy as np

from brickref.vision.arrays import Array
from brickref.vision.facts import Picture, Point
from brickref.vision.figures.view import COARSE, LOGS, MARGIN, SCALE, View, logs, on_plate
from brickref.vision.plate import Plate
from brickref.vision.plate.lens import cell_corners

SAME_STUDS = 0.9  # the correlation of average cells that a slip of about a twentieth of a pip leaves
EDGE_CHANGED = 0.3  # the share of one side
NEW_THING = 0.04  # the share of the picture that a small plate covers
BRIGHTER = 0.3  # as a logarithm
DARK = 24  # of 255
SMALLEST_PLATE = 8  # rows; if fewer are missing, something lies on them
UNCOVERED = 0.15  # the share of the missing studs that show that they are still there
LOOSE = 12  # pips by which a plate that is partly out of view may have slid
CONTENT_FLOOR = 0.03  # contrast below this says nothing about which way round a plate is
TRAVEL_COST = 0.006  # for each pip that the plate's corners would have moved, against a correlation
FLUSH = 0.15  # what an edge that meets its old self is worth: tall things lean another way after a long slide


def glance(frame: Picture) -> Array:
    """A very small picture, enough to tell that something as large as a plate has come into view."""
    sparse = cv2.resize(frame, (128, 96), interpolation=cv2.INTER_NEAREST)
    return logs(cv2.resize(sparse, (32, 24), interpolation=cv2.INTER_AREA))


def is_dark(glance: Array) -> bool:
    """Whether the light is off. Then nothing can be said to have gone."""
    return bool((glance >= LOGS[DARK]).mean() < 0.02)


def worth_a_search(now: Array, searched: Array | None) -> Array:
    """A mask of where a plate may have come since a glance in which none was found. More light may show one too."""
    if searched is None or (gain := np.median(now - searched, axis=(0, 1))).mean() > BRIGHTER:
        return np.ones(now.shape[:2], bool)
    changed = np.abs(now - searched - gain).max(axis=2) > 0.1
    return np.asarray(changed & (changed.mean() > NEW_THING))


def has_slipped(view: View, studs: Array) -> bool:
    """Whether the studs are no longer where they were."""
    return bool(((view.studs * studs).sum(axis=1) < SAME_STUDS).sum() >= 2)


def edge_has_changed(changes: Array) -> bool:
    """True after a slide by whole pips, which the studs do not show, or when a second plate is laid alongside."""
    rim = (MARGIN - 1) * COARSE
    near = changes[rim:-rim, rim:-rim]
    return any(np.rot90(near, side)[: 2 * COARSE].any(axis=0).mean() > EDGE_CHANGED for side in range(4))


def is_covered(found: Plate | None, view: View, before: View) -> bool:
    """Whether less of the plate was found only because an arm lies across it: some of the rest is as it was."""
    plate = view.plate
    if found and math.prod(found.studs) >= math.prod(plate.studs):
        return False
    lost = np.ones(plate.studs[::-1], np.uint8)
    if found:
        cv2.fillConvexPoly(lost, (plate.places(found.corners_px) - 0.5).round().astype(np.int32), (0,))

    def by_cell(picture: Array) -> Array:
        return cv2.resize(picture, plate.studs, interpolation=cv2.INTER_AREA)

    now, then = _detail(view), _detail(before)
    same = by_cell(now * then) > 0.5 * np.sqrt(by_cell(now * now) * by_cell(then * then))
    return bool(same[lost > 0].sum() > UNCOVERED * lost.sum())


def _detail(view: View) -> Array:
    grey = on_plate(cv2.cvtColor(view.picture, cv2.COLOR_BGR2GRAY), SCALE).astype(np.float32)
    return np.asarray(cv2.blur(grey, (2, 2)) - cv2.blur(grey, (SCALE, SCALE)))


def align(found: Plate, frame: Picture, before: View, *, was_away: bool) -> tuple[Plate, Point]:
    """The newly found plate, counted from the same corner as before, and how far on it has moved every old place.

    Places move only if the plate has grown before its first corner, or a smaller one has come in its stead. Studs
    look the same from all four sides, so what stands on the plate decides, and failing that the least movement.
    """
    old, content = before.plate, before.content
    slack = LOOSE if old.cut_off() else 0
    best, choice = -math.inf, (found, 0, 0)
    found_content = View.of(frame, found).content
    for quarters in range(4):
        plate, turned = found.turned(quarters), np.rot90(found_content, quarters)
        # Every way of laying the old plate into the new one, or the new one into the old.
        spare = np.subtract(plate.studs, old.studs)
        low, high = np.minimum(spare, 0) - slack, np.maximum(spare, 0) + slack
        pads = [(-low[axis], high[axis] - spare[axis]) for axis in (1, 0)]
        overlap = cv2.matchTemplate(np.pad(turned, [*pads, (0, 0)]), content, cv2.TM_CCORR)
        alike = overlap / (np.linalg.norm(content) * np.linalg.norm(turned) + content.size * CONTENT_FLOOR**2)
        shifts = cell_corners(alike.shape) + low
        corners = np.array([(0, 0), old.studs])
        travel = np.linalg.norm(plate.places(old.pixels(corners)) - corners - shifts[:, :, None], axis=3).mean(axis=2)
        scores = alike - TRAVEL_COST * travel - 0.01 * np.abs(spare).sum()
        starts, ends = old.edges_in_view() & plate.edges_in_view()
        scores += FLUSH * ((starts & (shifts == 0)) | (ends & (shifts == spare))).sum(axis=2)
        if scores.max() > best:
            x, y = shifts.reshape(-1, 2)[scores.argmax()]
            best, choice = float(scores.max()), (plate, int(x), int(y))
    plate, x, y = choice
    # Rows that are merely covered or out of view are kept.
    missing = np.array([(-x, -y), np.add(old.studs, (x, y)) - plate.studs]).clip(0)
    whole = not (old.cut_off() or found.cut_off())
    removed = (missing >= SMALLEST_PLATE) & plate.edges_in_view() & np.array([[was_away], [was_away or whole]])
    (left, top), (right, bottom) = np.where(removed, 0, missing).tolist()
    return plate.part(-left, -top, plate.studs[0] + right, plate.studs[1] + bottom), (x + left, y + top)
