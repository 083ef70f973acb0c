"""Reads an adventure's file. docs/families/adventures-writing.md describes it."""

from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from typing import get_args

from brickref.device.files.toml_section import Section
from brickref.device.games.adventure.files import fields
from brickref.device.games.adventure.files.fields import LONGEST_GOAL, LONGEST_NAME, wording, yes
from brickref.device.games.battle.files import entries
from brickref.game.games.adventure.script import LONGEST_STORY, STUDS, Prop, Role, Script, Site, Step, Wording
from brickref.game.games.battle import paths
from brickref.game.games.battle.state import Tactic
from brickref.game.games.battle.tables import AVERAGE, ROOM, Tables
from brickref.game.model.text import text
from brickref.game.model.values import Colour

VERSION = 1
MOST = {"scenery": 12, "places": 12, "figures": 20, "things": 12, "steps": 40}
MOST_TURNS, USUAL_TURNS = 30, 12
MOST_TIMES, MOST_ENERGY, MOST_SPEED, MOST_SIZE = 10, 200, 40, 6
LONGEST_KEY = 30
COLOURS: tuple[Colour, ...] = get_args(Colour)
PLACE_PIPS = 2  # from the middle of a place to its edge
SETTINGS = ("version", "picture", "won", "lost", "turns", "hold_out", "chapter", "skill_point", "strength")
WHEN = ("after", "unless", "turn", "wait", "reach", "who", "everyone", "carrying", "riding", "beaten", "hurt", "fallen")
THEN = ("say", "picture", "show", "remove", "give", "teach", "befriend", "tempers", "heal", "win", "lose")
NEEDS = {"who": "reach", "everyone": "reach", "difficulty": "test", "times": "test", "test": "goal", "tip": "goal"}


def read_script(content: bytes, tables: Tables) -> Script:
    """Raises `Unreadable`."""
    return _Reader(Section.read(content, VERSION), tables).script()


