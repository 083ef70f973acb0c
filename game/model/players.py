"""The people at the table. Each is one player in all games."""

from collections import Counter
from collections.abc import Collection, Iterable
from functools import reduce
from itertools import chain, count
from typing import Literal, Self

from msgspec.structs import replace

from brickref.game.model.album import Album
from brickref.game.model.form import About, Option
from brickref.game.model.text import text
from brickref.game.model.values import PLAYER_COLOURS, Colour, Frozen

MOST_PLAYERS = 100  # any more can play, but are not remembered
MOST_IN_PARTY = 40
MOST_GUYS = 12  # for each player

Level = Literal["easy", "medium", "hard"]
LEVELS: tuple[Level, ...] = ("easy", "medium", "hard")
LEVEL = About(
    "setup_cards",
    options=tuple(
        Option(level, text(f"level_{level}"), picture) for level, picture in zip(LEVELS, "🐣🦊🦁", strict=True)
    ),
)

# For players who have typed no name. These read the same in all four languages.
MASCOTS = {
    "Panda": "🐼",
    "Koala": "🐨",
    "Dino": "🦕",
    "Lama": "🦙",
    "Kiwi": "🥝",
    "Dodo": "🦤",
    "Ninja": "🥷",
    "Alien": "👽",
    "Pony": "🐴",
    "Mango": "🥭",
    "Taco": "🌮",
    "Banjo": "🪕",
}
# For those who come with a name, so that the mascots stay free for guests.
ANIMALS = {
    "fox": "🦊",
    "tiger": "🐯",
    "frog": "🐸",
    "owl": "🦉",
    "octopus": "🐙",
    "unicorn": "🦄",
    "penguin": "🐧",
    "turtle": "🐢",
    "bee": "🐝",
    "dolphin": "🐬",
    "lion": "🦁",
    "rabbit": "🐰",
}


class Badge(Frozen, frozen=True):
    """A player as one game knows them. A game stores it, so that it can draw and call them.

    `seat` is what their phone holds on to. `portrait` names a camera picture, for which the `animal` stands in.
    """

    name: str
    seat: str
    animal: str
    colour: Colour
    portrait: str | None = None


class Player(Frozen, frozen=True):
    """One person at the table.

    `id` never changes. It is also their seat, unless a rename in a game gave them another.
    """

    id: str
    name: str
    animal: str
    colour: Colour
    portrait: str | None = None
    level: Level = "easy"  # of their cards
    guys: tuple[str, ...] = ()  # saved Guys by name and ready-made ones by key, the latest first
    borrowed_seat: str | None = None
    recent: dict[str, Album] = {}  # by `Cast.key`, while an undo may still change them; the latest last
    earlier: Album = Album()

    @property
    def album(self) -> Album:
        return reduce(Album.plus, self.recent.values(), self.earlier)

    @property
    def has_belongings(self) -> bool:
        return bool(self.recent or self.earlier != Album() or self.guys or self.portrait)


class Member(Frozen, frozen=True):
    """A player's part in a game. A `level` or `guys` that the game gives are remembered for their next one."""

    badge: Badge
    level: Level | None = None
    guys: tuple[str, ...] = ()


class Cast(Frozen, frozen=True):
    """Who is in a game. `key` tells this game from all others, and is None while it is only being set up."""

    members: tuple[Member, ...] = ()
    key: str | None = None

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(member.badge.name for member in self.members)

    def badge_of(self, name: str) -> Badge | None:
        return next((each.badge for each in self.members if each.badge.name.casefold() == name.casefold()), None)


class Roster(Frozen, frozen=True):
    """Everyone whom the table knows, with the latest to play first."""

    players: tuple[Player, ...] = ()
    party: tuple[str, ...] = ()  # the ids of those who play this evening or else played last, in their order
    last_game: str | None = None

    def called(self, name: str) -> Player | None:
        """The player of this name, however it is capitalised."""
        return next((player for player in self.players if player.name.casefold() == name.strip().casefold()), None)

    def with_id(self, id: str) -> Player | None:
        return next((player for player in self.players if player.id == id), None)

    @property
    def last_party(self) -> tuple[Player, ...]:
        return tuple(filter(None, map(self.with_id, self.party)))

    def names_of(self, player: Player) -> tuple[str, ...]:
        """The names that can only mean this player, of their present one and the one that they began with."""
        others = {name for each in self.players if each.id != player.id for name in (each.name, each.id)}
        return tuple(name for name in dict.fromkeys((player.name, player.id)) if name not in others)

    def keeping(self, player: Player) -> Self:
        """The roster with this player added, or in place of the one who has their id."""
        return replace(self, players=tuple(({each.id: each for each in self.players} | {player.id: player}).values()))

    def including(self, names: Iterable[str]) -> Self:
        """The roster with a new player for each of these names that it does not know."""
        roster = self
        for name in map(str.strip, names):
            roster = roster.keeping(roster.called(name) or roster.newcomer(name))
        return roster

    def with_party(self, names: Iterable[str]) -> Self:
        """The roster with these players as the party, and listed first. Unknown names are ignored."""
        party = {player.id: player for player in map(self.called, names) if player}
        others = (player for player in self.players if player.id not in party)
        return replace(self, players=(*party.values(), *others), party=tuple(party))

    def badges(self, names: Iterable[str], beside: Collection[Badge] = ()) -> tuple[Badge, ...]:
        """The badges for players who join those `beside` them in a game, whether or not the table knows them yet.

        No two get the same seat, nor the same colour while there are colours to spare.
        """
        roster, worn = self, list(beside)
        players = []
        for name in names:
            player = self.called(name) or roster.newcomer(name, beside)
            roster = roster.keeping(player)
            players.append(replace(player, name=name))
        own_seats, own_colours = {player.id for player in players}, [player.colour for player in players]
        for player in players:
            taken, colours = {badge.seat for badge in worn}, [badge.colour for badge in worn]
            borrowed = None if player.borrowed_seat in own_seats else player.borrowed_seat
            seat = next(filter(lambda seat: seat and seat not in taken, (borrowed, player.id)), None)
            spare = next((hue for hue in PLAYER_COLOURS if hue not in (*colours, *own_colours)), player.colour)
            colour = spare if player.colour in colours else player.colour
            seat = seat or roster._free_seat(player.name, worn)
            worn.append(Badge(player.name, seat, player.animal, colour, player.portrait))
        return tuple(worn[len(beside) :])

    def newcomer(self, name: str, beside: Collection[Badge] = ()) -> Player:
        """A new player, with the least used animal and colour. They are not yet on the roster."""
        others: list[Player | Badge] = [*self.players, *beside]
        animals, colours = Counter(each.animal for each in others), Counter(each.colour for each in others)
        animal = MASCOTS.get(name) or min(ANIMALS.values(), key=lambda each: animals[each])
        return Player(self._free_seat(name, beside), name, animal, min(PLAYER_COLOURS, key=lambda each: colours[each]))

    def spare_mascots(self) -> list[str]:
        """The mascots whose name no player has. Those whose animal belongs to a player with a typed name come last."""
        animals = {player.animal for player in self.players}
        return sorted((name for name in MASCOTS if not self.called(name)), key=lambda name: MASCOTS[name] in animals)

    def _free_seat(self, name: str, beside: Collection[Badge]) -> str:
        """An unused id for a seat: the name itself, or else one that begins with a space, which no name can."""
        taken = {seat for player in self.players for seat in (player.id, player.borrowed_seat)}
        taken |= {badge.seat for badge in beside}
        return next(seat for seat in chain([name], (f" {name} {number}" for number in count(2))) if seat not in taken)
