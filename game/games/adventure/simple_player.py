"""Plays an adventure's heroes, for balancing. They head for the goal, and fight as the table's own pieces do."""

import dataclasses
import random
from dataclasses import dataclass

from brickref.game.games.adventure import conditions, deeds, helping
from brickref.game.games.adventure.commands import Built, NewAdventure, ReadOn
from brickref.game.games.adventure.quest_play import QuestPlay
from brickref.game.games.adventure.rules import AdventureRules
from brickref.game.games.adventure.script import AdventureBox
from brickref.game.games.adventure.state import Adventures
from brickref.game.games.battle import actions, autoplay, offers, tactics
from brickref.game.games.battle.commands import EndTurn, Mount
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


def play_through(box: AdventureBox, start: NewAdventure, seed: str, plate: Plate | None = None) -> Tally:
    """Plays one adventure to its end on the map, with the table rolling all dice. Raises whatever the rules refuse."""
    rules, luck, state = AdventureRules(), random.Random(seed), Adventures()
    context = Context(box, plate or Plate(), Preferences(), Status(), 0)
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
    if build := play.progress.build:
        return ReadOn() if build.stands else Built()  # where the script has it
    wishes = (wish(play, guy) for guy in play.fight.pieces if play.can_act(guy))
    return autoplay.next_command(play) or next(filter(None, wishes), EndTurn())


def wish(play: QuestPlay, guy: Piece) -> Command | None:
    if doable := deeds.doable(play, guy):
        return doable[0].command
    step = play.goal()
    aim = deeds.aim_of(play, guy)
    if aim and helping.to_fetch(play, guy, step) and (move := deeds.move_to(play, guy, aim.body)):
        return move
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
    intent = tactics.fight(play, guy, [first]) if first else None
    intent = intent or tactics.fight(play, guy, offers.standing_foes(play, guy))
    return intent.command if intent else None
