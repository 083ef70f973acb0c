"""The phone together with the screen, the real button and the camera."""

import cv2
import numpy as np
from playwright.sync_api import expect

from brickref.device.app.screen_link import ScreenLink
from brickref.device.simulator import Film, Scene
from brickref.device.web.access import GUESSES_EACH, GUESSES_IN_ALL
from brickref.game.table.apply import READ_KNOCK_S
from tests.device.rig import rig, until
from tests.device.web.served import FAMILY, Served


def scan(png):
    return cv2.QRCodeDetectorAruco().detectAndDecode(cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_COLOR))[0]


def test_the_qr_code_on_the_screen_lets_a_browser_in_and_that_one_invites_the_next(tmp_path, new_phone):
    with rig(tmp_path / "data") as table:
        screen = ScreenLink(table.referee, lambda: None, offscreen=True).screen
        table.send("open", menu="phones")
        screen.save(tmp_path / "screen.png")
        with table.running():
            first = new_phone(scan((tmp_path / "screen.png").read_bytes()))
            first.open("More", "Invite another phone")
            first.sees(table.referee.phones.join_code)
            new_phone(scan(first.page.locator(".qr-code").screenshot())).sees("Join by phone")


def test_a_seat_is_handed_over_by_the_real_button(tmp_path, new_phone):
    with rig(tmp_path) as table:
        table.send("new_game", players=FAMILY)
        with table.running():
            first, second = (new_phone(table.referee.phones.join_url) for _ in range(2))
            first.take_seat("Ana")
            second.open("More")
            second.press("Ana On another phone")
            first.sees("A phone wants the seat of Ana")
        table.wait(2 * READ_KNOCK_S)
        for drive in (table.pin("button").drive_low, table.pin("button").drive_high):
            drive()
            table.wait(0.2)
        with table.running():
            second.sits_as("Ana")
            first.sees("No seat")


def test_a_build_is_photographed_from_a_recording_and_appears_in_the_gallery(tmp_path, new_phone):
    (tmp_path / "film").mkdir()
    frame = next(iter(Film(Scene()).rest()))
    cv2.imwrite(str(tmp_path / "film/1.jpg"), frame)
    with rig(tmp_path / "data", tmp_path / "film") as table:
        until(lambda: table.snapshot.camera == "waiting", table.frame)
        table.send("new_game", players=FAMILY, cards="own")
        table.send("roll", face="things")
        table.send("word", player="Ana", word="teapot")
        table.send("guessed", player="Ben")
        table.tap()
        until(lambda: table.referee.pictures.get("live"), table.frame)
        table.tap()
        web = Served(table)
        (photo,) = until(lambda: web.ask("GET", "/private/gallery").json["photos"], table.frame)
        jpeg = web.ask("GET", f"/private/gallery/{photo['id']}").body
        kept = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
        assert np.allclose(kept.mean(axis=(0, 1)), frame.mean(axis=(0, 1)), atol=5)
        with table.running():
            phone = new_phone(web.url)
            phone.open("More", "Gallery")
            expect(phone.page.get_by_alt_text("teapot · Built by Ana")).to_have_js_property(
                "naturalWidth", kept.shape[1]
            )


def test_the_limit_on_wrong_codes_holds_across_addresses(table):
    assert table.ask("GET", "/api/state").status == 200
    for guess in range(GUESSES_IN_ALL):
        sender = f"127.0.0.{2 + guess // GUESSES_EACH}"
        assert table.ask("GET", "/api/state", code=f"GUESS{guess}", sender=sender).status == 401
    for code in ("ONE MORE", None):
        assert table.ask("GET", "/api/state", code=code, sender="127.0.0.200").refusal == (429, "too_many_guesses")
    assert table.ask("GET", "/api/state").status == 200, "who is playing already plays on"
