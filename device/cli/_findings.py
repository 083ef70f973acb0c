"""Puts what the camera code found into words and into JSON, for `look` and `watch`."""

from collections.abc import Iterable
from typing import Any

from brickref.vision.facts import Die, Doubt, Figure, Point, Tile

DOUBTS: dict[Doubt | None, str] = {
    None: "",
    "unclear": "",
    "glare": "the tile mirrors a lamp: move the lamp",
    "cocked": "it is not lying flat: throw again",
    "cut_off": "it is partly out of view: throw again",
    "not_thrown": "it was not seen to roll",
}


def point_json(point: Iterable[float], digits: int = 1) -> list[float]:
    return [round(float(number), digits) for number in point]


def plate_json(studs: tuple[int, int], corners_px: Iterable[Point]) -> dict[str, Any]:
    return {"studs": [int(count) for count in studs], "corners_px": [point_json(corner) for corner in corners_px]}


def figure_json(figure: Figure) -> dict[str, Any]:
    return {"id": figure.id, "at": point_json(figure.at, 2), "foot_px": point_json(figure.foot_px), "sure": figure.sure}


def die_json(die: Die) -> dict[str, Any]:
    fields: dict[str, Any] = {"kind": die.kind}
    if die.kind == "lego":
        fields |= {"colour": die.colour, "printed": die.printed}
    fields |= {"value": die.value, "sure": die.sure, "centre_px": point_json(die.centre_px)}
    if not die.sure:
        fields |= {"doubt": die.doubt, "likely": [vars(tile) for tile in die.likely]}
    return fields


def tile_words(tile: Tile) -> str:
    if tile.value:
        return f"{tile.value} dot{'s' * (tile.value > 1)}"
    return f"{'printed' if tile.printed else 'plain'} {tile.colour}"


def face_words(die: Die) -> str:
    """The face in a word or two, as a label on a picture."""
    if not die.sure:
        return "not sure"
    return str(die.value) if die.kind == "d6" else tile_words(Tile(die.colour or "", die.printed, die.value))


def die_words(die: Die) -> str:
    name = "LEGO die" if die.kind == "lego" else "ordinary die"
    words = f"{name} at {die.centre_px[0]:.0f},{die.centre_px[1]:.0f}: {face_words(die)}"
    if not die.sure and die.likely:
        words += ", perhaps " + " or ".join(map(tile_words, die.likely))
    return f"{words} ({DOUBTS[die.doubt]})" if DOUBTS[die.doubt] else words


def plate_words(studs: tuple[int, int]) -> str:
    return f"plate of {studs[0]} x {studs[1]} studs"
