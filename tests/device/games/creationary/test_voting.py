"""A model's photo and the vote for a favourite, on phones in real Chromium."""

import pytest
from playwright.sync_api import expect

from brickref.device.camera.link import CameraLink
from brickref.device.games.creationary.files.gallery import Gallery
from brickref.game.model.bricks import SeenModel
from brickref.game.model.requests import KeepPhoto
from brickref.game.model.signals import Photographed, Report, SawModel
from tests.device.rig import until
from tests.game.games.creationary.builders import plain_photo


@pytest.fixture
def build(table, monkeypatch):
    """Plays a turn and shows its model, to a camera that answers at once."""

    def photograph(link, asked):
        table.rig.referee.inbox.put(Photographed(KeepPhoto(asked, plain_photo(asked.model))))

    def turn(word, guesser):
        builder, kept = table.snapshot.player, len(Gallery(table.data).ids())
        table.send("roll", face="things")
        if word:
            table.send("word", player=builder, word=word)
        table.send("guessed", player=guesser)
        table.put(SawModel(SeenModel(builder)))
        until(lambda: len(table.rig.referee.loop.update.table.boxes["creationary"].photos) > kept)

    monkeypatch.setattr(CameraLink, "_photograph", photograph)
    table.start(["Ana", "Ben", "Cleo"])
    table.put(Report(camera="waiting"))
    return turn


def test_a_phone_shows_the_new_photo_names_it_and_removes_it(table, build, new_phone):
    phone, gallery = new_phone(table.url), Gallery(table.data)
    table.approve(phone)
    build(None, "Ben")
    expect(phone.page.locator(".exhibits.large .photo")).to_be_visible()
    phone.page.get_by_label("What is it?").fill("<b>owl</b>")
    phone.press("Add")
    expect(phone.page.locator(".exhibits.large b")).to_have_text("<b>owl</b>")
    assert phone.flaws == []
    phone.press("Remove the photo")
    until(lambda: gallery.photos() == ())
    phone.sees("Ana, put your model under the camera!")


def test_the_gallery_withholds_a_photo_while_undo_has_made_its_word_secret(table, build):
    build("giraffe", "Ben")
    (photo,) = table.ask("GET", "/private/gallery").json["photos"]
    table.send("undo")
    assert table.ask("GET", "/private/gallery").json["photos"] == []
    assert table.ask("GET", f"/private/gallery/{photo['id']}").refusal == (404, "no_such_file")
    table.send("guessed", player="Cleo")
    assert table.ask("GET", "/private/gallery").json["photos"] == [photo]


def test_a_phone_votes_for_its_own_player_and_is_lent_to_the_others(table, build, new_phone):
    phone = new_phone(table.url)
    phone.take_seat("Ben")
    for word, guesser in (("cat", "Ben"), ("dog", "Cleo"), ("hen", "Ben")):
        build(word, guesser)
    phone.press("Vote")
    phone.sees("Ben, which do you like best?")
    expect(phone.page.locator(".ballot li b")).to_have_text(["hen", "cat"])
    assert phone.flaws == []
    phone.press("hen")
    phone.sees("Your vote is in!")
    phone.tap(phone.page.locator(".panel").get_by_role("button", name="Ana"))
    phone.sees("Ana, which do you like best?")
    phone.press("hen")
    phone.sees("Your vote is in!")
    phone.press("Count the votes")
    expect(phone.page.locator(".prized")).to_contain_text("2 voteshenCleo")
    phone.sees("Our favourite")
