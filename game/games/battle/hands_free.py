"""Playing on without the button: a throw takes the action on offer, and a move begins the next side's go."""

from collections.abc import Sequence

from msgspec.structs import replace

from brickref.game.games.battle import attacks, dispatch, movement, positions, throws, turns
from brickref.game.games.battle.commands import Attack, Cast, Mount, Move
from brickref.game.games.battle.play import Play
from brickref.game.model.commands import Command
from brickref.game.model.plate import Plate
from brickref.game.model.status import SeenDie
from brickref.game.model.text import Refused


def accepted(play: Play, offered: Sequence[Command], dice: Sequence[SeenDie]) -> Command | None:
    """The choice that a throw takes, if it has the dice for it: the first action on offer, or the turn's last move."""
    if len(dice) == throws.late_defence(play):
        return None
    actions = (command for command in offered if isinstance(command, Attack | Cast | Mount) and not command.judge)
    moves = (command for command in offered if isinstance(command, Move) and command == Move(guy=command.guy))
    command = next(actions, None) or next(moves, None)
    if command is None:
        return None
    trial = play.fork()
    try:
        dispatch.carry_out(trial, command)
    except Refused:
        return None
    if (throw := throws.awaited(trial.fight)) is None:
        return None
    # The camera may have missed one, and the LEGO die is thrown once for each die that is wanted.
    lego = len(dice) == 1 and any(tile and tile.colour for tile in (dice[0].tile, *dice[0].likely))
    handful = len(dice) == throw.count or 1 < len(dice) == throw.count - 1
    both = throw.purpose == "attack" and len(dice) == throw.count + attacks.unthrown_defence(trial)
    return command if lego or handful or both else None


def figures_changed(play: Play, before: Plate) -> None:
    """Follows a change of the plate. If a side's moves have used up its go, a move by the next side ends that go."""
    moves = _moves(play)
    if _next_side_moved(play, before):
        movement.confirm_all(play)
        turns.proceed(play)
        play.battle = replace(play.battle, rewinds=())
    positions.follow(play, before)
    turns.proceed(play)
    if _moves(play) != moves:
        play.battle = replace(play.battle, result_s=0.0)


def _next_side_moved(play: Play, before: Plate) -> bool:
    if not play.context.plate.seen or play.fight.task or movement.overstepper(play):
        return False
    seen, confirmed = play.fork(), movement.ahead(play)
    positions.follow(seen, before)
    early = {piece.side for piece in movement.out_of_turn(seen) if not play.piece(piece.key).was_at}
    if early:
        turns.proceed(confirmed)
    # Nobody can know whose go it is before the initiative has been rolled.
    return confirmed.last_roll == play.last_roll and confirmed.fight.acting in early


def _moves(play: Play) -> list[movement.Trip | None]:
    return [movement.provisional(play, piece) for piece in play.fight.pieces]
