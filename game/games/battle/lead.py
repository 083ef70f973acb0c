"""Leads round the players on their side's go, so that each is called in turn."""

from collections.abc import Callable

from brickref.game.games.battle import movement, offers, owners, positions
from brickref.game.games.battle.play import AnyPlay, Play
from brickref.game.games.battle.state import Piece
from brickref.game.games.battle.tables import ACTIONS

HasDeed = Callable[[AnyPlay, Piece], bool]  # whether the Guy has something to do but move


def can_strike(play: Play, guy: Piece) -> bool:
    return any(offer.dice for offer in offers.suggestions(play, guy))


def waiting(later: AnyPlay, beside: Piece, has_deed: HasDeed[AnyPlay]) -> Piece | None:
    """The next other Guy who has not begun yet, or else who still has something to do."""
    others = [guy for guy in owners.in_order(later.fight) if guy.key != beside.key and not later.cannot_act(guy)]
    fresh = (guy for guy in others if guy.actions >= ACTIONS)
    return next(fresh, None) or next((guy for guy in others if has_deed(later, guy)), None)


def after_a_move(play: AnyPlay, has_deed: HasDeed[AnyPlay]) -> None:
    """Calls the next player if the move that the camera saw leaves this one nothing to do. They may still move on."""
    mover = positions.in_hand(play) if play.fight.owners and not play.fight.task else None
    if mover is None or mover.tactic or not movement.provisional(play, mover) or movement.overstepper(play):
        return
    later = movement.ahead(play)
    guy = later.piece(mover.key)
    if not (guy.actions and has_deed(later, guy)) and (following := waiting(later, guy, has_deed)):
        play.change(selected=following.key, target=None)
