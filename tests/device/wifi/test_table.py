"""The table, its screen and a phone, with the real service and socket over a pretend radio."""

import tempfile
from pathlib import Path

import cv2
import numpy as np
import pygame
import pytest

from brickref.device.app.logins import Logins
from brickref.device.app.screen_link import ScreenLink
from brickref.device.parts.gate import MOST_BYTES
from brickref.device.wifi import link
from brickref.device.wifi.messages import Login
from brickref.device.wifi.service import serve
from brickref.game import view
from brickref.game.model.commands import Open
from brickref.game.model.rules import TABLE, Viewer
from brickref.game.model.signals import Press
from tests.device.rig import rig, until
from tests.device.screen.shots import flaws
from tests.device.web.served import served
from tests.device.wifi.air import HOME, OWN, Air


@pytest.fixture
def air(monkeypatch):
    """A table that is offering its own network."""
    monkeypatch.setattr(link, "POLL_S", 0.02)
    monkeypatch.setattr(link, "ANSWER_S", 30)
    air = Air(routers=[HOME, Login("Café")])
    air.wait(12)
    with tempfile.TemporaryDirectory() as folder:  # pytest's own is too long a name for a socket
        air.socket = f"{folder}/socket"
        server = serve(air.keeper, Path(air.socket))
        yield air
        server.shutdown()
        server.server_close()


def codes_on(canvas):
    picture = np.ascontiguousarray(pygame.surfarray.array3d(canvas.surface).swapaxes(0, 1))
    return set(cv2.QRCodeDetectorAruco().detectAndDecodeMulti(picture)[1])


@pytest.mark.parametrize("language", ["en", "de", "fr", "it"])
def test_the_screen_has_both_codes_and_no_snapshot_has_the_password(tmp_path, air, language):
    with rig(tmp_path, wifi_socket=air.socket) as table:
        table.referee.add(Logins(table.referee.broker, table.referee.inbox))
        screen = ScreenLink(table.referee, lambda: None, offscreen=True, size=(800, 480)).screen
        table.send("set", language=language)
        table.until(lambda: screen.own_wifi)
        for menu in (None, "phones", "network"):
            if menu:
                table.referee.inbox.put(Open(menu))
                table.wait(0.2)
            screen.save(tmp_path / f"{menu}.png")
            assert flaws(screen.canvas) == []
            if menu != "network":
                wanted = {f"WIFI:T:WPA;S:{OWN.name};P:{OWN.password};;", table.referee.phones.join_url}
                assert codes_on(screen.canvas) == wanted
            for viewer in (TABLE, Viewer("phone"), Viewer("public")):
                assert OWN.password not in str(view(table.referee.loop.update.table, viewer))
        written = " ".join(each.words for each in screen.canvas.written)
        assert OWN.name in written and OWN.password in written and "MQTT" in written
        assert table.snapshot.prompt.detail.code == "wifi_how_to_pick"


def test_a_hold_on_the_network_screen_goes_home(tmp_path, air):
    air.known.append(HOME)
    air.wait(2)
    with rig(tmp_path, wifi_socket=air.socket) as table:
        table.referee.inbox.put(Open("network"))
        table.until(lambda: table.snapshot.prompt.hold.code == "wifi_search")
        table.referee.inbox.put(Press(hold=True))
        table.until(lambda: air.keeper.turn() or air.on == HOME)
        table.until(lambda: table.snapshot.prompt.hold.code == "done")


def test_a_phone_picks_the_home_network_with_a_wrong_password_and_then_the_right_one(tmp_path, air, new_phone, caplog):
    with served(tmp_path, wifi_socket=air.socket) as table:
        phone = new_phone(table.url, width=390, height=664)
        table.approve(phone)
        phone.open("More", "For grown-ups", "Wi-Fi")
        phone.sees(OWN.password)
        assert phone.flaws == []
        phone.press(HOME.name)
        phone.field("Password").fill("short")
        phone.press("Connect")
        phone.sees("A Wi-Fi password has 8 to 63 characters.")
        phone.field("Password").fill("not this one")
        phone.press("Connect")
        phone.sees(f"If it works, put this phone on “{HOME.name}” too")
        assert air.wait(2) == "own"
        refused = f"“{HOME.name}” did not accept that password. Try again on the phone's Wi-Fi page."
        until(lambda: table.rig.problems == [refused])
        phone.sees(refused)
        phone.press(HOME.name)
        phone.field("Password").fill(HOME.password)
        assert phone.flaws == []
        phone.field("Password").press("Enter")
        phone.sees("If it works")
        assert (air.wait(2), air.known) == ("home", [HOME])
        until(lambda: table.rig.problems == [])
    kept = b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()) + caplog.text.encode()
    assert not any(password.encode() in kept for password in (HOME.password, OWN.password, "not this one"))


def test_the_longest_password_that_a_phone_can_send_is_refused_as_a_password(tmp_path, air):
    with served(tmp_path, wifi_socket=air.socket) as table:
        table.approve()
        login = {"name": HOME.name, "password": "x" * (MOST_BYTES - 100)}
        assert table.ask("POST", "/private/wifi", login).refusal == (409, "wifi_bad_password")


def test_a_guest_sees_no_password_and_changes_nothing(tmp_path, air):
    with served(tmp_path, wifi_socket=air.socket) as table:
        for request in (("GET", ""), ("POST", ""), ("POST", "/search")):
            answer = table.ask(request[0], f"/private/wifi{request[1]}", {"name": "Café"})
            assert answer.refusal == (403, "needs_approval")
    assert (air.wait(10), air.changes) == ("own", [OWN])


def test_an_open_page_keeps_the_table_from_searching(tmp_path, air):
    air.known.append(HOME)
    with served(tmp_path, wifi_socket=air.socket) as table:
        heard, answer = [], air.keeper.answer
        air.keeper.answer = lambda request: (answer(request), heard.append(request))[0]
        until(lambda: table.watch() and any(use.phones for use in heard))
        assert air.wait(300) == "own"


@pytest.mark.parametrize(("socket", "refusal"), [("", (404, "wifi_not_here")), ("gone", (409, "wifi_unmanaged"))])
def test_with_no_service_the_table_plays_and_says_why_it_cannot(tmp_path, socket, refusal):
    with served(tmp_path, wifi_socket=socket and str(tmp_path / socket)) as table:
        table.approve()
        assert table.ask("POST", "/private/wifi", {"name": "Café"}).refusal == refusal
        table.start()
        assert table.rig.problems == []
