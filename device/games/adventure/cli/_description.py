"""An adventure in plain words, as it was understood."""

from collections.abc import Iterator

from brickref.game.games.adventure.script import Prop, Role, Script, Step, Wording, worded
from brickref.game.model.values import Spot

WHEN = {
    "after": "after {}",
    "unless": "unless there has been {}",
    "turn": "from turn {}",
    "wait": "{} turns later",
    "reach": "someone is at {}",
    "who": "it is {}",
    "everyone": "so is every hero who stands",
    "carrying": "carrying {}",
    "riding": "riding",
    "beaten": "{} beaten up",
    "hurt": "{} half beaten",
    "fallen": "the hero with {} is down",
}
THEN = {
    "say": "say “{}”",
    "show": "show {}",
    "remove": "remove {}",
    "give": "give {}",
    "teach": "teach {}",
    "befriend": "befriend {}",
    "tactics": "tempers {}",
    "heal": "heal the heroes",
    "win": "the heroes win",
    "lose": "the heroes lose",
}
ROLE = {
    "tactic": "temper {}",
    "friend": "a friend",
    "leaves": "leaves once beaten",
    "floats": "floats",
    "energy": "energy {}",
    "speed": "speed {}",
    "size": "size {}",
    "damage": "damage {}",
    "skills": "{}",
    "items": "has {}",
}
THING = {"slot": "{}", "energy": "energy +{}", "bonus": "bonus {}", "speed": "speed {}", "treasure": "kept"}


def english(wording: Wording) -> str:
    return str(worded(wording, "en").params["words"])


def _spot(spot: Spot) -> str:
    return f"[{spot[0]:g}, {spot[1]:g}]"


def _phrases(entry: Role | Step | Prop, patterns: dict[str, str]) -> list[str]:
    def spelt(field: str) -> object:
        value = getattr(entry, field)
        if isinstance(value, dict):
            return english(value) if field == "say" else ", ".join(f"{key} {each}" for key, each in value.items())
        return " and ".join(value) if isinstance(value, tuple) else value

    return [pattern.format(spelt(field)) for field, pattern in patterns.items() if getattr(entry, field)]


def _step(key: str, step: Step) -> Iterator[str]:
    when = _phrases(step, WHEN)
    when += [f"{step.times} x {' or '.join(step.test)} at difficulty {step.difficulty}"] if step.test else []
    if step.built:
        when.append(f"the family has built {step.built}" + (f" in {step.seconds} seconds" if step.seconds else ""))
    yield f"  {key}" + (f": {english(step.goal)}" if step.goal else "")
    yield f"    when: {', '.join(when) or 'at once'}"
    yield f"    then: {', '.join(_phrases(step, THEN)) or 'go on'}"


def described(script: Script) -> Iterator[str]:
    def later(key: str) -> str:
        return "" if script.there_at_first(key) else " (comes later)"

    languages = sorted({*script.title, *script.story})
    yield f"{english(script.title)} ({', '.join(languages)})"
    yield english(script.story)
    limit = f"win by lasting {script.turns} turns" if script.hold_out else f"have {script.turns} turns"
    yield f"The heroes start at {_spot(script.start)}, and {limit}."
    yield f"Monsters' strength against 1 to 4 heroes: {', '.join(f'{each}%' for each in script.strength)}"
    yield from ["Scenery and places"] * bool(script.sites)
    for key, site in script.sites.items():
        where = f"blocks {' to '.join(map(_spot, site.corners))}" if site.blocks else f"at {_spot(site.middle)}"
        bridge = f", a bridge across {site.across}" if site.across else ""
        yield f"  {key}: {english(site.name)}, {where}{bridge}{later(key)}"
    yield from ["Figures"] * bool(script.roles)
    for key, role in script.roles.items():
        facts = [f"like {role.like}", f"at {_spot(role.at)}", *_phrases(role, ROLE)]
        facts += [f"with {role.heroes} heroes or more"] if role.heroes > 1 else []
        yield f"  {key}: {', '.join(facts)}{later(key)}"
    yield from ["Things"] * bool(script.things)
    for key, thing in script.things.items():
        yield f"  {key}: {', '.join([english(thing.name), *_phrases(thing, THING)])}"
    yield from ["Steps"] * bool(script.steps)
    for key, step in script.steps.items():
        yield from _step(key, step)
