"""Stands in for the players in a simulated game, by doing just what the table asks of them."""

from brickref.game.games.battle import tactics
from brickref.game.games.battle.commands import BeginBattle, RollForMe
from brickref.game.games.battle.play import Play
from brickref.game.model.commands import Command


def next_command(play: Play) -> Command | None:
    """What the players would send next. None if it is the go of a piece that the table does not play."""
    if play.fight.to_place:
        return BeginBattle(line_up=play.piece(play.fight.to_place[0]).at is None)
    if play.fight.task:
        return RollForMe()
    intent = tactics.intent(play)
    return intent.command if intent else None
