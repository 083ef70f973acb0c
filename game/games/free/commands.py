"""What can be done in free play, beside the table's own `roll`."""

from typing import Annotated

from msgspec import Meta

from brickref.game.games.free.state import MOST_POINTS, MOST_SECONDS, Die, Meanings
from brickref.game.model.commands import Command
from brickref.game.model.players import MOST_IN_PARTY
from brickref.game.model.values import Name

Seconds = Annotated[int, Meta(ge=1, le=MOST_SECONDS)]


class CorrectDie(Command, frozen=True, tag="correct_die"):
    """One `die` of the last throw, counting from 0, really shows this `face`. With None it was no die."""

    face: Name | None
    die: Annotated[int, Meta(ge=0)] = 0


class StartRound(Command, frozen=True, tag="start_round"):
    """Starts a timed round, or lets one go on that was set aside. `seconds` holds for later rounds too."""

    seconds: Seconds | None = None


class EndRound(Command, frozen=True, tag="end_round"):
    pass


class KeepScore(Command, frozen=True, tag="keep_score"):
    """Starts turns and scores from nothing, for these `players` or else the party. With an empty list they stop."""

    players: Annotated[tuple[Name, ...], Meta(max_length=MOST_IN_PARTY)] | None = None


class AddPoints(Command, frozen=True, tag="add_points"):
    player: Name
    points: Annotated[int, Meta(ge=-MOST_POINTS, le=MOST_POINTS)] = 1


class NextPlayer(Command, frozen=True, tag="next_player"):
    pass


class ClearTally(Command, frozen=True, tag="clear_tally"):
    pass


class UseMeanings(Command, frozen=True, tag="use_meanings"):
    name: Name | None


class SaveMeanings(Command, frozen=True, tag="save_meanings"):
    """Keeps new meanings, or changed ones in place of those that it `replaces`."""

    meanings: Meanings
    replaces: Name | None = None


class DeleteMeanings(Command, frozen=True, tag="delete_meanings"):
    name: Name


KEEPING = (SaveMeanings, DeleteMeanings)
PUBLIC = (CorrectDie, StartRound, EndRound, KeepScore, AddPoints, NextPlayer, ClearTally, UseMeanings, *KEEPING)

# The rest are reached only through the camera, or the choices of a prompt.


class ReadThrow(Command, frozen=True):
    """A throw that the camera saw. It learns from the `answered` die, which a player named for it."""

    dice: tuple[Die, ...]
    answered: Die | None = None


class SetRound(Command, frozen=True):
    seconds: int
