"""The words for the table."""

from brickref.device.words.marks import Phrase

PHRASES: dict[str, Phrase] = {"verbatim": "{words}"}
