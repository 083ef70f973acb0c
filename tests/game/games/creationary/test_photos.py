"""Every model is kept, with no press."""

import errno
import json

import msgspec
import pytest

from brickref.device.files.text import Unreadable
from brickref.device.games.creationary.files import gallery
from brickref.game import Refused, apply
from brickref.game.games.creationary import Creationary
from brickref.game.games.creationary.commands import RemovePhoto
from brickref.game.games.creationary.migrations import from_version_1
from brickref.game.model.commands import Button
from brickref.game.model.signals import Press
from brickref.game.table.player_pages import page
from tests.game.family import say
from tests.game.games.creationary.builders import Builders, plain_photo
from tests.game.games.creationary.evening import FOUR, TEAMS, photos_in


@pytest.fixture
def family(tmp_path):
    return Builders(tmp_path)


def test_a_model_that_is_shown_after_the_turn_is_kept_and_shown_large(family):
    family.start(cards="ours").roll()
    word = family.word("Ana")
    family.guessed("Ben")
    assert family.lines[-1] == "Ana, put your model under the camera!"
    family.show()
    assert (family.kept, family.shown, family.lines) == ([("Ana", word)], ("Ana", word), [])
    assert family.title == "Ben, roll the die!"
    family.show()
    assert len(family.kept) == 1
    assert [say(model.label) for model in page(family.table, "Ana").models] == [word]


def test_nobody_waits_for_it_and_nothing_is_photographed_once_the_cards_are_out(family):
    family.start().turns("Ben")
    family.throw("red")
    assert (family.title, family.show()) == ("Buildings", ())


@pytest.mark.parametrize(("mode", "face"), [(1, "things"), (1, "double"), (4, "things")])
def test_a_model_that_comes_just_after_the_next_roll_is_still_its_builder_s(family, mode, face):
    family.start(mode, cards="ours").roll()
    word = family.word("Ana")
    if mode == 4:
        family.tap()
    family.guessed("Ben")
    family.roll(face)
    family.wait(3)
    family.show("Ana's")
    if face == "double":
        family.send("choose", category="things")
    else:
        assert family.kept == [], "nothing is kept while a word is secret"
    family.wait(30)
    family.guessed("Cleo")
    assert family.kept == [("Ana", word)]
    assert family.lines[-1] == "Ben, put your model under the camera!"


def test_a_model_that_is_kept_already_and_gets_moved_is_not_the_next_builder_s(family):
    family.start().turns("Ben")
    family.show("flower")
    family.roll()
    family.show("flower, pushed aside")
    family.wait(30)
    family.show("flower")
    family.guessed("Cleo")
    assert family.kept == [("Ana", None)]


def test_what_is_begun_during_the_countdown_and_built_on_is_the_new_builder_s(family):
    family.start().turns("Ben")
    family.roll()
    for _ in range(3):
        family.show("tower")
        family.wait(20)
    family.guessed("Cleo")
    assert family.kept == [("Ben", None)]


def test_a_late_model_of_one_of_several_builders_is_kept_without_a_name(family):
    family.start(2).turns(None)
    family.roll()
    family.show()
    family.send("nobody")
    assert family.kept == [("", None)]


@pytest.mark.parametrize("mode", [1, 4])
def test_a_model_that_was_built_in_view_needs_no_showing(family, mode):
    family.start(mode).roll()
    family.tap()
    revision = family.snapshot.revision
    assert family.show("first try") == family.show("tower") == ()
    assert family.snapshot.revision == revision
    assert [event.model for event in family.guessed("Ben") if hasattr(event, "model")] == ["tower"]
    assert family.shown == ("Ana", "Nature")


def test_a_photo_that_would_show_a_card_is_not_taken_and_the_table_goes_on_asking(family):
    family.camera = lambda model: None
    family.start().turns("Ben")
    family.show("duck")
    assert (family.kept, family.lines) == ([], ["Ana, put your model under the camera!"])
    family.camera = plain_photo
    family.show("duck")
    assert family.kept == [("Ana", None)]


