"""Making a Guy: what a character sheet may hold."""

import difflib
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TypeVar

from msgspec.structs import replace

from brickref.game.games.battle.gear import overload
from brickref.game.games.battle.tables import MANNA_A_POINT, RIDE, Sheet, Tables
from brickref.game.model.text import Refused, Text, text, verbatim

Entry = TypeVar("Entry")
MOST_HINTS = 6
USUAL_TYPE = "hero"


@lru_cache(maxsize=1024)  # a phone's lists compare every saved name with every other
def plain(name: str) -> str:
    """A name in the form that is compared, so that letter case, spaces and underscores do not matter."""
    return " ".join(name.replace("_", " ").split()).casefold()


def key_in(entries: Mapping[str, object], name: str) -> str | None:
    if name in entries:
        return name
    wanted = plain(name)
    return next((key for key in entries if plain(key) == wanted), None)


def look_up(entries: Mapping[str, Entry], name: str) -> tuple[str, Entry]:
    key = key_in(entries, name)
    if key is not None:
        return key, entries[key]
    known = difflib.get_close_matches(name, list(entries), n=1) or list(entries)[:MOST_HINTS]
    if not known:
        raise Refused("battle_none_such", name=name)
    raise Refused("battle_unknown", name=name, known=", ".join(known))


def points_spent(sheet: Sheet, tables: Tables) -> int:
    spells = sum(tables.spells[key].points for key in sheet.spells)
    return sum(sheet.skills.values()) + sheet.manna // MANNA_A_POINT + spells


def mounts(tables: Tables) -> tuple[str, ...]:
    """The animals that a Guy may start on."""
    return tuple(key for key, each in tables.creatures.items() if each.kind == "animal" and each.temper == "friendly")


def with_own_keys(sheet: Sheet, tables: Tables) -> Sheet:
    animals = {key: creature for key, creature in tables.creatures.items() if creature.kind == "animal"}
    return Sheet(
        name=sheet.name.strip(),
        type=look_up(tables.types, sheet.type)[0],
        energy=sheet.energy,
        skills={look_up(tables.skills, skill)[0]: level for skill, level in sheet.skills.items() if level},
        manna=sheet.manna,
        spells=tuple(dict.fromkeys(look_up(tables.spells, spell)[0] for spell in sheet.spells)),
        items=tuple(look_up(tables.items, item)[0] for item in sheet.items),
        rides=sheet.rides and look_up(animals, sheet.rides)[0],
        warband=sheet.warband and sheet.warband.strip(),
    )


def checked(sheet: Sheet, tables: Tables) -> Sheet:
    """The sheet with the tables' own keys, or `Refused` for the first rule that it breaks."""
    sheet = with_own_keys(sheet, tables)
    _check_budget(sheet, tables)
    if too_much := overload(tables.items[key] for key in sheet.items):
        raise Refused(too_much.code, **too_much.params)
    if sheet.rides and (sheet.rides not in mounts(tables) or not sheet.skills.get(RIDE)):
        raise Refused("battle_cannot_start_mounted")
    return sheet


def _lacking(sheet: Sheet, tables: Tables) -> list[str]:
    """The keys on a saved sheet that today's tables do not have."""
    wanted: tuple[tuple[Mapping[str, object], Iterable[str]], ...] = (
        (tables.types, [sheet.type]),
        (tables.skills, sheet.skills),
        (tables.spells, sheet.spells),
        (tables.items, sheet.items),
        (tables.creatures, filter(None, [sheet.rides])),
    )
    return list(dict.fromkeys(key for entries, keys in wanted for key in keys if key_in(entries, key) is None))


def usual_type(tables: Tables) -> str:
    return USUAL_TYPE if USUAL_TYPE in tables.types else next(iter(tables.types), USUAL_TYPE)


def fitted(sheet: Sheet, tables: Tables) -> Sheet:
    """The sheet without what today's tables lack, and with no skill above its type's limit. It may be over budget."""
    lacking = _lacking(sheet, tables)
    known = replace(
        sheet,
        type=usual_type(tables) if sheet.type in lacking else sheet.type,
        skills={key: level for key, level in sheet.skills.items() if key not in lacking},
        spells=tuple(key for key in sheet.spells if key not in lacking),
        items=tuple(key for key in sheet.items if key not in lacking),
        rides=sheet.rides if sheet.rides in mounts(tables) else None,
    )
    sheet = with_own_keys(known, tables)
    most = tables.types[sheet.type].skill_max
    return replace(sheet, skills={key: min(most, level) for key, level in sheet.skills.items()})


def problem(sheet: Sheet, tables: Tables) -> Text | None:
    """Why a saved sheet cannot be played today. The tables may have been edited since it was saved."""
    if lacking := _lacking(sheet, tables):
        names = tuple(tables.left_out.get(key) or verbatim(plain(key).capitalize()) for key in lacking)
        return text("battle_no_longer_there", names=names)
    try:
        checked(sheet, tables)
    except Refused as refusal:
        return refusal.reason
    return None


def _check_budget(sheet: Sheet, tables: Tables) -> None:
    kind = tables.types[sheet.type]
    if sheet.energy is not None and not kind.energy.least <= sheet.energy <= kind.energy.most:
        raise Refused("battle_bad_energy", type=kind.name, least=kind.energy.least, most=kind.energy.most)
    for skill, level in sheet.skills.items():
        if level > kind.skill_max:
            raise Refused("battle_over_cap", type=kind.name, skill=tables.skill_name(skill), most=kind.skill_max)
    if sheet.manna % MANNA_A_POINT:
        raise Refused("battle_odd_manna", each=MANNA_A_POINT)
    if (spent := points_spent(sheet, tables)) > kind.skill_points:
        raise Refused("battle_over_budget", type=kind.name, spent=spent, most=kind.skill_points)
