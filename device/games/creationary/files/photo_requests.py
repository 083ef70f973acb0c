"""Carries out what the game asks of the gallery."""

from cachetools import LRUCache
from msgspec.structs import replace

from brickref.device.files.text import Unreadable
from brickref.device.games.creationary.files.gallery import Gallery, GalleryFull, Photo
from brickref.game.games.creationary.events import LabelPhoto, MakeRoom, SetPhotoAside, TakePhotoOfBuild
from brickref.game.games.creationary.state import GalleryPhoto
from brickref.game.model.events import Event
from brickref.game.model.requests import ForgetPlayer, KeepPhoto
from brickref.game.model.text import text

MOST_SET_ASIDE = 8


class PhotoRequests:
    """`changes` counts the labels that have been rewritten. A removed photo is kept for undo, but only in memory."""

    KINDS = (KeepPhoto, LabelPhoto, SetPhotoAside, MakeRoom, ForgetPlayer)

    def __init__(self, gallery: Gallery) -> None:
        self.changes = 0
        self._gallery = gallery
        self._set_aside: LRUCache[str, tuple[Photo, bytes]] = LRUCache(MOST_SET_ASIDE)

    def carry_out(self, request: Event) -> None:
        """Raises `Unreadable`, with a sentence for the family, if it cannot be done."""
        try:
            match request:
                case KeepPhoto(TakePhotoOfBuild() as asked, jpeg):
                    self._keep(asked, jpeg)
                case LabelPhoto(photo):
                    self._label(photo)
                case SetPhotoAside(key):
                    self._remove(key)
                case MakeRoom():
                    self._gallery.make_room()
                case ForgetPlayer(player, names):
                    self._set_aside.clear()
                    self._gallery.delete_all_of(player, names)
        except GalleryFull:
            raise Unreadable(text("full_so_no_photo")) from None
        except OSError as error:
            if isinstance(request, ForgetPlayer):
                raise Unreadable(text("photos_not_deleted")) from error
            raise Unreadable(text("gallery_not_saved", cause=error.strerror or str(error))) from error

    def _keep(self, asked: TakePhotoOfBuild, jpeg: bytes | None) -> None:
        unasked = asked.model is not None
        if jpeg is None:
            if unasked:
                return  # the table goes on asking for the model
            raise Unreadable(text("photo_failed"))
        label: GalleryPhoto | None = asked.label
        if unasked and asked.label.builder and asked.label.origin in (each.origin for each in self._gallery.photos()):
            label = asked.spare
        if label:
            self._gallery.add(jpeg, label.builder, label.word, label.player, label.origin)

    def _label(self, label: GalleryPhoto) -> None:
        if removed := self._set_aside.get(label.key):
            self._gallery.put(*removed)
            del self._set_aside[label.key]
        if (photo := self._gallery.with_key(label.key)) is None:
            raise Unreadable(text("photo_is_gone"))
        self._gallery.label(
            replace(photo, builder=label.builder, word=label.word, player=label.player, origin=label.origin)
        )
        self.changes += 1

    def _remove(self, key: str) -> None:
        if (photo := self._gallery.with_key(key)) and (jpeg := self._gallery.read(photo.id)) is not None:
            self._gallery.delete(photo.id)
            self._set_aside[key] = photo, jpeg
