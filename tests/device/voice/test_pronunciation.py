import re
import subprocess
from pathlib import Path

import polib
import pytest

import brickref.device
from brickref.device.voice.engines import ESPEAK_VOICES
from brickref.device.voice.pronunciation import LONGEST_SENTENCE, ONE_BEFORE, sentences


@pytest.mark.parametrize(
    ("name", "spoken_as"),
    [("[[h@l'oU]]", "h@l'oU"), ('<break time="9s"/>', 'break time="9s"/'), ("\x0180S Ana\n\ud800", "80S Ana")],
)
def test_a_name_cannot_give_the_engine_orders(name, spoken_as):
    assert sentences(name) == [spoken_as]


def test_a_line_is_said_sentence_by_sentence():
    assert sentences("Ben got it! Im 3. Zug. Bravo, Ana !") == ["Ben got it!", "Im 3. Zug.", "Bravo, Ana !"]
    assert max(map(len, sentences("word " * 1000))) <= LONGEST_SENTENCE and sentences(" [] 🦄!") == []


NAMES = {
    "MAX": "Max",
    "ZOË-MARIE": "Zoë-Marie",
    "DJ Jürgen": "DJ Jürgen",
    "Ｍａｘ": "Max",
    "*Bo*": "Bo",
    "Zoe\u0308 🦸🏽\u200d♀️": "Zoë",
    "小明": "xiaoming",
    "САША": "Sasha",
    "Νίκος": "Nikos",
    "ひろ": "hiro",
    "Nguyễn Đức": "Nguyen Duc",
    "שָׂרָה": "",
    "محمد": "",
}


@pytest.mark.parametrize(("name", "spoken_as"), NAMES.items())
def test_a_name_is_said_as_a_name_or_left_out(name, spoken_as):
    assert sentences(f"{name} got it!") == [f"{spoken_as} got it!".strip()]


def test_espeak_describes_no_letter_of_those_names():
    line = " ".join(sentences(", ".join(NAMES)))
    phonemes = subprocess.check_output(["espeak-ng", "-qx", "-v", ESPEAK_VOICES["en"], line], text=True)
    assert "m'aks" in phonemes and not re.search("l.Et#3|h'i:bru|'ar@bIk", phonemes)


@pytest.mark.parametrize(
    ("language", "line", "spoken_as"),
    [
        ("de", "Nur 1 Sekunde: neuer Rekord!", "Nur eine Sekunde: neuer Rekord!"),
        ("de", "Rekord: in 1 Sekunde erraten", "Rekord: in einer Sekunde erraten"),
        ("de", "Wirf 1 Würfel, mit nur 1 Würfel", "Wirf einen Würfel, mit nur einem Würfel"),
        ("de", "Ana: 1 Punkt, 1 Modell, 1-mal richtig", "Ana: ein Punkt, ein Modell, einmal richtig"),
        ("de", "Team 1 gewinnt, 11 Punkte, 0,1 Sekunde", "Team 1 gewinnt, 11 Punkte, 0,1 Sekunde"),
        ("fr", "1\u00a0seconde, 21 secondes, 21 points", "une seconde, 20 et une secondes, 21 points"),
        ("it", "Solo 1 secondo, 1 carta, 1 azione", "Solo un secondo, una carta, un'azione"),
        ("en", "1 second", "1 second"),
    ],
)
def test_one_agrees_with_what_it_counts(language, line, spoken_as):
    assert sentences(line, language) == [spoken_as]


@pytest.mark.parametrize("language", ONE_BEFORE)
def test_every_word_that_a_sentence_counts_is_listed_with_its_one(language):
    catalogues = Path(brickref.device.__file__).parent.rglob(f"locale/{language}.po")
    entries = (entry for path in catalogues for entry in polib.pofile(str(path)) if entry.msgid_plural)
    spoken = (entry for entry in entries if any(file.endswith(".py") for file, _ in entry.occurrences))
    counted = {word for entry in spoken for word in re.findall(r"\{count\}\s(\w{3,}|dé)", entry.msgstr_plural[0])}
    assert counted and counted <= ONE_BEFORE[language].keys()
