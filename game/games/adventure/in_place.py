"""Starts an adventure whose scene is on the plate already, as it is when the editor has just taken it from there."""

from collections.abc import Sequence

from brickref.game.games.adventure.quest_play import QuestPlay
from brickref.game.games.battle import positions
from brickref.game.games.battle.commands import BeginBattle
from brickref.game.model.values import Spot


def take_over(play: QuestPlay, heroes_at: Sequence[Spot]) -> None:
    """Each piece gets the figure that stands in its place, and nothing is asked to be built or put down."""
    spots = {key: role.at for key, role in play.script.roles.items() if play.find(key)}
    spots |= {hero.key: spot for hero, spot in zip(play.heroes, heroes_at, strict=False)}
    for key, spot in spots.items():
        play.update(key, at=play.spot(spot))
    positions.begin(play, BeginBattle())
    play.note(built=True)
