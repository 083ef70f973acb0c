"""Photos of models. They are taken unasked, so they must show no card, whose words are secret, and no hand."""

from dataclasses import dataclass

import cv2
import numpy as np

from brickref.vision.arrays import Array
from brickref.vision.facts import Picture
from brickref.vision.models.cards import had_card_under
from brickref.vision.models.finder import Found
from brickref.vision.models.masker import Part, parts
from brickref.vision.models.window import Window
from brickref.vision.motion.masks import grown, touching

AROUND, LEAST_CELLS = 8, 42  # cells that the masker sees beyond a model, and along its window at the least
TOUCHING = 3  # of the masker's pixels
CARD, MOST_CARD = 0.5, 8  # the chance that marks a card, and the cells of it that may seem to touch a model
LEAST_BRICKS = 0.5  # the share of what the finder took for the model

MARGIN = 0.1  # of a model's longer side
SLIMMEST = 3 / 4  # a photo's shorter side over its longer


@dataclass(frozen=True, eq=False)
class Silhouette:
    """A mask of a model's pixels in a square picture of a window."""

    window: Window
    mask: Array

    def cut_from(self, frame: Picture, px_per_cell: float) -> Picture:
        """The model alone. All else is painted in the table's colour, whether or not it was recognised."""
        step = self.window.side * px_per_cell / len(self.mask)
        origin = (np.add(self.window.middle, 0.5) - self.window.side / 2) * px_per_cell
        corner, sides = step * np.reshape(cv2.boundingRect(self.mask), (2, 2))
        size = np.round(np.maximum(sides, SLIMMEST * sides.max()) + 2 * MARGIN * sides.max()).astype(int)
        corner = np.round(origin + corner + (sides - size) / 2)
        photo = cv2.getRectSubPix(frame, size.tolist(), (corner + (size - 1) / 2).tolist())

        to_photo = np.column_stack([step * np.eye(2), origin + (step - 1) / 2 - corner])
        kept = cv2.GaussianBlur(self.mask.astype(np.float32), (5, 5), 1)
        share = np.clip(4 * cv2.warpAffine(kept, to_photo, size.tolist()) - 1.5, 0, 1)
        table = np.median(self.window.cut(frame, px_per_cell, len(self.mask))[self.mask == 0], axis=0)
        return cv2.blendLinear(photo, np.full_like(photo, table), share, 1 - share)


def close_up(frame: Picture, model: Found, scale: float = 1) -> Picture | None:
    """The model's photo, if it has a `silhouette`. `frame` is that in which it was found, at `scale` times the size."""
    shape = silhouette(frame, model, scale)
    return shape.cut_from(frame, model.cell_px * scale) if shape else None


def silhouette(frame: Picture, model: Found, scale: float = 1) -> Silhouette | None:
    """None if the model seems to stand on a card, or not to be of bricks."""
    candidate = model.candidate
    if had_card_under(candidate, model.ground.picture):
        return None
    left, top, width, height = candidate.box
    window = Window(left + (width - 1) / 2, top + (height - 1) / 2, max(max(width, height) + 2 * AROUND, LEAST_CELLS))
    chances = parts(frame, model.cell_px * scale, window, model.ground)
    px = chances.shape[1]
    bricks = (chances[Part.BRICKS] > 0.5) & window.cut(model.cells, px=px)  # without a heap that it touches
    mask = touching(bricks, window.cut(candidate.cells(model.cells.shape), px=px))
    card = (chances[Part.CARD] > CARD) & grown(mask, TOUCHING)
    brick_cells, card_cells = (cv2.countNonZero(each) * (window.side / px) ** 2 for each in (mask, card))
    return Silhouette(window, mask) if brick_cells > LEAST_BRICKS * candidate.area and card_cells <= MOST_CARD else None
