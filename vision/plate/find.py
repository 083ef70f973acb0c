"""Finds the baseplate in one picture."""

from brickref.vision.facts import Picture, Point
from brickref.vision.plate.plate import Plate


def find_plate(picture: Picture, fov: float | None = None) -> Plate | None:
    """The plate in a picture, if there is one. `fov` is the horizontal field of view in degrees."""
    return None


def measure(picture: Picture, a: Point, b: Point) -> float | None:
    """The pips between two pixels of a plate, or None if no studs are seen."""
    return None
