"""Files that 1d36120 accepted, and that would be refused or read differently if they were new."""

from pathlib import Path

import pytest

from brickref.device import games
from brickref.device.files.text import Unreadable
from brickref.device.files.upgrade import ORIGINALS
from brickref.device.games.battle.files import FAMILY_FILE, TablesStore
from brickref.device.games.creationary.files import CreationaryFiles
from brickref.device.storage.restore import restore
from brickref.game.model.players import LEVELS
from tests.device.rig import rig

SAMPLE = Path(__file__).parent / "samples/files-1d36120.zip"
AS_1D36120_READ_THEM = {
    "Typo": {("Pets", level, word) for level in LEVELS for word in ("hamster", "Vehicels", "bus")},
    "Book": {
        ("nature", "easy", "cat"),
        ("things", "hard", 'a "big" kite'),
        ("vehicles", "hard", "tram"),
        *(("vehicles", level, word) for level in LEVELS for word in ("bus", "Buildngs")),
    },
    "Sound": {("nature", "easy", "owl")},
    "Windows": {("things", "easy", "château")},
    "Mac": {("nature", "easy", "Bär"), ("things", "easy", "Schlüssel"), ("things", "easy", "Löffel")},
}


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    """The folder, what it held before, and what the table said as it started."""
    restore(SAMPLE, data := tmp_path_factory.mktemp("old") / "data")
    before = contents(data)
    with rig(data) as table:
        assert table.send("new_adventure", adventure="Garden", party=["wizard"]).ok
        return data, before, table.problems


def test_each_deck_has_the_words_that_it_had(upgraded):
    decks, left_out = CreationaryFiles(upgraded[0]).decks.load()
    words = {name: {(card.category, card.level, card.word) for card in cards} for name, cards in decks.items()}
    assert (words, left_out) == (AS_1D36120_READ_THEM, ())


def test_unlimited_still_means_0_and_all_else_stays_as_it_was_typed(upgraded):
    data, before, _ = upgraded
    rules = "house-rules/Calm.toml"
    assert (data / rules).read_bytes() == before[rules].replace(b'"Any"', b"0")
    statue = TablesStore(data).load()[0][FAMILY_FILE].creatures["statue"]
    assert (statue.name.params["words"], statue.speed, list(statue.skills.values())) == ("Any", 0, [0])


def test_only_what_must_change_is_rewritten_and_its_original_is_kept_and_named(upgraded):
    data, before, said = upgraded
    decks = ("decks/Typo.txt", "decks/Book.xlsx", "decks/Windows.csv", "decks/Mac.csv")
    rewritten = (FAMILY_FILE, "house-rules/Calm.toml", "adventures/Garden.toml", *decks)
    assert contents(data / ORIGINALS) == {name: before[name] for name in rewritten}
    assert sum("was rewritten" in each for each in said) == len(rewritten)
    assert any("a guess: château" in each for each in said)


def test_an_upgrade_that_a_power_cut_repeats_changes_nothing_more(upgraded):
    data, once = upgraded[0], contents(upgraded[0])
    assert not any(upgrade(data) for upgrade in games.offers("upgrade", "upgrade_files").values())
    assert contents(data) == once


def test_the_same_file_is_refused_when_it_is_new(upgraded, tmp_path):
    old = upgraded[1][FAMILY_FILE]
    with pytest.raises(Unreadable):
        TablesStore(tmp_path).add(FAMILY_FILE, old)
    (tmp_path / FAMILY_FILE).write_bytes(old)
    with rig(tmp_path) as table:
        assert "is left out" in table.until(lambda: table.problems)[0]
