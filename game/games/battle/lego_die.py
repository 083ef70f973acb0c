"""The numbers that the faces of the Creationary die stand for, in a family with no ordinary dice."""

from typing import NamedTuple

from brickref.game.model.status import Tile
from brickref.game.model.values import Colour


class Face(NamedTuple):
    value: int
    colour: Colour
    picture: str


FACES = {
    "nature": Face(1, "green", "🌳"),
    "buildings": Face(2, "red", "🏠"),
    "things": Face(3, "blue", "🔧"),
    "vehicles": Face(4, "yellow", "🚗"),
    "choose": Face(5, "black", "?"),
    "double": Face(6, "orange", "x2"),
}


def value_of(tile: Tile) -> int | None:
    """The tile's dots, or else its face's number. A tile that the camera was taught has its face's name as colour."""
    return tile.value or next((face.value for name, face in FACES.items() if tile.colour in (name, face.colour)), None)


def tile_for(value: int) -> Tile:
    return next(Tile(face.colour, printed=True) for face in FACES.values() if face.value == value)
