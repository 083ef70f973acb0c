"""Reads decks of words: the bundled one, and a family's as a spreadsheet really saves it."""

import csv
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from brickref.device.creationary import vocabulary
from brickref.device.typed import (
    LONGEST_NAME,
    MOST_PROBLEMS,
    Unreadable,
    as_text,
    is_name,
    on_line,
    plain,
    tidy,
    unknown,
)
from brickref.game.creationary.cards import LEVELS, Card
from brickref.game.creationary.house import CATEGORIES
from brickref.game.text import Text, text

COLUMNS = ("category", "level", "word")
DELIMITERS = ",;\t|"
HEADER_WITHIN_LINES = 100
LONGEST_HEADER = 20_000  # characters


@cache
def bundled() -> tuple[Card, ...]:
    rows = csv.DictReader((files(__package__) / "deck.csv").read_text("utf-8").splitlines())
    return tuple(
        Card(
            row["category"],
            vocabulary.LEVELS[row["level"]],
            row["en"],
            row["picture"] or None,
            {"de": row["de"], "fr": row["fr"], "it": row["it"]},
        )
        for row in rows
    )


@dataclass(frozen=True)
class _Header:
    line: int
    delimiter: str
    names: list[str | None]  # of each column, if it is one of ours


def read_deck(content: bytes, new_categories: Collection[str] = ()) -> tuple[Card, ...]:
    """Raises `Unreadable`. A category that is not the box's must be one of the family's `new_categories`."""
    lines = as_text(content).split("\n")
    header = _find_header(lines)
    categories = vocabulary.CATEGORIES | {plain(name): name for name in new_categories}
    cards: dict[tuple[str, str], tuple[int, Card]] = {}
    problems: list[Text] = []
    for line, cells in _rows(lines, header):
        try:
            card = _card(cells, header, categories)
        except Unreadable as error:
            problems.append(on_line(line, error.problems[0]))
            if len(problems) >= MOST_PROBLEMS:
                break
            continue
        first_line, first = cards.setdefault((card.category, card.key), (line, card))
        if first.level != card.level:
            problems.append(on_line(line, text("deck_two_levels", word=card.word, other=first_line)))
    if problems or not cards:
        raise Unreadable(*problems or [text("deck_no_words")])
    return tuple(card for _, card in cards.values())


def _column_names(cells: list[str]) -> list[str | None]:
    return [vocabulary.COLUMNS.get(plain(cell)) for cell in cells]


def _find_header(lines: list[str]) -> _Header:
    """The first line that names all three columns. Anything above it is a title."""
    candidates = [
        _Header(number, delimiter, _column_names(next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))))
        for number, line in enumerate(lines[:HEADER_WITHIN_LINES], 1)
        for delimiter in DELIMITERS
        if len(line) <= LONGEST_HEADER
    ]
    best = max(candidates, key=lambda header: len(set(header.names) - {None}), default=None)
    if best is None or len(set(best.names) - {None}) < len(COLUMNS) - 1:
        raise Unreadable(on_line(1, text("deck_no_header")))
    for column in COLUMNS:
        if best.names.count(column) != 1:
            code = "deck_column_twice" if column in best.names else "deck_column_missing"
            raise Unreadable(on_line(best.line, text(code, column=column)))
    return best


def _rows(lines: list[str], header: _Header) -> Iterator[tuple[int, list[str]]]:
    """The rows that hold something, each with the line that it starts on."""
    padding = re.compile(rf'(?<=") +(?={re.escape(header.delimiter)}|$)')
    body = (padding.sub("", line) + "\n" for line in lines[header.line :])
    reader = csv.reader(body, delimiter=header.delimiter, skipinitialspace=True, strict=True)
    line = header.line + 1
    try:
        for cells in reader:
            filled = [cell for cell in cells if tidy(cell)]
            if filled and not filled[0].startswith("#") and not _repeats_header(cells, header):
                yield line, cells
            line = header.line + reader.line_num + 1
    except csv.Error as error:
        raise Unreadable(on_line(line, text("deck_stray_quote"))) from error


def _repeats_header(cells: list[str], header: _Header) -> bool:
    columns = (
        vocabulary.COLUMNS.get(plain(cell)) == name for cell, name in zip(cells, header.names, strict=False) if name
    )
    return len(cells) == len(header.names) and all(columns)


def _card(cells: list[str], header: _Header, categories: dict[str, str]) -> Card:
    if any(map(tidy, cells[len(header.names) :])):
        raise Unreadable(text("deck_extra_cells", delimiter=header.delimiter.replace("\t", "⇥")))
    typed = dict(zip(header.names, cells, strict=False))
    for column in COLUMNS:
        if not tidy(typed.get(column, "")):
            raise Unreadable(text("deck_cell_empty", column=column))
    if "\n" in typed["word"].strip() and header.delimiter in typed["word"]:
        raise Unreadable(text("deck_stray_quote"))
    category, level, word = (tidy(typed[column]) for column in COLUMNS)
    if plain(category) not in categories:
        known = list(dict.fromkeys((*CATEGORIES, *categories.values())))
        raise Unreadable(unknown("deck_unknown_category", category, known))
    if plain(level) not in vocabulary.LEVELS:
        raise Unreadable(unknown("deck_unknown_level", level, LEVELS))
    if "\ufffd" in word:
        raise Unreadable(text("deck_garbled", word=word[:LONGEST_NAME]))
    if not is_name(word):
        raise Unreadable(text("deck_word_too_long", most=LONGEST_NAME))
    return Card(categories[plain(category)], vocabulary.LEVELS[plain(level)], word)
