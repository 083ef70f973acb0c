"""Hands the screen and the phones the photos of what was built in adventures."""

from pathlib import Path

from brickref.device.files.album import PhotoAlbum
from brickref.device.games.adventure.files.photos import SceneryPhotos
from brickref.device.parts import Pictures
from brickref.game.games.adventure.events import PHOTO_PREFIX


class Album(PhotoAlbum):
    def __init__(self, data: Path, pictures: Pictures) -> None:
        photos = SceneryPhotos(data)
        super().__init__(pictures, PHOTO_PREFIX, lambda: {name: name for name in photos.names()}, photos.read)
