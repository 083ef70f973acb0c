"""Turns an adventure's file into a sketch, and a sketch into a file.

A file is never written anew. The editor works out the values of the sketch as it was opened and as it is now, and
changes only those that differ. So whatever else the file holds stays as it is.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import count
from typing import Any

from msgspec.structs import astuple, replace

from brickref.device.files.text import Unreadable, tidy
from brickref.device.files.toml_document import Document, key_of
from brickref.device.files.toml_merge import merged
from brickref.device.games.adventure.editor import goals, kinds
from brickref.device.games.adventure.editor.sketch import Sketch, Thing
from brickref.device.games.adventure.files.reader import USUAL, VERSION, read_script
from brickref.device.i18n import Words
from brickref.game.games.adventure.script import LONGEST_NAME, STUDS, Script, Step, Wording, worded
from brickref.game.games.battle import paths
from brickref.game.games.battle.tables import Tables
from brickref.game.model.text import Text, text
from brickref.game.model.values import Language, Spot

NEW_FILE = f"version = {VERSION}\n"
_FREE_TO_CHANGE = ("goal", "say", "seconds")  # in a step that is still the editor's
LEANING_PIPS = 0.9  # a figure beside a wall may seem to stand this far inside it


class AdventureFile:
    """A file that is being edited. `source` is its text as it was opened, and empty for a new one.

    Raises `Unreadable` if the file has a mistake.
    """

    def __init__(self, source: str, tables: Tables) -> None:
        self._source, self._tables, self._kinds = source, tables, kinds.on_offer(tables)
        self._script = read_script(source.encode(), tables, allow_dead_ends=True) if source else None

    def sketch(self, studs: tuple[int, int], language: Language) -> Sketch:
        """The file as a sketch, on a plate of this size."""
        script, blank = self._script, Sketch(studs, language)
        if script is None:
            return blank
        title, story = (_said(each, language) for each in (script.title, script.story))
        things = tuple(self._things(script, blank))
        sketch = replace(blank, things=things, title=title, story=story, strength=script.strength)
        sketch = replace(sketch, goal=next((goal for goal in goals.GOALS if self._has(script, sketch, goal)), None))
        ours = self._steps(sketch) if sketch.goal else {}
        named = {name for key, step in script.steps.items() if key not in ours for name in _names_in(step)}
        # Whoever holds a thing of the story's is needed too, and so is whatever a bridge leads across.
        named |= {site.across for key, site in script.sites.items() if site.across and key not in ours}
        named |= {key for key, role in script.roles.items() if named.intersection(role.items)}
        return replace(sketch, things=tuple(replace(each, needed=each.key in named) for each in things))

    def written(self, sketch: Sketch) -> bytes:
        """The file with the sketch's changes. Raises `Unreadable` if the sketch is no adventure yet."""
        sketch = self._with_keys(sketch)
        if problem := self._lacking(sketch):
            raise Unreadable(problem)
        sketch = replace(sketch, things=tuple(self._clear_of_walls(each, sketch) for each in sketch.things))
        before = self._values(self.sketch(sketch.studs, sketch.language)) if self._script else {}
        return merged(self._source or NEW_FILE, before, self._values(sketch)).encode()

    def _things(self, script: Script, blank: Sketch) -> Iterator[Thing]:
        def on_plate(spot: Spot) -> Spot:
            x, y = (min(max(at, 0), STUDS) * side / STUDS for at, side in zip(spot, blank.studs, strict=True))
            return x, y

        def thing(heading: kinds.Heading, key: str, name: str, picture: str, *spots: Spot) -> Thing:
            kind = self._kinds.get(kinds.stem(key))
            is_ours = kind and kind.heading == heading and (kind.group != "river" or _has_our_bridge(script, key))
            called = kinds.stem(key) if is_ours else kinds.OTHER[heading]
            at, *to = map(on_plate, spots)
            return Thing(called, at, to[0] if to else None, key, name, picture)

        yield Thing("hero", on_plate(script.start))
        for key, site in script.sites.items():
            name = _said(site.name, blank.language)
            if site.blocks:
                yield replace(thing("scenery", key, name, site.picture, *site.corners), colour=site.colour)
            elif not (site.across and key == goals.bridge_over(site.across) and _has_our_bridge(script, site.across)):
                yield thing("places", key, name, site.picture, site.middle)
        for key, role in script.roles.items():
            model = self._tables.creatures.get(role.like) or self._tables.guys[role.like]
            name = _said(role.name, blank.language) or Words(blank.language).say(model.name)
            yield thing("figures", key, name, role.picture or model.picture, role.at)

    def _has(self, script: Script, sketch: Sketch, goal: str) -> bool:
        """Whether the file has the editor's steps for this goal. Their words may have been changed."""
        if not all(self._groups(sketch)[group] for group in goals.GOALS[goal].needs):
            return False
        return all(
            key in script.steps and _agrees(script.steps[key], written)
            for key, written in self._steps(replace(sketch, goal=goal)).items()
        )

    def _groups(self, sketch: Sketch) -> goals.Keys:
        groups = defaultdict(list)
        for thing in sketch.things:
            if thing.key and thing.kind in self._kinds:
                groups[self._kinds[thing.kind].group].append(thing.key)
        return groups

    def _steps(self, sketch: Sketch) -> goals.Steps:
        return goals.steps(sketch.goal, self._groups(sketch), Words(sketch.language))

    def _with_keys(self, sketch: Sketch) -> Sketch:
        """Gives each new thing a key that nothing else has, or had when the file was opened."""
        script = self._script or USUAL
        taken, things = {*script.sites, *script.roles, *script.things, *self._tables.items}, []
        taken |= {key.partition("_")[2] for key in (*script.steps, *script.sites)}  # as "find_treasure" is named
        for thing in sketch.things:
            if thing.key in script.sites or thing.key in script.roles:
                things.append(thing)
            elif thing.kind in self._kinds:
                keys = (thing.kind + (str(number) if number > 1 else "") for number in count(1))
                key = None if thing.kind == "hero" else next(key for key in keys if key not in taken)
                things.append(Thing(thing.kind, thing.at, thing.to, key))
                taken.add(key or "")
        return replace(sketch, things=tuple(things))

    def _lacking(self, sketch: Sketch) -> Text | None:
        if not any(thing.kind == "hero" for thing in sketch.things):
            return text("editor_no_hero")
        if sketch.goal not in goals.GOALS and (sketch.goal or not self._script):
            return text("editor_no_goal")
        if sketch.goal and not all(self._groups(sketch)[group] for group in goals.GOALS[sketch.goal].needs):
            return text("editor_no_goal")
        if not (tidy(sketch.story) and tidy(sketch.title)):
            return text("editor_no_story")
        return None

    def _clear_of_walls(self, thing: Thing, sketch: Sketch) -> Thing:
        """A figure that leans on a wall is put beside it. Raises `Unreadable` for one that stands in its middle."""
        if self._heading(thing) not in ("start", "figures"):
            return thing
        walls = {(each.at, each.to): each.kind for each in sketch.things if each.to and not each.needed}
        for wall, kind in walls.items():
            if paths.holds(paths.grown(wall, -LEANING_PIPS), thing.at):
                code = "editor_in_a_river" if kind == "river" else "editor_in_a_wall"
                raise Unreadable(text(code, name=self._called(thing)))
        if paths.is_free(thing.at, list(walls), sketch.studs):
            return thing
        return replace(thing, at=paths.outside(thing.at, tuple(walls), sketch.studs))

    def _called(self, thing: Thing) -> Text | str:
        return thing.name or (self._kinds[thing.kind].label if thing.kind in self._kinds else thing.kind)

    def _heading(self, thing: Thing) -> kinds.Heading:
        script = self._script or USUAL
        if site := script.sites.get(thing.key or ""):
            return "scenery" if site.blocks else "places"
        return "figures" if thing.key in script.roles else self._kinds[thing.kind].heading

    def _values(self, sketch: Sketch) -> dict[str, Any]:
        """All that the editor knows of, shaped like the file."""
        words, goal = Words(sketch.language), goals.GOALS.get(sketch.goal or "")
        values: dict[str, Any] = {
            "title": self._wording("title", sketch.title, sketch.language),
            "picture": goal and goal.picture,
            "story": self._wording("story", sketch.story, sketch.language),
            "start": in_file(next(each.at for each in sketch.things if each.kind == "hero"), sketch),
            "turns": goals.GUARD_TURNS if goal and goal.holds_out else None,
            "hold_out": True if goal and goal.holds_out else None,
            "fill_plate": True if max(sketch.studs) > STUDS else None,
            "strength": list(sketch.strength) or None,
            **{heading: {} for heading in ("scenery", "places", "figures", "things")},
            "steps": self._steps(sketch),
        }
        for thing in sketch.things:
            if thing.key:
                values[self._heading(thing)][thing.key] = self._entry(thing, sketch, words)
        for river in sketch.things:
            if river.kind == "river" and river.key and river.to:
                at = in_file(paths.middle((river.at, river.to)), sketch)
                bridge = {"name": words.say(text("editor_bridge")), "picture": "🌉", "colour": "orange", "at": at}
                values["places"][goals.bridge_over(river.key)] = bridge | {"across": river.key}
        for key in sketch.keys("treasure"):
            values["things"][key] = {field: values["places"][key][field] for field in ("name", "picture")}
            values["things"][key] |= {"speed": goals.LADEN_PIPS} if sketch.goal == "fetch" else {}
        return values

    def _entry(self, thing: Thing, sketch: Sketch, words: Words) -> dict[str, Any]:
        at = in_file(thing.at, sketch)
        where = {"from": at, "to": in_file(thing.to, sketch)} if thing.to else {"at": at}
        if (kind := self._kinds.get(thing.kind)) is None or thing.key is None:
            return where
        number = "" if thing.to else thing.key.removeprefix(thing.kind)
        name = f"{words.say(kind.label)[: LONGEST_NAME - 3]} {number}".strip()
        return {"name": name, "picture": kind.picture, **where, **kind.entry}

    def _wording(self, key: str, typed: str, language: Language) -> str | dict[Language, str]:
        """Where the file has a text for each language, only the one for this language is the editor's."""
        values = Document(self._source.encode()).values() if self._source else {}
        translated = any(key_of(spelt) == key and isinstance(value, dict) for spelt, value in values.items())
        return {language: tidy(typed)} if translated else tidy(typed)


def _has_our_bridge(script: Script, river: str) -> bool:
    key = goals.bridge_over(river)
    return key in script.sites and key in script.steps


def _said(wording: Wording, language: Language) -> str:
    return str(worded(wording, language).params["words"])


def in_file(spot: Spot, sketch: Sketch) -> list[float]:
    """A spot as a file gives it, on a plate of the full size."""
    exact = (round(min(STUDS, at * STUDS / side), 1) for at, side in zip(spot, sketch.studs, strict=True))
    return [int(at) if at % 1 == 0 else at for at in exact]


def _agrees(step: Step, written: dict[str, Any]) -> bool:
    return all(
        getattr(step, "tactics" if key == "tempers" else key) == (tuple(value) if isinstance(value, list) else value)
        for key, value in written.items()
        if key not in _FREE_TO_CHANGE
    )


def _names_in(step: Step) -> Iterator[str]:
    for value in astuple(step):
        if isinstance(value, str):
            yield value
        elif isinstance(value, tuple | dict):
            yield from value
