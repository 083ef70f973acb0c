"""Creationary's files: the bundled deck, the family's decks and house rules, and the gallery."""

from brickref.device.creationary.keeper import Keeper
from brickref.device.creationary.shelf import load_box

__all__ = ["Keeper", "load_box"]
