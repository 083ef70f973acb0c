"""What the table wants of the camera."""

from typing import Literal

from brickref.game.model.requests import Misread
from brickref.game.model.status import Tile
from brickref.game.model.table_test import DieKind
from brickref.game.model.values import Frozen


class AwaitedDice(Frozen, frozen=True):
    """LEGO dice, ordinary ones or, with None, either; and how many, if the game knows."""

    kind: Literal["lego", "d6"] | None
    count: int | None = None
    due: bool = False  # the game is waiting for a roll at this moment
    may_be_placed: bool = False  # the game invites players to turn the die by hand


class AwaitedFigures(Frozen, frozen=True):
    """The numbers of the figures that are still in the game, and how many more should be on the plate than are seen."""

    in_play: frozenset[int]
    missing: int = 0


class CameraOrders(Frozen, frozen=True):
    """All that the camera should be doing now. What it should do once, such as take a photo, is a `Request`."""

    live: bool = False  # send pictures of the whole table
    plate: bool = False  # send pictures of the plate
    models: bool = False  # tell of each model that is built or put down
    structures: bool = False  # tell what stands on the plate
    aim: bool = False  # judge its own view
    survey: bool = False  # send a picture from every camera, in place of watching the table
    tiles: frozenset[Tile] | None = None  # trust only these; None trusts any
    awaited: AwaitedDice | None = None
    figures: AwaitedFigures | None = None
    figures_seen: int = 0  # how many the game had been told of when it said that
    teach: str | None = None  # the name of the tile to learn
    misreads: tuple[Misread, ...] = ()  # what to have learnt from, the newest last
    test: DieKind | None = None  # film a test with this die, and tell of nothing but `SawInTest`
    record: bool = False  # keep the last seconds at hand, to save them at a correction
