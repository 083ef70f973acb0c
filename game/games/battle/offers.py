"""All that one Guy could do to another piece, with the odds, for the menus to choose from."""

from collections.abc import Iterator
from dataclasses import dataclass

from brickref.game.games.battle import actions, attacks, gear, magic
from brickref.game.games.battle import commands as do
from brickref.game.games.battle.odds import check_chance, percent
from brickref.game.games.battle.play import Play
from brickref.game.games.battle.state import Piece
from brickref.game.games.battle.tables import AVERAGE, RIDE, Item, Spell
from brickref.game.model.plate import REACH
from brickref.game.model.text import Text, text

# Roughly what each is worth in Energy Points. This only orders the menu.
WORTH = {"stand_up": 8, "freeze": 2, "disarm": 2, "boost": 1.5, "tame": 1, "hurry": 0.2, "mount": 0.5, "loot": 0.1}


@dataclass(frozen=True)
class Offer:
    """An attack or a spell that a menu can offer.

    `headline` names the target, and `using` the means. One that is not `worth` anything is never suggested.
    """

    command: do.Attack | do.Cast | do.Loot | do.Mount
    headline: Text
    using: Text
    picture: str
    odds: Text | None
    objection: Text | None
    worth: float
    dice: int = 0  # in its first throw


def is_foe(guy: Piece, other: Piece) -> bool:
    return other.fights and other.side != guy.side


def standing_foes(play: Play, guy: Piece) -> list[Piece]:
    return [piece for piece in play.fight.pieces if is_foe(guy, piece) and not piece.down]


def offers(play: Play, guy: Piece, target: Piece, by_hand: int | None = None) -> list[Offer]:
    return [offer for kind in (_attacks, _spells, _loot, _ride) for offer in kind(play, guy, target, by_hand)]


def suggestions(play: Play, guy: Piece) -> list[Offer]:
    """The best that can be done to each piece, best first."""
    best = []
    for target in play.fight.pieces:
        if is_foe(guy, target) or guy.spells or target.speeds:
            good = [offer for offer in offers(play, guy, target) if offer.worth and not offer.objection]
            best += [max(good, key=lambda offer: offer.worth)] if good else []
    return sorted(best, key=lambda offer: -offer.worth)


def longest_reach(play: Play, guy: Piece) -> int:
    """The longest range of any attack or spell for which the Guy has the skill, the ammunition and the manna."""
    bands = [
        use.range
        for way in attacks.ways(play, guy)
        if play.level(guy, attacks.skill(use := attacks.use_of(play, guy, way), way.how))
        and not attacks.unready(play, guy, way)
    ]
    bands += (
        spell.range
        for spell in (play.kit.spells[key] for key in guy.spells)
        if spell.effect in magic.FOR_FOES and spell.manna <= guy.manna and play.level(guy, spell.skill)
    )
    return max(REACH[band] for band in (*bands, "melee"))


def _attacks(play: Play, guy: Piece, target: Piece, by_hand: int | None) -> Iterator[Offer]:
    if target.key == guy.key or target.down:
        return
    measured = play.range(guy, target, by_hand)
    for way in attacks.ways(play, guy):
        weapons = [attacks.weapon(play, guy, key) for key in way.weapons]
        use, first = weapons[0].uses[way.how], weapons[0]
        verb = "throw" if use.thrown else way.how
        chances = [percent(chance) for chance, _ in attacks.chances(play, guy, target, way)]
        if way.paired:
            using = text("listed", items=tuple(weapon.name for weapon in weapons))
            odds = text("battle_odds_paired", first=chances[0], second=chances[1])
        else:
            using = _using(first, verb)
            odds = text("battle_odds", chance=chances[0])
        # A pair is named by neither weapon: a Guy has only two hands.
        named = None if way.paired else way.weapons[0]
        yield Offer(
            do.Attack(target.key, named, way.how, way.paired, guy=guy.key, pips=by_hand),
            text(f"battle_do_{verb}", target=target.name),
            using,
            first.picture,
            odds if play.shows_odds else None,
            attacks.objection(play, guy, target, way, measured),
            attacks.worth(play, guy, target, way) if is_foe(guy, target) else 0,
            play.level(guy, RIDE) if way.how == "charge" else attacks.blows(play, guy, target, way)[0].dice,
        )


def _using(weapon: Item, verb: str) -> Text:
    """The words for a way of attacking, which differ for each use of one weapon."""
    if verb in ("throw", "charge"):
        return text(f"battle_using_{verb}", weapon=weapon.name)
    if verb == "melee" and "shot" in weapon.uses and not weapon.uses["shot"].thrown:
        return text("battle_value", what=weapon.name, value=text("range_melee"))
    return weapon.name


def _spell_worth(play: Play, guy: Piece, key: str, spell: Spell, target: Piece) -> float:
    if spell.effect == "tame":
        return WORTH["tame"]
    if not target.fights or is_foe(guy, target) != (spell.effect in magic.FOR_FOES):
        return 0
    if spell.effect in ("hurt", "heal"):
        room = gear.energy(target, play.kit) if spell.effect == "hurt" else target.damage
        return min(room, spell.amount.typical)
    return 0 if any(charm.spell == key for charm in target.charms) else WORTH[spell.effect]


def _spells(play: Play, guy: Piece, target: Piece, by_hand: int | None) -> Iterator[Offer]:
    for key in guy.spells:
        spell = play.kit.spells[key]
        if magic.pointless(play, spell, target) or (target.key == guy.key and spell.effect in magic.FOR_FOES):
            continue
        chance = check_chance(play.level(guy, spell.skill), spell.difficulty)
        odds = text("battle_odds_spell", chance=percent(chance), manna=spell.manna)
        yield Offer(
            do.Cast(key, target.key, guy=guy.key, pips=by_hand),
            text("battle_do_cast", target=target.name),
            spell.name,
            spell.picture,
            odds if play.shows_odds else text("battle_manna_cost", manna=spell.manna),
            magic.objection(play, guy, key, target, play.range(guy, target, by_hand)),
            chance * _spell_worth(play, guy, key, spell, target),
            play.level(guy, spell.skill),
        )


def _loot(play: Play, guy: Piece, target: Piece, by_hand: int | None) -> Iterator[Offer]:
    for key in dict.fromkeys(target.items) if target.down else ():
        item = play.kit.items[key]
        yield Offer(
            do.Loot(target.key, key, guy=guy.key, pips=by_hand),
            text("battle_do_loot", target=target.name),
            text("battle_take", item=item.name),
            item.picture,
            None,
            actions.loot_objection(play, guy, target, key, play.range(guy, target, by_hand)),
            WORTH["loot"] if is_foe(guy, target) else 0,
        )


def _ride(play: Play, guy: Piece, target: Piece, by_hand: int | None) -> Iterator[Offer]:
    if actions.can_be_mounted(play, guy, target):
        chance = percent(check_chance(play.level(guy, RIDE), AVERAGE))
        yield Offer(
            do.Mount(target.key, guy=guy.key, pips=by_hand),
            text("battle_do_mount", target=target.name),
            text("battle_climb_on"),
            target.picture,
            text("battle_chance", chance=chance) if target.temper == "unfriendly" and play.shows_odds else None,
            actions.mount_objection(play, guy, target, play.range(guy, target, by_hand)),
            WORTH["mount"],
        )
