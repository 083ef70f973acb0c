"""The words for the machine."""

from brickref.device.words.marks import Phrase

PHRASES: dict[str, Phrase] = {}
