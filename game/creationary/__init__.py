"""LEGO Creationary: roll a category, build what the card says, and let the others guess."""

from brickref.game.creationary.rules import CreationaryRules
from brickref.game.creationary.state import Creationary, CreationaryBox
from brickref.game.creationary.viewing import CreationaryView

__all__ = ["Creationary", "CreationaryBox", "CreationaryRules", "CreationaryView"]
