"""What the camera sees on the plate, for a child to tap and name."""

from brickref.device.parts import Update
from brickref.game.games.battle import paths, scenery
from brickref.game.games.battle.paths import Corners
from brickref.game.model.bricks import Structure
from brickref.game.model.plate import Figure
from brickref.game.model.values import Frozen, Spot


class Seen(Frozen, frozen=True):
    """Something that is `built`, or else a figure. It covers `walls`, if it is named a wall."""

    at: Spot
    walls: tuple[Corners, ...]
    built: bool


class Scene(Frozen, frozen=True):
    studs: tuple[int, int]
    things: tuple[Seen, ...]


def scene(update: Update) -> Scene | None:
    """None unless the camera sees a plate, and follows what stands on it."""
    plate = update.plate
    if not (plate.seen and update.camera.structures):
        return None

    def on_plate(spot: Spot) -> Spot:
        x, y = (round(min(max(at, 0), side), 1) for at, side in zip(spot, plate.studs, strict=True))
        return x, y

    def figure(at: Spot) -> Seen:
        near, far = paths.grown((at, at), 1)
        return Seen(on_plate(at), ((on_plate(near), on_plate(far)),), built=False)

    built = (_built(each, plate.figures) for each in update.status.structures)
    return Scene(plate.studs, (*built, *(figure(each.at) for each in plate.figures)))


def _built(structure: Structure, figures: tuple[Figure, ...]) -> Seen:
    """It is marked in the middle of its longest part, since the middle of a ring of walls may be someone's place."""
    walls = scenery.walls_of(structure, figures)
    longest = max(walls, key=lambda wall: wall[1][0] - wall[0][0] + wall[1][1] - wall[0][1])
    return Seen(paths.middle(longest), tuple(walls), built=True)
