"""Photos of what was built on the plate. They are taken unasked, so they must show no card."""

import cv2
import numpy as np

from brickref.vision.arrays import Array
from brickref.vision.facts import Picture, Point
from brickref.vision.figures.view import logs
from brickref.vision.models.photos import SLIMMEST
from brickref.vision.models.sorter import SIDE, Kind, sort
from brickref.vision.motion.masks import grown, has_any
from brickref.vision.plate import Plate
from brickref.vision.plate.plate import resample

MARGIN_PIPS, LEAST_PIPS = 2.5, 12
# On the plate, a card is a disc so many pips wide that shows no studs, and that the sorter gives this chance.
CARD_PIPS, MAY_BE_CARD = 5, 0.2
STUD_PX, STUD_CONTRAST, REPEATS = 8, 0.05, 0.3  # pixels a pip, a difference of logarithms, and a correlation


def part_of_plate(frame: Picture, plate: Plate, corners: tuple[Point, Point], scale: float = 1) -> Picture | None:
    """The studs between two corners and a little around them, as a map shows them. There is none if a card lies there.

    It shows nothing beyond the plate. `frame` is `scale` times the size of those in which the plate was found.
    """
    low, high = np.min(corners, axis=0), np.max(corners, axis=0)
    pips = np.maximum(high - low + 2 * MARGIN_PIPS, LEAST_PIPS)
    pips = np.minimum(np.maximum(pips, SLIMMEST * pips.max()), plate.studs)
    left, top = np.clip((low + high - pips) / 2, 0, plate.studs - pips).tolist()
    if _has_card(frame, plate, np.array([left, top]), pips, scale):
        return None
    return _straightened(frame, plate, (left, top), pips, scale)


def _straightened(frame: Picture, plate: Plate, corner: Point, pips: Array, scale: float) -> Picture:
    px_per_pip = plate.px_per_pip * scale
    across, down = np.round(pips * px_per_pip).astype(int).tolist()
    where = (plate.sampling(corner, (across, down), px_per_pip) + 0.5) * scale - 0.5
    return cv2.remap(frame, where[..., 0], where[..., 1], cv2.INTER_CUBIC)


def _has_card(frame: Picture, plate: Plate, corner: Array, pips: Array, scale: float) -> bool:
    """Whether a card reaches into this part of the plate. It looks further, since a card is told by its size."""
    low, high = np.maximum(corner - CARD_PIPS, 0), np.minimum(corner + pips + CARD_PIPS, plate.studs)
    wide = _straightened(frame, plate, tuple(low), high - low, scale)
    close = cv2.resize(wide, (SIDE, SIDE), interpolation=cv2.INTER_AREA)
    studs = (plate.sampling((0, 0), plate.studs, 1) + 0.5) * scale - 0.5
    bare = np.full_like(close, np.median(resample(frame, studs), axis=(0, 1)))
    seen = sort(close, cv2.blur(close, (3, 3)), bare, carefully=True)
    size = np.round((high - low) * STUD_PX).astype(int).tolist()
    studless = ~_has_studs(cv2.resize(wide, size, interpolation=cv2.INTER_AREA))
    suspect = (cv2.resize(seen.kinds[Kind.CARD], size) > MAY_BE_CARD) & studless
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (CARD_PIPS * STUD_PX,) * 2)
    cards = grown(cv2.morphologyEx(suspect.view(np.uint8), cv2.MORPH_OPEN, disc), STUD_PX)
    (left, top), (right, bottom) = np.round((np.array([corner, corner + pips]) - low) * STUD_PX).astype(int)
    return has_any(cards[top:bottom, left:right])


def _has_studs(straight: Picture) -> Array:
    """A mask of where the detail of a straightened picture repeats after one pip, both across and down."""
    grey = logs(cv2.cvtColor(straight, cv2.COLOR_BGR2GRAY))
    detail = (grey - cv2.blur(grey, (3, 3))).clip(-STUD_CONTRAST, STUD_CONTRAST)
    near = (2 * STUD_PX,) * 2
    alike = [cv2.blur(detail * np.roll(detail, STUD_PX, axis), near) for axis in (0, 1)]
    return np.asarray(np.minimum(*alike) > REPEATS * cv2.blur(detail**2, near))
