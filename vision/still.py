"""Reads one picture, with no set-up."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from brickref.vision.dice.reader import DieReader
from brickref.vision.dots import find_d6
from brickref.vision.facts import Die, Picture, TaughtFace
from brickref.vision.plate import Plate, find_plate

ON_THE_DIE = 0.8  # die sizes from the middle of the top tile


@dataclass(frozen=True)
class Look:
    """What one picture shows."""

    plate: Plate | None
    dice: tuple[Die, ...]


def both_kinds(lego: Sequence[Die], ordinary: Iterable[Die]) -> list[Die]:
    """A dot tile is no ordinary die, so where both were found the LEGO die counts."""

    def on_lego_die(die: Die) -> bool:
        return any(math.dist(die.centre_px, other.centre_px) < ON_THE_DIE * other.size_px for other in lego)

    return [*lego, *(die for die in ordinary if not on_lego_die(die))]


def look(picture: Picture, *, taught: Iterable[TaughtFace] = ()) -> Look:
    """Finds the plate and every die in an 8-bit BGR picture."""
    plate, reader = find_plate(picture), DieReader(taught=taught)
    reader.viewpoint.use(plate)
    lego = [found.die for found in reader.read(picture)]
    return Look(plate, tuple(both_kinds(lego, find_d6(picture, plate=plate))))
