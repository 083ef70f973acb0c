"""All that a screen or a phone needs to draw the table. docs/programmers/interface.md describes each field."""

from typing import TypeVar

from msgspec.structs import astuple

from brickref.game.model.clock import Clock
from brickref.game.model.ending import Award, Ending, Exhibit
from brickref.game.model.form import Form
from brickref.game.model.plate import Map
from brickref.game.model.players import Level
from brickref.game.model.preferences import Distance, Speech, VoiceLevel
from brickref.game.model.prompt import CameraPicture
from brickref.game.model.standings import Fix, Seat, Secret, Shortcut, SideView, Up
from brickref.game.model.status import CameraState, Check
from brickref.game.model.table_test import Progress
from brickref.game.model.text import Text
from brickref.game.model.values import Colour, Frozen, Language

OwnView = TypeVar("OwnView", bound=Frozen)


class ChoiceView(Frozen, frozen=True):
    label: Text
    picture: str | None = None
    colour: Colour | None = None
    note: Text | None = None
    photo: str | None = None


class PromptView(Frozen, frozen=True):
    """A prompt as displays get it. `tap` and `hold` say what the button will do now."""

    title: Text
    scene: str = "menu"
    detail: Text | None = None
    picture: str | None = None
    colour: Colour | None = None
    lines: tuple[Text, ...] = ()
    choices: tuple[ChoiceView, ...] = ()
    cursor: int = 0
    tap: Text | None = None
    hold: Text | None = None
    awaits_press: bool = False
    shows: CameraPicture | None = None
    can_go_back: bool = False
    spoken: tuple[Text, ...] = ()
    exhibit: Exhibit | None = None


class GameView(Frozen, frozen=True):
    """A game that the table offers. One that is `under_way` may be in front or set aside."""

    name: str
    label: Text
    picture: str
    colour: Colour
    under_way: bool


class PlayerView(Frozen, frozen=True):
    """Someone whom the table knows. They are `playing` if they are in this evening's party, or else the last."""

    id: str
    name: str
    animal: str
    colour: Colour
    portrait: str | None
    level: Level
    playing: bool


class PlayerPage(Frozen, frozen=True):
    """All that is one player's. A phone changes them with `form`."""

    player: PlayerView
    names: tuple[str, ...]  # that their oldest photos are labelled with
    games: tuple[Exhibit, ...]
    records: tuple[Exhibit, ...]
    awards: tuple[Award, ...]
    models: tuple[Exhibit, ...]
    guys: tuple[Exhibit, ...]
    form: Form


class Snapshot(Frozen, frozen=True):
    """What all games share. `games.snapshot_type` adds a field for each game's own part."""

    revision: int
    prompt: PromptView
    language: Language = "en"
    quiet: bool = False
    distance: Distance = "straight"
    game: str | None = None
    players: tuple[str, ...] = ()
    player: str | None = None
    category: str | None = None
    scores: dict[str, int] = {}
    winners: tuple[str, ...] = ()
    timer: Clock = Clock()
    can_undo: bool = False
    camera: CameraState = "none"
    problems: tuple[Text, ...] = ()
    checks: tuple[Check, ...] = ()
    knock: str | None = None  # the player whose seat a phone is asking for
    approval_asked: bool = False  # a phone is asking to be approved
    asleep: bool = False
    slides: tuple[Exhibit, ...] = ()  # while an idle table shows the gallery: the photo on its screen, and the next
    map: Map | None = None
    secrets: tuple[Secret, ...] = ()
    join_url: str | None = None
    sides: tuple[SideView, ...] = ()
    up: Up | None = None
    seats: tuple[Seat, ...] = ()
    games: tuple[GameView, ...] = ()
    shortcuts: tuple[Shortcut, ...] = ()
    fixes: tuple[Fix, ...] = ()
    keep_recordings: bool = False
    recordings_offered: bool = False
    voice: VoiceLevel = "off"
    volume: int = 80
    speech: Speech = "robot"
    voice_percent: int = 100
    laptop: bool = False
    ending: Ending | None = None
    forms: dict[str, Form] = {}
    roster: tuple[PlayerView, ...] = ()
    player_page: PlayerPage | None = None  # while it is on the table's screen
    table_test: Progress | None = None  # likewise

    @property
    def phone_asks(self) -> bool:
        """Whether a phone is waiting for an answer from the table's own button."""
        return self.knock is not None or self.approval_asked

    @property
    def photos(self) -> set[str]:
        """The photos that are on show: with the prompt, on a player's page or on an idle table.

        An ending, and a game's own part, add theirs by having `photos` too.
        """
        models = self.player_page.models if self.player_page else ()
        shown = (self.prompt.exhibit, *self.prompt.choices, *self.slides, *models)
        of_parts = (getattr(part, "photos", ()) for part in astuple(self))
        return {each.photo for each in shown if each and each.photo}.union(*of_parts)

    def part(self, kind: type[OwnView]) -> OwnView | None:
        """A game's own part, by its type."""
        return next((value for value in astuple(self) if isinstance(value, kind)), None)
