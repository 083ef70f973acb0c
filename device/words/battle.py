"""The words for the battle."""

from brickref.device.words.marks import Phrase

PHRASES: dict[str, Phrase] = {}
