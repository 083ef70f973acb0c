"""The goals that the editor offers, and the steps that each is in a file."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from brickref.device.games.adventure.editor.kinds import MONSTER
from brickref.device.i18n import Words
from brickref.game.model.text import Text, text

Steps = dict[str, dict[str, Any]]
Keys = Mapping[str, Sequence[str]]  # of the things on the map, by their group

GUARD_TURNS = 6
BRIDGE_S = 120
LADEN_PIPS = 8  # the speed of whoever carries a treasure home, so that the monsters can catch up


@dataclass(frozen=True)
class Goal:
    """It `needs` a thing of each of these groups. `steps` gets the things' keys, and the goal in words."""

    label: Text
    picture: str
    needs: tuple[str, ...]
    steps: Callable[[Keys, str, Words], Steps]
    holds_out: bool = False


def bridge_over(river: str) -> str:
    """The key of the place that a river's bridge is, and of the step in which it is built."""
    return f"bridge_{river}"


def _cross(keys: Keys, goal: str, words: Words) -> Steps:
    way_home = _escape(keys, words.say(text("editor_goal_escape")), words)["goal_escape"]
    return {"goal_cross": {"after": [bridge_over(keys["river"][0])], **way_home}}


def _fetch(keys: Keys, goal: str, words: Words) -> Steps:
    find, home = words.say(text("editor_step_find")), keys["home"][0]
    steps: Steps = {f"find_{key}": {"goal": find} for key in keys["treasure"]}
    bring = {f"bring_{key}": {"goal": goal, "reach": home, "carrying": key} for key in keys["treasure"]}
    return steps | bring | {"goal_fetch": {"after": list(bring), "win": True}}


def _beat(keys: Keys, goal: str, words: Words) -> Steps:
    return {"goal_beat": {"goal": goal, "beaten": list(keys[MONSTER]), "win": True}}


def _open(keys: Keys, goal: str, words: Words) -> Steps:
    test = {"goal": goal, "test": ["pick_lock", "lift_thing"], "times": 2}
    steps: Steps = {f"find_{key}": test for key in keys["treasure"]}
    return steps | {"goal_open": {"after": list(steps), "win": True}}


def _escape(keys: Keys, goal: str, words: Words) -> Steps:
    return {"goal_escape": {"goal": goal, "reach": keys["home"][0], "everyone": True, "win": True}}


def _rescue(keys: Keys, goal: str, words: Words) -> Steps:
    friend, home = keys["friend"][0], keys["home"][0]
    return {
        "meet_friend": {"goal": words.say(text("editor_step_meet")), "reach": friend},
        "goal_rescue": {"after": ["meet_friend"], "goal": goal, "reach": home, "who": friend, "win": True},
    }


def _guard(keys: Keys, goal: str, words: Words) -> Steps:
    return {
        "storm_castle": {"tempers": dict.fromkeys(keys[MONSTER], "wrecker")},
        "lose_castle": {"beaten": list(keys["castle"]), "lose": True},
        "goal_guard": {"goal": goal, "beaten": list(keys[MONSTER]), "win": True},
    }


GOALS = {
    "cross": Goal(text("editor_goal_cross"), "🌉", ("river", "home"), _cross),
    "fetch": Goal(text("editor_goal_fetch"), "💎", ("treasure", "home"), _fetch),
    "beat": Goal(text("editor_goal_beat"), "⚔️", (MONSTER,), _beat),
    "open": Goal(text("editor_goal_open"), "🗝️", ("treasure",), _open),
    "escape": Goal(text("editor_goal_escape"), "🏡", ("home",), _escape),
    "rescue": Goal(text("editor_goal_rescue"), "🤝", ("friend", "home"), _rescue),
    "guard": Goal(text("editor_goal_guard"), "🏰", ("castle", MONSTER), _guard, holds_out=True),
}


def steps(goal: str | None, keys: Keys, words: Words) -> Steps:
    """The steps for a goal whose things are all there.

    Whatever the goal is, a river gets its bridge first, and a treasure can be picked up.
    """
    build, built, found = (words.say(text(f"editor_step_{each}")) for each in ("build", "built", "found"))
    always: Steps = {
        key: {"goal": build, "built": key, "seconds": BRIDGE_S, "say": built} for key in map(bridge_over, keys["river"])
    }
    always |= {f"find_{key}": {"reach": key, "say": found, "give": [key], "remove": [key]} for key in keys["treasure"]}
    own = GOALS[goal].steps(keys, words.say(GOALS[goal].label), words) if goal else {}
    return {key: own.get(key, {}) | always.get(key, {}) for key in always | own}


def offer(key: str) -> dict[str, object]:
    """A goal as the page offers it, with a title and lines of story to pick from: its own, and those that suit any."""
    goal, stories = GOALS[key], [text(f"editor_story_{each}") for each in (key, "night", "map")]
    title = text(f"editor_title_{key}")
    return {"label": goal.label, "picture": goal.picture, "needs": goal.needs, "title": title, "stories": stories}
