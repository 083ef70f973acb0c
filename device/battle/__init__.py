"""Fantasy Battle's files: our house rules, and a family's changes to them."""

from brickref.device.battle.keeper import Keeper
from brickref.device.battle.loader import load_box

__all__ = ["Keeper", "load_box"]
