"""Hands the screen and the phones small copies of stored photos, while the snapshot names them."""

import io
import threading
from collections.abc import Callable, Mapping

from PIL import Image

from brickref.device.parts import Pictures, Update

SIZE_PX = (960, 720)
LOOK_EVERY_S = 1.0  # a photo may be on its way from the camera, or be deleted on a phone


class PhotoAlbum:
    """A `Part` for the photos whose names begin with `prefix`, with a thread of its own.

    `stored` gives the id of each photo that there is, by its name. `read` gives the JPEG with that id.
    """

    def __init__(
        self,
        pictures: Pictures,
        prefix: str,
        stored: Callable[[], Mapping[str, str]],
        read: Callable[[str], bytes | None],
    ) -> None:
        self._pictures, self._prefix, self._stored, self._read = pictures, prefix, stored, read
        self._wanted: frozenset[str] = frozenset()
        self._changed, self._closed = threading.Event(), False
        self._thread = threading.Thread(target=self._run, name="album", daemon=True)
        self._thread.start()

    def follow(self, update: Update) -> None:
        wanted = frozenset(name for name in update.public.photos if name.startswith(self._prefix))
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
            ids = self._stored() if wanted else {}
            found = ids.keys() & wanted
            for name in shown - found:
                self._pictures.put(name, None)
            for name in found - shown:
                self._pictures.put(name, _small(self._read(ids[name])))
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
