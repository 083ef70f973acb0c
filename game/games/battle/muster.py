"""Saved Guys, and the start of a battle."""

import itertools
import random

from msgspec.structs import replace

from brickref.game.games.battle import awards, warbands
from brickref.game.games.battle.commands import LEAST_SIDES, USUAL_TURNS, DeleteGuy, Group, NewBattle, SaveGuy
from brickref.game.games.battle.play import Play
from brickref.game.games.battle.sheets import checked, key_in, look_up, plain
from brickref.game.games.battle.state import UNSEEN, Battle, Fight, Piece, Side, Terms
from brickref.game.games.battle.tables import Creature, ReadyGuy, Sheet, Tables
from brickref.game.games.battle.warbands import HOME_MADE
from brickref.game.model.text import Refused, Text, text, verbatim
from brickref.game.model.values import PLAYER_COLOURS

MOST_SAVED = 40
MOST_PIECES = 32


def _with_energy(play: Play, sheet: Sheet) -> Sheet:
    if sheet.energy is not None:
        return sheet
    dice, luck = play.tables.types[sheet.type].energy, random.Random(f"{play.context.luck} {sheet.name}")
    return replace(sheet, energy=dice.total(sum(luck.randint(1, 6) for _ in range(dice.count))))


def save_guy(play: Play, command: SaveGuy) -> None:
    sheet = _with_energy(play, checked(command.sheet, play.tables))
    saved = {plain(each.name): each for each in play.battle.saved}
    old, new = plain(command.replaces or ""), plain(sheet.name)
    if new in saved and old != new and (old or not command.overwrite):
        raise Refused("battle_name_taken", name=sheet.name)
    renamed = {name: now for name, now in play.battle.renamed.items() if name != new}
    new_names = play.battle.new_names
    if old != new and old in saved:
        del saved[old]
        renamed = {name: sheet.name if plain(now) == old else now for name, now in renamed.items()} | {old: sheet.name}
        again = {first: sheet.name for first, name in new_names.items() if plain(name) == old}
        new_names = new_names | again if again else {old: sheet.name} | new_names
    if len(saved) >= MOST_SAVED and plain(sheet.name) not in saved:
        raise Refused("battle_too_many_saved", most=MOST_SAVED)
    saved[plain(sheet.name)] = sheet
    play.battle = replace(play.battle, saved=tuple(saved.values()), renamed=dict(list(renamed.items())[-MOST_SAVED:]))
    play.battle = replace(play.battle, new_names=new_names)


def delete_guy(play: Play, command: DeleteGuy) -> None:
    _, gone = look_up({sheet.name: sheet for sheet in play.battle.saved}, command.name)
    play.battle = replace(play.battle, saved=tuple(sheet for sheet in play.battle.saved if sheet is not gone))


def saved_after_undo(earlier: Battle, current: Battle) -> Battle:
    """The saved Guys after an undo, which brings back a deleted Guy but takes back no saving or renaming."""
    saved = {plain(sheet.name): sheet for sheet in earlier.saved if plain(sheet.name) not in current.renamed}
    saved |= {plain(sheet.name): sheet for sheet in current.saved}
    kept = tuple(saved.values()) if len(saved) <= MOST_SAVED else current.saved
    return replace(earlier, saved=kept, renamed=current.renamed, new_names=earlier.new_names | current.new_names)


def new_battle(play: Play, command: NewBattle) -> None:
    if not play.tables.types:
        raise Refused("battle_no_tables")
    sides = command.sides or warbands.usual(play)
    if len(sides) < LEAST_SIDES:
        raise Refused("battle_two_sides")
    ending = command.ending or ("turns" if command.turns else "side_down")
    terms = Terms(tuple(sides), ending, command.turns, command.against_brickref)
    play.battle = replace(awards.put_away(play.battle), terms=terms, new_names={})
    play.fight = Fight(ending=ending, turn_limit=command.turns or (USUAL_TURNS if ending == "turns" else None))
    play.change(key=str(play.context.luck))
    if command.quick is not None:
        play.battle = replace(play.battle, prefers_quick=command.quick)
        play.change(quick=command.quick)
    play.kit = Tables(fists=play.tables.fists)
    for side in sides:
        if isinstance(side, Group):
            name = add_side(play, side.name.strip(), verbatim(side.name.strip()))
            for guy in side.guys:
                recruit(play, guy, name)
        else:
            band = warbands.called(play, side)
            for line in band.left_out:
                play.insist(None if band.guys else line)
                play.tell(line.code, **line.params)
            name = add_side(play, band.side, band.name)
            for guy in band.guys:
                recruit(play, guy, name)
        if not any(piece.fights and piece.side == name for piece in play.fight.pieces):
            raise Refused("battle_nobody_fights", side=play.side(name).label)
    play.tell("battle_begins", sides=tuple(side.label for side in play.fight.sides))


def _called_now(play: Play, name: str) -> str:
    return play.battle.new_names.get(plain(name), name)


def _side_now(play: Play, side: str | Group) -> str | Group:
    if isinstance(side, Group):
        return replace(side, guys=tuple(_called_now(play, guy) if isinstance(guy, str) else guy for guy in side.guys))
    if key_in(warbands.on_offer(play), side):
        return side
    # A Guy who fights alone gives the side their name.
    name = plain(_called_now(play, side))
    return next((sheet.warband or sheet.name for sheet in play.battle.saved if plain(sheet.name) == name), side)


