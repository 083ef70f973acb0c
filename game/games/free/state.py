"""All that free play stores."""

from typing import Annotated

from msgspec import Meta

from brickref.game.games.free import faces
from brickref.game.model.clock import Clock
from brickref.game.model.form import About, Option
from brickref.game.model.players import Badge
from brickref.game.model.rules import Context
from brickref.game.model.text import verbatim
from brickref.game.model.values import Frozen, Name

MOST_POINTS = 1000  # at once
MOST_SECONDS = 3600
MOST_SAVED = 20
MOST_TILES = 40

_PICTURES = "⭐💎🎁🏆👑🎉🌈🚀🚗🐉👻👽🤖🦄🐍🐢💣🔥⚡🌊🧱🔑🪜👣🔄⏰✋🙈🎵🍕"
_NO_PICTURE = Option(None, verbatim("–"))
_Picture = Annotated[
    Annotated[str, Meta(max_length=16)] | None,
    About("free_picture", options=(_NO_PICTURE, *(Option(each, verbatim(each)) for each in _PICTURES))),
]
_Line = Annotated[str, Meta(max_length=120, pattern=r"\A[^\x00-\x1f\x7f-\x9f\ud800-\udfff]*\Z")]


class Meaning(Frozen, frozen=True, forbid_unknown_fields=True):
    """What one tile says and does."""

    line: Annotated[_Line, About("free_line")] = ""
    picture: _Picture = None
    points: Annotated[int, Meta(ge=-MOST_POINTS, le=MOST_POINTS), About("free_points", "⭐")] = 0
    timer_s: Annotated[int, Meta(ge=0, le=MOST_SECONDS), About("free_timer", "⏱️", zero="off", step=10)] = 0
    again: Annotated[bool, About("free_again")] = False
    miss_turn: Annotated[bool, About("free_miss_turn")] = False


class Meanings(Frozen, frozen=True, forbid_unknown_fields=True):
    """A family's own game: a meaning for each of some tiles, kept under a name."""

    name: Annotated[Name, About("free_name")]
    tiles: Annotated[dict[Name, Meaning], Meta(max_length=MOST_TILES)] = {}


class Scorer(Frozen, frozen=True):
    badge: Badge
    score: int = 0
    misses: bool = False  # their next turn


class Turns(Frozen, frozen=True):
    """Who plays and who is up. With no `players`, no score is kept."""

    players: tuple[Scorer, ...] = ()
    up: int = 0
    over: bool = False  # the turn has had its throw, and passes once the timed round has ended
    key: str = ""  # tells these scores from all earlier ones

    @property
    def player(self) -> str | None:
        return self.players[self.up].badge.name if self.players else None

    @property
    def scores(self) -> dict[str, int]:
        return {each.badge.name: each.score for each in self.players}


class Die(Frozen, frozen=True):
    face: str
    id: int | None = None  # by which the camera knows it, so that it can learn from a correction


class Throw(Frozen, frozen=True):
    """The last throw, with what it meant at the time."""

    dice: tuple[Die, ...]
    meant: tuple[Meaning, ...] = ()
    before: Turns = Turns()  # a correction plays the throw again from here
    started_round: bool = False

    @property
    def points(self) -> int:
        return sum(each.points for each in self.meant)

    @property
    def timer_s(self) -> int:
        return max((each.timer_s for each in self.meant), default=0)

    @property
    def again(self) -> bool:
        return any(each.again for each in self.meant)

    @property
    def miss_turn(self) -> bool:
        return any(each.miss_turn for each in self.meant)


class Free(Frozen, frozen=True):
    throw: Throw | None = None
    tally: dict[str, int] = {}  # by tile
    plain: bool = False  # the die's coloured tiles have no prints, so they are called by their colours
    clock: Clock = Clock()
    round_s: int = 60
    turns: Turns = Turns()
    saved: tuple[Meanings, ...] = ()
    using: str | None = None  # the name of one of those

    def called(self, name: str | None) -> Meanings | None:
        """The saved meanings of this name, however it is capitalised."""
        wanted = (name or "").strip().casefold()
        return next((each for each in self.saved if each.name.casefold() == wanted), None)

    def face_of(self, tile: str) -> str:
        return faces.face_of(tile, plain=self.plain)

    @property
    def in_round(self) -> bool:
        """Whether a timed round has begun and not ended. Its clock stands while free play is set aside."""
        return self.clock.remaining_s > 0


class FreeBox(Frozen, frozen=True):
    """Free play reads no files."""


FreeContext = Context[FreeBox]
