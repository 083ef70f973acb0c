"""Creationary with all its parts at once: mock pins, the simulated camera, the table's screen and a browser."""

import cv2
import numpy as np
from playwright.sync_api import expect

from brickref.device.app.screen_link import ScreenLink
from brickref.device.camera.messages import ThrowDice
from brickref.device.games.creationary.files.gallery import Gallery
from tests.device.rig import rig, until
from tests.device.web.served import FAMILY, Served


def throw(table, face):
    until(lambda: table.snapshot.camera == "waiting", table.frame)
    table.watch(ThrowDice(faces=(face,)))
    assert table.snapshot.category == face


def likeness(photo, picture):
    """How well the photo matches the best place in the picture, at any of its likely sizes. 1 is perfect."""
    small = cv2.resize(picture, None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA)
    scales = (height / len(photo) for height in range(50, 90))
    shrunk = (cv2.resize(photo, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA) for scale in scales)
    return max(cv2.matchTemplate(small, each, cv2.TM_CCOEFF_NORMED).max() for each in shrunk)


def test_a_lost_phone_s_word_is_shown_on_the_table_s_screen_and_nowhere_else(tmp_path, new_phone):
    def on_the_screen():
        screen.pump(0)
        return {each.words for each in screen.canvas.written}

    with rig(tmp_path, "simulator") as table:
        screen, web = ScreenLink(table.referee, lambda: None, offscreen=True).screen, Served(table)
        table.send("new_game", game="creationary", players=FAMILY, cards="ours")
        throw(table, "nature")
        with table.running():
            lost, bens = new_phone(web.url), new_phone(web.url)
            lost.take_seat("Ana")
            lost.put_finger_on("Hold to see")
            word = lost.page.locator(".word").inner_text()
            lost.page.close()
            bens.take_seat("Ben")
            bens.page.get_by_text("No phone for your word?").tap()
            bens.press("Ana looks at the big screen")
            bens.sees("Look away!")
        assert word not in on_the_screen()
        table.pause()
        table.tap()
        assert word in on_the_screen()
        with table.running():
            bens.catch_up(table.snapshot.revision)
            assert word not in bens.page.inner_text("body").split("\n")
            assert web.ask("GET", "/api/state").json["secrets"] == []
        table.pause()
        table.tap()
        assert word not in on_the_screen()


def test_the_camera_s_photo_is_in_the_ending_that_a_phone_saves(tmp_path, new_phone):
    with rig(tmp_path, "simulator") as table:
        web = Served(table)
        table.send("new_game", game="creationary", players=FAMILY, cards="ours")
        throw(table, "things")
        table.send("guessed", player="Ben")
        table.tap()
        table.tap()
        (kept,) = until(Gallery(tmp_path).photos, table.frame)
        table.send("end_game")
        with table.running():
            phone = new_phone(web.url)
            expect(phone.page.locator(".exhibits .photo")).to_be_visible()
            with phone.page.expect_download() as download:
                phone.press("Save as a picture")
            jpeg = web.ask("GET", f"/private/gallery/{kept.id}").body
        photo = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
        assert likeness(photo, cv2.imread(str(download.value.path()))) > 0.95
