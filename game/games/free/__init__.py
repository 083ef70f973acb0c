"""Free play: reads any dice, times a round and keeps score, for a game whose rules only the family knows."""

from brickref.game.games.free.rules import FreeRules
from brickref.game.games.free.state import Free, FreeBox
from brickref.game.games.free.views import FreeView

__all__ = ["Free", "FreeBox", "FreeRules", "FreeView"]
