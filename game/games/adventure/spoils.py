"""What the heroes take on an adventure, and what they bring home."""

import itertools
from collections import Counter

from msgspec.structs import replace

from brickref.game.games.adventure import party
from brickref.game.games.adventure.quest_play import QuestPlay
from brickref.game.games.adventure.script import Script
from brickref.game.games.adventure.state import Party
from brickref.game.model.text import Text, text

KEPT = " (kept)"


def packed_for(script: Script, heroes: Party) -> Party:
    """The party as it sets off. An item that it owns gets a new key if one of the story's things uses the same key.

    So a ring from an earlier win does not count as the ring that is to be fetched, and keeps its own numbers.
    """

    def key_for(key: str) -> str:
        return key + KEPT if key in script.things else key

    return replace(
        heroes,
        heroes=tuple(party.carrying(hero, map(key_for, hero.piece.items)) for hero in heroes.heroes),
        kit=replace(heroes.kit, items={key_for(key): item for key, item in heroes.kit.items.items()}),
        treasures={key_for(key): thing for key, thing in heroes.treasures.items()},
    )


def home_again(play: QuestPlay, heroes: Party, *, first_win: bool) -> tuple[Party, tuple[Text, ...]]:
    """The campaign's `heroes` after a win, and what they have gained. Whatever they lost on the way comes home too."""
    travellers = {hero.piece.key: hero.piece for hero in play.quest.party.along}
    brought = Counter(key for piece in travellers.values() for key in piece.items)
    held = [
        (who, key) for who, piece in travellers.items() for key in (play.find(play.script.key_for(who)) or piece).items
    ]
    own_keys: list[tuple[str | None, str]] = []  # each item by its key at home, and who should carry it
    finds = []
    for who, key in (*held, *((None, key) for key in play.progress.spare)):
        if brought[key]:
            brought[key] -= 1
            own_keys.append((who, key.removesuffix(KEPT)))
        elif found := _kept(play, heroes, key, first_win=first_win, so_far=[own for _, own in own_keys]):
            heroes, own = found
            own_keys.append((who, own))
            finds.append(play.kit.items[key].name)
    for key in brought.elements():
        own_keys.append((next(who for who, piece in travellers.items() if key in piece.items), key.removesuffix(KEPT)))

    skill_point = first_win and play.script.skill_point
    unpacked = (
        replace(party.carrying(hero, ()), points=hero.points + skill_point) if hero.piece.key in travellers else hero
        for hero in heroes.heroes
    )
    heroes = replace(heroes, heroes=tuple(unpacked))
    for who, key in own_keys:
        heroes = party.handed(heroes, who, key)
    rewards = [text("adventure_kept", items=tuple(finds))] if finds else []
    return heroes, (*rewards, text("adventure_skill_point")) if skill_point else tuple(rewards)


def _kept(play: QuestPlay, heroes: Party, key: str, *, first_win: bool, so_far: list[str]) -> tuple[Party, str] | None:
    """Adds a found item to the party's records. Returns the party and the item's key, or None if it is not kept.

    A treasure is earned once, and keeps the numbers that it had then. A replay gives only what the party lacks.
    """
    if (thing := play.script.things.get(key)) is None:
        if not first_win and key in (*party.belongings(heroes), *so_far):
            return None
        items = {key: play.kit.items[key]} | heroes.kit.items
        return replace(heroes, kit=replace(heroes.kit, items=items)), key
    earned = {(each.picture, *each.name.values()) for each in play.quest.party.treasures.values()}
    if not thing.treasure or (thing.picture, *thing.name.values()) in earned:
        return None
    keys = itertools.chain([key], (f"{key} {number}" for number in itertools.count(2)))
    own = next(each for each in keys if heroes.treasures.get(each, thing) == thing and each not in heroes.kit.items)
    return replace(heroes, treasures=heroes.treasures | {own: thing}), own
