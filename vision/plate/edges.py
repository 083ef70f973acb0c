"""Settles where a grid of studs ends.

The plate's edge outshines the last row of studs, and scenery may stand on it, so each row is judged as a whole.
"""

import cv2
import numpy as np

from brickref.vision.arrays import Array
from brickref.vision.facts import Picture
from brickref.vision.plate.grid import MOST_STUDS, colours_beyond
from brickref.vision.plate.plate import Plate
from brickref.vision.plate.seeds import vertex

CELL = 10  # pixels a pip
INSIDE, OUTSIDE = 3, 4  # the rows examined on each side of a supposed edge
MIN_ROW = 0.3  # how well a row must match the rows inside it, as a share of how well those match each other
FAINTEST_ROW = 0.1  # rows that match each other less than this are noise
MIN_STEP = 3.0  # grey levels from one pixel to the next that make an edge
THICKEST_WALL = 3  # rows
WALL_BANDS = ((0.3, 0.8), (1, 1.8), (2, 3))  # pips beyond the last row, where a wall's side or top may show
OTHER_COLOUR = 0.15  # as a difference of logarithms
SLACK = 3  # pixels by which shadows can make studs seem off centre


def trim(plate: Plate, picture: Picture) -> Plate:
    """The plate with the right number of rows, and with its studs centred between its edges."""
    across, down = plate.studs
    more, slips = np.zeros(4), np.zeros(4)
    for side in range(4):
        strip = _strip(plate, picture, side)
        rows = _rows_with_studs(strip)
        more[side], slips[side] = rows - INSIDE, _slip(strip, rows)
    top, right, bottom, left = more
    if more.max() == OUTSIDE and max(across, down) < MOST_STUDS:  # studs that look different go on further
        top, right, bottom, left = np.maximum(more, 0)
        return trim(plate.part(-left, -top, across + right, down + bottom), picture)
    # A lone edge may be a shadow's or the picture's. Two that agree on the plate's width are believed.
    x, y = ((a - b) / 2 if abs(a + b) < 0.3 else 0 for a, b in (slips[[1, 3]], slips[[2, 0]]))
    return plate.part(x - left, y - top, x + across + right, y + down + bottom)


def in_eights(plate: Plate, picture: Picture) -> Plate:
    """Rounds the plate to eights of studs, if it is a few rows too long or short and the cause can be seen."""
    return _under_walls(_without_cloth(plate, picture), picture)


def _without_cloth(plate: Plate, picture: Picture) -> Plate:
    """Drops the outer rows that are really a cloth's pattern in step with the studs, if that leaves eights."""
    fewer = np.zeros(4, int)
    for rows, sides in zip(plate.studs, ([3, 1], [0, 2]), strict=True):
        if (extra := rows % 8) and rows > 8:
            for _ in range(extra):
                odd = {side: _oddness_of_row(plate, picture, side, fewer[side], extra) for side in sides}
                side = max(odd, key=odd.__getitem__)
                fewer[side] += odd[side] > OTHER_COLOUR
            fewer[sides] *= fewer[sides].sum() == extra
    top, right, bottom, left = fewer
    return plate.part(left, top, plate.studs[0] - right, plate.studs[1] - bottom)


def _oddness_of_row(plate: Plate, picture: Picture, side: int, row: int, extra: int) -> float:
    """How far the colour of a row, counted from the outside, is from that inside the `extra` ones.

    0 if it is still further from the table's, as a wall's may be.
    """
    bands = (-row - 0.8, -row - 0.2), (-extra - 1.8, -extra - 0.2), (1, 3)
    own, inner, table = (colours_beyond(plate, picture, side, *band) for band in bands)
    if not (len(own) and len(inner)):
        return 0
    odd = float(np.abs(own.mean(axis=0) - inner.mean(axis=0)).max())
    return 0 if len(table) and np.abs(own.mean(axis=0) - table.mean(axis=0)).max() > odd else odd


def _under_walls(plate: Plate, picture: Picture) -> Plate:
    """Adds the rows that a wall along a whole edge hides. They are on the sides where no table shows."""
    short = -np.array(plate.studs) % 8
    if min(plate.studs) < 8 or not ((short > 0) & (short <= THICKEST_WALL)).any():
        return plate
    further_out = np.concatenate([colours_beyond(plate, picture, side, 4, 8) for side in range(4)])
    if not len(further_out):
        return plate
    table, built = np.median(further_out, axis=0), np.zeros(4)
    for side in range(4):
        bands = [colours_beyond(plate, picture, side, *band) for band in WALL_BANDS]
        unlike = [np.abs(np.median(colours, axis=0) - table).max() for colours in bands if len(colours)]
        built[side] = max(unlike, default=np.nan)
    more = np.zeros(4)
    for rows, sides in zip(short, ([3, 1], [0, 2]), strict=True):
        if rows <= THICKEST_WALL and built[sides].max() > OTHER_COLOUR:  # and so both sides are in view
            likelier, other = sorted(sides, key=lambda side: -built[side])
            more[other] = rows // 2 if built[other] > max(OTHER_COLOUR, built[likelier] / 4) else 0
            more[likelier] = rows - more[other]
    top, right, bottom, left = more
    return plate.part(-left, -top, plate.studs[0] + right, plate.studs[1] + bottom)


def _strip(plate: Plate, picture: Picture, side: int) -> Array:
    """The straightened rows along the top, right, bottom or left side, from the inside outwards."""
    across, down = plate.studs
    deep = INSIDE + OUTSIDE
    corner = [(0, -OUTSIDE), (across - INSIDE, 0), (0, down - INSIDE), (-OUTSIDE, 0)][side]
    size = (deep * CELL, down * CELL) if side % 2 else (across * CELL, deep * CELL)
    strip = plate.straighten_part(picture, corner, size, CELL).astype(np.float32)
    return np.ascontiguousarray(np.rot90(strip, side + 2))


def _rows_with_studs(strip: Array) -> int:
    cells = cv2.cvtColor(strip, cv2.COLOR_BGR2GRAY).reshape(INSIDE + OUTSIDE, CELL, -1, CELL).swapaxes(1, 2)
    cells = cells - cells.mean(axis=3, keepdims=True)  # an edge along the row drops out
    strengths = np.sqrt((cells**2).sum(axis=(2, 3), keepdims=True))
    cells /= np.maximum(strengths, 0.7 * np.median(strengths[:2])) + 1
    rows = cells.mean(axis=1)
    stud = (rows[0] + rows[1]) / 2
    matches = (rows * stud).sum(axis=(1, 2)) / max((rows[0] * rows[1]).sum(), FAINTEST_ROW)
    return 2 + int(np.argmin(np.append(matches[2:] > MIN_ROW, False)))


def _slip(strip: Array, rows: int) -> float:
    """How far, in pips, the edge is beyond the end of so many rows. Not a number if none shows."""
    slopes = np.median(np.max(cv2.split(cv2.absdiff(strip[1:], strip[:-1])), axis=0), axis=1)
    near = slopes[rows * CELL - SLACK - 2 : rows * CELL + SLACK + 1]
    if len(near) < 2 * SLACK + 3 or near[1:-1].max() < MIN_STEP:
        return np.nan
    peak = int(near[1:-1].argmax())
    return float(peak - SLACK + np.clip(vertex(*near[peak : peak + 3]), -0.5, 0.5)) / CELL
