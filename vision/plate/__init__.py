"""Finds the baseplate from its studs alone, and measures on it."""

from brickref.vision.plate.find import MIN_PX_PER_PIP, find_plate, measure
from brickref.vision.plate.plate import PIP_MM, Plate

__all__ = ["MIN_PX_PER_PIP", "PIP_MM", "Plate", "find_plate", "measure"]
