"""The cards that say what to build, and how one is drawn."""

import random
from collections.abc import Collection
from typing import Literal

from brickref.game.model.players import LEVELS, Level
from brickref.game.model.values import Frozen, Language

USUAL_LEVEL: Level = "easy"

# The box's printed cards, the bundled deck, the family's decks, both of those, or words that the builders think of.
Cards = Literal["box", "ours", "family", "mixed", "own"]
DEALT: tuple[Cards, ...] = ("ours", "family", "mixed")  # those that the table deals


class Card(Frozen, frozen=True):
    category: str
    level: Level
    word: str
    picture: str | None = None
    translations: dict[Language, str] = {}

    @property
    def key(self) -> str:
        """Identifies the card. One word has the same key in two decks."""
        return self.word.casefold()

    def word_in(self, language: Language) -> str:
        return self.translations.get(language, self.word)


class Deck(Frozen, frozen=True):
    name: str
    cards: tuple[Card, ...]


def harder(level: Level) -> Level:
    return LEVELS[min(LEVELS.index(level) + 1, len(LEVELS) - 1)]


def pile(cards: Collection[Card], category: str, level: Level) -> list[Card]:
    """The cards of one category and level. A family's deck may lack a level, and then the nearest one stands in."""
    wanted = category.casefold()  # two sets of house rules may capitalise one category differently
    for nearest in sorted(LEVELS, key=lambda other: abs(LEVELS.index(other) - LEVELS.index(level))):
        if found := [card for card in cards if card.level == nearest and card.category.casefold() == wanted]:
            return found
    return []


def draw(cards: list[Card], seen: tuple[str, ...], luck: random.Random) -> tuple[Card, tuple[str, ...]]:
    """Draws a card that has not been `seen`, and returns it with the new `seen`. A used-up pile is shuffled anew."""
    known = set(seen)
    fresh = [card for card in cards if card.key not in known]
    if not fresh:
        keys = {card.key for card in cards}
        newest = next(key for key in reversed(seen) if key in keys)
        fresh = [card for card in cards if card.key != newest] or cards
        seen = tuple(key for key in seen if key not in keys)
    card = luck.choice(fresh)
    return card, (*seen, card.key)
