"""Fantasy Battle, as the table sees it."""

from typing import ClassVar

from brickref.game.games.battle import awards, dispatch, forms, lead, menus, owners, players, table_go, view_builder
from brickref.game.games.battle.commands import PUBLIC_COMMANDS, DeleteGuy, NewBattle, SaveGuy
from brickref.game.games.battle.fight_rules import FightRules
from brickref.game.games.battle.migrations import from_version_1
from brickref.game.games.battle.play import Play
from brickref.game.games.battle.state import Battle
from brickref.game.games.battle.tables import BattleBox
from brickref.game.games.battle.views import BattleView
from brickref.game.model.album import Album
from brickref.game.model.commands import Command, Point, Roll
from brickref.game.model.form import Form, Option
from brickref.game.model.migration import Migrations
from brickref.game.model.plate import Plate
from brickref.game.model.players import Player
from brickref.game.model.prompt import Choice, Prompt
from brickref.game.model.rules import Context, Outcome, Viewer
from brickref.game.model.standings import Standing
from brickref.game.model.text import text


class BattleRules(FightRules[Battle, BattleBox, Play]):
    commands = (*PUBLIC_COMMANDS, Roll, Point)
    starters = (NewBattle,)
    anytime = (SaveGuy, DeleteGuy)
    migrations: ClassVar[Migrations] = {1: from_version_1}

    def battle(self, state: Battle) -> Battle:
        return state

    def with_battle(self, state: Battle, battle: Battle) -> Battle:
        return battle

    def play(self, state: Battle, context: Context[BattleBox]) -> Play:
        return Play(state, context)

    def apply(self, state: Battle, command: Command, context: Context[BattleBox]) -> Outcome[Battle]:
        play = Play(state, context)
        dispatch.carry_out(play, command)
        if not isinstance(command, self.anytime):
            table_go.play_on(play, dispatch.carry_out)
        return play.outcome()

    def figures_changed(self, state: Battle, before: Plate, context: Context[BattleBox]) -> Outcome[Battle]:
        if not self.under_way(state):
            return state, ()
        play, announced = self.after_figures(state, before, context)
        table_go.play_on(play, dispatch.carry_out, announced)
        lead.after_a_move(play, lead.can_strike)
        return play.outcome()

    def prompt(self, state: Battle, context: Context[BattleBox]) -> Prompt:
        return menus.prompt(self.now(state, context))

    def standing(self, state: Battle, viewer: Viewer, context: Context[BattleBox]) -> Standing:
        return view_builder.standing(self.now(state, context)) if state.fight else Standing()

    def view(self, state: Battle, viewer: Viewer, context: Context[BattleBox]) -> BattleView:
        return view_builder.battle_view(self.now(state, context), for_phone=viewer.kind == "phone")

    def forms(self, state: Battle, context: Context[BattleBox]) -> dict[str, Form]:
        play = Play(state, context)
        return {"battle": forms.new_battle(play), "battle_sheet": forms.blank_sheet(play)}

    def results(self, state: Battle, context: Context[BattleBox]) -> dict[str, Album]:
        if state.fight is None or not state.fight.over:
            return {}
        play = Play(state, context)
        return players.results(play, awards.ending(play).awards)

    def without_player(self, state: Battle, player: Player) -> Battle:
        return players.without_guys(owners.with_badge(state, player.name, None), player)

    def guys(self, state: Battle, context: Context[BattleBox]) -> tuple[Option, ...]:
        return players.guys(Play(state, context))

    def renamed_guys(self, before: Battle, after: Battle) -> dict[str, str]:
        return players.renamed_guys(before, after)

    def sequel(self, state: Battle, context: Context[BattleBox]) -> Choice | None:
        again = None if self.under_way(state) else players.again(Play(state, context))
        return Choice(text("play_it_again"), again, note=text("game_battle")) if again else None

    def deletes(self, before: Battle, after: Battle) -> bool:
        return any(sheet not in after.saved for sheet in before.saved)

    def is_undo_step(self, command: Command) -> bool:
        return not isinstance(command, SaveGuy)
