"""Text that was not saved as Unicode. Its accented letters are one thing on Windows and another on a Mac.

No library tells the two apart reliably in a short file, so the family is asked, or at least shown the guess.
"""

import re
from contextlib import suppress
from typing import NamedTuple

from brickref.device.files.text import MOST_BYTES, OLD_ENCODINGS, encoding_of, excerpt
from brickref.device.files.workbook import is_workbook
from brickref.game.model.text import Text, text

MOST_WORDS = 5
_WORD = re.compile(rb"[A-Za-z\x80-\xff]+")


class Reading(NamedTuple):
    encoding: str
    words: tuple[str, ...]  # the first few that have accents


class WhichReading(Exception):
    def __init__(self, choices: list[Reading]) -> None:
        self.choices = choices


def readings(content: bytes) -> list[Reading]:
    """The old encodings in which `content` can be read, the likeliest first. Empty if it is Unicode or not text."""
    if len(content) > MOST_BYTES or is_workbook(content) or (guess := encoding_of(content)) not in OLD_ENCODINGS:
        return []
    accented = dict.fromkeys(word[0] for word in _WORD.finditer(content) if not word[0].isascii())
    found = []
    for encoding in sorted(OLD_ENCODINGS, key=lambda each: each != guess) if accented else ():
        with suppress(UnicodeDecodeError):  # Windows has no letter for five of a Mac's bytes
            words = [excerpt(word.decode(encoding)) for word in accented]
            found.append(Reading(encoding, tuple(words[:MOST_WORDS])))
    return found


def as_unicode(content: bytes, chosen: str | None) -> bytes:
    """The content, as UTF-8 if it was in an old encoding.

    Raises `WhichReading` until one of its readings is `chosen`.
    """
    if not (choices := readings(content)):
        return content
    if chosen is None or chosen not in (each.encoding for each in choices):
        raise WhichReading(choices)
    return content.decode(chosen).encode("utf-8-sig")  # Excel knows UTF-8 only by its byte order mark


def guessed(content: bytes) -> tuple[Text, ...]:
    """Shows the words whose letters were guessed, if there are any."""
    return tuple(text("file_guessed", words=", ".join(guess.words)) for guess in readings(content)[:1])
