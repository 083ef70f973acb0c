"""The stores, the gallery, and the keeper that tells the game about them."""

import errno
import random

import pytest

from brickref.device.app.update import TableUpdate
from brickref.device.files import store
from brickref.device.files.keeper import FileKeeper
from brickref.device.files.store import NameTaken
from brickref.device.files.text import Unreadable
from brickref.device.games.creationary.files import CreationaryFiles, load_box
from brickref.device.games.creationary.files.decks import read_deck
from brickref.device.games.creationary.files.gallery import MOST_PHOTOS, Gallery, GalleryFull
from brickref.device.games.creationary.files.house_rules import read_house_rules, write_house_rules
from brickref.device.i18n import Words
from brickref.device.parts import Inbox
from brickref.game import new_table
from brickref.game.games.creationary.events import KeepHouseRules, MakeRoom, TakePhotoOfBuild
from brickref.game.games.creationary.house import Appearance, HouseRules
from brickref.game.games.creationary.state import GalleryPhoto
from brickref.game.model.requests import KeepPhoto
from brickref.game.model.signals import Stock, Trouble
from tests.device.rig import PATIENCE_S

DECK = b"category,level,word\nnature,easy,puffin\n"
say = Words().say


def test_a_deck_is_added_fetched_replaced_and_removed(tmp_path):
    files = CreationaryFiles(tmp_path)
    assert say(files.decks.add("Holiday.CSV", DECK)) == "Added the deck Holiday, with 1 word."
    assert say(files.decks.add("holiday.csv", DECK + b"nature,hard,seal", overwrite=True)).endswith(
        "It now has 2 words."
    )
    with pytest.raises(Unreadable):
        files.decks.add("Holiday.csv", b"rubbish")
    assert (files.decks.names(), b"seal" in files.decks.read("Holiday")) == (("Holiday",), True)
    assert (files.decks.remove("Holiday"), files.decks.remove("Holiday"), files.decks.names()) == (True, False, ())


@pytest.mark.parametrize("filename", ["../../up.csv", "C:\\Users\\up.csv", ".csv", "~$lock.csv", "é" * 300, "a\x00b"])
def test_any_file_name_lands_in_the_folder(tmp_path, filename):
    CreationaryFiles(tmp_path / "data").decks.add(filename, DECK)
    assert [path.parent for path in tmp_path.rglob("*.csv")] == [tmp_path / "data" / "decks"]
    assert len(load_box(tmp_path / "data")[0].decks) == 1


@pytest.mark.parametrize(
    "deck", [b"category,level,word\nnature,easy,hen\nspace,easy,comet", b"Nature\nhen\nSpace\ncomet"]
)
@pytest.mark.parametrize(
    "rules_now", [b'name = "Ours"', b"[categories.Space", None], ids=["removed", "mistake", "deleted"]
)
def test_a_deck_outlasts_the_house_rules_that_gave_it_a_category(tmp_path, deck, rules_now):
    files = CreationaryFiles(tmp_path)
    files.house_rules.add("Ours.toml", b"[categories.Space]")
    files.decks.add("stars.txt", deck)
    before = files.load()[0].decks
    (path,) = files.house_rules.paths()
    path.write_bytes(rules_now) if rules_now else path.unlink()
    assert CreationaryFiles(tmp_path).load()[0].decks == before
    assert {(card.category, card.word) for card in before[0].cards} == {("nature", "hen"), ("Space", "comet")}


def test_house_rules_go_by_the_name_inside_them_and_lend_their_categories_to_decks(tmp_path):
    files = CreationaryFiles(tmp_path)
    files.house_rules.add("download (1).toml", b'name = "Sun/day"\n[categories.Space]')
    files.decks.add("stars.csv", b"category,level,word\nspace,easy,comet")
    box, problems = load_box(tmp_path)
    assert (files.house_rules.names(), box.decks[0].cards[0].category, problems) == (("Sun/day",), "Space", ())


def test_a_broken_file_is_named_and_the_rest_still_play(tmp_path):
    CreationaryFiles(tmp_path).decks.add("good.csv", DECK)
    (tmp_path / "decks" / "bad.csv").write_bytes(DECK + b"nature,easy")
    (tmp_path / "decks" / "._good.csv").write_bytes(b"\0\5")
    box, (problem,) = load_box(tmp_path)
    assert [deck.name for deck in box.decks] == ["good"]
    assert say(problem).startswith("bad.csv is left out. Line 3:")


