"""The voice's settings and the announcements, in real Chromium."""

from playwright.sync_api import expect

from brickref.game.model.signals import Report
from tests.device.rig import until


def test_a_phone_sets_the_voice_and_shows_its_download(table, new_phone):
    phone = new_phone(table.url)
    table.approve(phone)
    phone.open("More")
    for option in ("Calls only", "Natural"):
        phone.tap(phone.field(option))
    phone.press("Volume: more")
    until(lambda: (table.snapshot.voice, table.snapshot.speech, table.snapshot.volume) == ("calls", "natural", 90))
    table.put(Report(voice_percent=40))
    expect(phone.page.get_by_role("progressbar")).to_have_js_property("value", 40)
    assert phone.flaws == []


def test_a_phone_gets_each_announcement_once_even_if_it_missed_an_update(table, monkeypatch):
    monkeypatch.setattr("brickref.device.web.updates.FRESH_S", 60)
    table.start()
    first = table.ask("GET", "/private/watch").json
    table.send("roll", face="nature")
    table.send("guessed", player="Ben")
    later = table.ask("GET", f"/private/watch?after={first['stamp']}").json
    assert first["announcements"] == []
    assert [each["moments"][0]["kind"] for each in later["announcements"]] == ["roll", "point"]
    table.send("undo")
    assert [
        each["hush"] for each in table.ask("GET", f"/private/watch?after={later['stamp']}").json["announcements"]
    ] == [True]