class _Reader:
    def __init__(self, top: Section, tables: Tables) -> None:
        self._top, self._tables = top, tables
        self._sections = {heading: dict(self._under(heading)) for heading in MOST}
        self._figures, self._steps = list(self._sections["figures"]), list(self._sections["steps"])
        self._sites = [*self._sections["scenery"], *self._sections["places"]]
        self._items = [*self._sections["things"], *tables.items]

    def _under(self, heading: str) -> Iterator[tuple[str, Section]]:
        outer = self._top.section(heading)
        for number, key in enumerate(outer):
            if number == MOST[heading]:
                outer.complain(key, text("toml_too_many", most=MOST[heading]))
                return
            if 0 < len(key) <= LONGEST_KEY:
                yield key, outer.section(key)
            else:
                outer.complain(key, text("battle_file_key", most=LONGEST_KEY))

    def script(self) -> Script:
        top, sections = self._top, self._sections
        entries.expect(top, ("title", "story", "start"), (*SETTINGS, *MOST))
        usual = Script({}, "🗺️", {}, (0, 0), USUAL_TURNS)
        script = Script(
            title=wording(top, "title", LONGEST_NAME),
            picture=top.emoji("picture", usual.picture),
            story=wording(top, "story", LONGEST_STORY),
            start=fields.spot(top, "start"),
            turns=top.whole("turns", usual.turns, 1, MOST_TURNS),
            won=wording(top, "won", LONGEST_STORY),
            lost=wording(top, "lost", LONGEST_STORY),
            hold_out=yes(top, "hold_out"),
            chapter=fields.whole(top, "chapter", 1, 99),
            skill_point=yes(top, "skill_point"),
            strength=fields.strength(top, usual.strength),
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
        top.finish()
        return script

    def _name(self, heading: str, key: str, section: Section) -> Wording:
        typed = self._top.section(heading).spellings[key].replace("_", " ")
        return wording(section, "name", LONGEST_NAME) or {"en": typed[:1].upper() + typed[1:]}

    def _scenery(self, key: str, section: Section) -> Site:
        entries.expect(section, ("from", "to"), ("name", "picture", "colour"))
        (left, right), (top, bottom) = map(
            sorted, zip(*(fields.spot(section, end) for end in ("from", "to")), strict=True)
        )
        # A wall that is given as a line is still a brick thick.
        across, down = (0.5 if thickness < 1 else 0 for thickness in (right - left, bottom - top))
        corners = (left - across, top - down), (right + across, bottom + down)
        colour: Colour = entries.one_of(section, "colour", COLOURS) or "grey"
        return Site(self._name("scenery", key, section), section.emoji("picture", "🧱"), corners, colour, blocks=True)

    def _place(self, key: str, section: Section) -> Site:
        entries.expect(section, ("at",), ("name", "picture", "colour"))
        x, y = (min(max(at, PLACE_PIPS), STUDS - PLACE_PIPS) for at in fields.spot(section, "at"))
        corners = (x - PLACE_PIPS, y - PLACE_PIPS), (x + PLACE_PIPS, y + PLACE_PIPS)
        colour: Colour = entries.one_of(section, "colour", COLOURS) or "white"
        return Site(self._name("places", key, section), section.emoji("picture", "⭐"), corners, colour)

    def _role(self, key: str, section: Section) -> Role:
        numbers = ("energy", "speed", "size", "damage", "skills", "items")
        entries.expect(
            section, ("like", "at"), ("name", "picture", "temper", "friend", "heroes", "leaves", "floats", *numbers)
        )
        like = fields.one(section, "like", [*self._tables.creatures, *self._tables.guys]) or ""
        stock = key.rstrip("0123456789_") == like and "name" not in section.spellings
        return Role(
            like,
            fields.spot(section, "at"),
            name={} if stock else self._name("figures", key, section),
            picture=section.emoji("picture", "👹") if "picture" in section.spellings else None,
            tactic=entries.one_of(section, "temper", get_args(Tactic)),
            friend=yes(section, "friend"),
            heroes=section.whole("heroes", 1, 1, 4),
            leaves=yes(section, "leaves"),
            floats=yes(section, "floats"),
            energy=fields.whole(section, "energy", 1, MOST_ENERGY),
            speed=fields.whole(section, "speed", 0, MOST_SPEED),
            size=section.number("size", 0, 0, MOST_SIZE) if "size" in section.spellings else None,
            damage=entries.dice(section, "damage") if "damage" in section.spellings else None,
            skills=entries.levels(section, "skills", list(self._tables.skills)),
            items=fields.some(section, "items", self._items),
        )

    def _thing(self, key: str, section: Section) -> Prop:
        section.allow(("name", "picture", "slot", "energy", "bonus", "speed"))
        return Prop(
            self._name("things", key, section),
            section.emoji("picture", "🎁"),
            slot=entries.one_of(section, "slot", list(ROOM)) or "neck",
            energy=section.whole("energy", 0, 0, 10),
            bonus=entries.levels(section, "bonus", list(self._tables.skills)),
            speed=fields.whole(section, "speed", 2, MOST_SPEED),
        )

    def _step(self, section: Section) -> Step:
        section.allow(("goal", "tip", *WHEN, "test", "difficulty", "times", *THEN), belong_above=("title", "story"))
        for key, other in NEEDS.items():
            if key in section.spellings and other not in section.spellings:
                section.complain(key, text("adventure_file_needs", key=key, other=other))
        figures, on_the_plate, tempers = self._figures, [*self._figures, *self._sites], section.section("tempers")
        tempers.allow(figures)
        return Step(
            goal=wording(section, "goal", LONGEST_GOAL),
            tip=wording(section, "tip", LONGEST_GOAL),
            after=fields.some(section, "after", self._steps),
            unless=fields.some(section, "unless", self._steps),
            turn=section.whole("turn", 0, 0, MOST_TURNS),
            wait=section.whole("wait", 0, 0, MOST_TURNS),
            reach=fields.one(section, "reach", [*self._sections["places"], *figures]),
            who=fields.one(section, "who", figures),
            everyone=yes(section, "everyone"),
            carrying=fields.one(section, "carrying", self._items),
            riding=yes(section, "riding"),
            beaten=fields.some(section, "beaten", figures),
            hurt=fields.one(section, "hurt", figures),
            fallen=fields.one(section, "fallen", self._items),
            test=fields.some(section, "test", list(self._tables.skills)),
            difficulty=section.whole("difficulty", AVERAGE, 2, 6),
            times=section.whole("times", 1, 1, MOST_TIMES),
            say=wording(section, "say", LONGEST_STORY),
            picture=section.emoji("picture", "📜") if "picture" in section.spellings else None,
            show=fields.some(section, "show", on_the_plate),
            remove=fields.some(section, "remove", on_the_plate),
            give=fields.some(section, "give", self._items),
            teach=fields.some(section, "teach", list(self._tables.spells)),
            befriend=fields.some(section, "befriend", figures),
            tactics={key: tactic for key in tempers if (tactic := entries.one_of(tempers, key, get_args(Tactic)))},
            heal=yes(section, "heal"),
            win=yes(section, "win"),
            lose=yes(section, "lose"),
        )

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
        """Scenery that comes or goes in the story may well hide a figure."""
        removed = {key for step in script.steps.values() for key in step.remove}
        lasting = (key for key in self._sections["scenery"] if script.there_at_first(key) and key not in removed)
        standing = [(self._top, "start", script.start)]
        standing += ((self._sections["figures"][key], "at", role.at) for key, role in script.roles.items())
        for wall in lasting:
            for section, key, spot in standing:
                if not paths.is_free(spot, [script.sites[wall].corners], (STUDS, STUDS)):
                    section.complain(key, text("adventure_file_in_scenery", key=wall))
