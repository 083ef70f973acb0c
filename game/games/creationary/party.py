"""Who is playing: how many each mode takes, and how a set-up changes when someone comes, goes or is renamed."""

from collections.abc import Collection, Iterable
from itertools import zip_longest

from msgspec.structs import replace

from brickref.game.games.creationary.state import AGAINST_CLOCK, ONE_BUILDER, ONE_GUESSER, TEAMS, History, Mode, Setup
from brickref.game.model.players import MASCOTS, Level, Roster
from brickref.game.model.text import Refused

Teams = dict[str, tuple[str, ...]]

PLAYERS: dict[Mode, range] = {
    ONE_BUILDER: range(3, 9),
    ONE_GUESSER: range(3, 6),
    TEAMS: range(4, 41),
    AGAINST_CLOCK: range(2, 41),
}
TEAM_COUNTS = range(2, 5)
SMALLEST_TEAM = 2


def lookup(name: str, names: Iterable[str]) -> str | None:
    """The one of `names` that is meant, however it was capitalised."""
    return next((known for known in names if known.casefold() == name.strip().casefold()), None)


def player_called(name: str, setup: Setup) -> str:
    player = lookup(name, setup.players)
    if player is None:
        raise Refused("unknown_player", name=name, players=setup.players)
    return player


def side_called(name: str, setup: Setup) -> str:
    """A side, by its own name or that of one of its players."""
    return lookup(name, setup.sides) or setup.side_of(player_called(name, setup))


def spare_names(roster: Roster, taken: Collection[str] = ()) -> list[str]:
    names = (*(player.name for player in roster.players), *roster.spare_mascots())
    return [name for name in names if not lookup(name, taken)]


def regulars(roster: Roster) -> dict[str, Level]:
    """The players who have a name of their own, with their levels."""
    return {player.name: player.level for player in roster.players if not lookup(player.name, MASCOTS)}


def is_someone_else(roster: Roster, old: str, new: str) -> bool:
    """Whether a rename in a set-up swaps one known player for another, rather than corrects a name."""
    known = spare_names(roster)
    return old.casefold() != new.casefold() and all(lookup(name, known) for name in (old, new))


def badged(setup: Setup, roster: Roster) -> Setup:
    """The set-up with a badge for each player and no other. Those who have one keep it."""
    worn = {name: badge for name, badge in setup.badges.items() if name in setup.players}
    new = roster.badges((name for name in setup.players if name not in worn), beside=tuple(worn.values()))
    return replace(setup, badges=worn | {badge.name: badge for badge in new})


def as_they_are_now(setup: Setup, roster: Roster) -> Setup:
    """An earlier set-up, with each player's present level and look."""
    return badged(replace(setup, levels=setup.levels | usual_levels(setup.players, roster), badges={}), roster)


def team_names(taken: Collection[str], count: int) -> list[str]:
    """The names that are `taken`, and as many numbered ones as make up the `count`."""
    numbered = (name for number in range(1, count + 1) if not lookup(name := f"Team {number}", taken))
    return [*taken, *numbered][: max(count, len(taken))]


def split(players: tuple[str, ...], count: int, begun: Teams | None = None) -> Teams:
    """Deals the players into at least `count` teams. Each who is in none of those `begun` joins the smallest."""
    teams = {name: (begun or {}).get(name, ()) for name in team_names(begun or {}, count)}
    placed = seating(teams)
    for player in players:
        if player not in placed:
            teams[min(teams, key=lambda name: len(teams[name]))] += (player,)
    return teams


def same_teams(players: tuple[str, ...], memory: History) -> Teams:
    """The teams of the last game, as far as these players can keep to them."""
    last = memory.last_setup.teams if memory.last_setup else {}
    kept = {team: tuple(name for name in members if name in players) for team, members in last.items()}
    teams = split(players, TEAM_COUNTS[0], {team: members for team, members in kept.items() if members})
    return teams if min(map(len, teams.values())) >= SMALLEST_TEAM else split(players, TEAM_COUNTS[0])


