"""The one reader of TOML. It states the limits, names the line that it cannot read, and knows where each key stands."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import tomli

from brickref.device.files.text import OLD_ENCODINGS, Unreadable, as_text, excerpt, on_line, plain, tidy
from brickref.device.files.toml_typing import as_meant
from brickref.game.model.text import text

MOST_KILOBYTES = 200
MOST_LINES = 2000
MOST_KEY_PARTS = 16  # the parser's time and memory grow with the square of this

_KEY_PART = r"""(?:[\w-]++|"(?:[^"\\]|\\.)*+"|'[^']*+')"""
_KEY = rf"{_KEY_PART}(?:[ \t]*+\.[ \t]*+{_KEY_PART})*+"
_LONG_KEY = re.compile(rf"(?:\.[ \t]*+{_KEY_PART}[ \t]*+){{{MOST_KEY_PARTS}}}")
_HEADING_OR_KEY = re.compile(rf"\s*(?:\[+\s*(?P<heading>{_KEY})\s*\]+\s*(?:#|$)|(?P<key>{_KEY})\s*=)")
_UNREADABLE = (ValueError, RecursionError)


class BadLine(Unreadable):
    def __init__(self, number: int, line: str, *, twice: bool) -> None:
        found = excerpt(tidy(line))
        key = found.partition("=")[0].strip()
        super().__init__(
            on_line(number, text("toml_key_twice", key=key) if twice else text("toml_syntax", found=found))
        )
        self.number, self.twice = number, twice


def key_of(typed: str) -> str:
    """A key in the form that is compared, so that capitals and hyphens do not matter."""
    return plain(typed).replace(" ", "_").replace("color", "colour")


class Document:
    """A TOML file. `lines` holds it with the typing slips mended: see `as_meant`."""

    def __init__(self, content: bytes, old_encodings: Sequence[str] = OLD_ENCODINGS) -> None:
        """Raises `Unreadable` for what is no text, or is past a limit."""
        if len(content) > MOST_KILOBYTES * 1000:
            raise Unreadable(text("toml_too_big", most=MOST_KILOBYTES))
        typed = as_text(content, old_encodings).removesuffix("\n")
        self._typed, self.lines = typed.split("\n"), as_meant(typed).split("\n")
        if len(self.lines) > MOST_LINES:
            raise Unreadable(text("toml_too_long", most=MOST_LINES))
        for number, line in enumerate(self.lines, 1):
            if _LONG_KEY.search(line):
                raise Unreadable(on_line(number, text("toml_long_key", most=MOST_KEY_PARTS)))

    def values(self) -> dict[str, Any]:
        """Parses the file. Raises `BadLine`."""
        try:
            return tomli.loads(self.source)
        except tomli.TOMLDecodeError as error:
            raise self._bad_line(min(error.lineno, len(self.lines))) from error
        except _UNREADABLE as error:  # a number too long or brackets too deep for Python
            raise self._bad_line(len(self.lines)) from error

    @property
    def source(self) -> str:
        return "\n".join(self.lines) + "\n"

    def _bad_line(self, stopped_at: int) -> BadLine:
        """The error for the line at which the parser stopped.

        A good line can stop the parser too: it repeats a key, or follows a bracket that was never closed.
        """
        number, twice = stopped_at, False
        if _reads(self.lines[: stopped_at - 1]):
            twice = _reads([self.lines[stopped_at - 1]])
        else:
            number = next((n for n in range(stopped_at, 0, -1) if not _reads([self.lines[n - 1]])), stopped_at)
        return BadLine(number, self._typed[number - 1], twice=twice)

    def line_of(self, path: Sequence[str], *, again: bool = False) -> int:
        """Where the last of these nested keys stands, or else its table. With `again`, where it is repeated."""
        paths = (tuple(path[:depth]) for depth in range(len(path), 0, -1))
        numbers = next(filter(None, map(self._lines_by_path.get, paths)), [1])
        return numbers[-1 if again else 0]

    @cached_property
    def _lines_by_path(self) -> dict[tuple[str, ...], list[int]]:
        found = defaultdict(list)
        heading: tuple[str, ...] = ()
        for number, line in enumerate(self.lines, 1):
            if match := _HEADING_OR_KEY.match(line):
                parts = tuple(map(key_of, re.findall(_KEY_PART, match["heading"] or match["key"])))
                above, heading = ((), parts) if match["heading"] else (heading, heading)
                for depth in range(1, len(parts) + 1):
                    found[above + parts[:depth]].append(number)
        return found


def _reads(lines: list[str]) -> bool:
    try:
        tomli.loads("\n".join(lines))
    except _UNREADABLE:
        return False
    return True
