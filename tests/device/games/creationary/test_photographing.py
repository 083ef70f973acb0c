"""From a model under the simulated camera to the screen and the gallery."""

import io

from PIL import Image

from brickref.device.camera.messages import ClearDice, PutModel, TakeModels, ThrowDice
from brickref.device.games.creationary.files.gallery import Gallery
from tests.device.rig import rig, until
from tests.device.screen.shots import flaws, shot


def photo_on_screen(table):
    exhibit = table.snapshot.prompt.exhibit
    return exhibit and table.referee.pictures.get(exhibit.photo)


def test_models_are_kept_with_no_press_whether_shown_or_built_in_view(tmp_path):
    gallery = Gallery(tmp_path)
    with rig(tmp_path, "simulator") as table:
        table.send("new_game", game="creationary", players=["Ana", "Ben", "Cleo"], cards="own")
        table.watch()
        table.send("roll", face="nature")
        table.send("word", player="Ana", word="flower")
        table.send("guessed", player="Ben")
        table.watch(PutModel("flower"))
        table.until(lambda: photo_on_screen(table))
        canvas = shot(table.snapshot, pictures=table.referee.pictures)
        assert {"flower", "Ana", "Ben, roll the die!"} <= {each.words for each in canvas.written} and not flaws(canvas)

        table.watch(TakeModels(), ThrowDice(("vehicles",)))
        table.send("word", player="Ben", word="plane")
        table.skip(60)
        table.watch(ClearDice(), PutModel("plane"))
        assert len(gallery.photos()) == 1
        table.send("guessed", player="Cleo")
        until(lambda: photo_on_screen(table), table.frame)
        assert [(photo.builder, photo.word) for photo in gallery.photos()] == [("Ben", "plane"), ("Ana", "flower")]
        assert all(Image.open(io.BytesIO(gallery.read(id))).width < 640 for id in gallery.ids())  # close-ups
        assert table.problems == []
    with rig(tmp_path) as table:
        table.until(lambda: photo_on_screen(table))


def test_two_taps_put_a_picture_of_the_table_in_the_gallery(tmp_path):
    with rig(tmp_path, "simulator") as table:
        until(lambda: table.snapshot.camera == "waiting", table.frame)
        table.send("new_game", game="creationary", players=["Ana", "Ben", "Cleo"], cards="own")
        table.send("roll", face="things")
        table.send("word", player="Ana", word="teapot")
        table.send("guessed", player="Ben")
        table.tap()
        until(lambda: table.referee.pictures.get("live"), table.frame)
        table.tap()
        (photo,) = until(Gallery(tmp_path).photos, table.frame)
        assert (photo.builder, photo.word, table.problems) == ("Ana", "teapot", [])
        assert Image.open(io.BytesIO(Gallery(tmp_path).read(photo.id))).width >= 640
        assert table.referee.pictures.get("live") is None
