"""Which dice the table rolls itself, and its rolling of them."""

import random

from msgspec.structs import replace

from brickref.game.games.battle import owners
from brickref.game.games.battle.events import TableAttacks
from brickref.game.games.battle.play import Play
from brickref.game.games.battle.state import Throw

DEEDS = ("attack", "check")  # the throws that are left to the players in quick play


def are_its_own(play: Play, throw: Throw) -> bool:
    """Whether the table makes this throw itself, and asks nobody. This is the one place that decides it."""
    fight = play.fight
    if throw.dice:
        return False
    if throw.purpose == "initiative":
        # With every side handed over, the players at least throw for who goes first.
        players_sides = {piece.side for piece in fight.pieces if piece.fights and not piece.tactic}
        return bool(players_sides) and (fight.quick or (fight.table_rolls and throw.who not in players_sides))
    if fight.quick and throw.purpose not in DEEDS:
        return True
    piece = play.piece(throw.who)
    return fight.table_rolls and piece.tactic is not None and not owners.stand_in(fight, piece, throw)


def _blank(throw: Throw) -> Throw:
    return replace(throw, dice=(), by_brickref=False)


def rolled(play: Play, throw: Throw) -> Throw:
    """The throw with its dice. What is played again after a fix gets the dice that it had before."""
    for place, earlier in enumerate(play.rolled_before):
        if _blank(earlier) == throw:
            play.rolled_before = play.rolled_before[:place] + play.rolled_before[place + 1 :]
            return earlier
    # Recordings of games by the book hold only their seed, and were made with `TableAttacks` not counted.
    so_far = sum(play.fight.quick or not isinstance(event, TableAttacks) for event in play.events)
    play.last_roll = max(play.last_roll, so_far) + 1  # so that each throw of one command gets its own seed
    luck = random.Random(play.context.luck * 7919 + play.last_roll)
    return replace(throw, dice=tuple(luck.randint(1, 6) for _ in range(throw.count)), by_brickref=True)
