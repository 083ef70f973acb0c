"""Fantasy Battle, as the table sees it."""

import dataclasses

from msgspec.structs import replace

from brickref.game.games.battle import (
    awards,
    dispatch,
    hands_free,
    menus,
    movement,
    muster,
    positions,
    table_go,
    tactics,
    throws,
    view_builder,
)
from brickref.game.games.battle.commands import PUBLIC_COMMANDS, DeleteGuy, NewBattle, SaveGuy
from brickref.game.games.battle.menus import readings
from brickref.game.games.battle.play import Play
from brickref.game.games.battle.state import Battle
from brickref.game.games.battle.tables import BattleBox
from brickref.game.games.battle.views import BattleView
from brickref.game.model.camera import AwaitedDice
from brickref.game.model.commands import Command, Correction, Open, Point, Roll
from brickref.game.model.plate import Plate
from brickref.game.model.prompt import Choice, Prompt
from brickref.game.model.rules import Context, Outcome, Rules, Viewer
from brickref.game.model.standings import Standing
from brickref.game.model.status import SeenDie


def _now(state: Battle, context: Context[BattleBox]) -> Play:
    """The battle with its pieces where the figures are now, to look at."""
    play = Play(state, context)
    positions.follow(play)
    return play


def _scattered(state: Battle, put_away: int) -> Battle:
    """The figures have to be found again by where they stood."""
    if state.fight is None or all(piece.figure is None for piece in state.fight.pieces):
        return state
    return replace(state, fight=replace(state.fight, regrouping=True, put_away=put_away), rewind=None)


class BattleRules(Rules[Battle, BattleBox]):
    commands = (*PUBLIC_COMMANDS, Roll, Point)
    starters = (NewBattle,)
    anytime = (SaveGuy, DeleteGuy)

    def apply(self, state: Battle, command: Command, context: Context[BattleBox]) -> Outcome[Battle]:
        play = Play(state, context)
        dispatch.carry_out(play, command)
        if not isinstance(command, self.anytime):
            self.play_on(play, None)
        return play.outcome()

    def play_on(self, play: Play, announced: tactics.Intent | None) -> None:
        """The table plays its own pieces. An adventure overrides this, to tell its story in between."""
        table_go.play_on(play, dispatch.carry_out, announced)

    def figures_changed(self, state: Battle, before: Plate, context: Context[BattleBox]) -> Outcome[Battle]:
        if not self.under_way(state):
            return state, ()
        # If everyone was back in place already, this change is a move like any other.
        play = _now(state, dataclasses.replace(context, plate=before))
        play.context = context
        announced = tactics.intent(play)
        hands_free.figures_changed(play, before)
        self.play_on(play, announced)
        return play.outcome()

    def elapse(self, state: Battle, seconds: float) -> Outcome[Battle]:
        return replace(state, result_s=max(0.0, state.result_s - seconds)) if state.result_s else state, ()

    def under_way(self, state: Battle) -> bool:
        return state.fight is not None and not state.fight.over

    def prompt(self, state: Battle, context: Context[BattleBox]) -> Prompt:
        return menus.prompt(_now(state, context))

    def options(self, state: Battle, context: Context[BattleBox]) -> tuple[Choice, ...]:
        return menus.options(_now(state, context))

    def menu(self, state: Battle, opened: Open, context: Context[BattleBox]) -> Prompt | None:
        return menus.menu(_now(state, context), opened)

    def standing(self, state: Battle, viewer: Viewer, context: Context[BattleBox]) -> Standing:
        return view_builder.standing(_now(state, context)) if state.fight else Standing()

    def view(self, state: Battle, viewer: Viewer, context: Context[BattleBox]) -> BattleView:
        return view_builder.battle_view(_now(state, context), with_catalogue=viewer.kind == "phone")

    def awaits_roll(self, state: Battle) -> bool:
        return state.fight is not None and state.fight.task is not None

    def reading(self, state: Battle, dice: tuple[SeenDie, ...], context: Context[BattleBox]) -> Command | Prompt | None:
        play = _now(state, context)
        # While the table is being set up again, a die that turns up is not taken for a throw hands_free.
        return menus.prompt(play) if play.fight.regrouping else readings.reading(play, dice)

    def accepted(
        self, state: Battle, offered: tuple[Command, ...], dice: tuple[SeenDie, ...], context: Context[BattleBox]
    ) -> Command | None:
        return hands_free.accepted(_now(state, context), offered, dice) if self.under_way(state) else None

    def is_next_throw(
        self, state: Battle, doubted: tuple[SeenDie, ...], dice: tuple[SeenDie, ...], context: Context[BattleBox]
    ) -> bool:
        return readings.is_defence(_now(state, context), doubted, dice)

    def awaited(self, state: Battle) -> AwaitedDice | None:
        throw = throws.awaited(state.fight)
        # The LEGO die may stand in for ordinary ones.
        return AwaitedDice(None, throw.missing) if throw else None

    def correction(self, state: Battle, correction: Correction, context: Context[BattleBox]) -> Command | None:
        return positions.correction(_now(state, context), correction)

    def is_undo_step(self, command: Command) -> bool:
        return not isinstance(command, SaveGuy)

    def restarted(self, state: Battle) -> Battle:
        return self.set_aside(state) if self.under_way(state) else state

    def set_aside(self, state: Battle) -> Battle:
        if state.fight is None or state.fight.over:
            return awards.put_away(state)
        return state if state.fight.regrouping else _scattered(state, state.fight.put_away + 1)

    def undone(self, earlier: Battle, current: Battle) -> Battle:
        if earlier.fight and current.fight and earlier.fight.put_away < current.fight.put_away:
            earlier = _scattered(earlier, current.fight.put_away)
        elif earlier.fight and current.fight:
            earlier = replace(earlier, fight=movement.taken_back(earlier.fight, current.fight))
        return muster.saved_after_undo(earlier, current)
