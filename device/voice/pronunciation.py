"""Rewrites a line so that both engines say it as a person would. They share eSpeak's rules of pronunciation."""

import re
import textwrap
import unicodedata

from anyascii import anyascii

from brickref.game.model.values import Language

LONGEST_SENTENCE = 400  # letters

# The engines read 1 as when counting: "eins", "un", "uno". These are the words that our sentences count.
_COUNTED: dict[Language, dict[str, str]] = {
    "de": {
        "ein": "Abenteuer Auge Modell Spiel Team Wort",
        "eine": "Aktion Karte Minute Noppe Runde Sekunde Stimme",
        "einen": "Angriff Energiepunkt Erfolg Gegner Punkt Rateversuch Schlag Treffer weiteren Würfel Zauber",
    },
    "fr": {
        "un": "adversaire coup dé essai modèle mot point sort tenon tour vote",
        "une": "action attaque autre aventure bonne carte équipe manche minute partie réussite seconde",
    },
    "it": {
        "un": "attacco avversario bottoncino colpo dado errore giro minuto pallino punto secondo successo tentativo "
        "turno voto",
        "una": "carta magia parola risposta squadra partita",
        "un'": "avventura azione opera",
    },
}
ONE_BEFORE = {
    language: {noun: one for one, nouns in forms.items() for noun in nouns.split()}
    for language, forms in _COUNTED.items()
}
_GERMAN_DATIVE = re.compile(r"\b(?:aus|bei|in|mit|nach|seit|von|zu)(?: nur| je)? $", re.IGNORECASE)
_GERMAN_SUBJECT = re.compile(r"(?:^|[.!?:,] |\()(?:(?:nur|noch) )*$", re.IGNORECASE)

_NOT_SAID = "[]<>*_|~^\\"  # both engines obey [[phonemes]] and tags, and read out the names of the rest
_KNOWN_LETTERS = re.compile(r"[\0-\u00ffŒœ]")
_WITHOUT_VOWELS = re.compile(r"[\u0590-\u08ff]")  # Hebrew and Arabic, which could only be spelt out


def sentences(line: str, language: Language = "en") -> list[str]:
    """The line as plain words, in pieces that are short enough to be made one at a time."""
    plain = " ".join("".join(map(_sayable, unicodedata.normalize("NFKC", line))).split())
    plain = re.sub(r"[^\W\d]{2,}", _in_small_letters, plain)
    plain = re.sub(r"(?<![\d.,/])\b([2-6]?)1([ -])(\w+)", lambda number: _with_one(number, language), plain)
    whole = re.split(r"(?<=[^\d][.!?]) (?=\w)", plain)  # "der 3. Zug" goes on
    return [part for each in whole if re.search(r"\w", each) for part in textwrap.wrap(each, LONGEST_SENTENCE)]


def _sayable(character: str) -> str:
    """Leaves out emoji, and writes other scripts in Latin letters. The engines would say "Chinese letter" for one."""
    kind = unicodedata.category(character)
    if character in _NOT_SAID or kind[0] == "C" or kind in ("So", "Sk"):
        return " "
    if kind[0] not in "LM" or _KNOWN_LETTERS.match(character):
        return character
    if _WITHOUT_VOWELS.match(character):
        return ""
    letters = re.sub(r"\W", "", anyascii(character))
    return letters.upper() if character.isupper() else letters.lower()


def _in_small_letters(word: re.Match[str]) -> str:
    """Turns MAX into Max, or it would be spelt out. Initials with no vowel, such as DJ, stay as they are."""
    shouted = word[0][:2].isupper() and re.search("[AEIOUY]", anyascii(word[0]).upper())
    return word[0].title() if shouted else word[0]


def _with_one(number: re.Match[str], language: Language) -> str:
    tens, gap, noun = number.groups()
    forms = ONE_BEFORE.get(language, {})
    if tens:  # only French has it here too: "vingt et une secondes"
        return f"{tens}0 et une {noun}" if forms.get(noun.removesuffix("s")) == "une" else number[0]
    if (gap, noun) == ("-", "mal"):
        return "einmal"
    if (one := forms.get(noun)) is None:
        return number[0]
    before = number.string[: number.start()]
    if language == "de" and _GERMAN_DATIVE.search(before):
        one = "einer" if one == "eine" else "einem"
    elif one == "einen" and _GERMAN_SUBJECT.search(before):
        one = "ein"
    return one + noun if one.endswith("'") else f"{one} {noun}"
