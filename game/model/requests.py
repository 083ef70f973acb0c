"""What the table asks of the device."""

from brickref.game.model.commands import Correction
from brickref.game.model.events import Request
from brickref.game.model.plate import Figure
from brickref.game.model.preferences import Preferences
from brickref.game.model.status import Tile
from brickref.game.model.table_test import Answers
from brickref.game.model.values import Frozen, Spot


class Blip(Request, frozen=True):
    for_guests = True
    cue = "blip"


class TryBuzzer(Request, frozen=True):
    for_guests = True
    cue = "fanfare"


class KeepPreferences(Request, frozen=True):
    for_guests = True  # `table.guests` says which settings
    preferences: Preferences


class PutBack(Frozen, frozen=True):
    """These were figures after all: their removal has been undone."""

    figures: tuple[Figure, ...]


class CorrectCamera(Request, frozen=True):
    for_guests = True
    correction: Correction | PutBack


class Misread(Request, frozen=True):
    """A player has said what a die really shows, or with None that it was no die. `die` is its `SeenDie.id`."""

    for_guests = True
    die: int
    really: Tile | None


class ForgetCorrections(Request, frozen=True):
    """The camera is to forget what it has learnt from misread dice and from removed figures."""


class UseCamera(Request, frozen=True):
    """Watch the table with the camera whose `CameraOffer` has this key, or with none, and keep that choice."""

    key: str | None


class KeepTest(Request, frozen=True):
    """A test of the table is finished. Its recording is to be kept with these answers, in place of the last one."""

    for_guests = True  # they can answer in a test, but not start one
    cue = "fanfare"
    answers: Answers


class ForgetTile(Request, frozen=True):
    name: str


class KnockAnswered(Request, frozen=True):
    ticket: str
    granted: bool


class RenewJoinCode(Request, frozen=True):
    pass


class RunChecks(Request, frozen=True):
    for_guests = True


class SearchForWifi(Request, frozen=True):
    """The table is to leave its own Wi-Fi, if one that it knows is there."""


class ShutDown(Request, frozen=True):
    pass


class TakePhoto(Request, frozen=True, kw_only=True):
    """Asks for a photo, which comes as a `KeepPhoto`. A game's subclass says what it is for.

    With a `model`, it is the close-up that was taken when that model was last seen, and comes at once. With a `region`,
    it is of that part of the plate, as soon as no hand is over it. Either is refused if a card is seen in it.
    Otherwise it is of the whole table.
    """

    for_guests = True
    model: str | None = None  # a `SeenModel.id`
    region: tuple[Spot, Spot] | None = None  # the least x and y, and the most


class KeepPhoto(Request, frozen=True):
    """The camera's answer to what was `asked`. `jpeg` is None if it had no picture."""

    asked: TakePhoto
    jpeg: bytes | None


class AllowRetake(Request, frozen=True):
    """The newest photo has been removed, so its model may be photographed again."""


class ForgetPlayer(Request, frozen=True):
    """A player has been deleted. Their photos go too, and the phones that hold their `seats` lose them."""

    id: str
    names: tuple[str, ...]  # for photos that were kept before players had an id
    seats: tuple[str, ...]


PLAYERS_PORTRAIT = "player-"  # begins the key of a player's own portrait, which is kept until it is dropped


class DropPortrait(Request, frozen=True):
    key: str


class TakePortrait(Request, frozen=True):
    """Keep this figure's picture under the name `portrait-<key>`."""

    for_guests = True
    figure: int
    key: str
