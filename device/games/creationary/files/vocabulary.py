"""What a family may call the columns, categories and levels, in any of the four languages."""

from collections.abc import Collection, Mapping
from typing import TypeVar

from brickref.device.files.text import plain
from brickref.game.model.players import Level

Meaning = TypeVar("Meaning", bound=str)


def _by_spelling(spellings: Mapping[Meaning, str]) -> dict[str, Meaning]:
    return {plain(word): meaning for meaning, words in spellings.items() for word in f"{meaning} {words}".split()}


COLUMNS = _by_spelling(
    {
        "category": "categories Kategorie Kategorien catégorie categoria",
        "level": "levels difficulty Stufe Schwierigkeit Schwierigkeitsgrad niveau difficulté livello difficoltà",
        "word": "words Wort Wörter Begriff mot mots parola parole",
    }
)
CATEGORIES = _by_spelling(
    {
        "nature": "Natur natura",
        "buildings": "building Gebäude Gebaeude Bauwerke bâtiments bâtiment edifici edificio costruzioni",
        "things": "thing objects Dinge Sachen Gegenstände Gegenstaende Objekte objets objet choses oggetti cose",
        "vehicles": "vehicle Fahrzeuge Fahrzeug véhicules véhicule veicoli veicolo",
    }
)
IDEAS = _by_spelling(
    {
        "animals": "animal Tiere Tier animaux animali animale",
        "food": "Essen nourriture aliments cibo",
        "fantasy": "Fantasie fantastique fantaisie imaginaire fantasia",
    }
)
_LEVELS: dict[Level, str] = {
    "easy": "1 leicht einfach facile",
    "medium": "2 mittel mittelschwer moyen moyenne medio media intermedio",
    "hard": "3 difficult schwer schwierig difficile",
}
LEVELS = _by_spelling(_LEVELS)


def categories_with(new_categories: Collection[str]) -> dict[str, str]:
    """The box's categories and the family's, by every spelling."""
    ideas = {spelling: idea for spelling, idea in IDEAS.items() if idea in new_categories}
    return CATEGORIES | ideas | {plain(name): name for name in new_categories}


def names(categories: Mapping[str, str]) -> list[str]:
    return list(dict.fromkeys(categories.values()))
