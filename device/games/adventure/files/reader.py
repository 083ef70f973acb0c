"""Reads an adventure's file. docs/families/adventures-writing.md describes it."""

from collections.abc import Iterator, Sequence
from graphlib import CycleError, TopologicalSorter
from typing import Annotated

import msgspec
from msgspec.structs import replace

from brickref.device.files.toml_form import fill, options
from brickref.device.files.toml_section import Section
from brickref.device.games.adventure.files.dead_ends import dead_ends
from brickref.device.games.adventure.files.fields import READERS
from brickref.game.games.adventure.script import STUDS, Emoji, Place, Prop, Role, Script, Site, Step, Title, Wording
from brickref.game.games.battle import paths
from brickref.game.games.battle.tables import Tables
from brickref.game.model.form import About, Declared
from brickref.game.model.text import text
from brickref.game.model.values import Colour, Frozen

VERSION = 2
MOST = {"scenery": 12, "places": 12, "figures": 20, "things": 12, "steps": 40}
LONGEST_KEY = 30
PLACE_PIPS = 2  # from the middle of a place to its edge
USUAL = Script({}, "🗺️", {}, (0, 0), turns=12)
SETTINGS = tuple(key for key in Script.__struct_fields__ if key not in ("sites", "roles", "things", "steps"))
CALLED = {"tactic": "temper", "tactics": "tempers"}  # the file's words for these fields
NEEDS = {
    "who": "reach",
    "everyone": "reach",
    "difficulty": "test",
    "times": "test",
    "test": "goal",
    "tip": "goal",
    "seconds": "built",
}


class _Scenery(Frozen, frozen=True):
    name: Title
    start: Place = msgspec.field(name="from", default=(0, 0))
    to: Place = (0, 0)
    picture: Emoji = "🧱"
    colour: Colour = "grey"


class _Place(Frozen, frozen=True):
    name: Title
    at: Place = (0, 0)
    picture: Emoji = "⭐"
    colour: Colour = "white"
    across: Annotated[str, About(among="scenery")] | None = None


def read_script(content: bytes, tables: Tables, *, allow_dead_ends: bool = False) -> Script:
    """Reads an adventure, or raises `Unreadable`. A stored file may have dead ends, as some parties can play it."""
    top = Section.read(content, VERSION)
    script = _Reader(top, tables).script()
    for heading, key, field, problem in () if allow_dead_ends else dead_ends(script):
        top.section(heading).section(key).complain(field, problem)
    top.finish()
    return script


