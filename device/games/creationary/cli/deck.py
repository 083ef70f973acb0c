"""`brickref deck check`: a deck or a house-rule file as it was understood, or what is wrong with it."""

import argparse
import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from brickref.device.errors import complain
from brickref.device.files.readings import guessed
from brickref.device.files.store import has_suffix, name_from
from brickref.device.files.text import Unreadable, read_bytes
from brickref.device.games.creationary.files.decks import read_deck
from brickref.device.games.creationary.files.house_rules import read_house_rules
from brickref.device.games.creationary.files.stores import DeckStore, HouseRuleStore
from brickref.device.i18n import Words
from brickref.game.games.creationary.cards import Card
from brickref.game.games.creationary.house import CATEGORIES, HouseRules, differences, time_words
from brickref.game.model.players import LEVELS
from brickref.game.model.text import Text

ANY_LEVEL = "any"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True, metavar="ACTION")
    check = actions.add_parser("check", help="list a deck as it was understood, or what is wrong with it")
    check.add_argument(
        "file", type=Path, metavar="FILE", help="a deck (CSV, list, .xlsx, .ods), or house rules as TOML"
    )
    check.add_argument("--json", action="store_true", help="print a JSON object")
    check.add_argument("--data", type=Path, metavar="DIR", help="allow the new categories of this folder's house rules")


def _words(cards: tuple[Card, ...]) -> list[dict[str, str]]:
    """The deck's words, for JSON. A word with a card on each level is listed once."""
    copies = Counter((card.category, card.key) for card in cards)
    words = {
        (card.category, card.word, ANY_LEVEL if copies[card.category, card.key] == len(LEVELS) else card.level): None
        for card in cards
    }
    return [{"category": category, "level": level, "word": word} for category, word, level in words]


def _piles(words: list[dict[str, str]]) -> Iterator[str]:
    for category in dict.fromkeys((*CATEGORIES, *(each["category"] for each in words))):
        for level in (*LEVELS, ANY_LEVEL):
            if pile := [each["word"] for each in words if (each["category"], each["level"]) == (category, level)]:
                yield "\n  ".join(
                    [f"{category}, {'every level' if level == ANY_LEVEL else level} ({len(pile)})", *pile]
                )
    yield f"{len(words)} {'word' if len(words) == 1 else 'words'} in all"


def _remark(file: Path, remarks: tuple[Text, ...]) -> None:
    for remark in remarks:
        complain(f"{file}: {Words().say(remark)}")


def _check_deck(options: argparse.Namespace, content: bytes) -> str:
    new_categories = DeckStore(options.data).new_categories() if options.data else ()
    deck = read_deck(content, new_categories)
    _remark(options.file, deck.skipped)
    words = _words(deck.cards)
    return json.dumps({"cards": words}) if options.json else "\n".join(_piles(words))


def _check_house_rules(options: argparse.Namespace, content: bytes) -> str:
    rules, say = read_house_rules(content, name_from(options.file.name)), Words().say
    changes = [say(change) for change in differences(rules, against_clock=False)]
    if rules.clock_minutes != HouseRules().clock_minutes:
        changes.append(f"{say(time_words(rules.clock_minutes))} against the clock")
    if options.json:
        return json.dumps({"name": rules.name, "differences": changes})
    return "\n  ".join([rules.name or "", *(changes or ["as in the box"])])


def run(options: argparse.Namespace) -> int:
    check = _check_house_rules if has_suffix(options.file.name, HouseRuleStore.suffixes) else _check_deck
    try:
        content = read_bytes(options.file)
        _remark(options.file, guessed(content))
        print(check(options, content))
    except Unreadable as error:
        _remark(options.file, error.problems)
        return 2
    return 0
