"""Photos of the family's creations: a JPEG each, with a small JSON label beside it."""

import re
import secrets
from collections.abc import Collection
from datetime import UTC, datetime
from pathlib import Path

import msgspec

from brickref.device.files.disk import write_safely
from brickref.game.games.creationary.state import GalleryPhoto, Origin
from brickref.game.model.values import Frozen

VERSION = 2  # of the label beside each photo
MOST_PHOTOS = 500
_ID = re.compile(r"\d{6,}-[0-9a-f]{8}")


class GalleryFull(Exception):
    """There is no room for another photo. None is deleted unless someone says so."""


class Photo(Frozen, frozen=True):
    id: str
    builder: str
    word: str | None
    taken: str  # ISO 8601
    player: str | None = None  # the builder's id
    origin: Origin | None = None

    @property
    def key(self) -> str:
        return self.id.partition("-")[2]

    @property
    def for_the_game(self) -> GalleryPhoto:
        return GalleryPhoto(self.key, self.builder, self.word, self.player, self.origin)


class _Label(Frozen, frozen=True):
    version: int
    builder: str
    word: str | None
    taken: str
    player: str | None = None  # since version 2
    origin: Origin | None = None  # likewise


class Gallery:
    """The folder of photos. It keeps nothing in memory, so several may share one folder."""

    def __init__(self, data: Path, most: int = MOST_PHOTOS) -> None:
        self._folder, self._most = data / "gallery", most

    def ids(self) -> list[str]:
        # Numbered rather than dated: a Pi with no network does not know the time.
        return sorted((path.stem for path in self._folder.glob("*.jpg") if _ID.fullmatch(path.stem)), reverse=True)

    @property
    def full(self) -> bool:
        return len(self.ids()) >= self._most

    def add(
        self, jpeg: bytes, builder: str, word: str | None, player: str | None = None, origin: Origin | None = None
    ) -> Photo:
        """Stores a photo. Raises `GalleryFull` or OSError."""
        ids = self.ids()
        number = int(ids[0].partition("-")[0]) + 1 if ids else 1
        id = f"{number:06}-{secrets.token_hex(4)}"  # so a stale page cannot delete a newer photo
        photo = Photo(id, builder, word, datetime.now(UTC).astimezone().isoformat(timespec="seconds"), player, origin)
        self.put(photo, jpeg)
        return photo

    def put(self, photo: Photo, jpeg: bytes) -> None:
        """Stores a photo under its id. If that fails, nothing of it is left."""
        if self.full:
            raise GalleryFull
        self.label(photo)
        try:
            write_safely(self._folder / f"{photo.id}.jpg", jpeg)
        except OSError:
            (self._folder / f"{photo.id}.json").unlink(missing_ok=True)
            raise

    def label(self, photo: Photo) -> None:
        label = _Label(VERSION, photo.builder, photo.word, photo.taken, photo.player, photo.origin)
        write_safely(self._folder / f"{photo.id}.json", msgspec.json.encode(label))

    def with_key(self, key: str) -> Photo | None:
        id = self.ids_by_key().get(key)
        return self._photo(id) if id else None

    def ids_by_key(self) -> dict[str, str]:
        return {id.partition("-")[2]: id for id in reversed(self.ids())}

    def photos(self) -> tuple[Photo, ...]:
        """The newest first."""
        return tuple(photo for id in self.ids() if (photo := self._photo(id)))

    def _photo(self, id: str) -> Photo | None:
        try:
            label = msgspec.json.decode((self._folder / f"{id}.json").read_bytes(), type=_Label)
            return Photo(id, label.builder, label.word, label.taken, label.player, label.origin)
        except (OSError, ValueError, msgspec.DecodeError):
            pass
        try:  # a picture that has lost its label is still worth having
            changed = (self._folder / f"{id}.jpg").stat().st_mtime
        except OSError:
            return None
        return Photo(id, "", None, datetime.fromtimestamp(changed, UTC).isoformat(timespec="seconds"))

    def read(self, id: str) -> bytes | None:
        try:
            return (self._folder / f"{id}.jpg").read_bytes() if _ID.fullmatch(id) else None
        except OSError:
            return None

    def delete(self, id: str) -> bool:
        if id not in self.ids():
            return False
        for suffix in ("jpg", "json"):
            (self._folder / f"{id}.{suffix}").unlink(missing_ok=True)
        return True

    def delete_all_of(self, player: str, names: Collection[str]) -> None:
        """Deletes a player's photos. One whose label has no player's id is matched by its builder's name."""
        for photo in self.photos():
            if photo.player == player if photo.player else photo.builder in names:
                self.delete(photo.id)

    def make_room(self) -> None:
        """Deletes the oldest photo, if the gallery is still full."""
        if self.full:
            self.delete(self.ids()[-1])
