"""Photos that are taken unasked. They must never show a card, since its words are secret, nor a hand."""

import cv2
import numpy as np

from brickref.vision.arrays import Array
from brickref.vision.facts import Picture, Point
from brickref.vision.models.finder import Found
from brickref.vision.models.sorter import SIDE, Kind, sort
from brickref.vision.plate import Plate

TOUCHING = 5  # of the sorter's pixels
MOST_CARD = 0.1  # of what touches a model
MARGIN = 0.1  # of a model's longer side
SLIMMEST = 3 / 4  # a photo's shorter side over its longer
MARGIN_PIPS, LEAST_PIPS = 2.5, 12
MOST_CARD_ON_PLATE = 0.02  # of the photo


def close_up(frame: Picture, model: Found, scale: float = 1) -> Picture | None:
    """The model alone, on a backdrop of the table's colour. There is none if a card touches the model.

    All else is painted over, so it does not matter whether it was recognised. `frame` is the one in which the model was
    found, at `scale` times the size.
    """
    candidate, px_per_cell = model.candidate, model.cell_px * scale
    if candidate.near(Kind.CARD, TOUCHING) > MOST_CARD:
        return None
    window = candidate.window
    left, top, width, height = (px_per_cell * each for each in candidate.box)
    longer = max(width, height)
    size = [round(max(side, SLIMMEST * longer) + 2 * MARGIN * longer) for side in (width, height)]
    corner = np.round([left + (width - size[0]) / 2, top + (height - size[1]) / 2])
    middle = corner + np.subtract(size, 1) / 2
    photo = cv2.getRectSubPix(frame, size, middle.tolist())

    step = window.side * px_per_cell / SIDE
    origin = (window.cells(np.zeros(2)) + 0.5) * px_per_cell - 0.5 - corner
    to_photo = np.column_stack([step * np.eye(2), origin])
    kept = cv2.GaussianBlur(candidate.mask.astype(np.float32), (5, 5), 1)
    share = np.clip(4 * cv2.warpAffine(kept, to_photo, size) - 1.5, 0, 1)
    backdrop = np.full_like(photo, _table_colour(window.cut(frame, px_per_cell), candidate.seen.kinds))
    return cv2.blendLinear(photo, backdrop, share, 1 - share)


def _table_colour(close: Picture, kinds: Array) -> Array:
    bare = kinds[Kind.TABLE] >= min(0.5, kinds[Kind.TABLE].max())
    return np.asarray(np.median(close[bare], axis=0))


def part_of_plate(frame: Picture, plate: Plate, corners: tuple[Point, Point], scale: float = 1) -> Picture | None:
    """The studs between two corners and a little around them, as a map shows them. There is none if a card lies there.

    It shows nothing beyond the plate. `frame` is `scale` times the size of those in which the plate was found.
    """
    low, high = np.min(corners, axis=0), np.max(corners, axis=0)
    pips = np.maximum(high - low + 2 * MARGIN_PIPS, LEAST_PIPS)
    pips = np.minimum(np.maximum(pips, SLIMMEST * pips.max()), plate.studs)
    left, top = np.clip((low + high - pips) / 2, 0, plate.studs - pips).tolist()
    px_per_pip = plate.px_per_pip * scale
    across, down = np.round(pips * px_per_pip).astype(int).tolist()
    where = (plate.sampling((left, top), (across, down), px_per_pip) + 0.5) * scale - 0.5
    photo = cv2.remap(frame, where[..., 0], where[..., 1], cv2.INTER_CUBIC)
    close = cv2.resize(photo, (SIDE, SIDE), interpolation=cv2.INTER_AREA)
    cards = sort(close, close, close, carefully=True).kinds[Kind.CARD] > 0.5
    return None if cards.mean() > MOST_CARD_ON_PLATE else photo
