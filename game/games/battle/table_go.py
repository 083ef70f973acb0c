"""The table plays the pieces that have a tactic, with the same commands as anyone."""

import math
from collections.abc import Callable

from brickref.game.games.battle import movement, positions, tactics
from brickref.game.games.battle.commands import Attack, Cast, HandOver, Move, SpendAction
from brickref.game.games.battle.events import Logged, TableAttacks, TableMoves
from brickref.game.games.battle.play import Play
from brickref.game.games.battle.state import Piece
from brickref.game.games.battle.tactics import Intent
from brickref.game.model.commands import Command
from brickref.game.model.text import Refused, Text, text

CarryOut = Callable[[Play, Command], None]

ON_THE_FLAG_PIPS = 3.0  # roughly is good enough
MOST_STEPS = 300  # before the players are asked again, whatever happens


def hand_over(play: Play, command: HandOver) -> None:
    if command.rolls is not None:
        play.change(table_rolls=command.rolls)
    side = command.side and play.side(command.side).name
    pieces = [piece for piece in play.fight.pieces if side and piece.side == side and piece.fights]
    for piece in [*pieces, play.piece(command.guy)] if command.guy else pieces:
        if not piece.fights:
            raise Refused("battle_cannot_hand_over", guy=piece.name)
        tactic = None if command.back else command.tactic or piece.tactic or tactics.usual(piece)
        play.update(piece.key, tactic=tactic, post=None)
        play.tell("battle_handed_over" if tactic else "battle_taken_over", guy=piece.name)


def _has_arrived(play: Play, intent: Intent) -> bool:
    guy = play.piece(intent.guy.key)
    if not (intent.route and guy.origin and guy.at and movement.provisional(play, guy)):
        return False
    off = math.dist(guy.at, intent.route[-1])
    return off <= ON_THE_FLAG_PIPS and off < math.dist(guy.origin, intent.route[-1])


def astray(play: Play, intent: Intent) -> Piece | None:
    """A figure that has been moved, though the table did not ask for that."""
    for piece in play.fight.pieces:
        trip, asked_for = movement.provisional(play, piece), intent.route and piece.key == intent.guy.key
        if trip and (piece.tactic or trip.too_far) and not asked_for:
            return piece
    return None


def saying(intent: Intent) -> Text:
    foe = {"target": intent.foe.name} if intent.foe else {}
    return text(f"battle_table_{intent.why}", guy=intent.guy.name, **foe)


def _next_command(play: Play, intent: Intent) -> Command | None:
    """What the table does next by itself, or None if it needs the players."""
    guy = play.piece(intent.guy.key)
    if astray(play, intent):
        return None
    if intent.route:
        return intent.command if _has_arrived(play, intent) else None
    if intent.foe and not intent.deed:
        return None
    return intent.deed or SpendAction(actions=guy.actions, guy=guy.key)


def step(play: Play, carry_out: CarryOut) -> bool:
    """Carries out the table's next command, if there is one that needs nothing from the players."""
    if guy := tactics.up_next(play):
        play.update(guy.key, post=guy.post or guy.origin or guy.at)
        play.change(selected=guy.key)
    intent = None if play.fight.over or positions.sought(play) else tactics.intent(play)
    if intent is None or (command := _next_command(play, intent)) is None:
        return False
    resting = intent if isinstance(command, SpendAction) else None
    if isinstance(command, Attack | Cast) and intent.foe and command.target == intent.foe.key:
        play.events.append(TableAttacks(intent.guy.key, intent.foe.key, saying(intent)))
    play.overruled, play.unprompted = False, not isinstance(command, Move)  # it is the players who move a figure
    if resting and resting.guy.mount:
        play.update(resting.guy.mount, actions=0)
    told, events = len(play.told), len(play.events)
    carry_out(play, command)
    if resting:
        play.told[told] = line = saying(resting)
        play.events[events] = Logged(line)
    return True


def announce(play: Play, earlier: Intent | None) -> None:
    intent = None if play.fight.over else tactics.intent(play)
    if intent and intent.route and (earlier is None or (earlier.guy.key, earlier.why) != (intent.guy.key, intent.why)):
        play.events.append(TableMoves(intent.guy.key, intent.route[-1], saying(intent)))


def play_on(play: Play, carry_out: CarryOut, earlier: Intent | None = None) -> None:
    for _ in range(MOST_STEPS):
        if not step(play, carry_out):
            break
    announce(play, earlier)
