"""Keeps the roster in step with the games: who has come, what they are called, and what they keep from each game.

It compares a game's cast before and after a change, so an undo needs no rule of its own.
"""

from msgspec.structs import replace

from brickref.game.games import GAMES
from brickref.game.model.album import Album
from brickref.game.model.players import MOST_GUYS, MOST_PLAYERS, Cast, Member, Player, Roster
from brickref.game.model.rules import Game
from brickref.game.table.state import Table

RECENT_GAMES = 5  # a player's earlier games are added up, and no undo takes them back


def followed(before: Table, after: Table) -> Table:
    for game in GAMES.values():
        restocked = after.boxes[game.name] is not before.boxes[game.name]  # a photo may come after the result
        if after.state(game) is not before.state(game) or (restocked and not game.rules.under_way(after.state(game))):
            after = _follow(before, after, game)
    return after


def _follow(before: Table, table: Table, game: Game) -> Table:
    was, now = game.rules.cast(before.state(game)), game.rules.cast(table.state(game))
    roster, party_known = table.roster, table.party_known
    if new_names := game.rules.renamed_guys(before.state(game), table.state(game)):
        roster = replace(roster, players=tuple(_with_guys_renamed(player, new_names) for player in roster.players))
    if game is table.game and game.rules.under_way(table.state(game)):
        roster = replace(roster, last_game=game.name)
    if now != was and now.members:
        roster = _with_cast(roster, was, now)
        if game is table.game and (now.key, now.names) != (was.key, was.names):
            roster, party_known = roster.with_party(now.names), True
    if now.key is not None:
        results = game.rules.results(table.state(game), table.context(game))
        for name in now.names:
            if player := roster.called(name):
                result = replace(results[name], games={game.name: 1}) if name in results else None
                just_ended = now.key == was.key and game.rules.under_way(before.state(game))
                roster = roster.keeping(_with_result(player, now.key, result, just_ended=just_ended))
    return replace(table, roster=roster, party_known=party_known)


def _with_guys_renamed(player: Player, new_names: dict[str, str]) -> Player:
    return replace(player, guys=tuple(dict.fromkeys(new_names.get(guy, guy) for guy in player.guys)))


def _with_cast(roster: Roster, was: Cast, now: Cast) -> Roster:
    earlier = {member.badge.seat: member for member in was.members} if was.key == now.key else {}
    for member in now.members:
        badge, former = member.badge, earlier.get(member.badge.seat)
        if member == former:
            continue
        renamed = roster.called(former.badge.name) if former and former.badge.name != badge.name else None
        player = roster.called(badge.name)
        if renamed and player in (None, renamed):
            player = replace(renamed, name=badge.name)
        elif player is None and now.key is not None and len(roster.players) < MOST_PLAYERS:
            player = replace(roster.newcomer(badge.name), animal=badge.animal, colour=badge.colour)
        if player:
            roster = _with_member(roster, player, member, former)
    return _without_mistyped(roster, now) if now.key not in (None, was.key) else roster


def _with_member(roster: Roster, player: Player, member: Member, former: Member | None) -> Roster:
    """Copies to the roster what has changed in the game. The rest may have been set on the player's page since."""
    if member.level and (former is None or member.level != former.level):
        player = replace(player, level=member.level)
    if former is None or member.guys != former.guys:
        player = replace(player, guys=tuple(dict.fromkeys((*member.guys, *player.guys)))[:MOST_GUYS])
    if former is None or member.badge.name != former.badge.name:
        seat = member.badge.seat
        others = (replace(each, borrowed_seat=None) if each.borrowed_seat == seat else each for each in roster.players)
        roster = replace(roster, players=tuple(others))
        player = replace(player, borrowed_seat=None if seat == player.id else seat)
    return roster.keeping(player)


def _without_mistyped(roster: Roster, cast: Cast) -> Roster:
    """Drops the players who only came of a mistyped name.

    Such a player was renamed to another player, has nothing of their own, and is not in the next game.
    """
    lent = {player.borrowed_seat for name in cast.names if (player := roster.called(name))}
    return replace(roster, players=tuple(each for each in roster.players if each.has_belongings or each.id not in lent))


def _with_result(player: Player, key: str, result: Album | None, *, just_ended: bool) -> Player:
    if result is None:
        return replace(player, recent={each: album for each, album in player.recent.items() if each != key})
    if key not in player.recent and not just_ended:
        return player
    recent, earlier = player.recent | {key: result}, player.earlier
    if len(recent) > RECENT_GAMES:
        earlier = earlier.plus(recent.pop(next(iter(recent))))
    return replace(player, recent=recent, earlier=earlier)


def with_present_looks(table: Table) -> Table:
    """Every game shows each player's animal, colour and portrait as the roster has them now."""
    for game in GAMES.values():
        cast = game.rules.cast(table.state(game))
        for member, badge in zip(cast.members, table.roster.badges(cast.names), strict=True):
            anew = replace(badge, seat=member.badge.seat)
            if anew != member.badge and table.roster.called(badge.name):
                table = table.with_state(game, game.rules.with_player(table.state(game), badge.name, anew))
    return table


def with_looks_kept(earlier: Table, current: Table) -> Table:
    """An undo takes back a step of play, and not an animal, a colour or a portrait that was picked since."""
    if (game := earlier.game) is None:
        return earlier
    state = earlier.state(game)
    was, now = game.rules.cast(state), game.rules.cast(current.state(game))
    looks = {member.badge.seat: member.badge for member in now.members if was.key == now.key}
    for badge in (member.badge for member in was.members):
        if (kept := replace(looks.get(badge.seat, badge), name=badge.name)) != badge:
            state = game.rules.with_player(state, badge.name, kept)
    return earlier.with_state(game, state)
