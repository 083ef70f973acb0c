"""What a character sheet that is still being filled in has room for."""

from brickref.game.games.battle import gear, sheets
from brickref.game.games.battle.tables import MANNA_A_POINT, ROOM, Sheet, Tables
from brickref.game.model.form import Values
from brickref.game.model.values import Frozen


class Allowance(Frozen, frozen=True):
    """The most that each field may hold if the others stay as they are. `points_left` is negative if overspent."""

    points_left: int
    energy: tuple[int, int]
    skills: dict[str, int]
    manna: int
    spells: tuple[str, ...]  # that it has, or can pay for
    items: dict[str, int]
    mounts: tuple[str, ...]
    mended: Values  # the fields of the draft that had to change to fit its type and today's tables


def allowance(draft: Sheet, tables: Tables) -> Allowance:
    sheet = sheets.fitted(draft, tables)
    changed = [key for key in sheet.__struct_fields__ if getattr(sheet, key) != getattr(draft, key)]
    kind = tables.types[sheet.type]
    left = kind.skill_points - sheets.points_spent(sheet, tables)
    spare = max(0, left)
    return Allowance(
        points_left=left,
        energy=(kind.energy.least, kind.energy.most),
        skills={key: min(kind.skill_max, sheet.skills.get(key, 0) + spare) for key in tables.skills},
        manna=sheet.manna + spare * MANNA_A_POINT,
        spells=tuple(key for key, spell in tables.spells.items() if key in sheet.spells or spell.points <= spare),
        items={key: _most_of(key, sheet, tables) for key in tables.items},
        mounts=sheets.mounts(tables),
        mended={key: getattr(sheet, key) for key in changed},
    )


def _most_of(key: str, sheet: Sheet, tables: Tables) -> int:
    item, carried = tables.items[key], [tables.items[each] for each in sheet.items]
    more = sum(not gear.overload([*carried, *[item] * count]) for count in range(1, ROOM[item.slot] + 1))
    return sheet.items.count(key) + more
