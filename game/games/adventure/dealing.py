"""Which of the evening's players has which hero."""

from collections.abc import Sequence

from msgspec.structs import replace

from brickref.game.games.adventure.script import MOST_HEROES
from brickref.game.games.adventure.state import Party
from brickref.game.games.battle.owners import Players
from brickref.game.games.battle.sheets import look_up
from brickref.game.games.battle.warbands import READY_MADE
from brickref.game.model.players import Player


def players_of(heroes: Party, party: Sequence[Player]) -> dict[str, tuple[str, ...]]:
    """Gives each player a hero.

    Each keeps the heroes that they had last time, and the table deals the rest. Nobody is left without one.
    """
    kept = {each.name: tuple(hero.piece.key for hero in heroes.along if hero.player == each.name) for each in party}
    if all(kept.values()) and sum(map(len, kept.values())) == len(heroes.along):
        return kept
    # The table deals only to those who name nobody. So if there are heroes to spare or to share, it deals them all.
    anew = all(kept.values()) or len(party) > len(heroes.along)
    return {name: () if anew else keys[:1] for name, keys in kept.items()}


def remembered(heroes: Party, players: Players) -> Party:
    """The party with each of these heroes marked as their player's."""
    known = {hero.piece.key: hero for hero in heroes.heroes}
    whose = {look_up(known, key.removeprefix(READY_MADE))[0]: name for name, keys in players.items() for key in keys}
    return replace(heroes, heroes=tuple(replace(h, player=whose.get(key, h.player)) for key, h in known.items()))


def without_hero(heroes: Party, party: Sequence[Player]) -> Player | None:
    """A player for whom one more hero should come along."""
    if len(heroes.along) >= min(len(party), MOST_HEROES):
        return None
    had = {hero.player for hero in heroes.along}
    return next((player for player in reversed(party) if player.name not in had), party[-1])


def suggested(offer: Sequence[str], party: Sequence[Player]) -> tuple[str, ...]:
    """One of the heroes on `offer` for each player: their own Guy if it is there, or else the next that is free."""
    picked: dict[str, str] = {}
    party = party[:MOST_HEROES]
    wishes = ((p, key) for p in party for guy in p.guys for key in offer if key.removeprefix(READY_MADE) == guy)
    for player, key in (*wishes, *((player, key) for player in party for key in offer)):
        if player.id not in picked and key not in picked.values():
            picked[player.id] = key
    return tuple(picked[player.id] for player in party if player.id in picked)
