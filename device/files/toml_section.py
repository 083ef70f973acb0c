"""Takes typed values from the sections of a TOML file, and notes the line of each thing that is wrong."""

import math
import re
from collections.abc import Iterator, Sequence
from typing import Any

from brickref.device.files.text import LONGEST_NAME, Unreadable, excerpt, is_name, on_line, plain, tidy, unknown
from brickref.device.files.toml_document import Document, key_of
from brickref.game.model.text import Text, text

NOTHING = ("off", "none", "no", "false")  # words for 0
NO_LIMIT = ("unlimited", "any")  # words for 0, where that switches a limit off
MOST_MISTAKES = 30  # after so many, the rest of the file is not looked at
MOST_ENTRIES = 300  # in one section or list
LONGEST_EMOJI = 10  # code points


class Section:
    """One section of a TOML file.

    Its keys are found however they are capitalised or hyphenated. A wrong value gives the `usual` one.
    """

    def __init__(
        self, values: dict[str, Any], document: Document, problems: list[Text], path: tuple[str, ...] = ()
    ) -> None:
        self._document, self.problems, self._path = document, problems, path
        self._values: dict[str, Any] = {}
        self.spellings: dict[str, str] = {}
        if len(values) > MOST_ENTRIES:
            raise Unreadable(on_line(document.line_of(path), text("toml_too_many", most=MOST_ENTRIES)))
        for typed, value in values.items():
            key = key_of(typed)
            if key in self._values:
                self.complain(key, text("toml_key_twice", key=excerpt(typed)), again=True)
            self._values[key], self.spellings[key] = value, tidy(typed)

    @classmethod
    def read(cls, content: bytes, version: int) -> "Section":
        """The top of a file that is of this `version` at most. Raises `Unreadable`. Call `finish` at the end."""
        document = Document(content)
        top = cls(document.values(), document, [])
        if top.whole("version", version, 1, 1000) > version:
            raise Unreadable(on_line(document.line_of(["version"]), text("file_newer")))
        return top

    def finish(self) -> None:
        """Raises `Unreadable` if anything in the file was wrong."""
        if self.problems:
            raise Unreadable(*sorted(self.problems, key=lambda problem: int(str(problem.params["line"]))))

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def value(self, key: str) -> object:
        return self._values.get(key)

    def written(self, key: str) -> str:
        """A text or a number as it was typed, and "" for anything else."""
        value = self._values.get(key)
        short_number = isinstance(value, int | float) and abs(value) < 1e15
        return str(value) if short_number or isinstance(value, str) else ""

    def complain(self, key: str, problem: Text, *, again: bool = False) -> None:
        self.problems.append(on_line(self._document.line_of((*self._path, key), again=again), problem))
        if len(self.problems) >= MOST_MISTAKES:
            self.finish()

    def allow(self, known: Sequence[str], *, belong_above: Sequence[str] = ()) -> None:
        for key in self:
            if key not in known:
                self.reject(key, known, belong_above=belong_above)

    def reject(self, key: str, known: Sequence[str], *, belong_above: Sequence[str] = ()) -> None:
        if key in belong_above:
            self.complain(key, text("toml_move_up", key=key))
        else:
            self.complain(key, unknown("toml_unknown_key", self.spellings[key], known))

    def section(self, key: str) -> "Section":
        values = self._values.get(key, {})
        if not isinstance(values, dict):
            self.complain(key, text("toml_needs_table", key=key))
            values = {}
        return Section(values, self._document, self.problems, (*self._path, key))

    def number(
        self, key: str, usual: float, least: float, most: float, *, whole: bool = False, zero_is_off: bool = False
    ) -> float:
        value = self.written(key) if key in self._values else str(usual)
        zero = plain(value) in NOTHING or (zero_is_off and plain(value) in NO_LIMIT)
        try:
            number = 0.0 if zero else float(re.sub(r",(?=\d\d?$)", ".", value))
        except ValueError:
            number = math.nan
        if least <= number <= most and (number.is_integer() or not whole):
            return number
        self.complain(key, text("toml_needs_whole" if whole else "toml_needs_number", key=key, least=least, most=most))
        return usual

    def whole(self, key: str, usual: int, least: int, most: int) -> int:
        return int(self.number(key, usual, least, most, whole=True))

    def name(self, key: str, most: int = LONGEST_NAME) -> str | None:
        value = self._values.get(key)
        if isinstance(value, str) and is_name(tidy(value)) and len(tidy(value)) <= most:
            return tidy(value)
        if value is not None:
            self.complain(key, text("toml_needs_words", key=key, most=most))
        return None

    def names(self, key: str) -> list[str]:
        value = self._values.get(key)
        items = [value] if isinstance(value, str) else value
        if isinstance(items, list) and len(items) > MOST_ENTRIES:
            self.complain(key, text("toml_too_many", most=MOST_ENTRIES))
            return []
        if isinstance(items, list) and items and all(isinstance(item, str) and is_name(tidy(item)) for item in items):
            return [tidy(item) for item in items]
        if value is not None:
            self.complain(key, text("toml_needs_list", key=key))
        return []

    def emoji(self, key: str, usual: str) -> str:
        picture = self.name(key) or usual
        if len(picture) > LONGEST_EMOJI or picture.isascii() or picture.isalpha():
            self.complain(key, text("toml_needs_emoji"))
        return picture