def test_the_gallery_keeps_builder_word_and_date_and_deletes_only_when_told(tmp_path):
    gallery = Gallery(tmp_path, most=2)
    first, second = gallery.add(b"one", "Ana", "cat"), gallery.add(b"two", "Ben", None)
    with pytest.raises(GalleryFull):
        gallery.add(b"three", "Cleo", None)
    assert (Gallery(tmp_path).photos(), gallery.read(first.id)) == ((second, first), b"one")
    gallery.make_room()
    gallery.make_room()
    assert (gallery.photos(), gallery.read(first.id), gallery.delete(first.id)) == ((second,), None, False)


def test_the_gallery_serves_only_its_photos_and_survives_a_lost_label(tmp_path):
    gallery = Gallery(tmp_path)
    photo = gallery.add(b"one", "Ana", "cat")
    (tmp_path / "private.jpg").write_bytes(b"private")
    (tmp_path / "gallery" / f"{photo.id}.json").write_text("{")
    assert (gallery.read("../private"), gallery.delete("../private")) == (None, False)
    assert [each.id for each in gallery.photos()] == [photo.id]


def next_of(inbox, kind):
    while not isinstance(command := inbox.take(PATIENCE_S).command, kind):
        pass
    return command


def test_the_keeper_saves_house_rules_and_notices_new_files(tmp_path):
    inbox, rules = Inbox(), HouseRules("Panda 1", minutes=2)
    keeper = FileKeeper(CreationaryFiles(tmp_path), inbox, every_s=0.01)
    assert len(next_of(inbox, Stock).box.ours) == 384
    keeper.follow(TableUpdate(new_table(seed=1), (KeepHouseRules(rules),)))
    assert next_of(inbox, Stock).box.house_rules == (rules,)
    CreationaryFiles(tmp_path).decks.add("new.csv", DECK)
    assert next_of(inbox, Stock).box.decks[0].name == "new"
    keeper.close()


def test_the_keeper_reports_a_full_gallery_and_makes_room_when_asked(tmp_path):
    (tmp_path / "gallery").mkdir()
    for number in range(MOST_PHOTOS):
        (tmp_path / "gallery" / f"{number:06}-00000000.jpg").touch()
    inbox = Inbox()
    keeper = FileKeeper(CreationaryFiles(tmp_path), inbox)
    assert next_of(inbox, Stock).box.gallery_full
    keeper.follow(TableUpdate(new_table(seed=1), (MakeRoom(),)))
    assert next_of(inbox, Stock).box.gallery_full is False
    keeper.close()


@pytest.mark.parametrize("kind", ["deck", "house_rules"])
def test_a_mangled_file_is_read_or_explained_and_never_crashes(kind):
    luck, rules = random.Random(1), HouseRules(new_categories={"Space": Appearance()})
    read, clean = (read_deck, DECK * 3) if kind == "deck" else (read_house_rules, write_house_rules(rules))
    scraps = [
        b"",
        b"\n",
        b'"',
        b"[",
        b"]",
        b"=",
        b",",
        b".",
        b"\xff",
        b"\0",
        b"{}",
        b"[[die]]",
        b"9" * 400,
        b"e99",
        b"-",
    ]
    for _ in range(1000):
        content = clean
        for _ in range(luck.randint(1, 3)):
            at = luck.randrange(len(content))
            content = content[:at] + luck.choice(scraps) + content[at + luck.randint(0, 4) :]
        try:
            assert read(content, "file" if kind == "house_rules" else ())
        except Unreadable as error:
            assert all(say(problem).endswith((".", "?")) for problem in error.problems)


def test_a_long_deck_is_not_read_again_until_it_changes(tmp_path):
    files, long = CreationaryFiles(tmp_path), DECK.ljust(100_000)
    files.decks.add("big.csv", long)
    cards = load_box(tmp_path)[0].decks[0].cards
    files.house_rules.add("quick.toml", b"minutes = 1")
    assert load_box(tmp_path)[0].decks[0].cards is cards
    (tmp_path / "decks" / "big.csv").write_bytes(long.replace(b"puffin", b"walrus"))
    assert load_box(tmp_path)[0].decks[0].cards[0].word == "walrus"


