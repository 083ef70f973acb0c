"""Reads the top tile, once it has been cut out and straightened."""

from dataclasses import dataclass

import numpy as np

from brickref.vision.dice.lego import networks
from brickref.vision.dice.lego.glare import weigh_glare
from brickref.vision.dice.lego.pose import Pose
from brickref.vision.facts import Picture, Tile
from brickref.vision.networks import softmax

FACE_PX, FACE_MM = 32, 26.0  # the tile and its frame, which shows how bright the light is and of what colour
BEYOND_DOUBT = 0.99
# The reader's outputs are these, then a face without a tile, any other tile, "printed" and "glare".
FACES = (
    *(Tile(colour) for colour in ("green", "red", "blue", "yellow", "orange", "white", "black")),
    Tile("black", printed=True),
    *(Tile("white", True, value) for value in range(1, 7)),
)


@dataclass(frozen=True)
class TileReading:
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


def read_face(face: Picture) -> TileReading:
    """Reads a top tile. Unless that is beyond doubt, it is read all four ways round, and only sure if they agree."""
    said = [networks.run("reader", face)]
    if softmax(said[0][:-2]).max() < BEYOND_DOUBT:
        said += [networks.run("reader", np.rot90(face, quarters)) for quarters in (1, 2, 3)]
    shares = np.mean([softmax(one[:-2]) for one in said], axis=0)
    printed, glare = (np.mean(said, axis=0)[-2:] > 0).tolist()
    chances, washed_out = weigh_glare(face, dict(zip(FACES, shares.tolist(), strict=False)), printed=printed)
    return TileReading(chances, printed, glare or washed_out)
