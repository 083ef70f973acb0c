"""What phones are told about the tables, the saved Guys, and who can be picked for a battle."""

from collections.abc import Mapping

from msgspec.structs import replace

from brickref.game.games.battle import gear, sheets, warbands
from brickref.game.games.battle.play import Play
from brickref.game.games.battle.tables import MANNA_A_POINT, ROOM, Entry, Sheet, Tables
from brickref.game.games.battle.views import Catalogue, Recruit, SavedGuy
from brickref.game.model.text import verbatim


def catalogue(play: Play) -> Catalogue:
    saved = tuple(_saved(sheet, play.tables) for sheet in play.battle.saved)
    return Catalogue(play.tables, ROOM, MANNA_A_POINT, saved, bands(play), guys(play), creatures(play))


def bands(play: Play) -> tuple[Recruit, ...]:
    return tuple(Recruit(key, band.name, band.picture, band.left_out) for key, band in warbands.on_offer(play).items())


def guys(play: Play) -> tuple[Recruit, ...]:
    """The Guys who can be picked, the family's own first."""
    problems = ((sheet.name, sheets.problem(sheet, play.tables)) for sheet in play.battle.saved)
    own = (Recruit(name, verbatim(name), warbands.HOME_MADE, (why,) if why else ()) for name, why in problems)
    return *own, *_ready_made(play, play.tables.guys)


def creatures(play: Play) -> tuple[Recruit, ...]:
    return _ready_made(play, play.tables.creatures)


def _ready_made(play: Play, entries: Mapping[str, Entry]) -> tuple[Recruit, ...]:
    saved = {sheet.name: sheet for sheet in play.battle.saved}
    return tuple(Recruit(warbands.distinct(key, saved), each.name, each.picture) for key, each in entries.items())


def _saved(sheet: Sheet, tables: Tables) -> SavedGuy:
    """A saved Guy as phones show it. If the sheet no longer fits the tables, its sums skip the missing entries."""
    items = [tables.items[key] for key in sheet.items if key in tables.items]
    known_spells = replace(sheet, spells=tuple(key for key in sheet.spells if key in tables.spells))
    return SavedGuy(
        sheet,
        sheets.points_spent(known_spells, tables),
        (sheet.energy or 0) + sum(item.energy for item in items),
        gear.equipped_skills(sheet.skills, items),
        sheets.problem(sheet, tables),
    )
