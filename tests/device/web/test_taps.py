"""One intention, one action: double taps, two people at once, and a page that changes under a finger."""

import pytest


@pytest.fixture
def building(table):
    table.start(minutes=2)
    table.send("roll", face="nature")
    table.send("button")
    return table


def test_a_double_tap_counts_once_and_lands_on_nothing_else(table, new_phone):
    phone = new_phone(table.url)
    phone.open("New game")
    for name in ("Ana", "Ben", "Cleo"):
        phone.field("Name").fill(name)
        phone.field("Name").press("Enter")

    def counts(name):
        before = table.snapshot.revision
        phone.double_tap(phone.button(name))
        return table.snapshot.revision - before

    taps = ("Start", "Nature", "Big button", "Add a minute", "Undo")
    assert {name: counts(name) for name in taps} == dict.fromkeys(taps, 1)
    phone.open("Players")
    assert (counts("Ben: more"), table.snapshot.scores["Ben"]) == (1, 1)


def test_quick_taps_all_count_in_a_menu_and_in_a_form(table, new_phone):
    phone = new_phone(table.url)
    phone.double_tap(phone.button("Big button"))
    assert table.snapshot.prompt.cursor == 2
    phone.open("New game")
    phone.double_tap(phone.button("Rounds: more"))
    assert phone.field("Rounds").inner_text() == "3"


def test_before_the_table_answers_steps_add_up_but_a_button_counts_once(building, new_phone):
    def tap_thrice_unanswered(name):
        phone.settle()
        thrice = "async (button) => { for (const _ of 'abc') await button.click(); }"
        phone.hold_back("**/api/command", lambda: phone.button(name).evaluate(thrice)).continue_()
        phone.settle()

    phone = new_phone(building.url)
    tap_thrice_unanswered("Add a minute")
    assert building.snapshot.timer.total_s == 180
    phone.open("Players")
    tap_thrice_unanswered("Ben: more")
    assert building.snapshot.scores["Ben"] == 3


def test_a_tap_belongs_to_the_page_that_was_there_when_the_finger_went_down(building, new_phone):
    phone = new_phone(building.url)
    phone.put_finger_on("Add a minute")
    phone.catch_up(building.send("add_time")["revision"])
    phone.lift_finger()
    phone.sees("The table has just moved on")
    assert building.snapshot.timer.total_s == 180


def test_two_people_who_tap_the_same_at_once_count_once(building, new_phone, monkeypatch):
    monkeypatch.setattr("brickref.device.web.api.AT_ONCE_S", 60)
    ana, ben = new_phone(building.url), new_phone(building.url)
    ana.press("Add a minute")
    ana.settle()
    ben.catch_up(building.snapshot.revision)
    ben.press("Add a minute")
    ben.sees("Someone else has just done that")
    assert building.snapshot.timer.total_s == 180
    ana.press("Add a minute")
    ana.settle()
    building.send("add_time")
    assert building.snapshot.timer.total_s == 300, "the same person again, and a program, do count"
