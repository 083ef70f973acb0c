"""The order of play: initiative, each side's go, the end of a turn and the end of the battle."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from brickref.game.games.battle import actions, attacks, harm, magic
from brickref.game.games.battle.events import SideUp
from brickref.game.games.battle.play import Play
from brickref.game.games.battle.state import Side, Task, Throw
from brickref.game.games.battle.tables import ACTIONS, AVERAGE
from brickref.game.games.battle.task_dice import DiceMissing, TaskDice
from brickref.game.model.events import Rolled, Won
from brickref.game.model.text import Text, text

RESULT_S, TABLES_RESULT_S, INITIATIVE_S = 5.0, 4.0, 2.5
MOST_REWINDS = 12  # each is a copy of the whole fight


def proceed(play: Play) -> None:
    """Plays on until the players are needed."""
    while not play.fight.over:
        fight = play.fight
        if fight.task:
            if not _run(play, fight.task):
                return
        elif fight.turn == 0 and fight.to_place:
            return
        elif fight.ending == "side_down" and len(standing := _standing(play)) < len(_rivals(play)):
            finish(play, best(standing))
        elif not fight.order:
            _next_turn(play)
        elif any(map(play.can_act, fight.pieces)):
            return
        else:
            end_go(play)


def shown_s(task: Task) -> float:
    """How many seconds a finished task's result stays on the screen."""
    if task.kind == "initiative":
        return INITIATIVE_S
    return TABLES_RESULT_S if all(throw.by_brickref for throw in task.throws) else RESULT_S


def _run(play: Play, task: Task) -> bool:
    """Runs the task, and returns whether it had all its dice. If not, it has no effect yet."""
    before, events, told = play.fight, len(play.events), len(play.told)
    dice, complete = TaskDice(play, (*task.spare, *task.throws)), True
    try:
        _TASKS[task.kind](play, task, dice)
    except DiceMissing:
        complete = False
    task = replace(task, throws=tuple(dice.throws), spare=dice.spare, story=tuple(play.told[told:]))
    rolled = [Rolled(dice=throw.dice) for throw in dice.rolled]
    if not complete:
        play.fight = replace(before, task=task)
        play.events[events:], play.told[told:] = rolled, []
        return False
    play.events[events:events] = rolled
    if dice.throws:
        battle = play.battle
        rewinds = (*battle.rewinds, replace(before, task=replace(task, first_line=battle.lines + told)))
        play.battle = replace(battle, rewinds=rewinds[-MOST_REWINDS:], result_s=battle.result_s + shown_s(task))
    for throw in dice.throws if task.guy else ():
        play.credit(play.piece(throw.who), dice=len(throw.dice), high_dice=sum(die >= AVERAGE for die in throw.dice))
    play.change(task=None, target=None)
    return True


def _ranked(sides: Sequence[str], dice: TaskDice, nth: int = 0) -> list[str]:
    """The sides by initiative, highest first. Those who tie roll again, only to settle the order among themselves."""
    if len(sides) == 1:
        return list(sides)
    rolls = {side: dice.throw(Throw("initiative", side, 1, nth=nth)) for side in sides}
    ties = ([side for side in sides if rolls[side] == roll] for roll in sorted(set(rolls.values()), reverse=True))
    return [side for tie in ties for side in _ranked(tie, dice, nth + 1)]


def _initiative(play: Play, task: Task, dice: TaskDice) -> None:
    play.change(order=tuple(_ranked(task.using, dice)))
    play.tell("battle_first", side=play.side(play.fight.order[0]).label)
    _begin_go(play)


_TASKS: dict[str, Callable[[Play, Task, TaskDice], None]] = {
    "initiative": _initiative,
    "attack": attacks.strike,
    "cast": magic.work,
    "check": actions.try_skill,
    "mount": actions.tame,
}


def _begin_go(play: Play) -> None:
    for piece in play.fight.pieces:
        if piece.stood and piece.side == play.fight.acting:
            play.update(piece.key, origin=None if piece.down else piece.stood, stood=None)
    if play.fight.acting and any(map(play.can_act, play.fight.pieces)):
        play.events.append(SideUp(play.fight.acting, play.fight.turn))


def end_go(play: Play) -> None:
    """The acting side is done, and what actions it has left are lost."""
    for piece in play.fight.pieces:
        if piece.side == play.fight.acting:
            play.update(piece.key, actions=0, origin=None, just_up=False, was_at=None, stays=False)
    play.change(order=play.fight.order[1:], selected=None, target=None)
    _begin_go(play)


def _next_turn(play: Play) -> None:
    fight = play.fight
    if fight.turn_limit is not None and fight.turn >= fight.turn_limit:
        finish(play, best(_rivals(play)))
        return
    turn = fight.turn + 1
    play.tell("battle_turn", turn=turn)
    for piece in fight.pieces:
        if piece.up_on is not None and piece.up_on <= turn and piece.kind != "building":
            harm.stand_up(play, piece)
        if turn == 1:
            play.update(piece.key, start=piece.at)
        lost = min(ACTIONS, piece.owed)
        charms = tuple(charm for charm in piece.charms if charm.until >= turn)
        idle = play.piece(piece.key).down or piece.kind == "building"
        play.update(piece.key, actions=0 if idle else ACTIONS - lost, owed=piece.owed - lost, pace=0, charms=charms)
    manned = {piece.side for piece in fight.pieces if piece.fights}
    rolling = tuple(side.name for side in fight.sides if side.name in manned or not side.judges)
    play.change(turn=turn, task=Task("initiative", using=rolling))


def _rivals(play: Play) -> list[Side]:
    return [side for side in play.fight.sides if not side.judges]


def _standing(play: Play) -> list[Side]:
    up = {piece.side for piece in play.fight.pieces if piece.fights and not piece.down}
    return [side for side in _rivals(play) if side.name in up]


def best(sides: Sequence[Side]) -> list[Side]:
    top = max((side.score for side in sides if not side.judges), default=0)
    return [side for side in sides if side.score == top and not side.judges]


def finish(play: Play, winners: Sequence[Side]) -> None:
    names = tuple(side.name for side in winners)
    play.change(over=True, winners=names, task=None, order=(), to_place=(), selected=None, target=None)
    play.events.append(Won(names))
    line = verdict(play)
    play.tell(line.code, **line.params)


def verdict(play: Play) -> Text:
    winners = tuple(play.side(name).label for name in play.fight.winners)
    return text("battle_won", sides=winners, count=len(winners)) if winners else text("battle_no_winner")
