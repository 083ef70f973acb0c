"""A deck typed as a plain list: the name of a category, and below it one word on each line."""

import re
from collections.abc import Iterator

from brickref.device.files.text import Unreadable, excerpt, nearest, plain, tidy, unknown
from brickref.device.games.creationary.files import vocabulary
from brickref.device.games.creationary.files.deck_table import COMMENT, DELIMITERS, Entry, word_mistake
from brickref.game.games.creationary.cards import Card
from brickref.game.model.players import LEVELS, Level
from brickref.game.model.text import Text, text

MOST_LINES = 20_000
MISSPELT = 0.8  # a line this like a category is a misspelt heading
# What note-taking apps and word processors put before an item: bullets, numbers and tick boxes.
_MARKS = r"•·‣⁃∙■-◿\u2610-\u2612\u2705\u2713\u2714\u2717→\u27a2\u27a4\uf0a7\uf0b7"  # dots, boxes, ticks and arrows
_BULLET = re.compile(rf"(?:(?:[-*+>–—]|\d+[.)])\s+|(?:\[[ xX\u2713]?\]|[{_MARKS}]\ufe0f?)\s*|o\t)+")
_SEVERAL_WORDS = re.compile(f"[{DELIMITERS}]")


def has_heading(lines: list[str], categories: dict[str, str]) -> bool:
    return any(len(line) < 200 and plain(_without_bullet(line)) in categories for line in lines[:100])


def has_title(lines: list[str], categories: dict[str, str]) -> bool:
    """Whether the list has a category's heading, but begins with some other line."""
    return next(filter(None, map(plain, lines)), "") not in categories and has_heading(lines, categories)


def _without_bullet(line: str) -> str:
    bullet = _BULLET.match(line := line.strip())
    return line[bullet.end() :] if bullet else line


def entries(lines: list[str], categories: dict[str, str]) -> Iterator[tuple[int, Entry]]:
    """Reads the list's words.

    A word serves for every level, unless a level is named above it. One line may stand first, as a title.
    """
    if len(lines) > MOST_LINES:
        raise Unreadable(text("deck_list_too_long", most=MOST_LINES))
    cells = [line.strip(f"{DELIMITERS} \u00a0") for line in lines]  # a spreadsheet pads its rows
    # A bullet marks a word, unless the headings have bullets too.
    bare_headings = any(plain(cell) in categories and not _BULLET.match(cell) for cell in cells)
    category, titled, words = None, False, 0
    levels: tuple[Level, ...] = LEVELS
    for index, cell in enumerate(cells):
        item = _without_bullet(cell)
        heading = "" if bare_headings and item != cell else plain(item)
        if heading in categories:
            category, levels, words = categories[heading], LEVELS, 0
        elif heading in vocabulary.LEVELS and not heading.isdigit():
            levels, words = (vocabulary.LEVELS[heading],), 0
        elif not plain(item) or COMMENT.match(tidy(cell)):
            continue
        elif not item.startswith('"') and (meant := _misspelt(heading, categories, under=category)):
            yield index + 1, text("deck_misspelt_heading", found=excerpt(tidy(item)), near=meant.title())
            category = category or ""  # the words below it are no further mistakes
        elif category is None and not titled:
            titled = True
        elif category is None or (item == cell and _like_a_heading(cells, index, after_words=words > 0)):
            yield index + 1, unknown("deck_unknown_heading", tidy(item).rstrip(":"), vocabulary.names(categories))
            category = category or ""
        else:
            words += 1
            word = _word(item)
            yield index + 1, word if isinstance(word, Text) else tuple(Card(category, each, word) for each in levels)


def _misspelt(heading: str, categories: dict[str, str], under: str | None) -> str | None:
    """The heading that was probably meant. Under "Dinosaurs", "dinosaur" is just a word."""
    others = [
        each
        for each, category in categories.items()
        if category != under and each[:1] == heading[:1] and abs(len(each) - len(heading)) <= 1
    ]
    # Many words are one letter away from a level, such as "Schwert" from "schwer".
    shuffled = (each for each in vocabulary.LEVELS if each[:1] == heading[:1] and sorted(each) == sorted(heading))
    return nearest(heading, others, MISSPELT) or (None if heading.isdigit() else next(shuffled, None))


def _like_a_heading(cells: list[str], index: int, *, after_words: bool) -> bool:
    opens_a_block = after_words and not cells[index - 1] and any(cells[index + 1 : index + 2])
    return cells[index].endswith(":") or plain(cells[index]) in vocabulary.IDEAS or opens_a_block


def _word(cell: str) -> str | Text:
    if quoted := re.fullmatch(r'"((?:[^"]|"")*)"', cell):
        cell = quoted[1].replace('""', '"')
    elif _SEVERAL_WORDS.search(cell):
        return text("deck_several_words")
    return word_mistake(tidy(cell)) or tidy(cell)
