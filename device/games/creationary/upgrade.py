"""Brings the family's house rules and decks from Brickref 0.1 up to date, so that each deck keeps all its words.

0.1 took a line that is very like a heading for a word, and read a workbook's sheets even if they looked like notes.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path

from brickref.device.files.text import Unreadable, as_text
from brickref.device.files.upgrade import upgrade, upgrade_toml
from brickref.device.files.workbook import is_workbook, read_sheets
from brickref.device.games.creationary.files import deck_list, deck_table, vocabulary
from brickref.device.games.creationary.files.decks import read_deck
from brickref.device.games.creationary.files.stores import DeckStore, HouseRuleStore
from brickref.game.games.creationary.cards import Card
from brickref.game.model.text import Text


def upgrade_files(data: Path) -> list[Text]:
    remarks = upgrade_toml(data, HouseRuleStore(data))  # first, as decks use their categories
    decks = DeckStore(data)
    return remarks + upgrade(data, decks, partial(_mended, new_categories=decks.new_categories()), sample=4000)


def _mended(content: bytes, new_categories: Collection[str]) -> bytes:
    """A workbook cannot be edited, so one that would lose words becomes a plain list. Raises `Unreadable`."""
    sheets = list(read_sheets(content).values()) if is_workbook(content) else [as_text(content)]
    marked = [_with_words_quoted(sheet, vocabulary.categories_with(new_categories)).encode() for sheet in sheets]
    cards: list[Card] = []
    for sheet in filter(bytes.strip, marked):
        with suppress(deck_table.NoDeck):
            cards += read_deck(sheet, new_categories).cards

    def holds_them_all(candidate: bytes) -> bool:
        try:
            return _words(read_deck(candidate, new_categories).cards) >= _words(cards)
        except Unreadable:
            return False

    rewritten = _as_list(cards) if is_workbook(content) else marked[0]
    return next(filter(holds_them_all, (content, rewritten)), content)


def _words(cards: Iterable[Card]) -> set[tuple[str, str]]:
    return {(card.category, card.key) for card in cards}


def _quoted(word: str) -> str:
    return '"{}"'.format(word.replace('"', '""'))


def _with_words_quoted(sheet: str, categories: dict[str, str]) -> str:
    """The list with quotation marks round each word that would now be taken for a misspelt heading."""
    lines = sheet.split("\n")
    if not deck_table.has_header(lines) and deck_list.has_heading(lines, categories):
        for number, entry in deck_list.entries(lines, categories):
            word = lines[number - 1].strip(f"{deck_table.DELIMITERS} ")
            if isinstance(entry, Text) and entry.code == "deck_misspelt_heading" and not word.endswith(":"):
                lines[number - 1] = _quoted(word)
    return "\n".join(lines)


def _as_list(cards: list[Card]) -> bytes:
    by_word: dict[tuple[str, str], list[Card]] = defaultdict(list)
    for card in cards:
        by_word[card.category, card.key].append(card)
    piles: dict[str, list[str]] = defaultdict(list)
    for card, *copies in by_word.values():
        one_level = all(copy.level == card.level for copy in copies)
        piles[f"{card.category}\n{card.level}" if one_level else card.category].append(f"- {_quoted(card.word)}")
    return "\n".join("\n".join((heading, *words, "")) for heading, words in piles.items()).encode()
