"""The network that says which pixels of a photo are bricks, and which are a card. It looks closer than the sorter."""

from enum import IntEnum

from brickref.vision.arrays import Array
from brickref.vision.facts import Picture
from brickref.vision.models.sorter import planes, said_of
from brickref.vision.models.window import Window
from brickref.vision.motion.small_frame import SmallFrame
from brickref.vision.networks import MODELS, softmax

MODEL = MODELS / "masker.onnx"
PX_PER_CELL = 3  # so studs have about the size that it learnt
STEP_PX, LEAST_PX, MOST_PX = 32, 128, 320  # of its input's side


class Part(IntEnum):
    REST = 0  # the table and what lay there before, hands, dice and the like
    BRICKS = 1
    CARD = 2  # one that has just come


def parts(frame: Picture, px_per_cell: float, window: Window, before: SmallFrame) -> Array:
    """The chance of each `Part` at each pixel of a square picture of the window."""
    px = min(max(round(window.side * PX_PER_CELL / STEP_PX) * STEP_PX, LEAST_PX), MOST_PX)
    now, then = (window.cut(small.picture, px=px) for small in (before.followed_by(frame, before.time), before))
    return softmax(said_of(MODEL, planes(window.cut(frame, px_per_cell, px), now, then), turns=4))
