"""What the table needs from a game. A new game is one subclass of `Rules`, listed in `games`."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, Literal, TypeVar

from brickref.game.model.album import Album
from brickref.game.model.camera import AwaitedDice, AwaitedFigures
from brickref.game.model.commands import Command, Correction, Open
from brickref.game.model.ending import Exhibit
from brickref.game.model.events import Event, Request
from brickref.game.model.form import Form, Option
from brickref.game.model.migration import Json, Migrations
from brickref.game.model.plate import Plate, Range
from brickref.game.model.players import Badge, Cast, Player, Roster
from brickref.game.model.preferences import Preferences
from brickref.game.model.prompt import Choice, Prompt
from brickref.game.model.requests import TakePhoto
from brickref.game.model.standings import Fix, Standing
from brickref.game.model.status import SeenDie, Status, Tile
from brickref.game.model.values import Colour, Frozen, Spot

State = TypeVar("State")
Box = TypeVar("Box")

Outcome = tuple[State, tuple[Event, ...]]


class Viewer(Frozen, frozen=True):
    """Who is looking: anyone at all, the table's own screen, or an invited phone, which also gets forms.

    A `seat` adds that player's secrets. A phone that needs no forms looks as the public does, with its seat.
    """

    kind: Literal["public", "table", "phone"] = "public"
    seat: str | None = None


PUBLIC = Viewer()
TABLE = Viewer("table")


@dataclass(frozen=True)
class Context(Generic[Box]):
    """What a game may know beside its own state.

    `box` is what the device read from files, such as decks. It is not saved with the game.
    `luck` seeds any shuffle or roll, and differs for every command.
    """

    box: Box
    plate: Plate
    preferences: Preferences
    status: Status
    luck: int
    base: Frozen | None = None  # the state of the game that this one `builds_on`, to read
    roster: Roster = field(default_factory=Roster)
    party: tuple[Player, ...] = ()  # who plays this evening, in their order; nobody until that has been answered
    evening: int = 0  # the same for all that is played in one sitting. Like `luck`, it is never published


class Rules(ABC, Generic[State, Box]):
    """Pure functions of a frozen state, which is saved whole and is what undo brings back."""

    commands: ClassVar[tuple[type[Command], ...]]  # all that can be sent to this game from outside
    starters: ClassVar[tuple[type[Command], ...]]  # those that bring it to the front
    anytime: ClassVar[tuple[type[Command], ...]] = ()  # those that it takes in the background too
    fewest_players: ClassVar[int] = 0  # of the evening's party. With 0, nobody is asked who is playing
    migrations: ClassVar[Migrations] = {}  # for states that an earlier Brickref stored

    @abstractmethod
    def apply(self, state: State, command: Command, context: Context[Box]) -> Outcome[State]:
        """The next state and its events. Raises `Refused`, also for a command that is not this game's."""

    @abstractmethod
    def under_way(self, state: State) -> bool:
        """Whether there is an unfinished game to come back to."""

    @abstractmethod
    def prompt(self, state: State, context: Context[Box]) -> Prompt:
        """What is asked now. With no game under way, that is the set-up."""

    @abstractmethod
    def standing(self, state: State, viewer: Viewer, context: Context[Box]) -> Standing: ...

    @abstractmethod
    def view(self, state: State, viewer: Viewer, context: Context[Box]) -> Frozen:
        """This game's own part of the snapshot."""

    def options(self, state: State, context: Context[Box]) -> tuple[Choice, ...]:
        """This game's part of the options menu. The table adds undo and the way home."""
        return ()

    def menu(self, state: State, opened: Open, context: Context[Box]) -> Prompt | None:
        """One of this game's menus, or None if there is no such menu now.

        `opened` may come from outside, so it may hold anything.
        """
        return None

    def cast(self, state: State) -> Cast:
        """Who is in this game. The table gives them seats, and its roster follows every change, an undo too."""
        return Cast()

    def results(self, state: State, context: Context[Box]) -> dict[str, Album]:
        """Once the game is over, what each of the `cast` keeps from it, by name. The table counts the game itself."""
        return {}

    def with_player(self, state: State, name: str, badge: Badge) -> State:
        """The player of that `name`, who may not be in this game, has a new name or look."""
        return state

    def without_player(self, state: State, player: Player) -> State:
        """The player is being deleted with all that is theirs. Raises `Refused` if this game cannot do without them."""
        return state

    def guys(self, state: State, context: Context[Box]) -> tuple[Option, ...]:
        """The characters that players can call their own, by the names that `Player.guys` holds."""
        return ()

    def renamed_guys(self, before: State, after: State) -> dict[str, str]:
        """The new names of the `guys` that this change has renamed, by their old ones."""
        return {}

    def photos_of(self, state: State, player: Player, context: Context[Box]) -> tuple[Exhibit, ...]:
        """All that the game's files hold of what this player has built, the latest first."""
        return ()

    def gallery(self, state: State, context: Context[Box]) -> tuple[Exhibit, ...]:
        """The photos that an idle table may show, the latest first."""
        return ()

    def roster_of_version_1(self, state: Json) -> Roster | None:
        """The players whom this game remembered by itself, in the first version of its stored state."""
        return None

    def chosen(self, state: State, context: Context[Box]) -> State:
        """The family has come to this game, or changed the party, and none is under way: put away any that is over."""
        return state

    def sequel(self, state: State, context: Context[Box]) -> Choice | None:
        """What the first screen leads with, if this game was played last and none is under way."""
        return None

    def awaits_roll(self, state: State) -> bool:
        return False

    def reading(self, state: State, dice: tuple[SeenDie, ...], context: Context[Box]) -> Command | Prompt | None:
        """What an awaited throw means, the question to ask if that is not certain, or None to pass it over."""
        return None

    def accepted(
        self, state: State, offered: tuple[Command, ...], dice: tuple[SeenDie, ...], context: Context[Box]
    ) -> Command | None:
        """The choice that a throw takes when no roll is awaited. The highlighted one is `offered` first.

        The dice are then read as the roll that this command asks for.
        """
        return None

    def is_next_throw(
        self, state: State, doubted: tuple[SeenDie, ...], dice: tuple[SeenDie, ...], context: Context[Box]
    ) -> bool:
        """Whether these dice follow the `doubted` ones and should wait for them, rather than take their place."""
        return False

    def as_choice(self, state: State, roll: Command, context: Context[Box]) -> Choice | None:
        """The word, picture and colour of a `reading`, for "Use this roll?". Without it, the dots are listed."""
        return None

    def awaited(self, state: State) -> AwaitedDice | None:
        """Which dice the camera should look out for now. Without it, every die is reported."""
        return None

    def awaited_figures(self, state: State, context: Context[Box]) -> AwaitedFigures | None:
        """What this game knows of the figures on the plate, which helps the camera to find and number them."""
        return None

    def shortcuts(self, state: State, context: Context[Box]) -> tuple[Choice, ...]:
        """What a phone offers beside the prompt. Their commands must be among `commands`."""
        return ()

    def forms(self, state: State, context: Context[Box]) -> dict[str, Form]:
        """What phones can fill in, by names that begin with the game's. The game's bare name is its New game form."""
        return {}

    def fixes(self, state: State, context: Context[Box]) -> tuple[Fix, ...]:
        """The rolls that can be entered or corrected now."""
        return ()

    def is_undo_step(self, command: Command) -> bool:
        """Whether undo can take this command back. If not, `undone` must carry its effect over to the earlier state."""
        return True

    def deletes(self, before: State, after: State) -> bool:
        """Whether this change removes or replaces something that the family keeps between games. No guest may."""
        return False

    def tiles(self, state: State) -> frozenset[Tile] | None:
        """The faces of this game's die, if the camera should trust no others."""
        return None

    def elapse(self, state: State, seconds: float) -> Outcome[State]:
        return state, ()

    def figures_changed(self, state: State, before: Plate, context: Context[Box]) -> Outcome[State]:
        return state, ()

    def awaits_models(self, state: State, context: Context[Box]) -> bool:
        """Whether the camera should look out for models now."""
        return False

    def photos_wanted(
        self, state: State, models: tuple[str, ...], context: Context[Box], *, built_in_view: bool
    ) -> tuple[TakePhoto, ...]:
        """The photos to take of these models, by their ids, the newest last.

        None is taken while a secret is in play. What was `built_in_view` meanwhile is offered once that is out.
        """
        return ()

    def too_soon_for_a_model(self, state: State) -> bool:
        """Whether nobody can have built for the secret in play yet, so that a model is one of the turn before."""
        return False

    def awaits_structures(self, state: State, context: Context[Box]) -> bool:
        """Whether the camera should follow what stands on the plate although no map is shown."""
        return False

    def bricks_changed(
        self, state: State, added: tuple[Spot, ...], cleared: tuple[Spot, ...], context: Context[Box]
    ) -> Outcome[State]:
        """The `added` studs were built on and the `cleared` bared. `context.status.structures` is the whole plate."""
        return state, ()

    def correction(self, state: State, correction: Correction, context: Context[Box]) -> Command | None:
        """What a correction of the map means to this game. It is applied before the plate changes."""
        return None

    def measure(self, state: State, start: Spot, end: Spot, context: Context[Box]) -> Range | None:
        """The distance between two taps on the map, for a game that measures in its own way."""
        return None

    def secret_in_play(self, state: State) -> bool:
        """Whether something secret may lie on the table. The camera's pictures are then shown to nobody."""
        return False

    def shows_secret(self, state: State) -> bool:
        """Whether the table's own screen shows a secret. The real button is ignored for a moment after this changes."""
        return False

    def interrupted(self, state: State) -> State:
        """A menu or a phone's knock has come in front, and everyone will look at the screen: hide any secret."""
        return state

    def set_aside(self, state: State) -> State:
        """The game has left the front: stop the clock and hide any secret."""
        return state

    def restarted(self, state: State) -> State:
        """The table has been switched on again."""
        return self.set_aside(state)

    def undone(self, earlier: State, current: State) -> State:
        """The state after an undo, for a game that keeps something of the current one."""
        return earlier

    def undo_requests(self, earlier: State, current: State) -> tuple[Request, ...]:
        """What the device must do for an undo, if the step changed one of the game's files."""
        return ()


@dataclass(frozen=True)
class Game:
    """A game as the table lists it. `name` is its key in commands, in the snapshot and on disk."""

    name: str
    rules: Rules[Any, Any]
    idle: Frozen  # its state before anyone has played
    empty_box: Frozen
    view: type[Frozen]  # what `rules.view` gives
    picture: str
    colour: Colour
    faces: tuple[tuple[str, str, Colour], ...] = ()  # that the camera can be taught: name, picture and colour
    builds_on: str | None = None  # the name of a game whose rules and commands it uses
