"""The words for Fantasy Battle."""

from brickref.device.words.battle import names, questions, refusals, story
from brickref.device.words.marks import Phrase

PHRASES: dict[str, Phrase] = names.PHRASES | questions.PHRASES | refusals.PHRASES | story.PHRASES
