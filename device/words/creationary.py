"""The words for the creationary."""

from brickref.device.words.marks import Phrase

PHRASES: dict[str, Phrase] = {}
