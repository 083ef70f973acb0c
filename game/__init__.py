"""The rules of both games, and the table around them. Only the names listed here are public."""

from brickref.game.decoding import decode
from brickref.game.referee import apply
from brickref.game.table import new_table
from brickref.game.text import Refused
from brickref.game.viewing import view

__all__ = ["Refused", "apply", "decode", "new_table", "view"]
