"""A simple player, for balancing: it heads for the goal, and fights whatever is in the way."""

import dataclasses
import math
import random
from dataclasses import dataclass

from brickref.game.games.adventure import conditions, deeds
from brickref.game.games.adventure.commands import NewAdventure, ReadOn
from brickref.game.games.adventure.quest_play import QuestPlay
from brickref.game.games.adventure.rules import AdventureRules
from brickref.game.games.adventure.script import AdventureBox
from brickref.game.games.adventure.state import Adventures
from brickref.game.games.battle import actions, offers, table_go, tactics
from brickref.game.games.battle.commands import BeginBattle, EndTurn, Mount, Move, RollForMe
from brickref.game.games.battle.state import Piece
from brickref.game.model.commands import Command
from brickref.game.model.plate import Plate
from brickref.game.model.preferences import Preferences
from brickref.game.model.rules import Context
from brickref.game.model.status import Status

MOST_COMMANDS = 20_000  # far more than the longest adventure that a file may hold


@dataclass(frozen=True)
class Tally:
    won: bool
    turns: int
    commands: int
    steps: tuple[str, ...]


def play_through(box: AdventureBox, start: NewAdventure, seed: str) -> Tally:
    """On the map, with the table rolling all dice. Whatever the rules refuse is raised."""
    rules, luck, state = AdventureRules(), random.Random(seed), Adventures()
    context = Context(box, Plate(), Preferences(), Status(), 0)
    command: Command = start
    for count in range(1, MOST_COMMANDS):
        context = dataclasses.replace(context, luck=luck.getrandbits(48))
        state, _ = rules.apply(state, command, context)
        assert state.quest
        play = QuestPlay(state.quest, state.battle, context)
        if state.quest.won is not None:
            return Tally(state.quest.won, play.fight.turn, count, tuple(play.progress.done))
        command = next_command(play)
    raise RuntimeError(f"{start.adventure} has stalled with seed {seed}")


def next_command(play: QuestPlay) -> Command:
    if play.progress.passages:
        return ReadOn()
    if play.fight.to_place:
        return BeginBattle()
    if play.fight.task:
        return RollForMe()
    if intent := tactics.intent(play):
        return table_go.onto_the_flag(intent)
    wishes = (_wish(play, guy) for guy in play.fight.pieces if play.can_act(guy))
    return next(filter(None, wishes), EndTurn())


def _wish(play: QuestPlay, guy: Piece) -> Command | None:
    if doable := deeds.takings(play, guy) or deeds.tests(play, guy):
        return doable[0].command
    step = play.goal()
    aim = deeds.aim(play, step, guy.at)
    if step is None or aim is None:
        return _fight(play, guy, None)
    if aim.foe:
        return _fight(play, guy, aim.foe)
    if (animal := play.find(aim.key)) and step.riding and actions.can_be_mounted(play, guy, animal):
        able = not actions.mount_objection(play, guy, animal, play.range(guy, animal))
        return Mount(animal.key, guy=guy.key) if able else deeds.move_to(play, guy, aim.body)
    if not conditions.may_be(play, guy, step):
        return _fight(play, guy, None)
    if step.test and (foe := conditions.in_the_way(play, guy, step)):
        return _fight(play, guy, foe)
    return deeds.move_to(play, guy, aim.body) or _fight(play, guy, None)


def _fight(play: QuestPlay, guy: Piece, first: Piece | None) -> Command | None:
    foes = offers.standing_foes(play, guy)
    foes.sort(key=lambda foe: (foe is not first, math.dist(foe.at or (0, 0), guy.at or (0, 0))))
    for foe in foes:
        if intent := tactics.go_for(play, guy, foe):
            return Move(intent.route[-1], guy=guy.key) if intent.route else intent.deed
    return None
