"""What the table needs from any game that holds a battle. Fantasy Battle and adventures both build on it."""

import dataclasses
from abc import abstractmethod
from typing import Generic

from msgspec.structs import replace

from brickref.game.games.battle import (
    awards,
    hands_free,
    menus,
    movement,
    muster,
    owners,
    positions,
    tactics,
    taps,
    throws,
)
from brickref.game.games.battle.menus import readings
from brickref.game.games.battle.play import AnyPlay
from brickref.game.games.battle.state import AnyBattle, Battle
from brickref.game.model.camera import AwaitedDice, AwaitedFigures
from brickref.game.model.commands import Command, Correction, Open
from brickref.game.model.plate import Plate, Range
from brickref.game.model.players import Badge, Cast
from brickref.game.model.prompt import Choice, Prompt
from brickref.game.model.rules import Box, Context, Outcome, Rules, State
from brickref.game.model.status import SeenDie
from brickref.game.model.values import Spot


def to_regroup(battle: AnyBattle, put_away: int) -> AnyBattle:
    """The battle with its figures to be found again by where they stood."""
    if battle.fight is None or all(piece.figure is None for piece in battle.fight.pieces):
        return battle
    return replace(battle, fight=replace(battle.fight, regrouping=True, put_away=put_away), rewinds=(), result_s=0.0)


class FightRules(Rules[State, Box], Generic[State, Box, AnyPlay]):
    fewest_players = 1

    @abstractmethod
    def battle(self, state: State) -> Battle: ...

    @abstractmethod
    def with_battle(self, state: State, battle: Battle) -> State: ...

    @abstractmethod
    def play(self, state: State, context: Context[Box]) -> AnyPlay:
        """A working copy of the game, as it was stored."""

    def now(self, state: State, context: Context[Box]) -> AnyPlay:
        """A working copy with its pieces where the figures are now."""
        play = self.play(state, context)
        positions.follow(play)
        return play

    def after_figures(
        self, state: State, before: Plate, context: Context[Box]
    ) -> tuple[AnyPlay, tactics.Intent | None]:
        """A working copy that has followed the change of the plate, and the table's move that was announced before."""
        # If everyone was back in place already, this change is a move like any other.
        play = self.now(state, dataclasses.replace(context, plate=before))
        play.context = dataclasses.replace(play.context, plate=context.plate)
        announced = tactics.intent(play)
        hands_free.figures_changed(play, before)
        return play, announced

    def under_way(self, state: State) -> bool:
        fight = self.battle(state).fight
        return fight is not None and not fight.over

    def cast(self, state: State) -> Cast:
        fight = self.battle(state).fight
        return owners.cast(fight) if fight and fight.owners else Cast()

    def with_player(self, state: State, name: str, badge: Badge) -> State:
        return self.with_battle(state, owners.with_badge(self.battle(state), name, badge))

    def chosen(self, state: State, context: Context[Box]) -> State:
        return self.set_aside(state)

    def elapse(self, state: State, seconds: float) -> Outcome[State]:
        battle = self.battle(state)
        if not battle.result_s:
            return state, ()
        return self.with_battle(state, replace(battle, result_s=max(0.0, battle.result_s - seconds))), ()

    def options(self, state: State, context: Context[Box]) -> tuple[Choice, ...]:
        return menus.options(self.now(state, context)) if self.under_way(state) else ()

    def menu(self, state: State, opened: Open, context: Context[Box]) -> Prompt | None:
        return menus.menu(self.now(state, context), opened)

    def awaits_roll(self, state: State) -> bool:
        fight = self.battle(state).fight
        return fight is not None and fight.task is not None

    def awaited(self, state: State) -> AwaitedDice | None:
        throw = throws.awaited(self.battle(state).fight)
        return AwaitedDice(None, throw.missing) if throw else None  # the LEGO die may stand in for ordinary ones

    def awaited_figures(self, state: State, context: Context[Box]) -> AwaitedFigures | None:
        return positions.awaited(self.play(state, context)) if self.under_way(state) else None

    def reading(self, state: State, dice: tuple[SeenDie, ...], context: Context[Box]) -> Command | Prompt | None:
        play = self.now(state, context)
        # While the figures are being put back, a die that turns up is not taken for a throw.
        return menus.prompt(play) if play.fight.regrouping else readings.reading(play, dice)

    def accepted(
        self, state: State, offered: tuple[Command, ...], dice: tuple[SeenDie, ...], context: Context[Box]
    ) -> Command | None:
        return hands_free.accepted(self.now(state, context), offered, dice) if self.under_way(state) else None

    def is_next_throw(
        self, state: State, doubted: tuple[SeenDie, ...], dice: tuple[SeenDie, ...], context: Context[Box]
    ) -> bool:
        return readings.is_defence(self.now(state, context), doubted, dice)

    def correction(self, state: State, correction: Correction, context: Context[Box]) -> Command | None:
        return positions.correction(self.now(state, context), correction) if self.under_way(state) else None

    def measure(self, state: State, start: Spot, end: Spot, context: Context[Box]) -> Range | None:
        return taps.measure(self.now(state, context), start, end) if self.battle(state).fight else None

    def restarted(self, state: State) -> State:
        return self.set_aside(state) if self.under_way(state) else state

    def set_aside(self, state: State) -> State:
        battle = self.battle(state)
        if battle.fight is None or battle.fight.over:
            return self.with_battle(state, awards.put_away(battle))
        if battle.fight.regrouping:
            return state
        return self.with_battle(state, to_regroup(battle, battle.fight.put_away + 1))

    def undone(self, earlier: State, current: State) -> State:
        then, now = self.battle(earlier), self.battle(current)
        if then.fight and now.fight and then.fight.put_away < now.fight.put_away:
            then = to_regroup(then, now.fight.put_away)
        elif then.fight and now.fight:
            then = replace(then, fight=movement.taken_back(then.fight, now.fight))
        return self.with_battle(earlier, muster.saved_after_undo(then, now))
