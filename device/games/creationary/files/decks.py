"""Reads decks of words: the bundled one, and a family's as a table, a plain list or a workbook."""

import csv
import re
from collections.abc import Collection
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from brickref.device.files.text import MOST_PROBLEMS, Unreadable, as_text, excerpt, on_line, plain
from brickref.device.files.workbook import is_workbook, read_sheets
from brickref.device.games.creationary.files import deck_list, deck_table, vocabulary
from brickref.device.games.creationary.files.deck_table import NoDeck
from brickref.game.games.creationary.cards import Card
from brickref.game.model.text import Text, text

# The names of sheets of notes, and of the summary that Numbers adds to what it exports.
_NOTES = re.compile(r"\b(?:notes?|notiz(?:en)?|remarques|appunti|to ?do|read ?me|infos?)\b|e[xs]port")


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


class DeckFile(NamedTuple):
    cards: tuple[Card, ...]  # a word with no level has a card on each
    skipped: tuple[Text, ...] = ()  # each sheet of a workbook that was passed over, with the cause


def read_deck(content: bytes, new_categories: Collection[str] = ()) -> DeckFile:
    """Reads a deck, or raises `Unreadable`. A category that is not the box's must be one of `new_categories`."""
    categories = vocabulary.categories_with(new_categories)
    sheets = read_sheets(content) if is_workbook(content) else {"": as_text(content)}
    filled = {name: typed.split("\n") for name, typed in sheets.items() if typed.strip(",\n")}
    if len(filled) > 1:
        return _workbook(filled, categories)
    return DeckFile(_without_repeats(_cards(next(iter(filled.values()), []), categories)))


def _workbook(sheets: dict[str, list[str]], categories: dict[str, str]) -> DeckFile:
    """Reads a workbook. A mistake in a sheet of words refuses the file. Any other sheet is skipped, and named."""
    tables = {name for name, lines in sheets.items() if deck_table.has_header(lines)}
    cards: list[Card] = []
    skipped = []
    for name, lines in sheets.items():
        # Notes that mention a category look just like a list of words under a title.
        like_notes = _NOTES.search(plain(name)) or (tables and deck_list.has_title(lines, categories))
        try:
            if name not in tables and like_notes:
                raise NoDeck(text("deck_like_notes"))
            cards += _cards(lines, categories)
        except NoDeck as error:
            skipped.append(text("deck_sheet_skipped", sheet=excerpt(name), problem=error.problems[0]))
        except Unreadable as error:
            raise Unreadable(*(text("deck_sheet", sheet=excerpt(name), problem=p) for p in error.problems)) from error
    if not cards:
        raise Unreadable(*skipped)
    return DeckFile(_without_repeats(cards), tuple(skipped[:MOST_PROBLEMS]))


def _without_repeats(cards: list[Card]) -> tuple[Card, ...]:
    return tuple({(card.category, card.key, card.level): card for card in cards}.values())


def _cards(lines: list[str], categories: dict[str, str]) -> list[Card]:
    if header := deck_table.find_header(lines):
        entries = deck_table.entries(lines, header, categories)
    elif deck_list.has_heading(lines, categories):
        entries = deck_list.entries(lines, categories)
    else:
        raise NoDeck(on_line(1, text("deck_no_header")))
    first: dict[tuple[str, str], tuple[int, tuple[Card, ...]]] = {}
    problems = []
    for line, entry in entries:
        if isinstance(entry, Text):
            problems.append(on_line(line, entry))
        else:
            card = entry[0]
            other_line, others = first.setdefault((card.category, card.key), (line, entry))
            if others is not entry and [each.level for each in others] != [each.level for each in entry]:
                problems.append(on_line(line, text("deck_two_levels", word=card.word, other=other_line)))
        if len(problems) >= MOST_PROBLEMS:
            break
    if problems:
        raise Unreadable(*problems)
    if not first:
        raise NoDeck(text("deck_no_words"))
    return [card for _, cards in first.values() for card in cards]
