"""Every builder can get their word on a phone, and nobody else sees it by accident."""

import pytest
from playwright.sync_api import expect


@pytest.fixture
def table(table):
    table.start(cards="own")
    table.send("roll", face="nature")
    return table


def test_a_phone_is_lent_to_a_builder_who_has_none(table, new_phone):
    ben = new_phone(table.url)
    ben.take_seat("Ben")
    ben.page.get_by_text("No phone for your word?").tap()
    ben.press("Lend this phone to Ana")
    ben.field("Ana, type a secret word").fill("Platypus")
    ben.press("Hide it")
    ben.put_finger_on("Hold to see")
    ben.sees("Platypus")
    ben.lift_finger()
    assert ben.flaws == []
    ben.press("Give the phone back")
    ben.does_not_see("Hold to see")
    ben.sits_as("Ben")


def test_a_builder_whose_phone_is_lost_gets_the_word_on_the_big_screen(table, new_phone):
    table.sit("Ana")
    table.send("word", player="Ana", word="Platypus")
    phone = new_phone(table.url)
    phone.page.get_by_text("No phone for your word?").tap()
    phone.does_not_see("Hold to see")
    phone.press("Ana looks at the big screen")
    phone.settle()
    assert table.snapshot.prompt.title.code == "look_away"
    assert "Platypus" not in phone.page.content()


def test_a_word_closes_when_it_is_let_go_though_its_card_has_left_the_page(table, new_phone):
    table.send("word", player="Ana", word="Platypus")
    phone = new_phone(table.url)
    phone.take_seat("Ana")
    phone.put_finger_on("Hold to see")
    phone.sees("Platypus")
    phone.catch_up(table.send("open", menu="settings")["revision"])
    phone.lift_finger()
    phone.catch_up(table.send("back")["revision"])
    phone.sees("Hold to see")
    expect(phone.page.locator(".word")).to_have_count(0)


def test_a_word_that_is_typed_and_not_hidden_is_masked_and_gone_after_the_turn(table, new_phone):
    phone = new_phone(table.url)
    phone.take_seat("Ana")
    field = phone.field("Ana, type a secret word")
    field.fill("Platy")
    expect(field).to_have_css("-webkit-text-security", "none")
    phone.set_timing(glance=1)
    field.fill("Platypus")
    expect(field).to_have_css("-webkit-text-security", "disc")
    expect(field).to_be_focused()
    for command in ("nobody", "skip", "skip"):  # to the tie-break, which Ana begins
        table.send(command)
    phone.catch_up(table.send("roll", face="nature")["revision"])
    expect(field).to_have_value("")
