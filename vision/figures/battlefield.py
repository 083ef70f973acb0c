"""The plate and the figures on it, from one rest of the table to the next."""

from collections.abc import Sequence

from brickref.vision.facts import Die, Figure, Picture, Point, Sighting
from brickref.vision.plate import Plate


class Battlefield:
    def __init__(self, fov: float | None = None) -> None:
        self.plate: Plate | None = None
        self.figures: tuple[Figure, ...] = ()

    def settle(self, frame: Picture, dice: Sequence[Die] = ()) -> list[Sighting]:
        return []

    def add(self, at: Point) -> list[Sighting]:
        return []

    def move(self, id: int, at: Point) -> list[Sighting]:
        return []

    def remove(self, id: int) -> list[Sighting]:
        return []

    def all_scenery(self) -> list[Sighting]:
        return []

    def restore(self, figures: Sequence[Figure]) -> list[Sighting]:
        return []

    def portrait(self, id: int) -> Picture | None:
        return None
