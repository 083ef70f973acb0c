"""What the camera sees on the plate, for a child to tap and name."""

from brickref.device.parts import Update
from brickref.game.games.battle.paths import Corners
from brickref.game.model.values import Frozen, Spot


class Seen(Frozen, frozen=True):
    """A `figure`, or something built. It covers `walls`, if it is named a wall."""

    at: Spot
    walls: tuple[Corners, ...]
    figure: int | None = None


class Scene(Frozen, frozen=True):
    studs: tuple[int, int]
    things: tuple[Seen, ...]


def scene(update: Update) -> Scene | None:
    return None
