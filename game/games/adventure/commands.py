"""The commands that adventures add. docs/programmers/adventures-interface.md describes the public ones."""

from typing import Annotated

from msgspec import Meta

from brickref.game.games.adventure.script import MOST_HEROES, STUDS
from brickref.game.games.adventure.state import Difficulty
from brickref.game.games.battle.commands import Action, Players, Quick
from brickref.game.games.battle.state import Recruited
from brickref.game.games.battle.tables import ShortName
from brickref.game.model.commands import Command
from brickref.game.model.form import About, Option
from brickref.game.model.text import text
from brickref.game.model.values import Name

DIFFICULTIES = (
    Option("easy", text("adventure_easy"), "🐣"),
    Option("normal", text("adventure_normal"), "🦊"),
    Option("hard", text("adventure_hard"), "🐉"),
)
_Pips = Annotated[float, Meta(ge=0, le=STUDS)]
OnTheMap = tuple[_Pips, _Pips]
Guys = Annotated[tuple[Recruited, ...], Meta(max_length=MOST_HEROES), About("adventure_who", note="adventure_who_how")]


class NewAdventure(Command, frozen=True, tag="new_adventure"):
    """Starts an adventure: on its own, or with the heroes of a `campaign`.

    With `heroes_at`, its scene is on the plate already, and the heroes stand at those places of its file's map.
    """

    adventure: Name
    party: Guys = ()
    difficulty: Difficulty | None = None
    campaign: int | None = None
    quick: Quick = None
    players: Players = {}
    heroes_at: Annotated[tuple[OnTheMap, ...], Meta(max_length=MOST_HEROES)] = ()


class NewCampaign(Command, frozen=True, tag="new_campaign"):
    party: Guys = ()
    difficulty: Annotated[Difficulty, About("adventure_how_hard", "🐉", options=DIFFICULTIES)] = "normal"
    name: Annotated[ShortName | None, About("adventure_name")] = None
    players: Players = {}


class OpenCampaign(Command, frozen=True, tag="open_campaign"):
    """Shows its map, and changes whatever else is given."""

    campaign: int
    party: Guys = ()
    difficulty: Difficulty | None = None
    name: ShortName | None = None
    players: Players = {}


class DeleteCampaign(Command, frozen=True, tag="delete_campaign"):
    campaign: int


class Train(Command, frozen=True, tag="train"):
    """Spends a skill point on a skill, or on "manna"."""

    guy: Name
    skill: Name


class Equip(Command, frozen=True, tag="equip"):
    """Takes a spare item, or puts one with the spares."""

    guy: Name
    item: Name
    off: bool = False


class Attempt(Command, frozen=True, tag="attempt"):
    """Tries the test of a step."""

    guy: Name
    step: Name


class HelpUp(Action, frozen=True, tag="help_up"):
    target: Name


class ReadOn(Command, frozen=True, tag="read_on"):
    pass


class Built(Command, frozen=True, tag="built"):
    """Says that the build is finished: where the camera sees it or, with `as_outlined`, where the map shows it."""

    as_outlined: bool = False


class LeaveAdventure(Command, frozen=True, tag="leave_adventure"):
    pass


# The rest can only be reached through a menu.


class SceneryStands(Command, frozen=True):
    pass


class NotBuilt(Command, frozen=True):
    pass


class StartBuildClock(Command, frozen=True):
    pass


class PauseAdventure(Command, frozen=True):
    pass


class TryAgain(Command, frozen=True):
    difficulty: Difficulty
    from_the_start: bool = False


STARTERS = (NewAdventure, NewCampaign, OpenCampaign)
OWN_COMMANDS = (*STARTERS, DeleteCampaign, Train, Equip, Attempt, HelpUp, ReadOn, Built, LeaveAdventure)
