"""The whole state of the table."""

import math
from typing import Any, Literal, Self

from msgspec.structs import replace

from brickref.game.games import FREE_PLAY, GAMES
from brickref.game.model.clock import Clock
from brickref.game.model.commands import Correction, Open
from brickref.game.model.plate import Figure, Plate
from brickref.game.model.players import Player, Roster
from brickref.game.model.preferences import Preferences
from brickref.game.model.requests import Misread, TakePhoto
from brickref.game.model.rules import PUBLIC, Context, Game
from brickref.game.model.signals import Knock, Learned
from brickref.game.model.standings import Standing
from brickref.game.model.status import SeenDie, Status
from brickref.game.model.table_test import Answers, Reading
from brickref.game.model.values import Frozen
from brickref.game.table.range_finder import RangeFinder, numbered

# A stored "tap", "hold" or "buzzer" is "aim" now.
WelcomeStep = Literal["language", "tap", "hold", "buzzer", "aim", "hello", "unheard"]


class Past(Frozen, frozen=True):
    """A game as it was before the command that led to `revision`."""

    revision: int
    game: str
    state: Frozen


class PlateStep(Frozen, frozen=True):
    """A correction of the plate, made in that `place`, and the figures as they were before it. It is not saved."""

    revision: int
    place: str
    correction: Correction
    before: tuple[Figure, ...]


class MisreadStep(Frozen, frozen=True):
    """What the camera learns from the command that led to `revision`. It is not saved."""

    revision: int
    misread: Misread


class PendingThrow(Frozen, frozen=True):
    """Dice that the table is asking about: it is not sure of them, or they were thrown `early`."""

    dice: tuple[SeenDie, ...]
    at: float
    early: bool = False


class TableTest(Frozen, frozen=True):
    """Test my table, while it runs and while its result is shown. It is not saved."""

    answers: Answers
    pips: tuple[int, ...] = ()  # the distances to ask for
    frame: int = 0  # the last that the camera has told of
    since: int = 0  # the first frame after the last answer
    read: Reading | None = None  # the throw that waits for an answer
    studs: tuple[int, int] | None = None
    figures: tuple[Figure, ...] = ()
    stand_since: int | None = None  # the frame at which the figures were said to stand, until they are measured
    ended: Literal["finished", "camera_stopped"] | None = None


class Table(Frozen, frozen=True):
    """Opaque outside this package: change it with `apply`, and read it with `view`."""

    seed: int
    states: dict[str, Frozen]
    boxes: dict[str, Frozen]
    revision: int = 0
    front: str = "home"
    roster: Roster = Roster()
    party_known: bool = False  # "Who is playing?" has been answered this evening. It is not saved
    evening: int = 0  # the revision at which this evening began. It is not saved
    marked: tuple[str, ...] | None = None  # who is ticked under "Who is playing?", once that differs from last time
    past: tuple[Past, ...] = ()
    plate_steps: tuple[PlateStep, ...] = ()
    misreads: tuple[MisreadStep, ...] = ()
    plate: Plate = Plate()
    finder: RangeFinder = RangeFinder()
    plate_in_view: bool = False  # free play shows the map, and not the dice. It is not saved
    numbers: dict[int, int] = {}  # that the range finder has given to figures, by their ids. They are not saved
    menus: tuple[Open, ...] = ()
    cursor: int | None = None  # None until someone taps
    question: PendingThrow | None = None
    early_throw: PendingThrow | None = None  # the last throw that nobody was waiting for
    built_in_view: tuple[str, ...] = ()  # the models that the camera has seen while a secret is in play
    shown_late: tuple[TakePhoto, ...] = ()  # the photos of the turn before, which wait until that secret is out
    photographed: tuple[str | None, ...] = ()  # the model in each of its latest photos, if any
    welcome: WelcomeStep | None = None
    first_throw: tuple[SeenDie, ...] = ()  # during the first start. It is not saved
    test: TableTest | None = None
    lesson: Learned | None = None
    knock: Knock | None = None
    knocked_at: float = 0.0
    now: float | None = None
    idle_s: float = 0.0
    deaf_until: float = -math.inf  # the real button is ignored until then
    preferences: Preferences = Preferences()
    status: Status = Status()

    @property
    def game(self) -> Game | None:
        """The game in front."""
        return GAMES.get(self.front)

    @property
    def in_free_play(self) -> bool:
        return self.game is FREE_PLAY

    @property
    def has_range_finder(self) -> bool:
        """Whether the range finder is in use, by itself or in free play."""
        return self.front == "range" or self.in_free_play

    @property
    def measuring(self) -> bool:
        """Whether the range finder is in view."""
        return self.front == "range" or (self.in_free_play and self.plate_in_view)

    @property
    def figure_numbers(self) -> dict[int, int]:
        return numbered(self.plate, self.numbers)

    def state(self, game: Game) -> Any:
        return self.states[game.name]

    def with_state(self, game: Game, state: Frozen) -> Self:
        return replace(self, states=self.states | {game.name: state})

    def context(self, game: Game) -> Context[Any]:
        luck, evening = (self.seed * 1_000_003 + revision for revision in (self.revision, self.evening))
        base = self.states[game.builds_on] if game.builds_on else None
        box = self.boxes[game.name]
        return Context(box, self.plate, self.preferences, self.status, luck, base, self.roster, self.party, evening)

    @property
    def party(self) -> tuple[Player, ...]:
        return self.roster.last_party if self.party_known else ()

    def cleared(self) -> Self:
        """The table with no menu or camera's question in front of the game's own prompt."""
        return replace(self, menus=(), cursor=None, question=None)

    def _public(self, game: Game) -> Standing:
        return game.rules.standing(self.state(game), PUBLIC, self.context(game))

    @property
    def clock(self) -> Clock:
        return self._public(self.game).clock if self.game else Clock()

    @property
    def can_undo(self) -> bool:
        return any(step.game == self.front for step in self.past) or any(
            step.place == self.front for step in self.plate_steps
        )

    @property
    def secret_in_play(self) -> bool:
        """Whether the camera might see a secret, even of a game that is set aside."""
        return any(game.rules.secret_in_play(self.state(game)) for game in GAMES.values())

    @property
    def secret_just_left(self) -> bool:
        """Whether a game with a secret in play is set aside, and nothing but free play has been played since."""
        last = next((GAMES.get(step.game) for step in reversed(self.past) if step.game != FREE_PLAY.name), None)
        return last is not None and last is not self.game and last.rules.secret_in_play(self.state(last))

    @property
    def shows_secret(self) -> bool:
        return self.game is not None and self.game.rules.shows_secret(self.state(self.game))

    @property
    def menu(self) -> str | None:
        return self.menus[-1].menu if self.menus else None

    @property
    def aiming(self) -> bool:
        return self.menu == "aim" if self.menus else self.welcome not in (None, "language", "hello", "unheard")

    @property
    def running_test(self) -> TableTest | None:
        return self.test if self.test and not self.test.ended else None

    @property
    def teaching(self) -> str | None:
        """The name of the tile that the camera should be learning now."""
        top = self.menus[-1] if self.menus else None
        learned = self.lesson is not None and self.lesson.rolls >= self.lesson.needed
        return top.about[0] if top and top.menu == "lesson" and not learned else None


def new_table(*, seed: int = 0) -> Table:
    """An empty table. `seed` decides every shuffle and every roll that the table makes itself."""
    games = GAMES.values()
    return Table(seed, {game.name: game.idle for game in games}, {game.name: game.empty_box for game in games})
