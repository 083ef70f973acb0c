"""The heroes: who they are, what they carry and what they learn."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from brickref.game.games.adventure.commands import Equip, Train
from brickref.game.games.adventure.state import HEROES, Hero, Party
from brickref.game.games.battle import gear, muster
from brickref.game.games.battle.play import Play
from brickref.game.games.battle.sheets import key_in, look_up, plain
from brickref.game.games.battle.state import Piece
from brickref.game.games.battle.tables import MANNA_A_POINT, MOST_AMOUNT, Item, ReadyGuy, Sheet, Tables
from brickref.game.games.battle.warbands import READY_MADE
from brickref.game.model.text import Refused
from brickref.game.model.values import Language

USUAL = ("knight", "wizard", "archer", "cleric")  # adventures are balanced for the first one to four of these
USUAL_SIZE = 2
MOST_KNOWN = 12  # heroes of one campaign, with those who stay at home
MOST_SPARE = 20
MANNA = "manna"


def usual(tables: Tables, size: int = USUAL_SIZE) -> tuple[str, ...]:
    """The default heroes, without any that the family's tables leave out."""
    keys = dict.fromkeys((*(key for key in USUAL if key in tables.guys), *tables.guys))
    return tuple(READY_MADE + key for key in keys)[:size]


def gathered(play: Play, guys: Sequence[str | Sheet], earlier: Party | None = None) -> Party:
    """Builds the party from these Guys. Those who have played before keep what they have. Horses are left out."""
    party = earlier or Party(kit=Tables(fists=play.tables.fists))
    play.kit, heroes = party.kit, {hero.piece.key: replace(hero, along=False) for hero in party.heroes}
    guys = guys or usual(play.tables)
    names = [guy.name if isinstance(guy, Sheet) else guy.removeprefix(READY_MADE) for guy in guys]
    for guy, name in zip(guys, names, strict=True):
        if key := _at_home(heroes, name, names):
            heroes[key] = replace(heroes[key], along=True)
        else:
            play.change(pieces=tuple(hero.piece for hero in heroes.values()))
            hero = recruited(play, guy)
            heroes[hero.piece.key] = hero
    if not heroes:
        raise Refused("battle_no_tables")
    if len(heroes) > MOST_KNOWN:
        raise Refused("adventure_too_many_heroes", most=MOST_KNOWN)
    return replace(party, heroes=tuple(heroes.values()), kit=play.kit)


def _at_home(heroes: dict[str, Hero], name: str, asked_for: Sequence[str]) -> str | None:
    """Finds the campaign's hero who is meant by a name.

    A second "knight" is the "knight 2" of last time, unless that one is asked for as well.
    """
    numbered = (f"{name} {number}" for number in range(2, MOST_KNOWN + 1))
    named = set(map(plain, asked_for))
    keys = (key_in(heroes, each) for each in (name, *(each for each in numbered if plain(each) not in named)))
    return next((key for key in keys if key and not heroes[key].along), None)


def recruited(play: Play, guy: str | Sheet) -> Hero:
    piece = muster.recruit(play, guy, HEROES)
    found = guy if isinstance(guy, Sheet) else (muster.find(play, guy) or ("", None))[1]
    sheet = found.sheet if isinstance(found, ReadyGuy) else found
    if not isinstance(sheet, Sheet):
        raise Refused("adventure_no_hero", guy=piece.name)
    hero = Hero(replace(piece, mount=None), look_up(play.tables.types, sheet.type)[1].skill_max)
    return replace(hero, is_saved_guy=True, sheet=sheet) if any(sheet is each for each in play.battle.saved) else hero


def items(party: Party, language: Language) -> dict[str, Item]:
    return party.kit.items | {key: thing.item(language) for key, thing in party.treasures.items()}


def has_room(piece: Piece, key: str, known: dict[str, Item]) -> bool:
    return gear.overload(known[each] for each in (*piece.items, key)) is None


def _hero(party: Party, name: str) -> Hero:
    return look_up({hero.piece.key: hero for hero in party.heroes}, name)[1]


def _with(party: Party, changed: Hero) -> Party:
    return replace(party, heroes=tuple(changed if h.piece.key == changed.piece.key else h for h in party.heroes))


def trained(party: Party, command: Train, tables: Tables) -> Party:
    hero = _hero(party, command.guy)
    piece, skill = hero.piece, look_up({MANNA: None, **tables.skills}, command.skill)[0]
    if not hero.points:
        raise Refused("adventure_no_points", guy=piece.name)
    if skill == MANNA:
        piece = replace(piece, manna=min(MOST_AMOUNT, piece.manna + MANNA_A_POINT))
    elif (level := piece.skills.get(skill, 0)) < hero.skill_max:
        piece = replace(piece, skills=piece.skills | {skill: level + 1})
    else:
        raise Refused("adventure_at_the_cap", guy=piece.name, skill=tables.skill_name(skill), most=hero.skill_max)
    return _with(party, replace(hero, piece=piece, points=hero.points - 1))


def equipped(party: Party, command: Equip, language: Language) -> Party:
    hero, known = _hero(party, command.guy), items(party, language)
    piece = hero.piece
    key = look_up(dict.fromkeys(piece.items if command.off else party.spare), command.item)[0]
    if command.off:
        carried, spare = gear.without(piece.items, key), (*party.spare, key)
    else:
        carried, spare = (*piece.items, key), gear.without(party.spare, key)
        if too_much := gear.overload(known[each] for each in carried):
            raise Refused(too_much.code, **too_much.params)
    return _with(replace(party, spare=spare), carrying(hero, carried))


def belongings(party: Party) -> list[str]:
    return [*(key for hero in party.heroes for key in hero.piece.items), *party.spare]


def carrying(hero: Hero, keys: Iterable[str]) -> Hero:
    return replace(hero, piece=replace(hero.piece, items=tuple(keys)))


def handed(party: Party, who: str | None, key: str) -> Party:
    """Gives the item to that hero if they have room, or else to the spares.

    If those are full, a duplicate is dropped.
    """
    hero = next((each for each in party.heroes if each.piece.key == who), None)
    if hero and has_room(hero.piece, key, items(party, "en")):
        return _with(party, carrying(hero, (*hero.piece.items, key)))
    one_too_many = len(party.spare) >= MOST_SPARE and key in party.spare
    return party if one_too_many else replace(party, spare=(*party.spare, key))
