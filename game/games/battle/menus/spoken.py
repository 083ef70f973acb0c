"""What the voice tells a player to do on their go, in one sentence."""

from brickref.game.games.battle import movement, offers, owners
from brickref.game.games.battle.commands import EndTurn, Stay
from brickref.game.games.battle.play import Play
from brickref.game.games.battle.state import Piece
from brickref.game.games.battle.tables import ACTIONS
from brickref.game.model.prompt import Choice
from brickref.game.model.text import Text, text

HOLD_TO_GO_ON = text("battle_hold_to_go_on")


def hold_for(choice: Choice) -> Text:
    return text("battle_hold_for", choice=choice.label)


def addressed(later: Play, guy: Piece, words: Text) -> Text:
    """Adds the player's name, or else the Guy's. A player who has not acted yet was just called, and gets none."""
    owner = owners.of(later.fight, guy)
    if owner and guy.actions >= ACTIONS:
        return words
    who = owner.badge.name if owner else guy.name
    return (
        text("battle_call_one_more", who=who, what=words)
        if guy.actions == 1
        else text("battle_value", what=who, value=words)
    )


def nearest_foe(play: Play, guy: Piece) -> Text | None:
    foe = min(offers.standing_foes(play, guy), key=lambda each: play.pips(guy, each), default=None)
    return foe.name if foe else None


def without_dice(play: Play, guy: Piece, first: Choice, goal: Text | None) -> Text:
    """What to tell a Guy with nothing to throw for.

    One who can walk is sent to the `goal`, if the camera will see it.
    """
    idle = isinstance(first.command, EndTurn | Stay) or not owners.of(play.fight, guy)
    walks = idle and guy.actions and play.watched(guy) and not movement.provisional(play, play.piece(guy.key))
    return text("battle_move_towards", target=goal) if walks and goal else hold_for(first)
