"""Photos that are taken unasked. They should show no card, since its words are secret, and no hand."""

from dataclasses import replace

import cv2
import numpy as np

from brickref.vision.arrays import Array
from brickref.vision.facts import Picture, Point
from brickref.vision.figures.view import logs
from brickref.vision.models.cards import LEAST_ALIKE, had_card_under, in_light_or_shadow, shows_paper
from brickref.vision.models.finder import Found
from brickref.vision.models.sorter import SIDE, Kind, sort
from brickref.vision.models.window import Candidate, Window
from brickref.vision.motion.masks import grown, has_any
from brickref.vision.plate import Plate
from brickref.vision.plate.plate import resample

TOUCHING = 5  # of the sorter's pixels
# The shares of a model or its edge that the sorter takes for a card, and of its edge that is unlike the table.
MOST_CARD, MOST_FOREIGN = 0.15, 0.08
BEYOND_A_CARD = 70  # cells

MARGIN = 0.1  # of a model's longer side
SLIMMEST = 3 / 4  # a photo's shorter side over its longer
MARGIN_PIPS, LEAST_PIPS = 2.5, 12
# On the plate, a card is a disc so many pips wide that shows no studs, and that the sorter gives this chance.
CARD_PIPS, MAY_BE_CARD = 5, 0.2
STUD_PX, STUD_CONTRAST, REPEATS = 8, 0.05, 0.3  # pixels a pip, a difference of logarithms, and a correlation


def close_up(frame: Picture, model: Found, scale: float = 1) -> Picture | None:
    """The model's `cut_out`, unless it seems to stand on a card.

    `frame` is the one in which the model was found, at `scale` times the size.
    """
    candidate, px_per_cell, before = model.candidate, model.cell_px * scale, model.ground.picture
    with_card = (
        _came_with_card(candidate, frame, px_per_cell)
        or had_card_under(candidate, before)
        or shows_paper(candidate, frame, px_per_cell, before)
    )
    return None if with_card else cut_out(frame, candidate, px_per_cell)


def cut_out(frame: Picture, candidate: Candidate, px_per_cell: float) -> Picture:
    """The model alone. All else is painted in the table's colour, so it does not matter whether it was recognised."""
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
    backdrop = np.full_like(photo, np.median(_table_around(frame, window, px_per_cell), axis=0))
    return cv2.blendLinear(photo, backdrop, share, 1 - share)


def _came_with_card(candidate: Candidate, frame: Picture, px_per_cell: float) -> bool:
    """Whether the sorter sees a card in a model, or something that came with it sticks out from under it."""
    cards, around = candidate.seen.kinds[Kind.CARD], grown(candidate.mask, TOUCHING) > grown(candidate.mask, 1)
    came = around & (candidate.changed > 0)
    close, table = candidate.window.cut(frame, px_per_cell), _table_around(frame, candidate.window, px_per_cell)
    foreign = _are_foreign(close[came], table).sum() if came.any() else 0
    most_card = max(cards[candidate.mask > 0].mean(), (came & (cards > 0.5))[around].mean())
    return bool(most_card > MOST_CARD or foreign > MOST_FOREIGN * around.sum())


def _table_around(frame: Picture, window: Window, px_per_cell: float) -> Array:
    """Colours from around a window, too far out for a card in its middle to reach."""
    wide = replace(window, side=max(window.side, BEYOND_A_CARD)).cut(frame, px_per_cell)
    return np.vstack([wide[0, ::2], wide[-1, ::2], wide[::2, 0], wide[::2, -1]])


def _are_foreign(colours: Array, table: Array) -> Array:
    """For each of these colours, whether the table lacks it, in the light or in a shadow."""
    alike = in_light_or_shadow(logs(colours[:, None]) - logs(table[None]))
    return np.asarray(alike.sum(axis=1) < LEAST_ALIKE)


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
