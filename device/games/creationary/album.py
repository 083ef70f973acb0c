"""Hands the screen and the phones small copies of the gallery's photos, while the snapshot names them."""

import io
import threading
from pathlib import Path

from PIL import Image

from brickref.device.games.creationary.files.gallery import Gallery
from brickref.device.parts import Pictures, Update

PREFIX = "photo-"
SIZE_PX = (640, 480)
LOOK_EVERY_S = 1.0  # a photo may be on its way from the camera, or be deleted on a phone


class Album:
    """A `Part`, with a thread of its own."""

    def __init__(self, data: Path, pictures: Pictures) -> None:
        self._gallery, self._pictures = Gallery(data), pictures
        self._wanted: frozenset[str] = frozenset()
        self._changed, self._closed = threading.Event(), False
        self._thread = threading.Thread(target=self._run, name="album", daemon=True)
        self._thread.start()

    def follow(self, update: Update) -> None:
        wanted = frozenset(name for name in update.public.photos if name.startswith(PREFIX))
        if wanted != self._wanted:
            self._wanted = wanted
            self._changed.set()

    def close(self) -> None:
        self._closed = True
        self._changed.set()
        self._thread.join()

    def _run(self) -> None:
        shown: set[str] = set()
        while not self._closed:
            wanted = self._wanted
            ids = {PREFIX + key: id for key, id in self._gallery.ids_by_key().items()} if wanted else {}
            found = ids.keys() & wanted
            for name in shown - found:
                self._pictures.put(name, None)
            for name in found - shown:
                self._pictures.put(name, _small(self._gallery.read(ids[name])))
            shown = found
            self._changed.wait(LOOK_EVERY_S if wanted else None)
            self._changed.clear()


def _small(jpeg: bytes | None) -> bytes | None:
    small = io.BytesIO()
    try:
        with Image.open(io.BytesIO(jpeg or b"")) as picture:
            picture.thumbnail(SIZE_PX)
            picture.save(small, "JPEG", quality=85)
    except OSError:  # a damaged photo: its emoji stands in
        return None
    return small.getvalue()
