"""From a photo of a model to the last screen, the phone and the picture that it saves."""

import io

from PIL import Image
from playwright.sync_api import expect

from brickref.device.games.creationary.files.gallery import Gallery
from brickref.game.model.requests import KeepPhoto, TakePhoto
from brickref.game.model.signals import Photographed, Report
from tests.device.rig import rig, until
from tests.device.screen.shots import flaws, shot

MAGENTA = (255, 0, 255)


def test_the_screen_shows_a_photo_also_after_a_restart_until_it_is_deleted(tmp_path):
    with rig(tmp_path, "simulator") as table:
        until(lambda: table.snapshot.camera == "waiting", table.frame)
        table.send("new_game", game="creationary", players=["Ana", "Ben", "Cleo"], cards="own")
        table.send("roll", face="things")
        table.send("word", player="Ana", word="teapot")
        table.send("guessed", player="Ben")
        table.tap()
        table.tap()
        (photo,) = until(Gallery(tmp_path).photos, table.frame)
        table.send("end_game")
    with rig(tmp_path) as table:
        assert table.snapshot.prompt.scene == "home" and table.send("back").ok
        (name,), pictures = table.snapshot.ending.photos, table.referee.pictures
        until(lambda: pictures.get(name))
        canvas = shot(table.snapshot, pictures=pictures)
        assert (list(canvas.photos), flaws(canvas)) == ([name], [])
        assert {"teapot", "Ana", "Detective", "Team spirit", "Rematch"} <= {each.words for each in canvas.written}
        Gallery(tmp_path).delete(photo.id)
        table.until(lambda: pictures.get(name) is None)


def test_a_phone_saves_the_evening_as_one_picture(table, new_phone, monkeypatch):
    jpeg = io.BytesIO()
    Image.new("RGB", (400, 300), MAGENTA).save(jpeg, "JPEG")
    asked = []
    monkeypatch.setattr(table.rig.referee.camera, "_carry_out", asked.append)
    table.start(["<b>Ana</b>", "Ben", "Cleo"], cards="own")
    table.send("roll", face="things")
    table.send("guessed", player="Ben")
    table.put(Report(camera="waiting"))
    table.send("button")
    table.send("button")
    photo = until(lambda: next((event for event in asked if isinstance(event, TakePhoto)), None))
    table.put(Photographed(KeepPhoto(photo, jpeg.getvalue())))
    table.send("end_game")
    until(
        lambda: table.snapshot.ending.photos and all(map(table.rig.referee.pictures.get, table.snapshot.ending.photos))
    )
    phone = new_phone(table.url, width=320)
    expect(phone.page.locator(".awards .who")).to_have_text(["<b>Ana</b>", "Ben", "Cleo"])
    expect(phone.page.locator(".exhibits .photo")).to_be_visible()
    assert phone.flaws == []
    with phone.page.expect_download() as download:
        phone.press("Save as a picture")
    assert download.value.suggested_filename.endswith(" Creationary.jpg")
    picture = Image.open(download.value.path())
    counts = picture.point(lambda level: 255 * (level > 127)).getcolors()
    assert picture.width == 1080
    assert next(count for count, colour in counts if colour == MAGENTA) > 100_000
