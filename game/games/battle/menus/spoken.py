"""What the voice tells a player to do."""

from msgspec.structs import replace

from brickref.game.games.battle import movement, offers, owners
from brickref.game.games.battle.commands import EndTurn, Stay
from brickref.game.games.battle.play import Play
from brickref.game.games.battle.state import Piece
from brickref.game.games.battle.tables import ACTIONS
from brickref.game.model.prompt import Choice, Prompt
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


def move_towards(play: Play, guy: Piece, goal: Text) -> Text:
    """A hold would pass the Guy's go, which each player is told in the first turn."""
    is_new = play.fight.turn == 1 and guy.actions >= ACTIONS and owners.of(play.fight, guy)
    return text("battle_move_towards_or_stay" if is_new else "battle_move_towards", target=goal)


def for_its_player(play: Play, piece: Piece, words: Text) -> Text:
    owner = owners.of(play.fight, piece)
    return text("battle_value", what=owner.badge.name, value=words) if owner else words


def with_default(asked: Prompt) -> Prompt:
    """The question, and then what a hold would choose."""
    return replace(asked, spoken=(asked.title, hold_for(asked.choices[asked.first])))


def without_dice(play: Play, guy: Piece, first: Choice, goal: Text | None) -> Text:
    """What to tell a Guy with nothing to throw for.

    One who can walk is sent to the `goal`, if the camera will see it.
    """
    idle = isinstance(first.command, EndTurn | Stay) or not owners.of(play.fight, guy)
    walks = idle and guy.actions and play.watched(guy) and not movement.provisional(play, play.piece(guy.key))
    return move_towards(play, guy, goal) if walks and goal else hold_for(first)
