"""Trying a lost adventure again from its last piece of story."""

import math

from msgspec.structs import replace

from brickref.game.games.adventure import line_up
from brickref.game.games.adventure.quest_play import QuestPlay
from brickref.game.games.adventure.state import MONSTERS, Difficulty, QuestFight
from brickref.game.games.battle import gear, movement, positions

MOST_CHECKPOINTS = 2  # two, because fixing a die can take back the latest


def _checkpoints(play: QuestPlay) -> list[QuestFight]:
    done = play.progress.done.keys()
    return [each for each in play.battle.checkpoints if each.progress.done.keys() <= done]


def keep_checkpoint(play: QuestPlay) -> None:
    """Stores the fight as a point to try again from. Call it when a piece of the story has just been told."""
    play.battle = replace(
        play.battle, checkpoints=(*_checkpoints(play), movement.ahead(play).fight)[-MOST_CHECKPOINTS:]
    )


def is_possible(play: QuestPlay) -> bool:
    return play.quest.won is False and bool(_checkpoints(play))


def from_checkpoint(play: QuestPlay, difficulty: Difficulty) -> None:
    """Restarts the adventure from its last checkpoint.

    Everyone is back where they were, the heroes are fresh, and at least half the turns are left.
    """
    lost, then = play.fight, _checkpoints(play)[-1]
    eased, play.quest = difficulty != play.quest.difficulty, replace(play.quest, won=None, difficulty=difficulty)
    turns = line_up.turn_limit(play)
    limit = then.turn_limit if play.script.hold_out else max(turns, then.turn + turns // 2)
    play.fight = replace(
        then, owners=lost.owners, turn_limit=limit, table_rolls=lost.table_rolls, put_away=lost.put_away
    )
    play.note(passages=then.progress.passages[-1:])
    _refresh(play)
    if eased:
        _weaken_monsters(play)
    _ask_for_figures(play, lost)
    play.battle = replace(play.battle, checkpoints=(then,), fresh=0, result_s=0.0, fixed=None)


def _ask_for_figures(play: QuestPlay, lost: QuestFight) -> None:
    """A figure that is still in its place is known as it was. Any other is asked for at its flag."""
    lately = {piece.key: piece for piece in lost.pieces}
    for piece in positions.on_foot(play):
        last = lately.get(piece.key)
        figure = play.context.plate.figure(last.figure) if last else None
        at = figure.at if figure else last.at if last and last.figure is None else None
        in_place = at is not None and piece.at is not None and math.dist(at, piece.at) <= positions.SAME_PLACE_PIPS
        known = figure if in_place else None
        play.update(piece.key, figure=known and known.id, seen=known and known.at, doubted=False)
        play.update(piece.key, was_at=None, stood=None, portrait=last.portrait if last else piece.portrait)
        others = tuple(key for key in play.fight.to_place if key != piece.key)
        play.change(to_place=others if in_place or piece.at is None else (*others, piece.key))


def _refresh(play: QuestPlay) -> None:
    manna = {play.script.key_for(hero.piece.key): hero.piece.manna for hero in play.quest.party.along}
    for piece in play.fight.pieces:
        if piece.key in manna:
            play.update(piece.key, up_on=None, damage=0, manna=max(piece.manna, manna[piece.key]))
        elif piece.side != MONSTERS and not piece.down:
            play.update(piece.key, damage=0)


def _weaken_monsters(play: QuestPlay) -> None:
    for piece in play.fight.pieces:
        if piece.side == MONSTERS and not piece.down and (new := line_up.as_it_enters(play, piece.key)):
            weaker = play.update(piece.key, base_energy=new.base_energy, punch=new.punch, skills=new.skills)
            play.update(piece.key, damage=min(piece.damage, gear.full_energy(weaker, play.kit) - 1))