def rematch(play: Play) -> None:
    """Starts the finished battle again.

    The same figures stand for the same Guys, once they are back where they began. The scenery stays.
    """
    terms, before = play.battle.terms, {_called_now(play, piece.key): piece for piece in play.fight.pieces}
    if terms is None or not play.fight.over:
        raise Refused("battle_no_rematch")
    table_rolls, quick, scenery = play.fight.table_rolls, play.fight.quick, play.fight.scenery
    owners = tuple(replace(each, guys=tuple(_called_now(play, key) for key in each.guys)) for each in play.fight.owners)
    new_battle(play, NewBattle(tuple(_side_now(play, side) for side in terms.sides), terms.ending, terms.turns))
    play.change(table_rolls=table_rolls, quick=quick, owners=owners, scenery=scenery)
    play.battle = replace(
        play.battle, terms=replace(play.battle.terms or terms, against_brickref=terms.against_brickref)
    )
    for piece in play.fight.pieces:
        if was := before.get(piece.key):
            play.update(piece.key, tactic=was.tactic)
        if was and was.start:
            watched = piece.key in play.fight.to_place and play.context.plate.seen
            portrait = was.portrait and was.number == piece.number
            play.update(piece.key, at=was.start, figure=UNSEEN if watched else None, portrait=portrait)
            waiting = tuple(key for key in play.fight.to_place if key != piece.key)
            play.change(to_place=waiting, regrouping=play.fight.regrouping or watched)


def _numbered(key: str, name: Text, taken: list[str]) -> tuple[str, Text]:
    """Adds a number to a name that is taken: a second knight is "knight 2"."""
    used = {plain(each) for each in taken}
    if plain(key) not in used:
        return key, name
    number = next(number for number in itertools.count(2) if plain(f"{key} {number}") not in used)
    return f"{key} {number}", text("battle_numbered", name=name, number=number)


def add_side(play: Play, name: str, label: Text, *, judges: bool = False) -> str:
    sides = play.fight.sides
    name, label = _numbered(name, label, [side.name for side in sides])
    play.change(sides=(*sides, Side(name, label, "purple" if judges else PLAYER_COLOURS[len(sides)], judges=judges)))
    return name


def add(play: Play, piece: Piece) -> Piece:
    pieces = play.fight.pieces
    if len(pieces) >= MOST_PIECES:
        raise Refused("battle_too_many_pieces", most=MOST_PIECES)
    key, name = _numbered(piece.key, piece.name, [each.key for each in pieces])
    piece = replace(piece, key=key, name=name, number=max((each.number for each in pieces), default=0) + 1)
    play.change(pieces=(*pieces, piece), to_place=(*play.fight.to_place, key))
    return piece


def from_creature(key: str, creature: Creature, side: str | None) -> Piece:
    return Piece(
        *(key, 0, creature.name, creature.picture, creature.kind, creature.energy, side),
        skills=creature.skills,
        punch=creature.damage,
        size=creature.size,
        speed=creature.speed,
        speeds=creature.speeds,
        temper=creature.temper,
    )


def _ready_made(play: Play) -> dict[str, ReadyGuy | Creature]:
    return {**play.tables.creatures, **play.tables.guys}


def known(play: Play) -> dict[str, Sheet | ReadyGuy | Creature]:
    """All the Guys and creatures that can be recruited. A saved Guy wins over a ready-made one of the same name."""
    saved = {sheet.name: sheet for sheet in play.battle.saved}
    return {**saved, **{warbands.distinct(key, saved): entry for key, entry in _ready_made(play).items()}}


def find(play: Play, name: str) -> tuple[str, Sheet | ReadyGuy | Creature] | None:
    entries, everyone = _ready_made(play), known(play)
    if key := warbands.ready_made(entries, name):
        return key, entries[key]
    return (key, everyone[key]) if (key := key_in(everyone, name)) else None


def recruit(play: Play, who: str | Sheet, side: str | None) -> Piece:
    key, found = (who.name, who) if isinstance(who, Sheet) else find(play, who) or look_up(known(play), who)
    if isinstance(found, Sheet):
        return _enlist(play, found, side)
    if isinstance(found, ReadyGuy):
        return _enlist(play, found.sheet, side, found.name, found.picture)
    return add(play, from_creature(key, found, side))


def _enlist(play: Play, sheet: Sheet, side: str | None, name: Text | None = None, picture: str = HOME_MADE) -> Piece:
    sheet, rolled = _with_energy(play, checked(sheet, play.tables)), sheet.energy is None
    play.pack(sheet.items, sheet.spells)
    guy = Piece(sheet.name, 0, name or verbatim(sheet.name), picture, "guy", sheet.energy or 1, side)
    guy = add(play, replace(guy, skills=sheet.skills, manna=sheet.manna, spells=sheet.spells, items=sheet.items))
    if rolled:
        play.tell("battle_energy_rolled", guy=guy.name, count=guy.base_energy)
    if sheet.rides:
        animal = add(play, from_creature(sheet.rides, play.tables.creatures[sheet.rides], side))
        play.change(to_place=play.fight.to_place[:-1])
        guy = play.update(guy.key, mount=animal.key)
    return guy
