"""A phone that is out of touch says so, sends nothing late, and tells what really happened."""

import pytest

from tests.device.rig import until
from tests.device.web.browser import UNHURRIED
from tests.device.web.wifi import wifi_to


@pytest.fixture
def wifi(table):
    table.start()
    with wifi_to(table) as wifi:
        yield wifi


@pytest.fixture
def phone(wifi, new_phone):
    phone = new_phone(wifi.url)
    phone.open("Players")
    phone.sees("Scores")
    return phone


def tap_twice(phone):
    phone.button("Ben: more").evaluate("async (button) => { for (const _ of 'ab') await button.click(); }")


def test_three_seconds_of_silence_are_a_warning(phone):
    phone.page.clock.install()
    phone.page.reload()
    phone.sees("Scores")
    unanswered = phone.hold_back("**/watch?*", lambda: None)
    phone.set_timing(silence=phone.page.evaluate("realTiming.silence"))
    phone.page.clock.run_for(3000)
    assert "Looking for the table" in phone.page.inner_text("body")
    unanswered.continue_()


def test_taps_into_a_cut_network_never_fire(table, wifi, phone):
    wifi.cut()
    phone.set_timing(deadline=0, command=50)
    tap_twice(phone)
    phone.sees("No answer from the table yet")
    phone.set_timing(silence=0)
    phone.sees("Looking for the table")
    phone.button("Ana: more").tap()
    phone.sees("that was not sent")
    phone.set_timing(**UNHURRIED)
    wifi.restore()
    phone.sees("That did not count")
    phone.press("Cleo: more")
    until(lambda: table.snapshot.scores["Cleo"])
    assert table.snapshot.scores == {"Ana": 0, "Ben": 0, "Cleo": 1}


def test_a_tap_whose_answer_was_lost_is_reported_as_counted(table, phone):
    command = phone.hold_back("**/api/command", lambda: tap_twice(phone))
    assert command.fetch().json()["ok"]
    question = phone.hold_back("**/api/command", command.abort)
    phone.sees("No answer from the table yet")
    question.continue_()
    phone.sees("Your first tap counted")
    phone.settle()
    assert (table.snapshot.scores["Ben"], phone.field("Ben").inner_text()) == (1, "1")


def test_no_change_is_made_after_its_deadline(table):
    now, before = table.watch()["now_s"], table.snapshot.revision
    for method, path in (("POST", "/api/command"), ("DELETE", "/private/seat")):
        assert table.ask(method, path, {"type": "button"}, headers={"X-Deadline": str(now)}).refusal == (
            409,
            "too_late",
        )
    assert table.ask("GET", "/api/state", headers={"X-Deadline": "soon"}).refusal == (400, "bad_request")
    assert table.snapshot.revision == before