class _Reader:
    def __init__(self, top: Section, tables: Tables) -> None:
        self._top, self._tables = top, tables
        self._sections = sections = {heading: dict(self._under(heading)) for heading in MOST}
        self._lists = options(
            steps=sections["steps"],
            figures=sections["figures"],
            scenery=sections["scenery"],
            sites=(*sections["scenery"], *sections["places"]),
            destinations=(*sections["places"], *sections["figures"]),
            on_the_plate=(*sections["figures"], *sections["scenery"], *sections["places"]),
            items=(*sections["things"], *tables.items),
            models=(*tables.creatures, *tables.guys),
            skills=tables.skills,
            spells=tables.spells,
        )

    def _under(self, heading: str) -> Iterator[tuple[str, Section]]:
        outer = self._top.section(heading)
        for number, (key, typed) in enumerate(outer.spellings.items()):
            if number == MOST[heading]:
                outer.complain(key, text("toml_too_many", most=MOST[heading]))
                return
            if 0 < len(key) <= LONGEST_KEY:
                yield key, outer.section(key)
            else:
                outer.complain(key, text("toml_bad_name", found=typed[:LONGEST_KEY], most=LONGEST_KEY))

    def script(self) -> Script:
        top, sections = self._top, self._sections
        needed, also = ("title", "story", "start"), ("version", *MOST)
        script = replace(
            fill(top, USUAL, *SETTINGS, needed=needed, also=also, readers=READERS),
            sites={key: self._scenery(key, each) for key, each in sections["scenery"].items()}
            | {key: self._place(key, each) for key, each in sections["places"].items()},
            roles={key: self._role(key, each) for key, each in sections["figures"].items()},
            things={key: self._thing(key, each) for key, each in sections["things"].items()},
            steps={key: self._step(each) for key, each in sections["steps"].items()},
        )
        self._check_names()
        top.finish()
        self._check_story(script)
        self._check_room(script)
        self._check_builds(script)
        top.finish()
        return script

    def _fill(self, section: Section, usual: Declared, needed: Sequence[str] = ()) -> Declared:
        return fill(
            section, usual, needed=needed, belong_above=SETTINGS, called=CALLED, lists=self._lists, readers=READERS
        )

    def _name(self, heading: str, key: str) -> Wording:
        """Its heading, for an entry that gives no name."""
        typed = self._top.section(heading).spellings[key].replace("_", " ")
        return {"en": typed[:1].upper() + typed[1:]}

    def _scenery(self, key: str, section: Section) -> Site:
        given = self._fill(section, _Scenery(self._name("scenery", key)), needed=("from", "to"))
        (left, right), (top, bottom) = map(sorted, zip(given.start, given.to, strict=True))
        # A wall that is given as a line is still a brick thick.
        across, down = (0.5 if thickness < 1 else 0 for thickness in (right - left, bottom - top))
        corners = (left - across, top - down), (right + across, bottom + down)
        return Site(given.name, given.picture, corners, given.colour, blocks=True)

    def _place(self, key: str, section: Section) -> Site:
        given = self._fill(section, _Place(self._name("places", key)), needed=("at",))
        x, y = (min(max(at, PLACE_PIPS), STUDS - PLACE_PIPS) for at in given.at)
        corners = (x - PLACE_PIPS, y - PLACE_PIPS), (x + PLACE_PIPS, y + PLACE_PIPS)
        return Site(given.name, given.picture, corners, given.colour, across=given.across)

    def _role(self, key: str, section: Section) -> Role:
        """Reads a figure. One that is only called after its kind, as "ghost2" is, keeps that kind's translated name."""
        role = self._fill(section, Role("", (0, 0)), needed=("like", "at"))
        named = role.name or key.rstrip("0123456789_") == role.like
        return role if named else replace(role, name=self._name("figures", key))

    def _thing(self, key: str, section: Section) -> Prop:
        return self._fill(section, Prop(self._name("things", key), "🎁"))

    def _step(self, section: Section) -> Step:
        for key, other in NEEDS.items():
            if key in section.spellings and other not in section.spellings:
                section.complain(key, text("adventure_file_needs", key=key, other=other))
        return self._fill(section, Step())

    def _check_names(self) -> None:
        on_the_plate: set[str] = set()
        for heading in ("scenery", "places", "figures", "things"):
            for key in self._sections[heading]:
                if key in (self._tables.items if heading == "things" else on_the_plate):
                    self._top.section(heading).complain(key, text("adventure_file_taken", key=key))
                on_the_plate.add(key)

    def _check_story(self, script: Script) -> None:
        steps = self._sections["steps"]
        if not (script.hold_out or any(step.win for step in script.steps.values())):
            self._top.complain("steps", text("adventure_file_no_win"))
        try:
            TopologicalSorter({key: step.after for key, step in script.steps.items()}).prepare()
        except CycleError as circle:
            key = circle.args[1][0]
            steps[key].complain("after", text("adventure_file_circle", key=key))
        had = {key for role in script.roles.values() for key in role.items}
        had |= {key for step in script.steps.values() for key in step.give}
        for key, step in script.steps.items():
            if step.carrying in script.things and step.carrying not in had:
                steps[key].complain("carrying", text("adventure_file_never_there", key=str(step.carrying)))

    def _check_room(self, script: Script) -> None:
        """Notes a start or a figure inside scenery. Scenery that comes or goes in the story may hide one."""
        removed = {key for step in script.steps.values() for key in step.remove}
        lasting = (key for key in self._sections["scenery"] if script.there_at_first(key) and key not in removed)
        standing = [(self._top, "start", script.start)]
        standing += ((self._sections["figures"][key], "at", role.at) for key, role in script.roles.items())
        for wall in lasting:
            for section, key, spot in standing:
                if not paths.is_free(spot, [script.sites[wall].corners], (STUDS, STUDS)):
                    section.complain(key, text("adventure_file_in_scenery", key=wall))

    def _check_builds(self, script: Script) -> None:
        """Notes a bridge that is not on its scenery, and a place that must be reached before it can be built."""
        for key, site in script.sites.items():
            if site.across and not paths.holds(paths.grown(script.sites[site.across].corners, PLACE_PIPS), site.middle):
                self._sections["places"][key].complain("at", text("adventure_file_not_across", key=site.across))
        for key, step in script.steps.items():
            others = (each for other, each in script.steps.items() if other != key)
            if step.built and step.built == step.reach and not any(step.built in (*o.show, o.built) for o in others):
                self._sections["steps"][key].complain("reach", text("adventure_file_not_built_yet", key=step.built))
