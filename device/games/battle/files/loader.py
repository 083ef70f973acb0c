"""Reads the bundled tables, and a family's changes to them. docs/families/battle-tables.md describes the file."""

from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from typing import TypeVar

from msgspec.structs import replace

from brickref.device.files.toml_document import key_of
from brickref.device.files.toml_form import fill, options
from brickref.device.files.toml_section import Section
from brickref.device.games.battle.files import entries
from brickref.device.games.battle.files.dice import read_dice
from brickref.device.games.battle.files.entries import SpellEntry, TablesFile
from brickref.game.games.battle import sheets
from brickref.game.games.battle.tables import LONGEST_NAME, MOST_LEVELS, MOST_PLUS, Entry, ReadyGuy, Sheet, Tables
from brickref.game.model.form import Lists, fields
from brickref.game.model.text import text, verbatim

Played = TypeVar("Played", bound=Entry)
Written = TypeVar("Written", bound=entries.Entry)

VERSION = 1
SETTINGS = ("version", "fists", "leave_out")
HEADINGS = tuple(field for field in TablesFile.__struct_fields__ if field not in SETTINGS)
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
        top = self._section
        lists = self._lists()
        top.finish()
        file = fill(top, TablesFile(), also=("version",), lists=lists, readers={"dice": read_dice})
        top.finish()
        self._check_entries(file)
        top.finish()
        tables = self._legal(self._leave_out(self._laid_over_ours(file), set(file.leave_out)))
        top.finish()
        return tables

    def _keys(self, heading: str) -> list[str]:
        section = self._section.section(heading)
        for key, typed in section.spellings.items():
            if key in SETTINGS:
                section.complain(key, text("toml_move_up", key=key))
            elif len(key) > LONGEST_NAME:
                section.complain(key, text("toml_bad_name", found=typed[:LONGEST_NAME], most=LONGEST_NAME))
        return list(section)

    def _lists(self) -> Lists:
        """The keys that an entry may refer to: ours, and those of this file."""
        ours, own = self._ours, {heading: self._keys(heading) for heading in HEADINGS}
        kinds = {key: f"{each.kind}s" for key, each in ours.creatures.items()}
        kinds |= {key: heading for heading in ("animals", "monsters", "buildings") for key in own[heading]}
        items, spells = (*ours.items, *own["items"]), (*ours.spells, *own["spells"])
        return options(
            types=(*ours.types, *own["types"]),
            skills=(*ours.skills, *own["skills"]),
            items=items,
            spells=spells,
            animals=(key for key in kinds if kinds[key] == "animals"),
            fighters=(*ours.guys, *own["guys"], *(key for key in kinds if kinds[key] == "monsters")),
            optional=(*items, *spells, *kinds, *ours.warbands, *own["warbands"]),
        )

    def _sections(self, heading: str, written: Mapping[str, Written]) -> Iterator[tuple[Section, Written]]:
        outer = self._section.section(heading)
        return ((outer.section(key_of(typed)), entry) for typed, entry in written.items())

    def _check_entries(self, file: TablesFile) -> None:
        """What one field of an entry asks of another."""
        for section, item in self._sections("items", file.items):
            if "two_handed" in item.notes and item.slot != "hand":
                section.complain("slot", text("battle_file_two_hands"))
        for section, animal in self._sections("animals", file.animals):
            if not animal.slow <= animal.normal <= animal.fast:
                section.complain("slow", text("battle_file_speeds"))
        for section, spell in self._sections("spells", file.spells):
            _check_spell(section, spell)

    def _looks(
        self, heading: str, written: Mapping[str, Written], ours: Mapping[str, Entry]
    ) -> Iterator[tuple[str, Written, Entry]]:
        """Each entry with its key, and with its name and picture: its own, or else those of ours that it replaces."""
        for typed, entry in written.items():
            key = key_of(typed)
            name = text(f"battle_{heading}_{key}") if self._bundled else verbatim(typed.replace("_", " "))
            usual = ours.get(key) or Entry(name, NO_PICTURE)
            yield key, entry, Entry(verbatim(entry.name) if entry.name else usual.name, entry.picture or usual.picture)

    def _laid_over_ours(self, file: TablesFile) -> Tables:
        ours = self._ours

        def merged(table: dict[str, Played], *headings: str) -> dict[str, Played]:
            looks = (each for heading in headings for each in self._looks(heading, getattr(file, heading), table))
            return table | {key: entry.as_played(look) for key, entry, look in looks}

        guys = {key: guy.as_played(look, key) for key, guy, look in self._looks("guys", file.guys, ours.guys)}
        return Tables(
            fists=file.fists or ours.fists,
            types=merged(ours.types, "types"),
            skills=merged(ours.skills, "skills"),
            items=merged(ours.items, "items"),
            spells=merged(ours.spells, "spells"),
            creatures=merged(ours.creatures, "animals", "monsters", "buildings"),
            guys=ours.guys | guys,
            warbands=merged(ours.warbands, "warbands"),
        )

    def _leave_out(self, tables: Tables, gone: set[str]) -> Tables:
        """Removes the entries in `leave_out`.

        A weapon goes if its ammunition does, and ready-made Guys lose those items.
        """
        needs = {key: {use.needs for use in item.uses.values()} for key, item in tables.items.items()}
        while useless := {key for key in needs if needs[key] & gone} - gone:
            gone |= useless

        def kept(table: dict[str, Played]) -> dict[str, Played]:
            return {key: entry for key, entry in table.items() if key not in gone}

        def lightened(sheet: Sheet) -> Sheet:
            items, spells = (tuple(key for key in keys if key not in gone) for keys in (sheet.items, sheet.spells))
            return replace(sheet, items=items, spells=spells, rides=None if sheet.rides in gone else sheet.rides)

        everything: dict[str, Entry] = {**tables.items, **tables.spells, **tables.creatures}
        return replace(
            tables,
            items=kept(tables.items),
            spells=kept(tables.spells),
            creatures=kept(tables.creatures),
            guys={key: replace(guy, sheet=lightened(guy.sheet)) for key, guy in tables.guys.items()},
            warbands=kept(tables.warbands),
            left_out={key: entry.name for key, entry in everything.items() if key in gone},
        )

    def _legal(self, tables: Tables) -> Tables:
        """The tables without the Guys whose sheets break the rules.

        A Guy in the file who breaks its rules is a mistake. One of ours who does is left out, with the warband.
        """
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


def _check_spell(section: Section, spell: SpellEntry) -> None:
    declared = fields(SpellEntry)
    counting = [field for field in declared if field.counts({"effect": spell.effect})]
    section.allow([str(field.key) for field in counting])
    for field in counting:
        if field.when and field.key not in section.spellings:
            section.complain(str(field.key), text("toml_missing", key=field.key))
    most = MOST_LEVELS if spell.effect == "boost" else MOST_PLUS
    if spell.effect not in entries.ROLLED_EFFECTS and (spell.amount.count or not 1 <= spell.amount.plus <= most):
        section.complain("amount", text("toml_needs_whole", key="amount", least=1, most=most))
