"""LEGO Creationary."""

from brickref.game.values import Frozen


class Creationary(Frozen, frozen=True):
    pass


class CreationaryBox(Frozen, frozen=True):
    pass


class CreationaryView(Frozen, frozen=True):
    pass


class CreationaryRules:
    pass
