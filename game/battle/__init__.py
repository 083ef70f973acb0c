"""Lego Fantasy Battle."""

from brickref.game.commands import Command, Go, Open
from brickref.game.prompt import Choice, Prompt
from brickref.game.rules import Context, Outcome, Rules, Standing, Viewer
from brickref.game.status import SeenDie
from brickref.game.text import Refused, verbatim
from brickref.game.values import Frozen

__all__ = ["Battle", "BattleBox", "BattleRules", "BattleView"]


class Battle(Frozen, frozen=True):
    pass


class BattleBox(Frozen, frozen=True):
    pass


class BattleView(Frozen, frozen=True):
    pass


class BattleRules(Rules[Battle, BattleBox]):
    commands = ()
    starters = ()

    def apply(self, state: Battle, command: Command, context: Context[BattleBox]) -> Outcome[Battle]:
        raise Refused("battle_none")

    def under_way(self, state: Battle) -> bool:
        return False

    def prompt(self, state: Battle, context: Context[BattleBox]) -> Prompt:
        return Prompt(verbatim("Fantasy Battle"), choices=(Choice(verbatim("Home"), Go("home")),))

    def options(self, state: Battle, context: Context[BattleBox]) -> tuple[Choice, ...]:
        return ()

    def menu(self, state: Battle, opened: Open, context: Context[BattleBox]) -> Prompt | None:
        return None

    def standing(self, state: Battle, viewer: Viewer, context: Context[BattleBox]) -> Standing:
        return Standing()

    def view(self, state: Battle, viewer: Viewer, context: Context[BattleBox]) -> BattleView:
        return BattleView()

    def awaits_roll(self, state: Battle) -> bool:
        return False

    def reading(self, state: Battle, dice: tuple[SeenDie, ...], context: Context[BattleBox]) -> Command | Prompt:
        return self.prompt(state, context)