def test_a_passed_card_and_an_undone_roll_give_no_photo(family):
    family.start(4, cards="ours").roll()
    family.tap()
    family.show()
    family.send("nobody")
    family.show()
    family.start().turns("Ben")
    family.roll()
    family.show()
    family.send("undo")
    assert family.kept == []


def test_the_last_model_is_kept_when_the_clock_ends_the_game(family):
    family.start(4, minutes=1).roll()
    family.tap()
    family.show()
    family.wait(61)
    assert family.kept == [("Ana", None)] and family.snapshot.ending.exhibition


def test_one_tap_removes_a_wrong_photo_and_undo_brings_it_back(family):
    family.start(cards="own").build("cat", "Ben")
    photos = family.files.gallery.photos()
    family.do(Press())  # it was meant for "Take a photo"
    assert family.kept == [("Ana", "cat")]
    family.tap()
    assert (family.kept, family.shown, family.scores["Ben"]) == ([], None, 1)
    family.send("undo")
    assert (family.files.gallery.photos(), family.shown, family.scores["Ben"]) == (photos, ("Ana", "cat"), 1)
    family.send("remove_photo")
    family.show()
    assert family.kept == [("Ana", "cat")]


def test_a_model_whose_photo_was_removed_can_be_shown_again_but_no_earlier_one(family):
    family.start(cards="own").build("cat", "Ben")
    family.build("dog", "Cleo")
    family.send("remove_photo")
    family.show("cat")
    assert family.kept == [("Ana", "cat")]
    family.show("dog")
    assert family.kept == [("Ana", "cat"), ("Ben", "dog")]


def test_a_guest_cannot_remove_a_photo(family):
    family.start(cards="own").build("cat", "Ben")
    for command in (RemovePhoto(), Button()):
        with pytest.raises(Refused, match="needs_approval"):
            apply(family.table, command, family.now, guest=True)


def test_undo_hides_the_photo_while_its_word_is_secret_and_loses_nothing(family):
    family.start(cards="own").build("giraffe", "Ben")
    name = family.snapshot.prompt.exhibit.photo
    family.send("undo")
    assert "giraffe" not in json.dumps(msgspec.to_builtins([family.snapshot, page(family.table, "Ana")]))
    assert (family.game.withheld, family.snapshot.photos) == ((name,), set())
    family.send("go", to="home")
    family.wait(200)
    assert family.snapshot.slides == ()
    family.send("go", to="creationary")
    family.guessed("Cleo")
    assert (family.shown, family.kept) == (("Ana", "giraffe"), [("Ana", "giraffe")])


def test_it_can_be_switched_off_and_photos_still_taken_by_hand(family):
    family.send("set", keep_models=False)
    family.start().roll()
    family.show()
    family.guessed("Ben")
    family.show()
    assert (family.kept, family.lines) == ([], [])
    family.tap()
    family.tap()
    assert family.kept == [("Ana", None)]


def test_several_builders_are_called_up_in_turn_and_a_mix_up_takes_one_step(family):
    family.start(2, FOUR).roll()
    family.guessed("Cleo")
    assert family.show("too early") == ()
    family.camera = lambda model: None if model == "too early" else plain_photo(model)
    family.send("nobody")
    family.show("car")
    assert (family.shown[0], family.lines) == ("Ben", ["Cleo, put your model under the camera!"])
    assert family.show("car") == ()
    family.show("duck")
    family.option("Built by Ben")
    assert [builder for builder, _ in family.kept] == ["Cleo", "Ben"]
    family.send("undo")
    assert [builder for builder, _ in family.kept] == ["Ben", "Cleo"]


def test_teams_that_built_in_view_say_whose_is_which(family):
    family.start(3, [], teams=TEAMS, cards="ours").roll()
    words = {builder: family.word(builder) for builder in family.game.builders}
    family.show("left")
    family.show("right")
    family.guessed("Bats")
    assert (family.title, family.kept) == ("Whose model is it?", [("", None)] * 2)
    assert family.choices == ["Ana", "Cleo", "Remove the photo", "More"]
    family.choose("Ana")
    assert family.kept == [("Cleo", words["Cleo"]), ("Ana", words["Ana"])]
    assert family.snapshot.prompt.scene == "roll"


