"""Approving a phone, and what a guest's phone cannot do until then."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from brickref.device.web.access import OPEN_ROUTES
from brickref.device.web.approvals import MOST_TRIES, ApprovalCode
from brickref.device.web.context import FOR_GUESTS
from tests.device.rig import until
from tests.device.web.browser import chromium, new_phone  # noqa: F401
from tests.device.web.served import served

CLOSED = (403, "needs_approval")
FILM = {"type": "set", "keep_recordings": True, "id": "film"}


@pytest.fixture
def table(tmp_path):
    with served(tmp_path) as table:
        yield table


def test_a_guest_is_refused_every_route_that_is_not_opened_to_guests(table):
    closed = {
        (route.method, route.resource.canonical.replace("{id}", "1"))
        for route in table.phones._runner.app.router.routes()
        if (route.name or "").partition(".")[0] not in (FOR_GUESTS, *OPEN_ROUTES) and route.method != "HEAD"
    }
    assert closed >= {
        ("POST", "/private/broker"),
        ("GET", "/private/report"),
        ("GET", "/private/shelf/recordings/file"),
        ("DELETE", "/private/gallery/1"),
        ("DELETE", "/private/shelf/decks/file"),
    }
    for method, path in {*closed, ("GET", "/private/pictures/live")}:
        assert table.ask(method, path, headers={"X-Approval": "made up"}).refusal == CLOSED, path


def test_a_guest_may_add_a_file_but_not_replace_one(table):
    path = "/private/shelf/decks/file?name=Ours.csv"
    assert table.ask("POST", path, b"category,level,word\nnature,easy,Oak\n").status == 200
    for more in ("&overwrite", "&was=Ours"):
        assert table.ask("POST", path + more, b"category,level,word\nnature,easy,Elm\n").refusal == CLOSED
    assert b"Oak" in table.ask("GET", "/private/shelf/decks/file?name=Ours").body


def test_the_tables_own_button_approves_a_phone_for_good(tmp_path):
    with served(tmp_path) as table, ThreadPoolExecutor() as pool:
        assert table.ask("POST", "/api/command", FILM).refusal == CLOSED
        asking = pool.submit(table.ask, "POST", "/api/approval", {})
        table.answer_knock(hold=True)
        assert asking.result().refusal == (409, "not_approved")
        asking = pool.submit(table.ask, "POST", "/api/approval", {})
        table.answer_knock()
        token = asking.result().json["token"]
    assert token not in (tmp_path / "phones.json").read_text()
    with served(tmp_path) as table:
        assert table.ask("POST", "/api/command", FILM, headers={"X-Approval": token}).status == 200
        assert table.snapshot.keep_recordings


def test_approval_is_withdrawn_by_its_phone_by_another_or_by_a_new_code(table):
    def approved():
        return [table.ask("GET", "/private/watch", headers={"X-Approval": each}).json["approved"] for each in tokens]

    tokens = [table.new_approval() for _ in range(3)]
    table.ask("DELETE", "/api/approval", headers={"X-Approval": tokens[0]})
    assert approved() == [False, True, True]
    table.ask("DELETE", "/api/approval/others", headers={"X-Approval": tokens[1]})
    assert approved() == [False, True, False]
    table.renew_code()
    assert approved() == [False, False, False]


def test_the_doctors_code_works_once_and_neither_late_nor_after_guessing():
    now = [0.0]
    codes = ApprovalCode(lambda: now[0])
    assert not codes.redeem("")
    code = codes.issue()
    assert [codes.redeem(f" {code.lower()} "), codes.redeem(code)] == [True, False]
    code = codes.issue()
    assert not any(codes.redeem(typed) for typed in ["WRONG"] * MOST_TRIES + [code])
    code = codes.issue()
    now[0] += 601
    assert not codes.redeem(code)


def test_a_phone_that_is_refused_asks_the_table_and_then_does_what_was_meant(table, new_phone):  # noqa: F811
    phone = new_phone(table.url, width=320)
    phone.open("More", "For grown-ups", "Recordings")
    phone.tap(phone.page.get_by_text("Keep recordings"))
    phone.button("Ask the table").tap()
    until(lambda: table.snapshot.approval_asked)
    assert phone.page.get_by_role("dialog").is_visible()
    phone.button("Cancel").tap()
    until(lambda: not table.snapshot.approval_asked)
    phone.sees("Only the family's phones")
    assert not table.snapshot.keep_recordings

    phone.tap(phone.page.get_by_text("Keep recordings"))
    phone.button("Ask the table").tap()
    table.answer_knock()
    until(lambda: table.snapshot.keep_recordings)

    phone.open("More")
    phone.press("Withdraw this phone's approval", "Approve this phone")
    phone.tap(phone.page.get_by_text("The table has no button"))
    phone.field("Code from the doctor").fill(table.phones.approval_code.issue())
    phone.tap(phone.page.get_by_role("button", name=re.compile("^Approve$")))
    phone.sees("This phone is approved")
