"""Brings heroes, monsters and scenery onto the plate."""

import math
from collections.abc import Sequence

from msgspec.structs import replace

from brickref.game.games.adventure import scenery
from brickref.game.games.adventure.party import USUAL
from brickref.game.games.adventure.quest_play import QuestPlay
from brickref.game.games.adventure.state import HEROES, MONSTERS, OPENING, Difficulty, Progress, QuestFight
from brickref.game.games.battle import gear, muster, tactics
from brickref.game.games.battle.state import Piece, Side
from brickref.game.games.battle.tables import (
    ACTIONS,
    FIGHT,
    MOST_AMOUNT,
    MOST_LEVELS,
    MOST_MINUS,
    MOST_PLUS,
    RIDE,
    Dice,
)
from brickref.game.games.battle.terrain import Body
from brickref.game.games.battle.warbands import READY_MADE
from brickref.game.model.text import text
from brickref.game.model.values import Spot

STRENGTH: dict[Difficulty, float] = {"easy": 0.65, "normal": 1, "hard": 1.4}
MORE_TURNS: dict[Difficulty, int] = {"easy": 3, "normal": 0, "hard": -1}
USUAL_ENERGY = (15, 24, 34, 43)  # of one to four of the usual heroes together
FIRST_NUMBER = 101  # portraits go by a piece's number, and a battle that is set aside keeps its own
APART = 4  # pips between two flags
ABOUT = ((0, 0), (0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1), (0, 2), (0, -2), (2, 0), (-2, 0))

assert len(USUAL_ENERGY) == len(USUAL)


def begin(play: QuestPlay) -> None:
    script, quest = play.script, play.quest
    sides = (
        Side(HEROES, text("adventure_heroes"), "blue"),
        Side(MONSTERS, text("battle_monsters"), "purple", judges=True),
    )
    play.fight = QuestFight(sides, ending="judge", turn_limit=turn_limit(play), progress=Progress(passages=(OPENING,)))
    play.change(quick=quest.quick, key=str(play.context.luck))
    play.kit = quest.party.kit
    play.pack_things()
    for key in filter(script.there_at_first, script.sites):
        show(play, key)
    reserved = [play.spot(role.at) for key, role in script.roles.items() if script.there_at_first(key)]
    for number, hero in enumerate(quest.party.along, FIRST_NUMBER):
        piece = replace(hero.piece, number=number, skills=_with_lent_dice(play, hero.piece))
        piece = replace(piece, key=script.key_for(piece.key), at=_free_spot(play, script.start, reserved))
        play.change(pieces=(*play.fight.pieces, piece), to_place=(*play.fight.to_place, piece.key))
    for key in filter(script.there_at_first, script.roles):
        show(play, key)


def turn_limit(play: QuestPlay) -> int:
    script = play.script
    return script.turns if script.hold_out else max(1, script.turns + MORE_TURNS[play.quest.difficulty])


def _with_lent_dice(play: QuestPlay, hero: Piece) -> dict[str, int]:
    """Lends one die, for this adventure, to a hero who has none of the skills that it needs. This is a house rule."""
    wanted = [step.test for step in play.script.steps.values() if step.test]
    creatures = (play.tables.creatures.get(role.like) for role in play.script.roles.values())
    wanted += [(RIDE,)] if any(creature and creature.speeds for creature in creatures) else []
    return hero.skills | {skills[0]: 1 for skills in wanted if not any(map(hero.skills.get, skills))}


def _free_spot(play: QuestPlay, written: Spot, reserved: Sequence[Spot] = ()) -> Spot:
    """The spot that the script gives, or the nearest one round it that is not taken."""
    (x, y), terrain = play.spot(written), play.terrain
    across, down = terrain.studs
    taken = [*reserved, *(piece.at for piece in play.fight.pieces if piece.at)]
    for spot in ((x + right * APART, y + below * APART) for right, below in ABOUT):
        inside = 1 <= spot[0] <= across - 1 and 1 <= spot[1] <= down - 1 and not terrain.is_in_wall(spot)
        if inside and all(math.dist(spot, at) >= APART - 1 for at in taken) and terrain.walk(Body((x, y)), spot) < 10:
            return spot
    return x, y


def strength(play: QuestPlay) -> float:
    """The monsters' strength against this party. It is lower for frail heroes, but no higher for tough ones."""
    along = play.quest.party.along
    frail = sum(gear.full_energy(hero.piece, play.kit) for hero in along) / USUAL_ENERGY[len(along) - 1]
    return play.script.strength[len(along) - 1] / 100 * STRENGTH[play.quest.difficulty] * min(1, frail)


def _strengthened(piece: Piece, factor: float, fists: Dice) -> Piece:
    """Scales a monster to a strength. Twice as strong is twice the Energy Points, two more damage and one more die."""
    doublings, punch = math.log2(factor), piece.punch or fists
    dice = min(MOST_LEVELS, max(1, piece.skills.get(FIGHT, 0) + round(doublings * 0.9)))
    return replace(
        piece,
        base_energy=min(MOST_AMOUNT, max(1, round(piece.base_energy * factor))),
        punch=replace(punch, plus=min(MOST_PLUS, max(-MOST_MINUS, punch.plus + round(2 * doublings)))),
        skills=piece.skills | {FIGHT: dice},
    )


def show(play: QuestPlay, key: str) -> None:
    if key in play.script.sites:
        scenery.put(play, key, [scenery.as_written(play, key)])
    elif play.find(key) is None:
        fight, takes_part = play.fight, play.script.roles[key].heroes <= len(play.quest.party.along)
        if takes_part and (piece := as_it_enters(play, key)):
            play.change(pieces=(*fight.pieces, piece), to_place=(*fight.to_place, key))
        else:
            play.note(gone=(*play.progress.gone, key))


def as_it_enters(play: QuestPlay, key: str) -> Piece | None:
    """The piece for one of the story's figures. None if there is no room, or the tables no longer have its model."""
    role, before = play.script.roles.get(key), play.fight
    known = role is not None and (role.like in play.tables.creatures or role.like in play.tables.guys)
    if role is None or not known or len(before.pieces) >= muster.MOST_PIECES - 1:
        return None
    model = muster.recruit(play, READY_MADE + role.like, None)
    play.fight = before
    items = tuple(item for item in role.items if item in play.kit.items or item in play.tables.items)
    play.pack(items)
    piece = replace(
        model,
        key=key,
        name=play.words(role.name) if role.name else model.name,
        picture=role.picture or model.picture,
        side=HEROES if role.friend else MONSTERS if model.fights else None,
        base_energy=role.energy or model.base_energy,
        speed=model.speed if role.speed is None else role.speed,
        size=model.size if role.size is None else role.size,
        punch=role.damage or model.punch,
        skills=model.skills | role.skills,
        items=(*model.items, *items),
        mount=None,
        floats=role.floats,
        at=_free_spot(play, role.at),
        # A monster gives fair warning: it acts from the next turn on.
        actions=ACTIONS if play.fight.turn and (role.friend or model.speeds) and model.kind != "building" else 0,
    )
    if piece.fights and not role.friend:
        piece = _strengthened(replace(piece, tactic=tactics.usual(model)), strength(play), play.kit.fists)
    return replace(piece, tactic=role.tactic) if piece.fights and role.tactic else piece
