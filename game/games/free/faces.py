"""What a die can show, and what each face is called.

A *tile* is what the camera tells apart: a colour, a number of dots or a taught name. Meanings and the tally go by tile.
A *face* is what is shown and called: the green tile is "nature" if it has a print, and "green" if it is plain.
"""

from brickref.game.model.status import Tile, taught_tile_name
from brickref.game.model.text import Text, text, verbatim
from brickref.game.model.values import Colour, Frozen

DOTS = ("1", "2", "3", "4", "5", "6")
_COLOURS: dict[str, Colour] = {
    "green": "green",
    "red": "red",
    "blue": "blue",
    "yellow": "yellow",
    "question": "black",
    "orange": "orange",
    "black": "black",
    "white": "white",
}
# The faces of the Creationary die, each with its tile and its picture.
_BOX = {
    "nature": ("green", "🌳"),
    "buildings": ("red", "🏠"),
    "things": ("blue", "🔧"),
    "vehicles": ("yellow", "🚗"),
    "choose": ("question", "❓"),
    "double": ("orange", "✌️"),
    "challenge": ("black", "💪"),
}
_PRINTED = {tile: face for face, (tile, _) in _BOX.items() if tile != "black"}


class FaceView(Frozen, frozen=True):
    """A face as displays draw it: its `dots`, or else its `colour` with any `picture`."""

    name: str
    tile: str
    label: Text
    colour: Colour
    picture: str | None = None
    dots: int | None = None


def look(face: str) -> FaceView:
    if face in DOTS:
        return FaceView(face, face, verbatim(face), "white", dots=int(face))
    if face in _BOX:
        tile, picture = _BOX[face]
        return FaceView(face, tile, text(f"tile_{face}"), _COLOURS[tile], picture)
    if face in _COLOURS:
        return FaceView(face, face, text(f"free_{face}"), _COLOURS[face])
    return FaceView(face, face, taught_tile_name(face), "purple", "⭐")


def tiles(taught: tuple[str, ...]) -> tuple[str, ...]:
    return (*_COLOURS, *(name for name in taught if name not in _BOX), *DOTS)


def names(taught: tuple[str, ...]) -> tuple[str, ...]:
    """All that a face may be called in a command."""
    return (*_BOX, *tiles(taught))


def face_of(tile: str, *, plain: bool) -> str:
    """The face that this tile is on a die whose coloured tiles are `plain`, or else printed."""
    return tile if plain and tile != "question" else _PRINTED.get(tile, tile)


def is_plain(face: str) -> bool | None:
    """Whether a die with this face has plain tiles, or None if the face does not tell."""
    tile = look(face).tile
    return face == tile if tile in _PRINTED and tile != "question" else None


def seen(tile: Tile) -> str:
    """The face for what the camera saw."""
    if tile.value or tile.colour is None:
        return str(tile.value)
    return face_of(
        "question" if (tile.colour, tile.printed) == ("black", True) else tile.colour, plain=not tile.printed
    )


def for_the_camera(face: str) -> Tile:
    shown = look(face)
    if shown.dots:
        return Tile(value=shown.dots)
    return Tile(_COLOURS.get(shown.tile, face), printed=face in _PRINTED.values())
