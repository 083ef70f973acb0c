"""The words for Creationary."""

from brickref.device.words.creationary import files, play, refusals, setup
from brickref.device.words.marks import Phrase

PHRASES: dict[str, Phrase] = play.PHRASES | setup.PHRASES | refusals.PHRASES | files.PHRASES
