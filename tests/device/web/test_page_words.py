"""Everything that the page says reaches the translation catalogues."""

import re

from brickref.device.games import FOLDERS
from brickref.device.i18n import page_phrases
from tests.device.i18n.catalogues import DEVICE, english

SCRIPTS = "\n".join(path.read_text("utf-8") for path in sorted(DEVICE.rglob("*.js")))
STRING = r'"([^"\\]*)"'


def test_babel_finds_exactly_the_phrases_that_the_page_uses():
    used = {*re.findall(rf"\bt\(\s*{STRING}", SCRIPTS), *re.findall(rf"\btn\(\s*{STRING},\s*{STRING}", SCRIPTS)}
    found = [message for message, files in english().items() if any(file.endswith(".js") for file in files)]
    assert used == {(one, many) if many else one for one, many in found}
    assert set(page_phrases("de")) == {one for one, _ in found}


def test_no_phrase_is_put_together_where_babel_cannot_see_it():
    assert re.findall(r'(?<!function )\btn?\((?!\s*")[^\n]*', SCRIPTS) == []


def test_no_sentence_bypasses_the_catalogues():
    code = re.sub(r"^\s*(//|/\*\*).*| // .*", "", SCRIPTS, flags=re.MULTILINE)
    code = re.sub(rf"\bt\(\s*{STRING}|\btn\(\s*{STRING},\s*{STRING}", "", code)
    capitalised = set(re.findall(r'"([A-Z][a-zç]+(?: [^"]*)?)"', code))
    names = {"Brickref", "English", "Deutsch", "Français", "Italiano"}
    assert capitalised - names == {"Enter", "Panda", "Taxi"}  # a key, and words that all four languages share


def test_a_plural_has_its_three_forms():
    none, one, many = page_phrases("fr")["{count} action"]
    assert (none, one, many) == ("{count} action", "{count} action", "{count} actions")


def test_no_script_can_turn_text_into_html():
    assert re.findall(r"innerHTML|outerHTML|insertAdjacentHTML|document\.write|eval\(", SCRIPTS) == []


def test_the_shared_page_names_no_game():
    files = (path for path in (DEVICE / "web/page").rglob("*") if path.is_file() and "vendor" not in path.parts)
    shared = "".join(path.read_text("utf-8") for path in files).lower()
    assert [game.name for game in FOLDERS if game.name in shared] == []
