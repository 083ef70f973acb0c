"""Where the family's decks and house rules are kept."""

import hashlib
import threading
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import msgspec
from cachetools import LRUCache, cached

from brickref.device.files.disk import write_safely
from brickref.device.files.store import MOST_FILES, FileStore
from brickref.device.games.creationary.files.decks import DeckFile, read_deck
from brickref.device.games.creationary.files.house_rules import read_house_rules
from brickref.game.games.creationary.cards import Card
from brickref.game.games.creationary.house import CATEGORIES, HouseRules
from brickref.game.model.text import Text, text
from brickref.game.model.values import Frozen

VERSION = 1  # of deck-categories.json
MOST_CACHED_CARDS = 600_000  # three of the longest decks

_house_rules = lru_cache(MOST_FILES)(read_house_rules)  # every deck asks for their categories


class HouseRuleStore(FileStore[HouseRules]):
    suffixes = (".toml",)

    def __init__(self, data: Path) -> None:
        super().__init__(data / "house-rules")

    def parse(self, raw: bytes, name: str) -> HouseRules:
        return _house_rules(raw, name)

    def name_inside(self, content: HouseRules) -> str | None:
        return content.name

    def confirmation(self, name: str, content: HouseRules, *, replaced: bool) -> Text:
        return text("house_replaced" if replaced else "house_added", name=name)

    def new_categories(self) -> tuple[str, ...]:
        return tuple(name for rules in self.load()[0].values() for name in rules.new_categories)


class _Used(Frozen, frozen=True):
    """The new categories that the family's decks have used."""

    version: int = VERSION
    names: tuple[str, ...] = ()


class DeckStore(FileStore[tuple[Card, ...]]):
    suffixes = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods")

    def __init__(self, data: Path) -> None:
        super().__init__(data / "decks")
        self._house_rules = HouseRuleStore(data)
        self._used_file = data / "deck-categories.json"

    def parse(self, raw: bytes, name: str) -> tuple[Card, ...]:
        """Reads a deck.

        A category that a deck has once used stays known, so no change of house rules can spoil the deck.
        """
        used = self._used()
        cards = _deck(raw, self.new_categories()).cards
        if used.version <= VERSION and (new := {card.category for card in cards} - {*CATEGORIES, *used.names}):
            with suppress(OSError):  # it is tried again at the next reading
                write_safely(self._used_file, msgspec.json.encode(_Used(VERSION, (*used.names, *sorted(new)))))
        return cards

    def new_categories(self) -> tuple[str, ...]:
        """The categories that a deck may use beside the box's."""
        names = (*self._used().names, *self._house_rules.new_categories())
        return tuple({name.casefold(): name for name in names}.values())

    def _used(self) -> _Used:
        try:
            return msgspec.json.decode(self._used_file.read_bytes(), type=_Used)
        except (OSError, ValueError):
            return _Used()

    def remarks(self, raw: bytes) -> tuple[Text, ...]:
        return super().remarks(raw) + _deck(raw, self.new_categories()).skipped

    def confirmation(self, name: str, content: tuple[Card, ...], *, replaced: bool) -> Text:
        words = {(card.category, card.key) for card in content}
        return text("deck_replaced" if replaced else "deck_added", name=name, count=len(words))


@cached(
    LRUCache(MOST_CACHED_CARDS, getsizeof=lambda deck: len(deck.cards)),
    key=lambda raw, new_categories: (hashlib.sha256(raw).digest(), new_categories),
    lock=threading.Lock(),
)
def _deck(raw: bytes, new_categories: tuple[str, ...]) -> DeckFile:
    """Reads a deck, with a cache: a long one takes seconds, and all are loaded again whenever any file changes."""
    return read_deck(raw, new_categories)
