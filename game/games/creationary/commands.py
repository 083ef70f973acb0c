"""Creationary's commands. docs/programmers/creationary-interface.md describes those in `PUBLIC`."""

from typing import Annotated, Literal

from msgspec import Meta

from brickref.game.games.creationary.cards import DEALT, Cards
from brickref.game.games.creationary.house import MOST_POINTS, ClockMinutes, Guesses, Minutes, Rounds, Target
from brickref.game.games.creationary.state import AGAINST_CLOCK, ONE_BUILDER, ONE_GUESSER, TEAMS, Mode, Setup
from brickref.game.model.commands import Command, Roll
from brickref.game.model.form import About, Option
from brickref.game.model.players import LEVEL, Level
from brickref.game.model.text import text
from brickref.game.model.values import Name

MODES = tuple(
    Option(mode, text(f"mode_{mode}"), picture, text(f"mode_{mode}_note")) for mode, picture in enumerate("🧱🔍🤝⏰", 1)
)
_FOR_POINTS = {"mode": (ONE_BUILDER, ONE_GUESSER, TEAMS), "house_rules": (None,)}


class NewGame(Command, frozen=True, tag="new_game"):
    """Starts a game.

    The rules from `minutes` to `guesses` are laid over the `house_rules`, or else over those of the box.
    """

    game: Literal["creationary"] = "creationary"
    players: Annotated[tuple[Name, ...], About("who_is_playing", note="youngest_first")] = ()
    levels: dict[Name, Level] = {}
    teams: dict[Name, tuple[Name, ...]] | None = None
    mode: Annotated[Mode, About("how_to_play", options=MODES)] = 1
    cards: Annotated[Cards, About("cards")] = "box"
    deck: Annotated[Name | None, About("which_deck", among="decks", when={"cards": ("family", "mixed")})] = None
    peek: Annotated[bool, About("words_on_screen", note="others_look_away", when={"cards": DEALT})] = False
    house_rules: Annotated[Name | None, About("setup_presets", among="house_rules")] = None
    minutes: Annotated[Minutes | None, About(when=_FOR_POINTS)] = None
    clock_minutes: Annotated[ClockMinutes | None, About(when=_FOR_POINTS | {"mode": (AGAINST_CLOCK,)})] = None
    rounds: Annotated[Rounds, Meta(ge=1), About(when=_FOR_POINTS)] | None = None
    target: Annotated[Target, Meta(ge=1), About(when=_FOR_POINTS)] | None = None
    guesses: Annotated[Guesses | None, About(when={"house_rules": (None,)})] = None
    seed: int | None = None


class Rematch(Command, frozen=True, tag="rematch"):
    pass


class CorrectFace(Command, frozen=True, tag="correct"):
    """The die was misread, and really shows this."""

    face: Name


class Choose(Command, frozen=True, tag="choose"):
    category: Name


class Handicap(Command, frozen=True, tag="handicap"):
    handicap: Name


class SetLevel(Command, frozen=True, tag="level"):
    player: Name
    level: Annotated[Level, LEVEL]


class OwnWord(Command, frozen=True, tag="word"):
    player: Name
    word: Name


class SwapWord(Command, frozen=True, tag="swap_word"):
    player: Name


class Peek(Command, frozen=True, tag="peek"):
    player: Name


class Guessed(Command, frozen=True, tag="guessed"):
    player: Name | None = None


class Nobody(Command, frozen=True, tag="nobody"):
    pass


class Pause(Command, frozen=True, tag="pause"):
    pass


class Resume(Command, frozen=True, tag="resume"):
    pass


class AddTime(Command, frozen=True, tag="add_time"):
    seconds: Annotated[int, Meta(ge=1, le=3600)] = 60


class Skip(Command, frozen=True, tag="skip"):
    pass


class Join(Command, frozen=True, tag="join"):
    player: Name
    team: Name | None = None


class Leave(Command, frozen=True, tag="leave"):
    player: Name


class Rename(Command, frozen=True, tag="rename"):
    player: Name
    name: Name


class Adjust(Command, frozen=True, tag="adjust"):
    player: Name
    points: Annotated[int, Meta(ge=-MOST_POINTS, le=MOST_POINTS)]


class EndGame(Command, frozen=True, tag="end_game"):
    """Stop here: whoever leads has won. In a tie-break, that shares the win."""


class RemovePhoto(Command, frozen=True, tag="remove_photo"):
    """Takes a photo out of the gallery. Here and below, no `photo` means the latest of the turn that has just ended."""

    photo: Name | None = None


class ClaimPhoto(Command, frozen=True, tag="claim_photo"):
    player: Name
    photo: Name | None = None


class CaptionPhoto(Command, frozen=True, tag="caption_photo"):
    word: Name
    photo: Name | None = None


class CastVote(Command, frozen=True, tag="vote"):
    player: Name
    model: Name | None = None


class CountVotes(Command, frozen=True, tag="count_votes"):
    pass


PUBLIC: tuple[type[Command], ...] = (
    *(NewGame, Rematch, CorrectFace, Choose, Handicap, SetLevel, OwnWord, SwapWord, Peek, Guessed, Nobody),
    *(Pause, Resume, AddTime, Skip, Join, Leave, Rename, Adjust, EndGame),
    *(RemovePhoto, ClaimPhoto, CaptionPhoto, CastVote, CountVotes),
)

# The rest are reached only through the choices of a prompt.


class ShowSetup(Command, frozen=True):
    """Clear the table, and show this set-up for checking. Without one, set-up begins again with the party."""

    setup: Setup | None


class StartGame(Command, frozen=True):
    setup: Setup


class SaveRules(Command, frozen=True):
    pass


class ReadFace(Roll, frozen=True):
    """A roll under the camera, which knows the `die` by this id. If it was `unsure`, a player named the face."""

    die: int | None = None
    unsure: bool = False


class PeekAtPassed(Command, frozen=True):
    """Takes back a pass and shows the word on the screen, for a builder who has no phone to see it on."""


class StartClock(Command, frozen=True):
    pass


class StopClock(Command, frozen=True):
    pass


class TakeBackPass(Command, frozen=True):
    """Takes back a pass.

    With a `face` it corrects a misread die; without, the card comes back with the clock paused.
    """

    face: str | None = None


class ShowWord(Command, frozen=True):
    pass


class HideWord(Command, frozen=True):
    pass


class BeginVote(Command, frozen=True):
    pass


class DropOldestPhoto(Command, frozen=True):
    pass


class PhotographBuild(Command, frozen=True):
    builder: str
