"""Lego Fantasy Battle. `rules` joins it to the table, `dispatch` leads from a command to its rule."""

from brickref.game.battle.rules import BattleRules
from brickref.game.battle.state import Battle
from brickref.game.battle.tables import BattleBox
from brickref.game.battle.views import BattleView

__all__ = ["Battle", "BattleBox", "BattleRules", "BattleView"]
