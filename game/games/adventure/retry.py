"""Trying a lost adventure again from its last piece of story."""

from msgspec.structs import replace

from brickref.game.games.adventure import line_up
from brickref.game.games.adventure.quest_play import QuestPlay
from brickref.game.games.adventure.state import MONSTERS, Difficulty, QuestBattle, QuestFight
from brickref.game.games.battle import gear
from brickref.game.games.battle.fight_rules import to_regroup

MOST_CHECKPOINTS = 2  # the one before the last serves if a fixed die takes the last back


def _checkpoints(play: QuestPlay) -> list[QuestFight]:
    done = play.progress.done.keys()
    return [each for each in play.battle.checkpoints if each.progress.done.keys() <= done]


def keep_checkpoint(play: QuestPlay) -> None:
    """For when a piece of the story has just been told."""
    play.battle = replace(play.battle, checkpoints=(*_checkpoints(play), play.fight)[-MOST_CHECKPOINTS:])


def is_possible(play: QuestPlay) -> bool:
    return play.quest.won is False and bool(_checkpoints(play))


def from_checkpoint(play: QuestPlay, difficulty: Difficulty) -> None:
    """Everyone is back where they were, the heroes are fresh, and at least half the turns are left."""
    lost, then = play.fight, _checkpoints(play)[-1]
    eased, play.quest = difficulty != play.quest.difficulty, replace(play.quest, won=None, difficulty=difficulty)
    turns = line_up.turn_limit(play)
    limit = then.turn_limit if play.script.hold_out else max(turns, then.turn + turns // 2)
    play.fight = replace(then, owners=lost.owners, turn_limit=limit, table_rolls=lost.table_rolls)
    play.note(passages=then.progress.passages[-1:])
    _refresh(play)
    if eased:
        _weaken_monsters(play)
    battle = QuestBattle(play.fight, play.kit, play.battle.log, lines=play.battle.lines, checkpoints=(then,))
    play.battle = to_regroup(replace(battle, challenge=play.battle.challenge), lost.put_away + 1)
    play.fight = play.battle.fight or play.fight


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
