"""The dice as the screen shows them: who throws against whom, the odds, and what came of it."""

from collections.abc import Mapping

from brickref.game.games.battle import attacks, movement, positions, throws, turns
from brickref.game.games.battle.menus.common import DOTS, throw_colour
from brickref.game.games.battle.odds import check_chance, hit_chance, percent, stopping_chance
from brickref.game.games.battle.play import Play
from brickref.game.games.battle.state import Task, Throw
from brickref.game.games.battle.tables import Entry
from brickref.game.games.battle.views import Corner, DieFixes, DuelView, EntryView, ResultView, ThrowView
from brickref.game.model.text import Text, text
from brickref.game.model.values import Colour

FELL = {"battle_beaten_up", "battle_knocked_down"}
FAILED = {"battle_fizzles", "battle_check_fails", "battle_thrown_off", "battle_charge_fails"}


def view(play: Play) -> DuelView | None:
    """The results one after another, each for its time, and then what is being rolled for."""
    fight, finished = play.fight, play.battle.finished
    if fight.over or fight.regrouping or fight.to_place:
        return None
    if finished and play.battle.result_s and not (positions.sought(play) or movement.overstepper(play)):
        left_s, place = play.battle.result_s, len(finished) - 1
        while place and (left_s := left_s - turns.shown_s(finished[place])) > 0:
            place -= 1
        return _result(play, place)
    if (task := play.fight.task) is None:
        return None
    corners = _corners(play, task, sum(len(each.throws) for each in finished))
    return DuelView(corners, _using(play, task), _chance(play, task), lines=task.story, shows_chance=play.shows_odds)


def results(play: Play) -> tuple[ResultView, ...]:
    """What came of each task whose dice can still be fixed."""
    found = []
    for place, task in enumerate(play.battle.finished):
        if not task.story:  # the first release stored none
            continue
        result, first = _result(play, place), _first_index(play, place)
        places = tuple(range(first, first + len(task.throws)))
        found.append(ResultView(result.outcome, result.winner, task.story, places, turns.shown_s(task)))
    return tuple(found)


def _first_index(play: Play, place: int) -> int:
    return sum(len(task.throws) for task in play.battle.finished[:place])


def _result(play: Play, place: int) -> DuelView:
    then, task = play.fork(), play.battle.finished[place]
    then.fight = play.battle.rewinds[place]
    outcome, winner = _outcome(then, task)
    corners = _corners(then, task, _first_index(play, place))
    return DuelView(corners, _using(then, task), None, outcome, winner, task.story)


def _corners(play: Play, task: Task, first_index: int) -> tuple[Corner, ...]:
    """The two or more sides of the duel, with their dice. Of paired blows and of re-rolls, only the latest show."""
    last = task.throws[-1]
    numbered = list(enumerate(task.throws, first_index))
    if task.kind == "initiative":
        latest = {throw.who: throw_view(play, throw, index) for index, throw in numbered}
        return tuple(
            Corner(
                side.label,
                side.colour,
                throws=(latest.get(side.name) or throw_view(play, Throw("initiative", side.name, 1)),),
                up=last.missing > 0 and last.who == side.name,
            )
            for side in map(play.side, task.using)
        )
    shown: list[tuple[int | None, Throw]] = [(index, throw) for index, throw in numbered if throw.nth == last.nth]
    # A defence is shown ahead of its time, but not once the attack has missed without one.
    defence = attacks.defence_to(play, task)
    if defence and defence not in task.throws and (last.missing or defence.dice):
        shown.append((None, defence))
    return tuple(
        Corner(
            piece.name,
            play.colour(piece),
            piece.key,
            tuple(throw_view(play, throw, index) for index, throw in shown if throw.who == piece.key),
            up=last.missing > 0 and last.who == piece.key,
        )
        for piece in map(play.piece, dict.fromkeys(filter(None, (task.guy, task.target))))
    )


def _using(play: Play, task: Task) -> EntryView | None:
    if task.kind == "attack":
        key = task.using[task.throws[-1].nth]
        weapon = attacks.weapon(play, play.piece(task.guy), key)
        return EntryView(key, weapon.name, weapon.picture)
    entries: Mapping[str, Entry] = play.kit.spells if task.kind == "cast" else play.tables.skills
    entry = entries.get(task.using[0]) if task.kind in ("cast", "check") else None
    return EntryView(task.using[0], entry.name, entry.picture) if entry else None


def _chance(play: Play, task: Task) -> int | None:
    throw = task.throws[-1]
    if throw.difficulty is None:
        return None
    if throw.purpose == "check":
        return percent(check_chance(throw.count, throw.difficulty))
    if throw.purpose == "defence":
        return percent(1 - stopping_chance(task.throws[-2].result - throw.result, throw.missing))
    defence = attacks.defence_to(play, task)
    return percent(hit_chance(throw.count, defence.count if defence else 0, throw.difficulty))


def _outcome(play: Play, task: Task) -> tuple[Text, Colour]:
    """The result in a word or two, with the colour of whoever came off best."""
    if task.kind == "initiative":
        first = next(side for side in map(play.side, task.using) if side.label == task.story[0].params["side"])
        return task.story[0], first.colour
    codes, colour = {line.code for line in task.story}, play.colour(play.piece(task.guy))
    blows = [line.params["count"] for line in task.story if line.code == "battle_hits"]
    if blows and codes & FELL:
        return text("battle_outcome_down"), colour
    if blows:
        return text("battle_outcome_hit", count=sum(blow for blow in blows if isinstance(blow, int))), colour
    if "battle_misses" in codes:
        return text("battle_outcome_miss"), play.colour(play.piece(task.target))
    return (text("battle_outcome_fails"), "grey") if codes & FAILED else (text("battle_outcome_works"), colour)


def throw_view(play: Play, throw: Throw, index: int | None = None) -> ThrowView:
    return ThrowView(
        purpose=throw.purpose,
        label=throws.label(play, throw),
        count=throw.count,
        difficulty=throw.difficulty,
        dice=throw.dice,
        missing=throw.missing,
        result=None if throw.missing else throw.result,
        plus=throw.plus,
        by_brickref=throw.by_brickref,
        successes=tuple(throw.difficulty is not None and die >= throw.difficulty for die in throw.dice),
        fixes=tuple(_fixes(throw, die) for die in throw.dice),
        colour=throw_colour(play, throw),
        index=index,
    )


def _fixes(throw: Throw, die: int) -> DieFixes:
    def if_on_a_die(value: int | None) -> int | None:
        return value if value in DOTS else None

    if throw.difficulty is None:
        return DieFixes(less=if_on_a_die(die - 1), more=if_on_a_die(die + 1))
    return DieFixes(tap=if_on_a_die(throws.turned(throw, die)))
