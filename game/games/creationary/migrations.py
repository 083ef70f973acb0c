"""Brings a state that an earlier Brickref stored up to date."""

from functools import reduce

import msgspec
from msgspec.structs import replace

from brickref.game.games.creationary.players import best_against_clock
from brickref.game.games.creationary.state import Origin
from brickref.game.model.album import Album
from brickref.game.model.migration import Json
from brickref.game.model.players import Roster
from brickref.game.model.values import public_id


def from_version_1(state: Json) -> Json:
    """House rules are now shaped like their file, a set-up has a badge for each player, and a model has an origin."""
    game, roster = state.get("game") or {}, roster_of_version_1(state)
    for setup in (state.get("plan"), game.get("setup"), state["memory"].get("last_setup")):
        if setup:
            rules = setup["rules"]
            easy, medium, hard = rules["points"]
            rules["points"] = {"easy": easy, "medium": medium, "hard": hard, "double": rules.pop("double")}
            rules["categories"] = rules.pop("new_categories")
    if setup := game.get("setup") or state.get("plan"):
        badges = (replace(badge, seat=_seat(state, badge.name)) for badge in roster.badges(setup["players"]))
        setup["badges"] = {badge.name: msgspec.to_builtins(badge) for badge in badges}
    if game:
        game["key"] = f"seed {game['seed']}"
        game["evening"] = public_id("evening", game["key"])
        for place, model in enumerate(game.get("log", ())):
            # Its turn was not stored. One below zero cannot be taken for a turn that is yet to come.
            ids = game["evening"], public_id(game["key"]), -1 - place, model["category"], public_id(game["key"], place)
            model["origin"] = msgspec.to_builtins(Origin(*ids))
    return state


def _seat(state: Json, name: str) -> str:
    return str(state["memory"].get("seats", {}).get(name, name))


def roster_of_version_1(state: Json) -> Roster:
    """The regular players and those of the last game, each with their level, their seat and the records they shared."""
    memory = state["memory"]
    last = memory.get("last_setup") or {}
    levels = dict.fromkeys(last.get("players", ()), "easy") | last.get("levels", {}) | memory.get("regulars", {})
    # A player who had taken an absent regular's name in the last game was using their own seat under it.
    own_seats, lenders = memory.get("absent_seats", {}), memory.get("former_names", {})
    roster = Roster(last_game="creationary" if last else None)
    for name, level in levels.items():
        if roster.called(name) is None:
            records = [each for each in memory.get("records", ()) if name in each["players"]]
            albums = (Album(records=(best_against_clock(each["cards"], each["seconds"]),)) for each in records)
            player = replace(
                roster.newcomer(name),
                id=own_seats.get(name, _seat(state, name)),
                borrowed_seat=_seat(state, name) if name in own_seats else None,
                level=level,
                earlier=reduce(Album.plus, albums, Album()),
            )
            roster = roster.keeping(player)
    for name, former in lenders.items():
        if roster.called(former) is None and roster.with_id(_seat(state, name)) is None:
            roster = roster.keeping(replace(roster.newcomer(former), id=_seat(state, name)))
    return roster.with_party(last.get("players", ()))
