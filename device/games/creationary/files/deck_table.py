"""A deck as a spreadsheet saves it: rows of category, level and word, and a header that names the columns."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from operator import itemgetter

from brickref.device.files.text import (
    LONGEST_NAME,
    Unreadable,
    excerpt,
    is_name,
    on_line,
    plain,
    tidy,
    unknown,
)
from brickref.device.games.creationary.files import vocabulary
from brickref.game.games.creationary.cards import Card
from brickref.game.model.players import LEVELS
from brickref.game.model.text import Text, text

COLUMNS = ("category", "level", "word")
DELIMITERS = ",;\t|"
HEADER_WITHIN_LINES = 100  # further down, only lines that mention the level's column are tried
LONGEST_HEADER = 20_000  # characters
COMMENT = re.compile(r"#(?!\d)")  # "#1" numbers a row
_LEVEL_COLUMN = re.compile("|".join(word[:5] for word, column in vocabulary.COLUMNS.items() if column == "level"))

Entry = tuple[Card, ...] | Text  # the cards of one word, or what is wrong with its line


class NoDeck(Unreadable):
    """The text has no header, so it may never have been meant as a deck, like a workbook's sheet of notes."""


@dataclass(frozen=True)
class Header:
    line: int
    delimiter: str
    names: list[str | None]  # of each column, if it is one of ours

    @cached_property
    def width(self) -> int:
        return len(self.names)

    @cached_property
    def pick(self) -> Callable[[list[str]], Sequence[str]]:
        """Takes a row's category, level and word."""
        return itemgetter(*map(self.names.index, COLUMNS))


def _column_names(cells: Sequence[str]) -> list[str | None]:
    return [vocabulary.COLUMNS.get(plain(cell)) for cell in cells]


def _cells(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line[:LONGEST_HEADER]], delimiter=delimiter, skipinitialspace=True))


def find_header(lines: list[str]) -> Header | None:
    """The first line that names all three columns. Sorting can have put it anywhere. Raises `Unreadable`."""
    best, most = None, len(COLUMNS) - 2
    for number, line in enumerate(lines, 1):
        if number <= HEADER_WITHIN_LINES or _LEVEL_COLUMN.search(line.casefold()):
            for delimiter in filter(line.__contains__, DELIMITERS):
                header = Header(number, delimiter, _column_names(_cells(line, delimiter)))
                if (named := len(set(header.names) - {None})) > most:
                    best, most = header, named
        if most == len(COLUMNS):
            break
    for column in COLUMNS:
        if best and best.names.count(column) != 1:
            if column in best.names:
                raise Unreadable(on_line(best.line, text("deck_column_twice", column=column)))
            raise NoDeck(on_line(best.line, text("deck_column_missing", column=column)))
    return best


def has_header(lines: list[str]) -> bool:
    try:
        return find_header(lines) is not None
    except Unreadable:
        return False


def entries(lines: list[str], header: Header, categories: dict[str, str]) -> Iterator[tuple[int, Entry]]:
    for line, cells in chain(_rows_above(lines, header, categories), _rows(lines, header)):
        if (row := tidy("".join(cells))) and not COMMENT.match(row) and (entry := _entry(cells, header, categories)):
            yield line, entry


def _rows_above(lines: list[str], header: Header, categories: dict[str, str]) -> Iterator[tuple[int, list[str]]]:
    """The rows that sorting has put above the header. Any other line there is a title."""
    for number, line in enumerate(lines[: header.line - 1], 1):
        cells = _cells(line, header.delimiter)
        category, level, word = map(plain, header.pick(cells + [""] * header.width))
        if (category in categories and (level or word)) or (level in vocabulary.LEVELS and word):
            yield number, cells


def _rows(lines: list[str], header: Header) -> Iterator[tuple[int, list[str]]]:
    """The rows below the header, each with the line that it starts on."""
    padding = re.compile(rf'" +(?={re.escape(header.delimiter)}|$)')
    body = ((padding.sub('"', line) if '" ' in line else line) + "\n" for line in lines[header.line :])
    reader = csv.reader(body, delimiter=header.delimiter, skipinitialspace=True, strict=True)
    line = header.line + 1
    try:
        for cells in reader:
            yield line, cells
            line = header.line + reader.line_num + 1
    except csv.Error as error:
        raise Unreadable(on_line(line, text("deck_stray_quote"))) from error


def _entry(cells: list[str], header: Header, categories: dict[str, str]) -> Entry | None:
    """The cards of one row, or what is wrong with it. None for a row that repeats the header."""
    if len(cells) != header.width:
        if tidy("".join(cells[header.width :])):
            return text("deck_extra_cells", delimiter=header.delimiter.replace("\t", "⇥"))
        cells = cells + [""] * (header.width - len(cells))
    typed = typed_category, typed_level, typed_word = header.pick(cells)
    category, level = categories.get(plain(typed_category)), vocabulary.LEVELS.get(plain(typed_level))
    word = tidy(typed_word)
    if "\n" in typed_word.strip() and header.delimiter in typed_word:
        return text("deck_stray_quote")
    if category and level and word:
        return word_mistake(word) or (Card(category, level, word),)
    if tuple(_column_names(typed)) == COLUMNS:
        return None
    for column, cell in zip(COLUMNS, typed, strict=True):
        if not tidy(cell):
            return text("deck_cell_empty", column=column)
    if category is None:
        return unknown("deck_unknown_category", tidy(typed_category), vocabulary.names(categories))
    return unknown("deck_unknown_level", tidy(typed_level), LEVELS)


def word_mistake(word: str) -> Text | None:
    if "\ufffd" in word:
        return text("deck_garbled", word=excerpt(word))
    return None if is_name(word) else text("deck_word_too_long", most=LONGEST_NAME)
