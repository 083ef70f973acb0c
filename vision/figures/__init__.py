"""Follows the plate and the figures on it."""

from brickref.vision.figures.battlefield import Battlefield

__all__ = ["Battlefield"]
