"""A family that plays Creationary under a camera, with a real gallery."""

import io
import itertools

from msgspec.structs import replace
from PIL import Image

from brickref.device.games.creationary.files import CreationaryFiles
from brickref.game.model.bricks import SeenModel
from brickref.game.model.requests import KeepPhoto, TakePhoto
from brickref.game.model.signals import Photographed, SawModel, Stock
from tests.game.family import say
from tests.game.games.creationary.evening import BOX, Evening


def plain_photo(model):
    jpeg = io.BytesIO()
    Image.new("RGB", (40, 30), "teal").save(jpeg, "JPEG", comment=model or "")
    return jpeg.getvalue()


class Builders(Evening):
    """The camera answers, and the files follow, before the next command. `camera` gives each model's JPEG."""

    def __init__(self, data, camera=plain_photo, box=BOX):
        self.files, self.camera, self._ids = CreationaryFiles(data), camera, map(str, itertools.count())
        self._box = box
        super().__init__(box)
        self.plug_in_camera()

    def do(self, command):
        events = super().do(command)
        for event in events:
            if isinstance(event, TakePhoto):
                self.do(Photographed(KeepPhoto(event, self.camera(event.model))))
            elif isinstance(event, self.files.requests):
                self.files.carry_out(event)
                self.restock()
        return events

    def restock(self):
        gallery = self.files.gallery
        photos = tuple(photo.for_the_game for photo in gallery.photos())
        self.do(Stock("creationary", replace(self._box, photos=photos, gallery_full=gallery.full)))

    def show(self, model=None):
        """The camera sees a model."""
        return self.do(SawModel(SeenModel(model or next(self._ids))))

    def build(self, word, guesser):
        """A turn in which the roller builds their own word, and then shows the model."""
        builder = self.snapshot.player
        self.roll()
        self.send("word", player=builder, word=word)
        self.guessed(guesser)
        self.show(word)

    @property
    def kept(self):
        """The gallery's labels, the oldest first."""
        return [(photo.builder, photo.word) for photo in reversed(self.files.gallery.photos())]

    @property
    def shown(self):
        exhibit = self.snapshot.prompt.exhibit
        return exhibit and exhibit.photo and (exhibit.note and say(exhibit.note), say(exhibit.label))
