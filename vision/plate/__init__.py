"""Finds the baseplate from its studs alone, and measures on it."""

from brickref.vision.plate.find import find_plate, measure
from brickref.vision.plate.plate import PIP_MM, Plate

__all__ = ["PIP_MM", "Plate", "find_plate", "measure"]
