"""What can happen in Creationary, beside the events that every game has."""

from brickref.game.games.creationary.house import HouseRules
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


class MakeRoom(Request, frozen=True):
    """Delete the oldest photo of a full gallery."""


class KeepHouseRules(Request, frozen=True):
    for_guests = True
    rules: HouseRules


class CountedDown(Request, frozen=True):
    """Another second of a countdown has gone, so displays have something new to show."""

    for_guests = True


class TakePhotoOfBuild(TakePhoto, frozen=True):
    """Asks for a photo for the gallery. The game's ending will ask for this photo by its `key`."""

    builder: str
    word: str | None
    key: str
    player: str | None = None  # the builder's id
