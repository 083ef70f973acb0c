"""Hands the screen and the phones the gallery's photos."""

from pathlib import Path

from brickref.device.files.album import PhotoAlbum
from brickref.device.games.creationary.files.gallery import Gallery
from brickref.device.parts import Pictures

PREFIX = "photo-"


class Album(PhotoAlbum):
    def __init__(self, data: Path, pictures: Pictures) -> None:
        gallery = Gallery(data)

        def stored() -> dict[str, str]:
            return {PREFIX + key: id for key, id in gallery.ids_by_key().items()}

        super().__init__(pictures, PREFIX, stored, gallery.read)
