"""The parts of a snapshot that every game fills in alike, so that a display needs to know no rule."""

from typing import Any, Self

import msgspec

from brickref.game.model.clock import Clock
from brickref.game.model.ending import Ending
from brickref.game.model.plate import Map
from brickref.game.model.prompt import Choice
from brickref.game.model.text import Text
from brickref.game.model.values import Colour, Frozen


class Secret(Frozen, frozen=True):
    player: str
    word: Text
    picture: str | None = None


class SideView(Frozen, frozen=True):
    """Whoever has a score: a player, a team, everyone together or a warband. `name` is its key in `scores`."""

    name: str
    label: Text
    colour: Colour
    score: int
    picture: str | None = None
    players: tuple[str, ...] = ()
    photo: str | None = None  # a player's portrait, for which `picture` stands in


class Seat(Frozen, frozen=True):
    """A place that a phone can take. `id` stays the same when the player is renamed."""

    player: str
    id: str


class Up(Frozen, frozen=True):
    """Whose turn it is. `label` tells them so."""

    side: str
    label: Text
    colour: Colour
    picture: str | None = None


class Shortcut(Frozen, frozen=True):
    """One tap for what would take the big button several presses. `command` is sent back as it is."""

    label: Text
    command: dict[str, Any]
    picture: str | None = None
    colour: Colour | None = None

    @classmethod
    def of(cls, choice: Choice) -> Self:
        command = msgspec.json.decode(msgspec.json.encode(choice.command))
        return cls(choice.label, command, choice.picture, choice.colour)


class Fix(Frozen, frozen=True):
    """What a die may be entered as, or corrected to. If `folded`, it is seldom needed and waits behind its label."""

    label: Text
    choices: tuple[Shortcut, ...]
    folded: bool = False


class Standing(Frozen, frozen=True):
    """A game's share of the common snapshot.

    Only `secrets`, those that the viewer may see, may differ between seats.
    """

    players: tuple[str, ...] = ()
    player: str | None = None
    category: str | None = None
    scores: dict[str, int] = {}
    winners: tuple[str, ...] = ()
    clock: Clock = Clock()
    secrets: tuple[Secret, ...] = ()
    map: Map | None = None
    sides: tuple[SideView, ...] = ()
    up: Up | None = None
    ending: Ending | None = None
