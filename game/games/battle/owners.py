"""Which player each Guy belongs to, and so whom the table calls."""

import itertools
from collections.abc import Mapping, Sequence
from typing import TypeVar

from msgspec.structs import replace

from brickref.game.games.battle.play import Play
from brickref.game.games.battle.sheets import look_up
from brickref.game.games.battle.state import AnyBattle, Fight, Owner, Piece, Throw
from brickref.game.games.battle.warbands import READY_MADE
from brickref.game.model.players import Badge, Cast, Member, Player
from brickref.game.model.text import Refused

AnyFight = TypeVar("AnyFight", bound=Fight)
Players = Mapping[str, Sequence[str]]  # the keys of each player's pieces, by the player's name


def to_be_dealt(party: Sequence[Player]) -> dict[str, tuple[str, ...]]:
    """The `players` of a command that leaves it to the table who gets which Guy."""
    return {player.name: () for player in party}


def seat(play: Play, players: Players) -> None:
    """Gives each player their pieces. The Guys who are left over are dealt to the players who have named none."""
    names = [name.strip() for name in players]
    for place, name in enumerate(names):
        if name.casefold() in map(str.casefold, names[:place]):
            raise Refused("battle_player_twice", player=name)
    pieces = {piece.key: piece for piece in play.fight.pieces}
    hands: dict[str, list[Piece]] = {name: [] for name in names}
    for name, keys in zip(names, players.values(), strict=True):
        for piece in (look_up(pieces, key.removeprefix(READY_MADE))[1] for key in keys):
            if not piece.fights or piece.tactic:
                raise Refused("battle_not_for_players", guy=piece.name)
            if any(piece in hand for hand in hands.values()):
                raise Refused("battle_given_twice", guy=piece.name)
            hands[name].append(piece)
    free = [each for each in _played_by_hand(play.fight) if all(each not in hand for hand in hands.values())]
    known = ((name, play.context.roster.called(name)) for name, hand in hands.items() if not hand)
    hands |= _dealt(free, {name: player.guys if player else () for name, player in known})
    badges = play.context.roster.badges(names)
    play.change(owners=tuple(Owner(badge, tuple(piece.key for piece in hands[badge.name])) for badge in badges))


def _played_by_hand(fight: Fight) -> list[Piece]:
    return [piece for piece in fight.pieces if piece.fights and not piece.tactic]


def _dealt(guys: Sequence[Piece], favourites: Players) -> dict[str, list[Piece]]:
    """Spreads the players over the sides, with their favourites if it can. With too few Guys, they share."""
    by_side = ([guy for guy in guys if guy.side == side] for side in dict.fromkeys(guy.side for guy in guys))
    free = [guy for row in itertools.zip_longest(*by_side) for guy in row if guy]
    places, shared = [guy.side for guy in free[: len(favourites)]], itertools.cycle(tuple(free))
    hands: dict[str, list[Piece]] = {name: [] for name in favourites}
    wishes = ((name, guy) for name, keys in favourites.items() for key in keys for guy in guys if guy.key == key)
    for name, guy in (*wishes, *itertools.product(favourites, free)):
        if not hands[name] and guy in free and guy.side in places:
            hands[name].append(guy)
            free.remove(guy)
            places.remove(guy.side)
    for hand in hands.values():
        hand += itertools.islice(shared, 0 if hand else 1)
    for guy in free if hands else ():
        comrades = [name for name, hand in hands.items() if any(each.side == guy.side for each in hand)]
        name = min(comrades or hands, key=lambda name: (len(hands[name]), guy.key not in favourites[name]))
        hands[name].append(guy)
    return hands


def _in_turn(owners: Sequence[Owner], turn: int) -> Owner | None:
    return owners[max(0, turn - 1) % len(owners)] if owners else None


def of(fight: Fight, piece: Piece) -> Owner | None:
    """Whoever plays the piece now. Players who share one take it turn about."""
    if piece.tactic:
        return None
    own = _in_turn([each for each in fight.owners if piece.key in each.guys], fight.turn)
    return _borrowers(fight, piece.side).get(piece.key, own) if own else None


def _borrowers(fight: Fight, side: str | None) -> dict[str, Owner]:
    """Players whose Guys are all down, by the Guy that a comrade can spare them until one stands up.

    Where the table plays any piece, they throw its attacks instead.
    """
    if side is None or fight.over or any(piece.tactic for piece in fight.pieces):
        return {}
    standing = {piece.key: piece.side for piece in _played_by_hand(fight) if not piece.down}
    comrades = on_side(fight, side)
    spare = (key for each in comrades for key in [key for key in each.guys if standing.get(key) == side][1:])
    idle = (each for each in comrades if standing.keys().isdisjoint(each.guys))
    return dict(zip(spare, idle, strict=False))


def stand_in(fight: Fight, piece: Piece, throw: Throw) -> Owner | None:
    """A player with nobody left standing throws the attacks of the pieces that the table plays."""
    if not piece.tactic or throw.purpose not in ("attack", "check"):
        return None
    standing = {each.key for each in _played_by_hand(fight) if not each.down}
    return _in_turn([each for each in fight.owners if standing.isdisjoint(each.guys)], fight.turn + piece.number)


def thrower(play: Play, throw: Throw) -> Owner | None:
    fight = play.fight
    if throw.purpose == "initiative":
        return _in_turn(on_side(fight, throw.who), fight.turn + throw.nth)
    piece = play.piece(throw.who)
    return of(fight, piece) or stand_in(fight, piece, throw)


def on_side(fight: Fight, side: str) -> list[Owner]:
    keys = {piece.key for piece in fight.pieces if piece.side == side}
    return [owner for owner in fight.owners if not keys.isdisjoint(owner.guys)]


def in_order(fight: Fight) -> list[Piece]:
    """The pieces as the table leads round: each player's first, then each player's second, and last nobody's."""
    rounds = itertools.zip_longest(*(owner.guys for owner in fight.owners))
    keys = [key for each in rounds for key in each if key]
    return sorted(fight.pieces, key=lambda piece: keys.index(piece.key) if piece.key in keys else len(keys))


def cast(fight: Fight) -> Cast:
    guys = {piece.key for piece in fight.pieces if piece.kind == "guy"}
    members = (Member(each.badge, guys=tuple(key for key in each.guys if key in guys)) for each in fight.owners)
    return Cast(tuple(members), fight.key)


def rebadged(fight: AnyFight, name: str, badge: Badge | None) -> AnyFight:
    """The player of that `name` has a new name or look. With None they have gone, and their pieces are nobody's."""
    theirs = [each for each in fight.owners if each.badge.name.casefold() == name.casefold()]
    changed = (badge and replace(each, badge=badge) if each in theirs else each for each in fight.owners)
    return replace(fight, owners=tuple(filter(None, changed)))


def with_badge(battle: AnyBattle, name: str, badge: Badge | None) -> AnyBattle:
    """Applies `rebadged` to the fight, and to the earlier fights that a fixed die would go back to."""
    rewinds = tuple(rebadged(fight, name, badge) for fight in battle.rewinds)
    return replace(battle, fight=battle.fight and rebadged(battle.fight, name, badge), rewinds=rewinds)
