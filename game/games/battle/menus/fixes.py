"""The menus for correcting a misread die."""

import math
from collections.abc import Iterator, Sequence

from brickref.game.games.battle import throws
from brickref.game.games.battle.commands import FixDie, FixTotal, NameDie
from brickref.game.games.battle.menus.common import DOTS, About, about_a_fix, number, throw_colour
from brickref.game.games.battle.play import Play
from brickref.game.games.battle.state import Throw
from brickref.game.model.commands import Open
from brickref.game.model.prompt import Choice, Prompt
from brickref.game.model.text import text, verbatim

LATEST_THROWS = 3
EVERY_DIE = "all"
TOTALS = "totals"
# By how many totals there are to choose from, the sizes of the ranges that the lowest of them are gathered into.
# Taking a menu's nth choice costs n presses, so even nested menus can offer only eight totals within four presses.
RANGES = {4: (2,), 5: (3,), 6: (3,), 7: (3, 2), 8: (4, 2), 9: (4, 2), 10: (4, 2, 2)}


def _thrown(play: Play) -> list[tuple[int, Throw]]:
    """The throws that can be fixed, latest first. The players' come before the table's, which cannot be misread."""
    thrown = [(index, throw) for index, throw in enumerate(throws.shown(play.battle)) if throw.dice]
    return sorted(thrown, key=lambda each: (each[1].by_brickref, -each[0]))


def choice(play: Play) -> tuple[Choice, ...]:
    return (Choice(text("battle_fix"), Open("fix"), "🔧", "orange"),) if _thrown(play) else ()


def among(play: Play, others: Sequence[Choice]) -> tuple[Choice, ...]:
    """Adds "Fix a die" to the choices. After dice that the camera read it is second, behind the next step of play."""
    read = any(throw.by_camera and not throw.by_brickref for _, throw in _thrown(play)[:1])
    return (*others[:1], *choice(play), *others[1:]) if read else (*others, *choice(play))


def _totals(index: int, throw: Throw) -> dict[int, FixDie]:
    """What the dice could add up to if one of them was misread, lowest first, and a fix that makes it so."""
    found: dict[int, FixDie] = {}
    for read in dict.fromkeys(throw.dice):
        for value in (value for value in DOTS if value != read):
            total = throw.result - read + value
            found[total] = (FixTotal if total in found else NameDie)(index, throw.dice.index(read), value)
    return dict(sorted(found.items()))


def _sums(play: Play, index: int, throw: Throw, least: int = 0, most: float = math.inf) -> Iterator[Choice]:
    fixes = _totals(index, throw)
    totals = [total for total in fixes if least <= total <= most]
    colour, note = throw_colour(play, throw), throws.label(play, throw)
    for size in RANGES.get(len(totals), ()):
        first, last, totals = totals[0], totals[size - 1], totals[size:]
        label = text("battle_fix_to", value=f"{first}\N{EN DASH}{last}", read=throw.result)
        yield Choice(label, Open("fix", (TOTALS, *map(str, (index, first, last)))), None, colour, note)
    for total in totals:
        yield Choice(text("battle_fix_to", value=total, read=throw.result), fixes[total], None, colour, note)


def _successes(play: Play, index: int, throw: Throw, difficulty: int) -> Iterator[Choice]:
    """The fixes that give one success more, or one fewer."""
    label, colour = throws.label(play, throw), throw_colour(play, throw)
    failures = [die for die in throw.dice if die < difficulty]
    successes = [die for die in throw.dice if die >= difficulty]
    for die, step in ((max(failures, default=None), 1), (min(successes, default=None), -1)):
        if die and (turned := throws.turned(throw, die)) in DOTS:
            fix = FixDie(index, throw.dice.index(die), turned or die)
            yield Choice(text("battle_successes", count=throw.result + step), fix, None, colour, label)


def _likely(play: Play, index: int, throw: Throw) -> Iterator[Choice]:
    if throw.difficulty is None:
        return _sums(play, index, throw)
    return _successes(play, index, throw, throw.difficulty)


def _within_range(play: Play, about: About) -> Prompt | None:
    if len(about) != 3:
        return None
    index, least, most = map(number, about)
    throw = dict(_thrown(play)).get(index)
    choices = list(_sums(play, index, throw, least, most)) if throw and throw.difficulty is None else []
    return about_a_fix(play, text("battle_fix_what"), choices) if choices else None


def fix(play: Play, about: About) -> Prompt | None:
    thrown = _thrown(play)
    dice = {(index, place): (throw, value) for index, throw in thrown for place, value in enumerate(throw.dice)}
    if not dice:
        return None
    if not about:
        choices = [each for index, throw in thrown[:LATEST_THROWS] for each in _likely(play, index, throw)]
        choices.append(Choice(text("battle_fix_other"), Open("fix", (EVERY_DIE,))))
        return about_a_fix(play, text("battle_fix_what"), choices)
    if about == (EVERY_DIE,):
        choices = [
            Choice(verbatim(value), Open("fix", tuple(map(str, place))), note=throws.label(play, throw))
            for place, (throw, value) in dice.items()
        ]
        return about_a_fix(play, text("battle_fix_which"), choices)
    if about[0] == TOTALS:
        return _within_range(play, about[1:])
    where = tuple(map(number, about))
    if len(where) != 2 or (where[0], where[1]) not in dice:
        return None
    index, place = where
    _, read = dice[index, place]
    choices = [Choice(verbatim(value), NameDie(index, place, value)) for value in DOTS]
    return about_a_fix(play, text("battle_which_number"), choices, first=read - 1)


MENUS = {"fix": fix}
