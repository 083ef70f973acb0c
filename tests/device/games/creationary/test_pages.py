"""The gallery, decks, house rules and players, in real Chromium."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from brickref.device.files.text import MOST_BYTES
from brickref.device.games.creationary.files import CreationaryFiles
from brickref.device.games.creationary.files.gallery import Gallery
from brickref.game.games.creationary.house import BOX_DIE
from tests.device.games.creationary.files.test_decks import ods, xlsx
from tests.device.rig import until


def upload(phone, label, name, content):
    phone.field(label).set_input_files({"name": name, "mimeType": "text/plain", "buffer": content})


def downloaded(phone):
    with phone.page.expect_download() as download:
        phone.press("Download")
    return download.value.suggested_filename, download.value.path().read_bytes()


def test_a_photo_is_shown_downloaded_and_deleted(table, new_phone):
    jpeg, gallery = io.BytesIO(), Gallery(table.data)
    Image.new("RGB", (40, 30), "red").save(jpeg, "JPEG")
    photo = gallery.add(jpeg.getvalue(), "<b>Ana</b>", "tulip")
    phone = new_phone(table.url)
    table.approve(phone)
    phone.open("More", "Gallery")
    expect(phone.page.get_by_alt_text("tulip · Built by <b>Ana</b>")).to_have_js_property("naturalWidth", 40)
    phone.sees(photo.taken[:4])
    assert phone.flaws == []
    assert downloaded(phone)[1] == jpeg.getvalue()
    phone.press("Delete")
    phone.sees("No photos yet")
    assert gallery.photos() == ()
    assert table.ask("GET", f"/private/gallery/{photo.id}").refusal == (404, "no_such_file")


def test_a_deck_is_uploaded_once_its_mistake_is_mended(table, new_phone):
    deck = "Category;Level;Word\r\nNature;Easy;Küken\r\n".encode("utf-16")
    phone = new_phone(table.url)
    table.approve(phone)
    phone.open("More", "Our decks")
    upload(phone, "Upload a deck", "Farm & zoo.csv", b"category,level,word\nnature,easy,hen\nnatrue,easy,cow\n")
    expect(phone.page.locator(".problem")).to_contain_text("3")
    upload(phone, "Upload a deck", "Farm & zoo.csv", deck)
    expect(phone.page.locator(".problem")).to_have_count(0)
    assert downloaded(phone) == ("Farm & zoo.csv", deck)
    assert phone.flaws == []
    phone.press("Delete")
    assert until(lambda: CreationaryFiles(table.data).decks.names() == ())


def test_a_workbook_is_a_deck_too_and_replaces_its_namesake_only_after_asking(table, new_phone):
    rows = "category,level,word\nnature,easy,{}\n"
    phone = new_phone(table.url)
    table.approve(phone)
    phone.open("More", "Our decks")
    assert phone.field("Upload a deck").get_attribute("accept") is None, "the picker greys out no kind of file"
    upload(phone, "Upload a deck", "Farm.ods", ods(rows.format("hen")))
    phone.sees("Added the deck Farm")
    upload(phone, "Upload a deck", "Farm.xlsx", workbook := xlsx(rows.format("cow")))
    phone.sees("Replaced the deck Farm")
    assert (phone.asked, downloaded(phone)) == (["You already have Farm. Replace it?"], ("Farm.xlsx", workbook))


def test_a_file_that_is_too_big_is_refused_before_it_has_all_arrived(table):
    headers = {"Content-Length": str(10**9)}
    answer = table.ask("POST", "/private/shelf/decks/file?name=big.csv", b"a" * (MOST_BYTES + 1), headers=headers)
    assert answer.status == 422
    assert "5 MB" in answer.json["problems"][0]


def test_a_file_name_cannot_leave_the_shelf(table):
    table.ask("POST", "/private/shelf/decks/file?name=../phones.json", b"category,level,word\nnature,easy,hen\n")
    assert CreationaryFiles(table.data).decks.names() == ("phones",)
    assert table.ask("GET", "/private/shelf/decks/file?name=../phones.json").refusal == (404, "no_such_file")


@pytest.mark.parametrize(
    "form",
    [
        {"minutes": 1e308},
        {"rounds": 10**30},
        {"points": [1, 2]},
        {"name": "a\x00\n]"},
        {"die": {"": "", "a.b": "\x7f"}},
        {"categories": {"": {"picture": ""}}},
    ],
)
def test_nonsense_in_the_house_rules_form_is_refused_and_nothing_is_kept(table, form):
    assert table.ask("POST", "/private/rules-form", form).status in (400, 422)
    assert CreationaryFiles(table.data).house_rules.names() == ()


def test_house_rules_are_made_shared_and_played(table, new_phone):
    phone = new_phone(table.url)
    phone.open("More", "House rules")
    phone.press("Make house rules")
    phone.field("Name").fill("Rainy day")
    phone.field("Minutes to build").fill("1.5")
    phone.field("A category of our own").fill("Space")
    phone.field("A category of our own").press("Enter")
    phone.field("Blue").select_option(label="Space")
    phone.press("Easy: less", "Medium: less", "Hard: less", "Save")
    expect(phone.page.locator(".problem")).to_have_count(1)
    assert phone.flaws == []
    phone.press("Easy: more", "Medium: more", "Hard: more", "Hard: more", "Save")
    name, content = downloaded(phone)
    upload(phone, "Upload house rules", name, content.replace(b"Rainy", b"Sunny"))
    phone.sees("Sunny day")
    rainy, _ = CreationaryFiles(table.data).load()[0].house_rules
    assert (rainy.minutes, rainy.points.of_cards, rainy.die) == (1.5, (1, 1, 2), BOX_DIE | {"blue": "Space"})

    phone.open("New game")
    for player in ("Ana", "Ben", "Cleo", "Dan"):
        phone.field("Name").fill(player)
        phone.press("Add")
    phone.page.get_by_label("Teams").tap()
    phone.field("Rainy day").tap()
    phone.press("Start", "Space")
    phone.sees("1:30")
    assert table.snapshot.creationary.teams == {"Team 1": ("Ana", "Cleo"), "Team 2": ("Ben", "Dan")}


def test_players_come_go_and_are_renamed_in_the_middle_of_a_game(table, new_phone):
    table.start()
    phone = new_phone(table.url)
    phone.open("Players")
    phone.field("Someone joins").fill("Dan")
    table.send("adjust", player="Ana", points=2)  # news from the table must not disturb the typing
    phone.catch_up(table.snapshot.revision)
    phone.press("Add", "Dan: more", "Remove Cleo")
    phone.field("Name of Ben").fill("Benno")
    phone.field("Name of Ben").press("Enter")
    phone.field("Cards for Benno").select_option(label="Hard")
    until(lambda: table.snapshot.creationary.levels.get("Benno") == "hard")
    assert table.snapshot.scores == {"Ana": 2, "Benno": 0, "Dan": 1}
    assert phone.flaws == []
