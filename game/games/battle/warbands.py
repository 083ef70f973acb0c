"""The warbands on offer. A family's warband never hides a ready-made one, and whoever is left out is named."""

from collections.abc import Mapping
from dataclasses import dataclass

from brickref.game.games.battle.commands import LEAST_SIDES
from brickref.game.games.battle.play import Play
from brickref.game.games.battle.sheets import key_in, look_up, problem
from brickref.game.games.battle.tables import MOST_IN_WARBAND, Sheet, Tables
from brickref.game.model.text import Text, text, verbatim

HOME_MADE = "🧑"
READY_MADE = "tables:"  # before a key, it means the tables' entry even if the family has one of that name


@dataclass(frozen=True)
class Lineup:
    """A warband as it would fight now. `side` is its name in a battle. `guys` are as `muster.recruit` takes them."""

    side: str
    name: Text
    picture: str
    guys: tuple[str, ...]
    left_out: tuple[Text, ...] = ()


def distinct(key: str, familys: Mapping[str, object]) -> str:
    return READY_MADE + key if key_in(familys, key) else key


def ready_made(entries: Mapping[str, object], name: str) -> str | None:
    """The key among the tables' `entries`, if the name asks for theirs."""
    return key_in(entries, name.removeprefix(READY_MADE)) if name.startswith(READY_MADE) else None


def _of_family(name: str, members: list[Sheet], tables: Tables) -> Lineup:
    guys: list[str] = []
    left_out = []
    for sheet in members:
        full = text("battle_warband_full", most=MOST_IN_WARBAND) if len(guys) == MOST_IN_WARBAND else None
        if why := problem(sheet, tables) or full:
            left_out.append(text("battle_left_out", guy=sheet.name, why=why))
        else:
            guys.append(sheet.name)
    return Lineup(name, verbatim(name), "⚠️" if left_out else HOME_MADE, tuple(guys), tuple(left_out))


def _of_tables(key: str, tables: Tables) -> Lineup:
    band = tables.warbands[key]
    return Lineup(key, band.name, band.picture, tuple(READY_MADE + guy for guy in band.guys))


def on_offer(play: Play) -> dict[str, Lineup]:
    """The warbands that can be picked, the family's own first. A saved Guy who names no warband fights alone."""
    own: dict[str, list[Sheet]] = {}
    for sheet in play.battle.saved:
        name = sheet.warband or sheet.name
        own.setdefault(key_in(own, name) or name, []).append(sheet)
    bands = {name: _of_family(name, members, play.tables) for name, members in own.items()}
    return bands | {distinct(key, own): _of_tables(key, play.tables) for key in play.tables.warbands}


def usual(play: Play) -> tuple[str, ...]:
    """The warbands that fight if nobody chooses."""
    return tuple(key for key, band in on_offer(play).items() if band.guys)[:LEAST_SIDES]


def called(play: Play, name: str) -> Lineup:
    key = ready_made(play.tables.warbands, name)
    return _of_tables(key, play.tables) if key else look_up(on_offer(play), name)[1]
