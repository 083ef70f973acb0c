"""Reads the top tile, once it has been cut out and straightened."""

from dataclasses import dataclass

import numpy as np

from brickref.vision.dice import networks
from brickref.vision.dice.glare import weigh_glare
from brickref.vision.dice.pose import Pose
from brickref.vision.facts import Picture, Tile

FACE_PX, FACE_MM = 32, 26.0  # the tile and its frame, which shows how bright the light is and of what colour
# The reader's outputs are these, then a face without a tile, any other tile, "printed" and "glare".
FACES = (
    *(Tile(colour) for colour in ("green", "red", "blue", "yellow", "orange", "white", "black")),
    Tile("black", printed=True),
    *(Tile("white", True, value) for value in range(1, 7)),
)


@dataclass(frozen=True)
class Reading:
    """The chance of each standard face. What is missing from 1 is the chance of some other tile, or of none."""

    chances: dict[Tile, float]
    printed: bool
    glare: bool


def face_of(tile: Tile) -> Tile:
    """What tells a tile from the others: its dots, else its colour, and on black alone whether it is printed."""
    if tile.value:
        return Tile("white", True, tile.value)
    return Tile(tile.colour, tile.printed and tile.colour == "black")


def cut_face(picture: Picture, pose: Pose) -> Picture:
    return networks.cut(picture, pose.top, pose.edges * FACE_MM / FACE_PX, FACE_PX)


def read_face(face: Picture) -> Reading:
    """Reads it all four ways round, so that a reading is only sure if they agree."""
    said = networks.run("reader", [np.ascontiguousarray(np.rot90(face, quarters)) for quarters in range(4)])
    odds = np.exp(said[:, :-2] - said[:, :-2].max(axis=1, keepdims=True))
    chances = dict(zip(FACES, (odds / odds.sum(axis=1, keepdims=True)).mean(axis=0).tolist(), strict=False))
    chances, washed_out = weigh_glare(face, chances)
    printed, glare = said[:, -2:].mean(axis=0) > 0
    return Reading(chances, bool(printed), bool(glare) or washed_out)