def seating(teams: Teams) -> tuple[str, ...]:
    """The order of play: one from each team in turn, so that the die passes from team to team."""
    return tuple(player for row in zip_longest(*teams.values()) for player in row if player is not None)


def _check_distinct(names: Collection[str]) -> None:
    earlier: set[str] = set()
    for name in names:
        if name.casefold() in earlier:
            raise Refused("name_taken", name=name)
        earlier.add(name.casefold())


def _check_teams(setup: Setup) -> None:
    if len(setup.teams) not in TEAM_COUNTS or min(map(len, setup.teams.values())) < SMALLEST_TEAM:
        raise Refused("team_sizes")
    members = seating(setup.teams)
    _check_distinct(members)
    _check_distinct(setup.teams)
    if strays := set(members) ^ set(setup.players):
        raise Refused("teams_differ", name=min(strays))
    for team, its_members in setup.teams.items():
        if (namesake := lookup(team, members)) and namesake not in its_members:
            raise Refused("name_taken", name=team)


def checked(setup: Setup) -> Setup:
    allowed, count = PLAYERS[setup.mode], len(setup.players)
    _check_distinct(setup.players)
    if setup.mode == TEAMS:
        _check_teams(setup)
    elif setup.teams:
        raise Refused("teams_need_mode_3")
    if count not in allowed:
        if count in PLAYERS[AGAINST_CLOCK] and count < allowed.start:
            raise Refused("two_players_tie")
        raise Refused("player_count", least=allowed[0], most=allowed[-1])
    return setup


def joined(setup: Setup, player: str, roster: Roster, team: str | None = None) -> Setup:
    """The set-up with a newcomer, who sits last and goes to the smallest team unless one is named."""
    player, teams = player.strip(), dict(setup.teams)
    if teams:
        side = side_called(team, setup) if team else min(teams, key=lambda name: len(teams[name]))
        teams[side] += (player,)
    levels = setup.levels | usual_levels((player,), roster)
    return badged(checked(replace(setup, players=(*setup.players, player), teams=teams, levels=levels)), roster)


def left(setup: Setup, player: str) -> Setup:
    """The set-up without this player. Raises `Refused` if the others could not play on."""
    if not can_spare(setup, player):
        raise Refused("too_few_left", player=player)
    return replace(
        setup,
        players=without(setup.players, player),
        teams={team: without(members, player) for team, members in setup.teams.items()},
        levels={name: level for name, level in setup.levels.items() if name != player},
        badges={name: badge for name, badge in setup.badges.items() if name != player},
    )


def can_spare(setup: Setup, player: str) -> bool:
    if setup.teams:
        return len(setup.teams[setup.side_of(player)]) > SMALLEST_TEAM
    return len(setup.players) - 1 in PLAYERS[setup.mode]


def renamed(setup: Setup, old: str, new: str) -> Setup:
    def anew(names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(new if name == old else name for name in names)

    teams = {team: anew(members) for team, members in setup.teams.items()}
    levels = {new if name == old else name: level for name, level in setup.levels.items()}
    badges = (replace(badge, name=new) if name == old else badge for name, badge in setup.badges.items())
    setup = replace(setup, players=anew(setup.players), teams=teams, levels=levels)
    return checked(replace(setup, badges={badge.name: badge for badge in badges}))


def swapped(setup: Setup, one: str, other: str) -> Setup:
    places = {one: other, other: one}
    teams = {team: tuple(places.get(name, name) for name in members) for team, members in setup.teams.items()}
    return replace(setup, teams=teams)


def with_level(setup: Setup, player: str, level: Level) -> Setup:
    return replace(setup, levels=setup.levels | {player: level})


def usual_levels(players: Iterable[str], roster: Roster) -> dict[str, Level]:
    return {name: player.level for name in players if (player := roster.called(name))}


def without(names: tuple[str, ...], name: str) -> tuple[str, ...]:
    return tuple(other for other in names if other != name)