def rules(name, minutes=1):
    return write_house_rules(HouseRules(name, minutes=minutes))


def presets(data):
    return {each.name: each.minutes for each in load_box(data)[0].house_rules}


def test_a_name_that_is_taken_is_overwritten_only_when_told(tmp_path):
    add = CreationaryFiles(tmp_path).house_rules.add
    add("", rules("Sunday"))
    add("sent twice.toml", rules("Sunday"))
    with pytest.raises(NameTaken) as caught:
        add("", rules("SUNDAY", 2))
    assert (caught.value.name, presets(tmp_path)) == ("Sunday", {"Sunday": 1})
    add("", rules("Sunday", 2), overwrite=True)
    assert presets(tmp_path) == {"Sunday": 2}


def test_an_edit_replaces_its_own_file_and_a_rename_leaves_no_copy(tmp_path):
    add = CreationaryFiles(tmp_path).house_rules.add
    add("", rules("Sunday"))
    add("", rules("Quick"))
    add("", rules("Sunday", 2), was="Sunday")
    add("", rules("Monday", 2), was="Sunday")
    with pytest.raises(NameTaken):
        add("", rules("Quick", 2), was="Monday")
    assert presets(tmp_path) == {"Monday": 2, "Quick": 1}
    add("", rules("Quick", 2), was="Monday", overwrite=True)
    assert (presets(tmp_path), [path.name for path in tmp_path.rglob("*.toml")]) == ({"Quick": 2}, ["Quick.toml"])


@pytest.mark.parametrize("names", [("A/B", "A:B"), ("?", "*"), ("Con", "Aux"), (".x", "~x")])
def test_two_names_that_come_to_one_file_name_are_both_kept(tmp_path, names):
    for name in names:
        CreationaryFiles(tmp_path).house_rules.add("", rules(name))
    assert set(presets(tmp_path)) == set(names)


def test_house_rules_saved_on_a_full_disk_are_kept_once_there_is_room(tmp_path, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    inbox = Inbox()
    keeper = FileKeeper(CreationaryFiles(tmp_path), inbox, every_s=0.01)
    with monkeypatch.context() as disk:
        disk.setattr(store, "write_safely", full)
        keeper.follow(TableUpdate(new_table(seed=1), (KeepHouseRules(HouseRules("Ana 1")),)))
        while not (problems := next_of(inbox, Trouble).problems):
            pass
    assert "No space left" in say(problems[0])
    assert next_of(inbox, Stock).box.house_rules[0].name == "Ana 1"
    keeper.close()


def test_the_keeper_puts_a_photo_in_the_gallery_and_says_when_there_was_none(tmp_path):
    inbox = Inbox()
    keeper = FileKeeper(CreationaryFiles(tmp_path), inbox)
    anas, bens = (TakePhotoOfBuild(GalleryPhoto("", builder)) for builder in ("Ana", "Ben"))
    keeper.follow(TableUpdate(new_table(seed=1), (KeepPhoto(anas, b"jpeg"), KeepPhoto(bens, None))))
    while not next_of(inbox, Trouble).mishap:
        pass
    keeper.close()
    assert [photo.builder for photo in Gallery(tmp_path).photos()] == ["Ana"]


def test_a_deck_keeps_its_ending_and_replaces_one_with_another(tmp_path):
    decks = CreationaryFiles(tmp_path).decks
    decks.add("Ours.csv", DECK)
    assert say(decks.add("ours.TXT", b"Nature\nfern", overwrite=True)).endswith("It now has 1 word.")
    assert (decks.file_name("Ours"), [path.name for path in decks.paths()]) == ("Ours.txt", ["Ours.txt"])


def test_the_keeper_tells_the_game_of_each_new_photo(tmp_path):
    inbox = Inbox()
    keeper = FileKeeper(CreationaryFiles(tmp_path), inbox, every_s=0.01)
    assert next_of(inbox, Stock).box.photos == ()
    key = Gallery(tmp_path).add(b"jpeg", "Ana", "castle").key
    (photo,) = next_of(inbox, Stock).box.photos
    assert (photo.key, photo.builder, photo.word) == (key, "Ana", "castle")
    keeper.close()
