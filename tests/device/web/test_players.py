"""The players' pages on a phone, in real Chromium, and what goes with a player who is deleted."""

import io

from PIL import Image
from playwright.sync_api import expect

from brickref.device.games.creationary.files.gallery import Gallery
from tests.device.rig import until


def jpeg():
    picture = io.BytesIO()
    Image.new("RGB", (40, 30), "red").save(picture, "JPEG")
    return picture.getvalue()


def names(table):
    return {player.name: player for player in table.snapshot.roster}


def test_a_phone_says_who_is_playing_and_names_a_guest(table, new_phone):
    table.send("party", players=["Panda", "Kim"])
    phone = new_phone(table.url)
    phone.open("More", "Our players")
    phone.field("A new player").fill("<b>Ada</b>")
    phone.press("Add")
    phone.page.get_by_role("checkbox", name="Kim").tap()
    until(lambda: [name for name, each in names(table).items() if each.playing] == ["Panda", "<b>Ada</b>"])
    assert phone.flaws == []
    phone.press("Panda", "Change")
    phone.field("Name").fill("Zoe")
    phone.field("Name").blur()
    expect(phone.page.get_by_role("heading", name="Zoe")).to_be_visible()
    phone.press("Pink")
    until(lambda: (names(table)["Zoe"].animal, names(table)["Zoe"].colour) == ("🐼", "pink"))
    assert phone.flaws == []


def test_only_an_approved_phone_deletes_a_player_with_their_photos_and_seat(table, new_phone):
    gallery = Gallery(table.data)
    gallery.add(jpeg(), "Ben", "from an earlier release")
    gallery.add(jpeg(), "Benny", "under another name", player="Ben")
    kept = gallery.add(jpeg(), "Ben", "by a namesake", player=" Ben 2")
    table.start()
    seat = table.sit("Ben").json["token"]
    table.send("end_game")
    refused = table.ask("POST", "/api/command", {"type": "delete_player", "player": "Ben"})
    assert refused.json["code"] == "needs_approval"
    phone = new_phone(table.url)
    table.approve(phone)
    phone.open("More", "Our players")
    phone.press("Ben")
    phone.sees("1 game")
    expect(phone.page.locator(".photos li")).to_have_text(["under another name", "from an earlier release"])
    assert phone.flaws == []
    phone.press("Change", "Delete this player")
    until(lambda: gallery.photos() == (kept,))
    assert list(names(table)) == ["Ana", "Cleo"]
    assert table.ask("GET", "/private/player?name=Ben").refusal == (404, "no_such_player")
    table.start()
    assert table.watch(seat)["seat"] is None
