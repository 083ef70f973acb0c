"""An award for every Guy, from what really happened, and the records of this table."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from brickref.game.games.battle import owners
from brickref.game.games.battle.play import Play
from brickref.game.games.battle.state import Battle, Fight, Piece
from brickref.game.model.ending import Award, Ending, one_each
from brickref.game.model.text import Text, text

# Each is a field of `Deeds`, finest first. These titles claim no more than their number says.
PRAISE = {
    "helped": "🤝",
    "knockouts": "💫",
    "checks": "💡",
    "spells": "🪄",
    "dodges": "🛡️",
    "hits": "🎯",
    "endured": "💪",
    "pips": "👣",
    "attacks": "⚔️",
}
RECORDS = ("biggest_blow", "hits", "dodges")
LEAST_DICE = 4  # with fewer, there is no telling luck


def ending(play: Play, only: Sequence[Piece] = ()) -> Ending:
    """The last screen's awards and records, for everyone who fought or `only` for these."""
    guys = [piece for piece in only or play.fight.pieces if piece.fights]
    records = tuple(
        text(f"battle_record_{name}", count=value)
        for name, value in _feats(play.fight).items()
        if value > play.battle.records.get(name, value)  # the first battle only sets them
    )
    return Ending(one_each((guy.key for guy in guys), _earned(play, guys)), records=records)


def _earned(play: Play, guys: list[Piece]) -> Iterator[Award]:
    honoured = set()

    def award(guy: Piece, title: str, picture: str, fact: Text | None) -> Award:
        honoured.add(guy.key)
        photo = f"portrait-{guy.number}" if guy.portrait else None
        owner = owners.of(play.fight, guy)
        name = text("battle_both", first=owner.badge.name, second=guy.name) if owner else guy.name
        return Award(guy.key, text(f"battle_award_{title}"), picture, fact, play.colour(guy), photo, name=name)

    def praise(guy: Piece, deed: str, picture: str) -> Award:
        return award(guy, deed, picture, text(f"battle_fact_{deed}", count=getattr(guy.deeds, deed)))

    biggest = max((guy.deeds.biggest_blow for guy in guys), default=0)
    yield from (praise(guy, "biggest_blow", "👊") for guy in guys if guy.deeds.biggest_blow == biggest > 0)
    throwers = [guy for guy in guys if guy.deeds.dice >= LEAST_DICE]
    lucky = max(throwers, key=lambda guy: guy.deeds.high_dice / guy.deeds.dice, default=None)
    if lucky and 2 * lucky.deeds.high_dice > lucky.deeds.dice:
        yield award(lucky, "luck", "🎲", text("battle_fact_luck", high=lucky.deeds.high_dice, dice=lucky.deeds.dice))
    # No title is given twice while another is still free.
    for deed, picture in PRAISE.items():
        if waiting := [guy for guy in guys if guy.key not in honoured and getattr(guy.deeds, deed)]:
            yield praise(max(waiting, key=lambda guy: getattr(guy.deeds, deed)), deed, picture)
    for guy in guys:
        yield from (praise(guy, deed, picture) for deed, picture in PRAISE.items() if getattr(guy.deeds, deed))
        yield award(guy, "comrade", "🤝", None)


def _feats(fight: Fight) -> dict[str, int]:
    return {name: max((getattr(piece.deeds, name) for piece in fight.pieces), default=0) for name in RECORDS}


def put_away(battle: Battle) -> Battle:
    """Stores the battle's records as it is put away. Until then a fix or an undo could still change the last blow."""
    made = _feats(battle.fight) if battle.fight and battle.fight.over else {}
    better = {name: value for name, value in made.items() if value > battle.records.get(name, 0)}
    return replace(battle.without_fight(), records=battle.records | better)
