"""Reads one picture, with no set-up."""

from collections.abc import Iterable
from dataclasses import dataclass

from brickref.vision.dots import find_d6
from brickref.vision.facts import Die, Picture, TaughtFace
from brickref.vision.plate import Plate, find_plate


@dataclass(frozen=True)
class Look:
    """What one picture shows."""

    plate: Plate | None
    dice: tuple[Die, ...]


def look(picture: Picture, *, taught: Iterable[TaughtFace] = ()) -> Look:
    """Finds the plate and every die in an 8-bit BGR picture."""
    plate = find_plate(picture)
    return Look(plate, tuple(find_d6(picture, plate=plate)))
