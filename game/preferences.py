"""The settings that play depends on."""

from typing import Literal

from brickref.game.values import Frozen, Language

Distance = Literal["straight", "diagonals", "no_diagonals"]


class Preferences(Frozen, frozen=True):
    language: Language = "en"
    quiet: bool = False
    distance: Distance = "straight"
