"""Dice arrive: read by the camera, entered by hand, or rolled by Brickref."""

import random

from msgspec.structs import replace

from brickref.game.games.battle import attacks, lego_die, movement, turns
from brickref.game.games.battle.commands import (
    ChallengeIs,
    FixDie,
    FixTotal,
    NameDie,
    ReadDice,
    Result,
    RollForMe,
)
from brickref.game.games.battle.events import DieFixed
from brickref.game.games.battle.play import Play
from brickref.game.games.battle.sheets import plain
from brickref.game.games.battle.state import Battle, CameraDie, Fight, Task, Throw
from brickref.game.model.commands import Roll
from brickref.game.model.events import Rolled, Won
from brickref.game.model.requests import Misread
from brickref.game.model.status import Tile
from brickref.game.model.text import Refused, Text, text


def awaited(fight: Fight | None) -> Throw | None:
    return fight.task.throws[-1] if fight and fight.task and fight.task.throws else None


def _throws(fight: Fight | None) -> tuple[Throw, ...]:
    return fight.task.throws if fight and fight.task else ()


def shown(battle: Battle) -> tuple[Throw, ...]:
    """The dice that can still be fixed, and then those that are awaited."""
    return tuple(throw for fight in (*battle.rewinds, battle.fight) for throw in _throws(fight))


def label(play: Play, throw: Throw) -> Text:
    """What the throw is for, or with initiative, whose it is."""
    return play.side(throw.who).label if throw.purpose == "initiative" else text(f"battle_throw_{throw.purpose}")


def late_defence(play: Play) -> int:
    """How many dice the defender may still be throwing, though an attack with no successes has just missed.

    Those dice belong to no later throw.
    """
    if not (play.battle.rewinds and play.battle.result_s):
        return 0
    then = play.fork()
    then.fight = play.battle.rewinds[0]
    return attacks.unthrown_defence(then)


def _wanted(play: Play) -> tuple[Task, Throw]:
    throw = awaited(play.fight)
    if play.fight.task is None or throw is None:
        raise Refused("battle_no_dice_wanted")
    return play.fight.task, throw


def _record(play: Play, task: Task, throw: Throw) -> None:
    play.change(task=replace(task, throws=(*task.throws[:-1], throw)))
    play.battle = replace(play.battle, rolls_for_us=throw.by_brickref)


def _add(play: Play, dice: tuple[int, ...], *, by_brickref: bool = False) -> None:
    task, throw = _wanted(play)
    if len(dice) > throw.missing:
        raise Refused("battle_too_many_dice", thrown=len(dice), count=throw.missing)
    _record(
        play, task, replace(throw, dice=(*throw.dice, *dice), short=False, by_brickref=throw.by_brickref or by_brickref)
    )
    play.events.append(Rolled(dice=dice))


def roll(play: Play, command: Roll) -> None:
    _wanted(play)
    values = {name: face.value for name, face in lego_die.FACES.items()}
    if command.face is None:
        if not command.dice:
            raise Refused("battle_roll_what")
        _add(play, command.dice)
    elif value := (values | {"challenge": play.battle.challenge}).get(plain(command.face)):
        _add(play, (*command.dice, value))
    else:
        raise Refused("battle_no_such_face", faces=", ".join(values))


def read(play: Play, command: ReadDice) -> None:
    if command.dice:
        _read(play, command)
    if command.defence:
        _defend(play, command.defence)


def _defend(play: Play, dice: tuple[int, ...]) -> None:
    """Keeps dice that the defender threw early among the spare ones, until the attack asks for them."""
    task, _ = _wanted(play)
    if defence := attacks.defence_to(play, task):
        others = tuple(throw for throw in task.throws if throw != defence)
        thrown = replace(defence, dice=dice, by_camera=True)
        play.change(task=replace(task, throws=others, spare=(*task.spare, thrown)))
        play.events.append(Rolled(dice=dice))


