"""Reads files that people type, such as decks and house rules, however they were saved, and says what is wrong."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from brickref.game.model.text import Text, text

MOST_MEGABYTES = 5
MOST_BYTES = MOST_MEGABYTES * 1_000_000
MOST_PROBLEMS = 10
LONGEST_NAME = 60
OLD_ENCODINGS = ("cp1252", "mac-roman")  # in which older programs on Windows and on a Mac save plain text

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
_DOCUMENTS = (b"%PDF", b"{\\rtf")  # they are made of letters, but are no plain text
_FENCE = re.compile(r"^```\w* *$", re.MULTILINE)  # round text that was copied from a chat or a web page
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u2060\ufeff\u00ad]")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


class Unreadable(Exception):
    """A file cannot be used. Each of the `problems` is one sentence with the cause and the fix."""

    def __init__(self, *problems: Text) -> None:
        super().__init__(problems[0].code)
        hidden = len(problems) - MOST_PROBLEMS
        self.problems = problems[:MOST_PROBLEMS] + ((text("file_more_problems", count=hidden),) if hidden > 0 else ())


def on_line(line: int, problem: Text) -> Text:
    return text("file_line", line=line, problem=problem)


def read_bytes(path: Path) -> bytes:
    """Reads no more than it takes to see that a file is too big."""
    try:
        with path.open("rb") as file:
            return file.read(MOST_BYTES + 1)
    except OSError as error:
        raise Unreadable(text("file_cannot_open", cause=error.strerror or str(error))) from error


def encoding_of(content: bytes, old_encodings: Sequence[str] = OLD_ENCODINGS) -> str | None:
    """The name of a codec that can decode all of `content`, or None if it is not text."""
    # chardet's models take 35 MB until the program ends, which would put every table over its 300 MB. The lighter
    # libraries misread some valid UTF-8, or cannot read Mac Roman and UTF-16 that has no byte order mark.
    with suppress(UnicodeDecodeError):
        if "\0" not in content.decode().rstrip("\0"):
            return "utf-8"
    import chardet

    choices = (*_UNICODE, *old_encodings)
    found = chardet.detect(
        content, max_bytes=len(content), include_encodings=choices, no_match_encoding=None, compat_names=False
    )
    return found["encoding"]


def decode_text(content: bytes, old_encodings: Sequence[str] = OLD_ENCODINGS) -> str | None:
    """The text, with plain newlines and no byte order mark. None if `content` is not text."""
    if (encoding := encoding_of(content, old_encodings)) is None:
        return None
    typed = content.decode(encoding, errors="replace").removeprefix("\ufeff")
    # Old Windows programs end a file with NULs or a Ctrl-Z.
    return typed.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x00\x1a")


def as_text(content: bytes, old_encodings: Sequence[str] = OLD_ENCODINGS) -> str:
    """The file's text. Raises `Unreadable` for a file that is too big, empty, or no plain text."""
    if len(content) > MOST_BYTES:
        raise Unreadable(text("file_too_big", most=MOST_MEGABYTES))
    if content.startswith(_DOCUMENTS) or (typed := decode_text(content, old_encodings)) is None:
        raise Unreadable(text("file_not_text"))
    typed = _FENCE.sub("", typed)
    if not typed.strip():
        raise Unreadable(text("file_empty"))
    return typed


def tidy(typed: str) -> str:
    """The text with single spaces, and with accents stored in one way."""
    if not typed.isascii():
        typed = unicodedata.normalize("NFC", _INVISIBLE.sub("", typed))
    return " ".join(typed.split())


@lru_cache(maxsize=64)  # a long deck repeats the same few categories and levels
def plain(typed: str) -> str:
    """The text in the form that is compared: no capitals, accents or punctuation."""
    letters = (letter for letter in unicodedata.normalize("NFKD", tidy(typed)) if not unicodedata.combining(letter))
    return re.sub(r"[\W_]+", " ", "".join(letters).casefold()).strip()


def is_printable(typed: str) -> bool:
    return not _CONTROL.search(typed)


def is_name(typed: str) -> bool:
    return 0 < len(typed) <= LONGEST_NAME and is_printable(typed)


def excerpt(typed: str) -> str:
    """Short and printable, for quoting in a message."""
    return _CONTROL.sub("?", typed[:LONGEST_NAME])


def nearest(typed: str, known: Iterable[str], likeness: float = 0.6) -> str | None:
    matches = difflib.get_close_matches(typed[:LONGEST_NAME].casefold(), list(known), n=1, cutoff=likeness)
    return matches[0] if matches else None


def unknown(code: str, typed: str, known: Sequence[str]) -> Text:
    """Says that `typed` is not known, with what was probably meant or else with all that would do."""
    near = nearest(typed, known)
    fix = text("file_did_you_mean", near=near) if near else text("file_use_one_of", known=", ".join(known))
    return text(code, found=excerpt(typed), fix=fix)
