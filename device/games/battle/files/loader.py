"""Reads the bundled tables, and a family's changes to them. docs/families/battle-tables.md describes the file."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache, partial
from importlib.resources import files
from typing import TypeVar

from msgspec.structs import replace

from brickref.device.files.toml_section import Section
from brickref.device.games.battle.files import entries
from brickref.game.games.battle import sheets
from brickref.game.games.battle.attacks import FISTS
from brickref.game.games.battle.tables import LONGEST_NAME, Entry, Kind, ReadyGuy, Sheet, Tables
from brickref.game.model.text import text, verbatim

E = TypeVar("E", bound=Entry)

VERSION = 1
SETTINGS = ("version", "fists", "leave_out")
CREATURES: dict[str, Kind] = {"animals": "animal", "monsters": "monster", "buildings": "building"}
SECTIONS = ("types", "skills", "items", "spells", *CREATURES, "guys", "warbands")
NO_PICTURE = "🧩"


def bundled_file() -> bytes:
    return (files("brickref.device.games.battle.files") / "tables.toml").read_bytes()


@cache
def bundled() -> Tables:
    return _Reader(Section.read(bundled_file(), VERSION), None).tables()


def read_tables(content: bytes) -> Tables:
    """The bundled tables with this file's changes. Raises `Unreadable`."""
    return _Reader(Section.read(content, VERSION), bundled()).tables()


class _Reader:
    """Lays one file over `ours`. Without `ours` the file is the bundled one, whose names are translated."""

    def __init__(self, section: Section, ours: Tables | None) -> None:
        self._section, self._bundled, self._ours = section, ours is None, ours or Tables()

    def tables(self) -> Tables:
        section = self._section
        section.allow((*SETTINGS, *SECTIONS))
        tables = self._warbands(self._equipment())
        tables = self._leave_out(tables)
        if not section.problems:
            tables = self._legal(tables)
        section.finish()
        return tables

    def _sections(self, heading: str, ours: Mapping[str, Entry]) -> Iterator[tuple[str, Section, Entry]]:
        """Each entry's key, its section, and the name and picture that it has unless it gives its own."""
        outer = self._section.section(heading)
        for key in outer:
            if key in SETTINGS or not 0 < len(key) <= LONGEST_NAME:
                moved = text("toml_move_up", key=key)
                outer.complain(key, moved if key in SETTINGS else text("battle_file_key", most=LONGEST_NAME))
                continue
            typed = verbatim(outer.spellings[key].replace("_", " "))
            name = text(f"battle_{heading}_{key}") if self._bundled else typed
            yield key, outer.section(key), ours.get(key) or Entry(name, NO_PICTURE)

    def _read(self, heading: str, ours: Mapping[str, E], read: Callable[[Section, Entry], E]) -> dict[str, E]:
        return {**ours, **{key: read(section, usual) for key, section, usual in self._sections(heading, ours)}}

    def _equipment(self) -> Tables:
        ours = self._ours
        skills = self._read("skills", ours.skills, entries.skill)
        items = list(dict.fromkeys((*ours.items, *self._section.section("items"))))
        creatures = ours.creatures
        for heading, kind in CREATURES.items():
            creatures = self._read(heading, creatures, partial(entries.creature, kind=kind, skills=list(skills)))
        return Tables(
            fists=entries.dice(self._section, FISTS, ours.fists),
            types=self._read("types", ours.types, entries.guy_type),
            skills=skills,
            items=self._read("items", ours.items, partial(entries.item, items=items, skills=list(skills))),
            spells=self._read("spells", ours.spells, partial(entries.spell, skills=list(skills))),
            creatures=creatures,
        )

    def _warbands(self, tables: Tables) -> Tables:
        sections = self._sections("guys", self._ours.guys)
        guys = self._ours.guys | {key: entries.guy(section, usual, key, tables) for key, section, usual in sections}
        tables = replace(tables, guys=guys)
        bands = self._read("warbands", self._ours.warbands, partial(entries.warband, tables=tables))
        return replace(tables, warbands=bands)

    def _leave_out(self, tables: Tables) -> Tables:
        """A weapon goes with its ammunition, and the ready-made Guys do without."""
        names = [*tables.items, *tables.spells, *tables.creatures, *tables.warbands]
        gone = set(entries.some_of(self._section, "leave_out", names))
        needs = {key: {use.needs for use in item.uses.values()} for key, item in tables.items.items()}
        while useless := {key for key in needs if needs[key] & gone} - gone:
            gone |= useless

        def kept(table: dict[str, E]) -> dict[str, E]:
            return {key: entry for key, entry in table.items() if key not in gone}

        def lightened(sheet: Sheet) -> Sheet:
            items, spells = (tuple(key for key in keys if key not in gone) for keys in (sheet.items, sheet.spells))
            return replace(sheet, items=items, spells=spells, rides=None if sheet.rides in gone else sheet.rides)

        return replace(
            tables,
            items=kept(tables.items),
            spells=kept(tables.spells),
            creatures=kept(tables.creatures),
            guys={key: replace(guy, sheet=lightened(guy.sheet)) for key, guy in tables.guys.items()},
            warbands=kept(tables.warbands),
        )

    def _legal(self, tables: Tables) -> Tables:
        """A Guy in the file must keep to its rules. One of ours who cannot stays at home, with the warband."""
        section = self._section.section("guys")
        guys: dict[str, ReadyGuy] = {}
        for key, guy in tables.guys.items():
            if (problem := sheets.problem(guy.sheet, tables)) is None:
                guys[key] = guy
            elif key in section.spellings:
                section.complain(key, text("battle_file_guy", guy=guy.name, problem=problem))
        present = {*guys, *tables.creatures}
        bands = {key: band for key, band in tables.warbands.items() if present.issuperset(band.guys)}
        return replace(tables, guys=guys, warbands=bands)
