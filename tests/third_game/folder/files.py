from brickref.device.files.keeper import FileKeeper, GameFiles
from brickref.device.files.text import Unreadable, read_bytes
from brickref.device.files.toml_form import read_form
from tests.third_game.rules import RaceBox, Terms


class RaceFiles(GameFiles):
    game = "race"
    stores = {}

    def __init__(self, data):
        self.data = data

    def load(self):
        return load_box(self.data)


def load_box(data):
    if not data or not (data / "race.toml").exists():
        return RaceBox(), ()
    try:
        return RaceBox(read_form(read_bytes(data / "race.toml"), Terms())), ()
    except Unreadable as error:
        return RaceBox(), error.problems


def keeper(data, inbox):
    return FileKeeper(RaceFiles(data), inbox)
