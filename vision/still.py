"""Reads one picture, with no set-up."""

from collections.abc import Iterable
from dataclasses import dataclass

from brickref.vision.dice.d6 import find_d6
from brickref.vision.dice.d6.crops import TopFace
from brickref.vision.dice.kinds import both_kinds
from brickref.vision.dice.lego.reader import DieReader
from brickref.vision.facts import Die, Picture, TaughtFace
from brickref.vision.plate import Plate, find_plate


@dataclass(frozen=True)
class Look:
    """What one picture shows."""

    plate: Plate | None
    dice: tuple[Die, ...]


def look(picture: Picture, *, taught: Iterable[TaughtFace] = ()) -> Look:
    """Finds the plate and every die in an 8-bit BGR picture."""
    plate, reader = find_plate(picture), DieReader(taught=taught)
    reader.viewpoint.use(plate)
    lego = reader.read(picture)
    certain = [TopFace(*found.die.centre_px, found.die.size_px) for found in lego if found.certain]
    return Look(plate, tuple(both_kinds(lego, find_d6(picture, besides=certain, plate=plate, any_lens=True))))
