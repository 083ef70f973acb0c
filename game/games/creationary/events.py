"""What can happen in Creationary, beside the events that every game has."""

from brickref.game.games.creationary.house import HouseRules
from brickref.game.games.creationary.state import GalleryPhoto
from brickref.game.model.events import Event, Request
from brickref.game.model.requests import TakePhoto


class Corrected(Event, frozen=True, tag="corrected"):
    """A misread face was corrected. It has no sound, since the roll has already made one."""

    face: str


class Chosen(Event, frozen=True, tag="chosen"):
    cue = "blip"
    category: str


class NobodyGuessed(Event, frozen=True, tag="nobody"):
    cue = "miss"


class TieBreak(Event, frozen=True, tag="tie_break"):
    tied: tuple[str, ...]


class RecordBroken(Event, frozen=True, tag="record"):
    cards: int
    seconds: float


class FavouritesChosen(Event, frozen=True, tag="favourite"):
    cue = "fanfare"
    builders: tuple[str, ...]


class MakeRoom(Request, frozen=True):
    """Delete the oldest photo of a full gallery."""


class KeepHouseRules(Request, frozen=True):
    for_guests = True
    rules: HouseRules


class CountedDown(Request, frozen=True):
    """Another second of a countdown has gone, so displays have something new to show."""

    for_guests = True


class TakePhotoOfBuild(TakePhoto, frozen=True):
    """Asks for a photo for the gallery, which gives the `label` its key.

    Two models may be sighted before the first photo is in the gallery. The second then gets the `spare` label, or if
    there is none, is not kept.
    """

    label: GalleryPhoto
    spare: GalleryPhoto | None = None


class LabelPhoto(Request, frozen=True):
    """Give a photo this label. One that was set aside comes back."""

    for_guests = True
    photo: GalleryPhoto


class SetPhotoAside(Request, frozen=True):
    """Delete a photo, but keep it at hand for an undo."""

    key: str
