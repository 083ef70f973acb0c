"""The commands that only the device can give: what its clock, button, camera and disk have to tell."""

from brickref.game.model.bricks import SeenModel, Structure
from brickref.game.model.commands import Command
from brickref.game.model.plate import Figure
from brickref.game.model.preferences import Preferences
from brickref.game.model.requests import KeepPhoto
from brickref.game.model.status import CameraOffer, CameraState, Check, SeenDie, Wifi
from brickref.game.model.text import Text
from brickref.game.model.values import Frozen, Spot

KNOCK_S = 30  # how long a `Knock` waits for the button


class Signal(Command, frozen=True):
    pass


class Tick(Signal, frozen=True):
    """Nothing happened but time."""


class Started(Signal, frozen=True):
    """The program has started. On a `first_time` the table walks through its set-up."""

    preferences: Preferences
    first_time: bool = False


class Press(Signal, frozen=True):
    """The table's own button. Unlike a `button` command, it proves that someone is in the room."""

    hold: bool = False


class Stock(Signal, frozen=True):
    """What is in a game's box, as read from the family's files."""

    game: str
    box: Frozen


class Report(Signal, frozen=True):
    """Changes the given fields of the status."""

    laptop: bool | None = None
    camera: CameraState | None = None
    cameras: tuple[CameraOffer, ...] | None = None
    camera_chosen: bool | None = None
    advice: tuple[str, ...] | None = None
    taught: tuple[str, ...] | None = None
    corrections: int | None = None
    checks: tuple[Check, ...] | None = None
    voice_percent: int | None = None
    join_url: str | None = None
    logins: tuple[Text, ...] | None = None
    wifi: Wifi | None = None


class Trouble(Signal, frozen=True):
    """All that is wrong with one part now. With no `problems`, it is well again.

    A `mishap` is over already, and needs only to be read: it goes away by itself.
    """

    part: str
    problems: tuple[Text, ...] = ()
    mishap: bool = False


class SawDice(Signal, frozen=True):
    dice: tuple[SeenDie, ...]


class SawPlate(Signal, frozen=True):
    studs: tuple[int, int] | None  # None once it has gone


class SawFigures(Signal, frozen=True):
    figures: tuple[Figure, ...]


class SawInTest(Signal, frozen=True):
    """What the camera knows at this frame of a test. `dice` is empty unless they have just been thrown."""

    frame: int
    dice: tuple[SeenDie, ...] = ()
    studs: tuple[int, int] | None = None
    figures: tuple[Figure, ...] = ()


class SawModel(Signal, frozen=True):
    model: SeenModel


class SawStructures(Signal, frozen=True):
    """All that now stands on the plate.

    Since the last time, the `added` studs were built on, be it on top of other bricks, and the `cleared` were bared.
    Both are empty when the camera first looks.
    """

    structures: tuple[Structure, ...]
    added: tuple[Spot, ...] = ()
    cleared: tuple[Spot, ...] = ()


class Photographed(Signal, frozen=True):
    """Passed on to the game's files."""

    photo: KeepPhoto


class Learned(Signal, frozen=True):
    """How far the camera has got with the tile that it is being taught."""

    rolls: int
    needed: int
    alike: str | None = None


class Knock(Signal, frozen=True):
    """A phone wants the seat of `player`, which is taken, or with no player to be approved.

    Only a `Press` can say yes. The answer is a `KnockAnswered` with the same ticket.
    """

    player: str | None
    ticket: str


class KnockOver(Signal, frozen=True):
    """That phone is no longer waiting for an answer."""

    ticket: str
