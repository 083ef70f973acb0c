"""Three simulated children with a camera and one button, who count their throws and presses.

Each acts when called: they move as the simple player would, and throw for what the table offers.
The camera is never unsure.
"""

import itertools
import random
from collections.abc import Iterator

from brickref.game import apply, new_table
from brickref.game.games.adventure import AdventureBox, scenery_check, simple_player, view_builder
from brickref.game.games.adventure.commands import Attempt
from brickref.game.games.adventure.quest_play import QuestPlay
from brickref.game.games.battle import BattleBox, movement, offers, positions, tactics, throws
from brickref.game.games.battle.commands import Attack, Cast, Move
from brickref.game.games.battle.fight_rules import FightRules
from brickref.game.games.battle.play import Play
from brickref.game.games.battle.state import Piece
from brickref.game.model.bricks import Structure
from brickref.game.model.commands import Command
from brickref.game.model.events import Event
from brickref.game.model.plate import Figure
from brickref.game.model.signals import Press, Report, SawDice, SawFigures, SawPlate, SawStructures, Stock, Tick
from brickref.game.model.status import SeenDie, Tile
from brickref.game.model.text import Text
from brickref.game.model.values import Spot
from brickref.game.table import prompts

PLAYERS: dict[str, tuple[str, ...]] = {"Zoe": (), "Max": (), "Ida": ()}  # the table deals the Guys
MOST_STEPS = 2000
PAUSE_S = 30  # between any two things that the family does, so it has seen every result
THROW_HINTS = ("battle_throw_to_hit", "battle_throw_to_cast", "adventure_throw_to_try")


def _within(line: Text) -> Iterator[Text]:
    yield line
    yield from (each for inner in line.params.values() if isinstance(inner, Text) for each in _within(inner))


class TableFamily:
    def __init__(self, box: AdventureBox, seed: int) -> None:
        self.table, self.events, self.throws, self.presses = new_table(seed=seed), list[Event](), 0, 0
        self._luck, self._now, self._figures = random.Random(seed), 0.0, itertools.count(1)
        for signal in (Tick(), Stock("battle", BattleBox(box.tables)), Stock("adventure", box)):
            self.do(signal)
        self.do(Report(camera="waiting"))
        self.do(SawPlate((32, 32)))

    def do(self, command: Command) -> None:
        self.table, events = apply(self.table, command, self._now)
        self.events += events

    @property
    def play(self) -> Play:
        game = self.table.game
        assert game and isinstance(game.rules, FightRules)
        play: Play = game.rules.now(self.table.state(game), self.table.context(game))
        return play

    def play_to_the_end(self) -> Play:
        for _ in range(MOST_STEPS):
            self._now += PAUSE_S
            self.do(Tick())
            play = self.play
            if play.fight.over and (not isinstance(play, QuestPlay) or view_builder.on_last_page(play)):
                return play
            self._step(play)
        raise RuntimeError(f"stuck at {prompts.prompt(self.table).title}")

    def press(self, *, hold: bool) -> None:
        self._now += PAUSE_S
        self.presses += 1
        self.do(Press(hold))

    def _choose(self, command: Command) -> bool:
        """Taps along to the command and holds, if it is on offer."""
        prompt = prompts.prompt(self.table)
        offered = [choice.command for choice in prompt.choices]
        if command not in offered:
            return False
        for _ in range((offered.index(command) - prompts.cursor(self.table, prompt)) % len(offered)):
            self.press(hold=False)
        self.press(hold=True)
        return True

    def _throw(self, count: int) -> None:
        self.throws += 1
        self.do(SawDice(tuple(SeenDie(Tile(value=self._luck.randint(1, 6))) for _ in range(count))))

    def _put(self, play: Play, piece: Piece, at: Spot) -> None:
        """Figures whose pieces have left the battle are taken off the plate as well."""
        others = {each.figure for each in play.fight.pieces if each.key != piece.key}
        kept = (figure for figure in self.table.plate.figures if figure.id in others)
        self.do(SawFigures((*kept, Figure(piece.figure or next(self._figures), at))))

    def _free_spot(self, play: Play, piece: Piece) -> Spot:
        """Anywhere in the third of the plate that is nearest to its side's edge."""
        comrades = [each.key for each in play.fight.pieces if each.side == piece.side]
        x, y = self._luck.uniform(2, 10), 4 + 9 * comrades.index(piece.key) + self._luck.uniform(0, 5)
        return (x, y) if piece.side == play.fight.sides[0].name else (32 - x, y)

    def _step(self, play: Play) -> None:
        fight = play.fight
        if isinstance(play, QuestPlay) and prompts.prompt(self.table).scene == "adventure_story":
            self.press(hold=True)
        elif isinstance(play, QuestPlay) and (build := play.progress.build):
            self.do(SawStructures((), added=tuple(_studs(build.outline))))
        elif isinstance(play, QuestPlay) and fight.to_place and (unbuilt := scenery_check.missing(play)):
            self.do(SawStructures(tuple(Structure(tuple(_studs(each.corners)), each.colour) for each in unbuilt)))
        elif fight.to_place:
            piece = play.piece(fight.to_place[0])
            self._put(play, piece, piece.at or self._free_spot(play, piece))
        elif throw := throws.awaited(fight):
            self._throw(throw.missing)
        elif (intent := tactics.intent(play)) and intent.route:
            self._put(play, intent.guy, intent.route[-1])
        else:
            self._act(play)

    def _act(self, play: Play) -> None:
        """Only the player who is called acts. One who has nothing to do holds the button."""
        later, called = movement.ahead(play), positions.in_hand(play)
        assert called
        guy = later.piece(called.key)
        wish = _wish(later, guy) if later.can_act(guy) else None
        if isinstance(wish, Move) and wish.to:
            self._put(play, guy, wish.to)
        elif isinstance(wish, Attack | Cast | Attempt) and (count := self._dice_on_offer()):
            self._throw(count)
        elif not (wish and self._choose(wish)):
            self.press(hold=True)

    def _dice_on_offer(self) -> int:
        prompt = prompts.prompt(self.table)
        said = (each for line in (prompt.detail, *prompt.lines) if line for each in _within(line))
        return next((int(str(line.params["count"])) for line in said if line.code in THROW_HINTS), 0)


def _wish(play: Play, guy: Piece) -> Command | None:
    if isinstance(play, QuestPlay):
        return simple_player.wish(play, guy)
    intent = tactics.fight(play, guy, offers.standing_foes(play, guy))
    return intent.command if intent else None


def _studs(corners: tuple[Spot, Spot]) -> Iterator[Spot]:
    (left, top), (right, bottom) = corners
    return ((x + 0.5, y + 0.5) for x in range(int(left), int(right)) for y in range(int(top), int(bottom)))