def test_photos_that_nobody_claims_are_still_kept_and_exhibited(family):
    family.start(3, [], teams=TEAMS).roll()
    family.show()
    family.guessed("Bats")
    family.throw("red")
    assert family.title == "Buildings"
    family.send("end_game")
    assert [each.note for each in family.snapshot.ending.exhibits if each.photo] == [None]


def test_two_models_that_are_put_down_at_once_are_both_kept(family, monkeypatch):
    family.start(2).roll()
    family.send("nobody")
    with monkeypatch.context() as slow_disk:
        slow_disk.setattr(family, "restock", lambda: None)
        assert photos_in(family.show()) == photos_in(family.show()) == [("Ben", None)]
    assert family.kept == [("Ben", None), ("", None)]


def test_a_phone_can_give_the_word_of_a_printed_card(family):
    family.start().turns("Ben")
    family.show()
    family.send("caption_photo", word="tower", photo=family.game.uncaptioned)
    assert (family.shown, family.kept, family.game.uncaptioned) == (
        ("Ana", "tower"),
        [("Ana", "tower")],
        None,
    )


def test_a_full_gallery_says_so_and_shows_the_photo_that_would_go(family):
    family.files.gallery._most = 1
    family.start(cards="own").build("cat", "Ben")
    family.build("dog", "Ana")
    assert family.kept == [("Ana", "cat")]
    assert family.lines[-1] == "The gallery is full. Make room to keep this model."
    family.tap()
    assert (family.title, family.shown) == ("The gallery is full", ("Ana", "cat"))
    family.choose("Delete the oldest photo")
    family.tap()
    assert family.kept == [("Ben", "dog")]


def test_a_full_disk_is_named_and_leaves_nothing_behind(family, monkeypatch, tmp_path):
    def write(path, content, real=gallery.write_safely):
        if path.suffix == ".jpg":
            raise OSError(errno.ENOSPC, "No space left on device")
        real(path, content)

    monkeypatch.setattr(gallery, "write_safely", write)
    family.start().turns("Ben")
    with pytest.raises(Unreadable) as caught:
        family.show()
    assert "No space left on device" in say(caught.value.problems[0])
    assert (list((tmp_path / "gallery").iterdir()), family.shown) == ([], None)


def test_what_is_put_down_long_after_the_game_is_not_photographed(family):
    family.start().turns("Ben", "Cleo", "Ben")
    family.wait(200)
    assert family.show() == ()


def test_an_idle_table_shows_the_gallery_and_then_blanks(family):
    family.start(cards="own").build("cat", "Ben")
    family.build("dog", "Ana")
    family.wait(200)
    assert family.snapshot.slides == ()  # the game is under way
    family.send("go", to="home")
    awake, seen = family.snapshot, []
    for seconds in (180, 6, 6):
        family.wait(seconds)
        seen.append(say(family.snapshot.slides[0].label))
    assert seen == ["dog", "cat", "dog"]
    assert (family.hold(), family.snapshot) == ((), awake)
    family.wait(600)
    assert (family.snapshot.slides, family.snapshot.asleep) == ((), True)


def test_a_photo_that_version_1_took_stays_with_its_model(family):
    key = family.files.gallery.add(plain_photo(None), "Ana", None).key
    family.restock()
    family.start().turns("Ben")
    state = msgspec.json.decode(msgspec.json.encode(family.table.states["creationary"]))
    del state["game"]["log"][0]["origin"]
    state["game"]["log"][0]["photo"] = key
    state["memory"]["last_setup"] = None
    state["game"]["setup"]["rules"] |= {"points": [1, 1, 1], "double": 2, "new_categories": {}}
    migrated = msgspec.convert(from_version_1(state), Creationary)
    family.table = family.table.with_state(family.table.game, migrated)
    family.turns("Cleo")
    family.send("end_game")
    assert {say(each.note): each.photo for each in family.snapshot.ending.exhibits} == {
        "Ana": f"photo-{key}",
        "Ben": None,
    }
