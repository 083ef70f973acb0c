"""Keeps the heroes who are the family's own Guys in step with their saved sheets."""

from collections import Counter

from msgspec.structs import replace

from brickref.game.games.adventure import party
from brickref.game.games.adventure.state import Hero, Party
from brickref.game.games.battle import gear, sheets
from brickref.game.games.battle.play import Play
from brickref.game.games.battle.sheets import plain
from brickref.game.games.battle.tables import MOST_AMOUNT, Sheet


def up_to_date(play: Play, heroes: Party) -> Party:
    """Updates the heroes from their saved sheets.

    `play` knows the saved Guys. A hero stays as they are if their Guy is deleted or no longer fits the tables.
    """
    saved = {plain(sheet.name): sheet for sheet in play.battle.saved}
    for place, hero in enumerate(heroes.heroes):
        name = plain(hero.sheet.name if hero.sheet else hero.piece.key)
        sheet = saved.get(plain(play.battle.renamed.get(name, name))) if hero.is_saved_guy else None
        if sheet and sheet != hero.sheet and not sheets.problem(sheet, play.tables):
            heroes = _changed(play, heroes, place, sheet)
    return heroes


def _changed(play: Play, heroes: Party, place: int, sheet: Sheet) -> Party:
    """The hero at this place becomes what the sheet says, plus all that they have learnt and found."""
    old = heroes.heroes[place]
    before = old.sheet or _as_far_as_known(heroes, old, sheet)
    play.kit = heroes.kit
    play.change(pieces=tuple(hero.piece for hero in heroes.heroes if hero is not heroes.heroes[place]))
    new = party.recruited(play, sheet.name)
    piece, points = new.piece, old.points
    if before.name == sheet.name:
        piece = replace(piece, key=old.piece.key, name=old.piece.name)
    skills = dict(piece.skills)
    for skill, level in old.piece.skills.items():
        if (learnt := level - before.skills.get(skill, 0)) > 0:
            wanted = skills.get(skill, 0) + learnt
            skills[skill] = min(wanted, new.skill_max)
            points += wanted - skills[skill]  # what no longer fits can be spent again
    manna = min(MOST_AMOUNT, piece.manna + max(0, old.piece.manna - before.manna))
    added = Counter(piece.items) - Counter(before.items)
    carried, spare = old.piece.items, heroes.spare
    for key in (Counter(before.items) - Counter(piece.items)).elements():
        if key in carried:
            carried = gear.without(carried, key)
        elif key in spare:
            spare = gear.without(spare, key)
    new = replace(new, piece=replace(piece, skills=skills, manna=manna, items=()), points=points, along=old.along)
    everyone = (*heroes.heroes[:place], new, *heroes.heroes[place + 1 :])
    heroes = replace(heroes, heroes=everyone, kit=play.kit, spare=spare)
    for key in (*added.elements(), *carried):
        heroes = party.handed(heroes, piece.key, key)
    return heroes


def _as_far_as_known(heroes: Party, hero: Hero, sheet: Sheet) -> Sheet:
    """Estimates the sheet that a hero started with, which Brickref 0.1 did not store.

    Whatever the hero has beyond today's `sheet` counts as learnt or found.
    """
    piece = hero.piece
    return replace(
        sheet,
        name=piece.key,
        skills={skill: min(level, piece.skills.get(skill, 0)) for skill, level in sheet.skills.items()},
        manna=min(sheet.manna, piece.manna),
        items=tuple((Counter(sheet.items) & Counter(party.belongings(heroes))).elements()),
    )
