"""What happens in a battle."""

from brickref.game.model.events import Event
from brickref.game.model.text import Text
from brickref.game.model.values import Spot


class Logged(Event, frozen=True, tag="battle_log"):
    line: Text


class SideUp(Event, frozen=True, tag="side_up"):
    cue = "start"
    side: str
    turn: int


class TableMoves(Event, frozen=True, tag="table_moves"):
    """A piece that the table plays is to be moved `to` a flag."""

    cue = "blip"
    guy: str
    to: Spot
    line: Text


class TableAttacks(Event, frozen=True, tag="table_attacks"):
    """A piece that the table plays begins an attack, or a spell against a foe."""

    guy: str
    target: str
    line: Text


class Hit(Event, frozen=True, tag="hit"):
    cue = "score"
    guy: str
    target: str
    damage: int


class AttackMissed(Event, frozen=True, tag="miss"):
    cue = "miss"
    guy: str
    target: str


class SpellCast(Event, frozen=True, tag="spell"):
    guy: str
    target: str
    spell: str


class BeatenUp(Event, frozen=True, tag="beaten_up"):
    guy: str


class DieFixed(Event, frozen=True, tag="die_fixed"):
    throw: int
    die: int
    value: int
    line: Text  # says what was changed
