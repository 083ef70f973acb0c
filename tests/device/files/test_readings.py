"""Files that were saved in the old encodings of Windows and the Mac, or under a doubled suffix."""

import pytest

from brickref.device.cli import main
from brickref.device.files.keeper import FileKeeper
from brickref.device.files.readings import WhichReading
from brickref.device.games.creationary.files import CreationaryFiles
from brickref.device.games.creationary.files.stores import DeckStore, HouseRuleStore
from brickref.device.i18n import Words
from brickref.device.parts import Inbox
from brickref.game.model.signals import Trouble

RULES = 'name = "Für Löwen und Käfer"\n'


@pytest.mark.parametrize("encoding", ["cp1252", "mac-roman"])
def test_an_upload_waits_for_the_family_s_reading_and_is_kept_as_utf_8(tmp_path, encoding):
    store, raw = HouseRuleStore(tmp_path), RULES.encode(encoding)
    for answer in (None, "no such encoding"):
        with pytest.raises(WhichReading) as asked:
            store.add("ours.toml", raw, encoding=answer)
    assert len(asked.value.choices) == 2 and store.names() == ()
    assert dict(asked.value.choices)[encoding] == ("Für", "Löwen", "Käfer")
    store.add("ours.toml", raw, encoding=encoding)
    assert store.read("Für Löwen und Käfer").decode("utf-8-sig") == RULES


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_unicode_raises_no_question_and_no_remark(tmp_path, encoding):
    store = HouseRuleStore(tmp_path)
    store.add("ours.toml", RULES.encode(encoding))
    assert (store.names(), list(store.new_remarks())) == (("Für Löwen und Käfer",), [])


def test_a_file_in_the_folder_is_used_and_its_guessed_words_are_shown_once(tmp_path):
    def mishaps_at_start():
        inbox = Inbox()
        FileKeeper(CreationaryFiles(tmp_path), inbox).close()
        told = [each.command for each in iter(lambda: inbox.take(0), None)]
        return [Words().say(line) for each in told if isinstance(each, Trouble) for line in each.problems]

    (tmp_path / "decks").mkdir()
    (file := tmp_path / "decks/zoo.txt").write_bytes(raw := "Natur\nLöwe\nKäfer\n".encode("mac-roman"))
    (said,) = mishaps_at_start()
    assert said.startswith("About zoo.txt: The file is not saved as UTF-8") and "Löwe, Käfer" in said
    assert mishaps_at_start() == [] and file.read_bytes() == raw
    assert {card.word for card in DeckStore(tmp_path).load()[0]["zoo"]} == {"Löwe", "Käfer"}


def test_check_shows_the_guessed_words(tmp_path, capsys):
    (tmp_path / "ours.toml.txt").write_bytes(RULES.encode("mac-roman"))
    assert main(["deck", "check", str(tmp_path / "ours.toml.txt")]) == 0
    out, err = capsys.readouterr()
    assert out.startswith("Für Löwen und Käfer") and err.count("are a guess: Für, Löwen, Käfer.") == 1


@pytest.mark.parametrize("filename", ["zoo.csv", "zoo.csv.csv", "zoo.CSV.bak", "zoo"])
def test_a_file_that_is_uploaded_twice_is_there_once(tmp_path, filename):
    store = DeckStore(tmp_path)
    for word in ("cat", "dog"):
        store.add(filename, f"Nature\n{word}".encode(), overwrite=True)
    assert [path.name for path in store.paths()] == ["zoo.csv"]