def _read(play: Play, command: ReadDice) -> None:
    earlier = len(_wanted(play)[1].dice)
    _add(play, command.dice)
    task, throw = _wanted(play)
    seen = {earlier + place: die for place, die in command.seen.items()}
    _record(play, task, replace(throw, seen=throw.seen | seen, short=command.short, by_camera=True))
    sure = len(command.dice) - command.unsure
    play.events += (_misread(play, die, command.dice[place]) for place, die in command.seen.items() if place >= sure)


def _misread(play: Play, die: CameraDie, value: int) -> Misread:
    if not die.lego:
        return Misread(die.id, Tile(value=value))
    return Misread(die.id, Tile("black") if value == play.battle.challenge else lego_die.tile_for(value))


def challenge_is(play: Play, command: ChallengeIs) -> None:
    play.battle = replace(play.battle, challenge=command.value)
    _add(play, (command.value,))


def roll_for_me(play: Play, command: RollForMe) -> None:
    _, throw = _wanted(play)
    luck = random.Random(play.context.luck)
    _add(play, tuple(luck.randint(1, 6) for _ in range(throw.missing)), by_brickref=True)


def possible_results(throw: Throw) -> range:
    return range(throw.count, 6 * throw.count + 1) if throw.difficulty is None else range(throw.count + 1)


def result(play: Play, command: Result) -> None:
    task, throw = _wanted(play)
    possible = possible_results(throw)
    if command.value not in possible:
        raise Refused("battle_impossible_result", least=possible[0], most=possible[-1])
    _record(play, task, replace(throw, dice=(), entered=command.value, by_brickref=False))
    play.events.append(Rolled())


def turned(throw: Throw, die: int) -> int | None:
    """The value that turns a success into a failure, or back. Where only successes count, that fixes any misreading."""
    return None if throw.difficulty is None else throw.difficulty - (die >= throw.difficulty)


def _go_back(play: Play, index: int) -> int:
    """Takes the fight back to the task that has this one of the `shown` throws. Returns its place in that task."""
    battle = play.battle
    for place, (fight, task) in enumerate(zip(battle.rewinds, battle.finished, strict=True)):
        if index < len(task.throws):
            later = shown(replace(battle, rewinds=battle.rewinds[place + 1 :]))
            play.rolled_before = tuple(throw for throw in later if throw.by_brickref)
            play.fight = movement.taken_back(fight, play.fight)
            log = battle.log[: max(0, len(battle.log) - battle.lines + task.first_line)]
            play.battle = replace(battle, rewinds=battle.rewinds[:place], log=log, lines=task.first_line, fresh=0)
            break
        index -= len(task.throws)
    play.battle = replace(play.battle, result_s=0.0)
    return index


def fix_die(play: Play, command: FixDie) -> None:
    """Changes one die, and plays its task again. If that task was over, the fight first goes back to before it."""
    throws, was_over = shown(play.battle), play.fight.over
    if command.throw >= len(throws) or command.die >= len(throws[command.throw].dice):
        raise Refused("battle_no_such_die")
    thrown = throws[command.throw]
    dice = list(thrown.dice)
    misread, dice[command.die] = dice[command.die], command.value
    line = text("battle_die_stays", throw=label(play, thrown), value=misread)
    if misread != command.value:
        line = text("battle_die_fixed", throw=label(play, thrown), value=command.value, read=misread)
        index = _go_back(play, command.throw)
        task, _ = _wanted(play)
        fixed = replace(thrown, dice=tuple(dice))
        play.change(task=replace(task, throws=(*task.throws[:index], fixed, *task.throws[index + 1 :])))
        turns.proceed(play)
        play.battle = replace(play.battle, fixed=line)
    # A correction is one quiet event. Only a win that it brings about is news.
    news = [event for event in play.events if isinstance(event, Won) and not was_over]
    play.events = [DieFixed(command.throw, command.die, command.value, line), *news]
    # A die that was only turned may really show another number, and the camera must not learn a wrong one.
    exact = isinstance(command, NameDie) or command.value not in (misread, turned(thrown, misread))
    # Nor can anyone tell which die it was if two were read alike, or if either would explain the sum.
    which_is_unknown = isinstance(command, FixTotal) or thrown.dice.count(misread) > 1
    if exact and not which_is_unknown and (die := thrown.seen.get(command.die)):
        play.events.append(_misread(play, die, command.value))
