"""Finds what keeps an adventure from being won, or one of its goals from being met, by some size of party."""

from collections.abc import Iterator
from graphlib import TopologicalSorter
from typing import NamedTuple

from brickref.game.games.adventure.reachability import walled_off
from brickref.game.games.adventure.script import Script, Step
from brickref.game.model.text import Text, text


class DeadEnd(NamedTuple):
    """What is wrong, and the field of the file in which to mend it."""

    heading: str
    key: str
    field: str
    problem: Text


def dead_ends(script: Script) -> list[DeadEnd]:
    """The mistakes that block a goal, or that block every way of winning.

    A goal whose step comes after the last turn is allowed. Files use that to keep a goal on show for the whole game.
    """
    first_turn: dict[str, int] = {}
    causes: dict[str, list[DeadEnd]] = {}  # why each step never happens, its own causes or an earlier step's
    found: list[DeadEnd] = []
    no_way = walled_off(script)
    for key in TopologicalSorter({key: step.after for key, step in script.steps.items()}).static_order():
        step = script.steps[key]
        first_turn[key] = max(step.turn, max((first_turn[each] for each in step.after), default=1) + step.wait)
        own = [*_missing_figures(script, step), *([_no_way(key, step)] if key in no_way else [])]
        causes[key] = [*own, *(cause for each in step.after for cause in causes[each])][: len(script.steps)]
        if first_turn[key] > script.turns and not causes[key]:
            problem = text("adventure_file_too_late", key=key, turn=first_turn[key], last=script.turns)
            causes[key] = [DeadEnd("steps", key, "turn" if step.turn > script.turns else "wait", problem)]
        found += own if step.goal or _is_won_at_once(script, step) else ()
    wins = [causes[key] for key, step in script.steps.items() if step.win]
    if all(wins) and not script.hold_out:
        found += (cause for each in wins for cause in each)
    return list({each[:3]: each for each in found}.values())


def _no_way(key: str, step: Step) -> DeadEnd:
    return DeadEnd("steps", key, "reach" if step.reach else "carrying", text("adventure_file_walled_off", key=key))


def _is_won_at_once(script: Script, step: Step) -> bool:
    """Whether the step would win at once for a small party, because a figure that takes no part counts as beaten."""
    waits = step.after or step.turn or step.wait or step.reach or step.carrying or step.test or step.hurt
    return step.win and not waits and all(script.roles[key].heroes > 1 for key in step.beaten)


def _missing_figures(script: Script, step: Step) -> Iterator[DeadEnd]:
    """The figures that the step needs, and that a single hero never meets."""
    needed = [step.reach, step.who, step.hurt, *(step.beaten if _is_won_at_once(script, step) else ())]
    holders = [key for key, role in script.roles.items() if step.carrying in role.items]
    given = any(step.carrying in each.give for each in script.steps.values())
    if step.carrying in script.things and not given and all(script.roles[key].heroes > 1 for key in holders):
        needed += holders
    for key, role in script.roles.items():
        if key in needed and role.heroes > 1:
            yield DeadEnd("figures", key, "heroes", text("adventure_file_needed", key=key, heroes=role.heroes))
