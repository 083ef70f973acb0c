"""Reads the kinds of value that only adventures have. Whatever is wrong is noted in the section, with its line."""

import re
from functools import partial
from typing import get_args

from brickref.device.files.text import is_printable, tidy
from brickref.device.files.toml_form import Reader
from brickref.device.files.toml_section import Section
from brickref.device.games.battle.files.dice import read_dice
from brickref.game.games.adventure.script import LONGEST_GOAL, LONGEST_NAME, LONGEST_STORY, MOST_HEROES, STUDS, Wording
from brickref.game.model.text import text
from brickref.game.model.values import Language

LEAST_STRENGTH, MOST_STRENGTH = 10, 1000


def _sentence(section: Section, key: str, most: int, called: str) -> str:
    typed = section.value(key)
    if isinstance(typed, str) and 0 < len(tidy(typed)) <= most and is_printable(tidy(typed)):
        return tidy(typed)
    section.complain(key, text("adventure_file_words", key=called, most=most))
    return "?"


def _wording(section: Section, key: str, most: int) -> Wording:
    """One text for all languages, or one for each."""
    if not (isinstance(section.value(key), dict) and section.value(key)):
        return {"en": _sentence(section, key, most, key)}
    inner, languages = section.section(key), get_args(Language)
    inner.allow(languages)
    return {language: _sentence(inner, language, most, key) for language in languages if language in inner.spellings}


def _numbers(typed: object) -> list[float]:
    """The numbers in [4, 16] or "4, 16". Empty for anything else."""
    parts = re.split(r"[,;\s]+", typed.strip("()[] ")) if isinstance(typed, str) else typed
    try:
        return [float(part) for part in parts if not isinstance(part, bool)] if isinstance(parts, list) else []
    except (TypeError, ValueError, OverflowError):
        return []


def _spot(section: Section, key: str) -> list[float]:
    numbers = _numbers(section.value(key))
    if len(numbers) != 2 or not all(0 <= number <= STUDS for number in numbers):
        section.complain(key, text("adventure_file_spot", key=key, most=STUDS))
    return numbers


def _strength(section: Section, key: str) -> list[int]:
    numbers = _numbers(section.value(key))
    if len(numbers) == MOST_HEROES and all(LEAST_STRENGTH <= number <= MOST_STRENGTH for number in numbers):
        return list(map(round, numbers))
    section.complain(key, text("adventure_file_strength", least=LEAST_STRENGTH, most=MOST_STRENGTH))
    return []


READERS: dict[str, Reader] = {
    "name": partial(_wording, most=LONGEST_NAME),
    "goal": partial(_wording, most=LONGEST_GOAL),
    "story": partial(_wording, most=LONGEST_STORY),
    "spot": _spot,
    "strength": _strength,
    "dice": read_dice,
}
