"""What a phone asks and says about an uploaded deck, in real Chromium."""

from playwright.sync_api import expect

from brickref.device.games.creationary.files import CreationaryFiles
from tests.device.games.creationary.files.test_decks import xlsx
from tests.device.games.creationary.test_pages import upload


def test_the_phone_asks_how_accents_are_meant_and_names_what_is_left_out(table, new_phone):
    (table.data / "decks").mkdir(exist_ok=True)
    (table.data / "decks/old.csv").write_text("category,level,word\nnature,esy,cat")
    phone = new_phone(table.url)
    phone.open("More", "Our decks")
    upload(phone, "Upload a deck", "Zoo.txt", "Natur\nLöwe\nKäfer".encode("mac-roman"))
    phone.sees("Lšwe, KŠfer")
    expect(phone.page.get_by_role("button", name="None of these")).to_be_in_viewport(ratio=1)
    assert phone.flaws == []
    phone.press("Löwe, Käfer")
    phone.sees("Added the deck Zoo")
    assert {card.word for card in CreationaryFiles(table.data).decks.load()[0]["Zoo"]} == {"Löwe", "Käfer"}
    upload(phone, "Upload a deck", "Farm.xlsx", xlsx("Nature\nhen", "nature,dog"))
    phone.page.get_by_role("alert").get_by_text("The sheet “Page 1” is left out.").first.wait_for()
    phone.page.locator(".panel").get_by_text("old.csv is left out. Line 2").wait_for()
