"""The words for the network."""

from brickref.device.words.marks import Phrase

PHRASES: dict[str, Phrase] = {}
