"""The scenery of an ordinary battle, and the walls that stand for what the camera sees on the plate."""

import math
from collections.abc import Sequence
from itertools import combinations

from brickref.game.games.battle import paths
from brickref.game.games.battle.commands import MOST_WALLS, DeclareScenery
from brickref.game.games.battle.paths import Corners
from brickref.game.games.battle.play import Play
from brickref.game.games.battle.state import Scenery
from brickref.game.model.bricks import Structure
from brickref.game.model.plate import Figure
from brickref.game.model.text import Refused

MOST_PARTS = 5  # of one structure: enough for a house with a door
MOST_BARE = 0.4  # the share of a wall that may have no brick under it, unless there would be too many parts
THINNEST_PIPS = 1


def walls_of(structure: Structure, figures: Sequence[Figure] = ()) -> list[Corners]:
    """A few rectangles that cover all of a structure. As far as they can, they leave doors, yards and figures free."""
    parts = {part: _area(part) for part in paths.rectangles(structure.footprint, 1)}  # each with the studs under it

    def bare(pair: tuple[Corners, Corners]) -> float:
        return _area(_around(*pair)) - parts[pair[0]] - parts[pair[1]]

    def is_snug(pair: tuple[Corners, Corners]) -> bool:
        both = _around(*pair)
        free = (each.at for each in figures if not any(paths.holds(part, each.at) for part in pair))
        return bare(pair) <= MOST_BARE * _area(both) and not any(paths.holds(both, at) for at in free)

    while touching := [pair for pair in combinations(parts, 2) if _touch(*pair)]:
        snug = list(filter(is_snug, touching))
        if not snug and len(parts) <= MOST_PARTS:
            break
        one, other = min(snug or touching, key=bare)
        studs, both = parts.pop(one) + parts.pop(other), _around(one, other)
        parts[both] = parts.get(both, 0) + studs
    return list(parts)


def _area(corners: Corners) -> float:
    (left, top), (right, bottom) = corners
    return (right - left) * (bottom - top)


def _around(*boxes: Corners) -> Corners:
    xs, ys = zip(*(corner for box in boxes for corner in box), strict=True)
    return (min(xs), min(ys)), (max(xs), max(ys))


def _touch(one: Corners, other: Corners) -> bool:
    return all(one[0][axis] <= other[1][axis] and other[0][axis] <= one[1][axis] for axis in (0, 1))


def built(play: Play) -> list[Structure]:
    """What the camera sees standing on the plate. A model that is a piece, such as a dragon, is no scenery."""
    models = [(piece.at, piece.size + 1) for piece in play.fight.pieces if piece.at and piece.size]
    seen = play.context.status.structures if play.context.plate.seen else ()
    return [each for each in seen if all(math.dist(paths.middle(each.corners), at) > near for at, near in models)]


def may_change(play: Play) -> bool:
    """Not while the dice are awaited for something that was aimed with the walls as they are."""
    return not (play.fight.task and play.fight.task.guy)


def declare(play: Play, command: DeclareScenery) -> None:
    """Replaces the battle's scenery."""
    if not may_change(play):
        raise Refused("battle_dice_first")
    walls = _seen(play) if command.walls is None else _drawn(play, command.walls)
    play.change(scenery=tuple(Scenery("wall", wall, picture="🧱") for wall in walls))
    play.tell("battle_scenery_stands" if walls else "battle_scenery_gone")


def _seen(play: Play) -> list[Corners]:
    """The largest parts of what is built."""
    walls = [wall for each in built(play) for wall in walls_of(each, play.context.plate.figures)]
    if not walls:
        raise Refused("battle_nothing_built")
    return sorted(walls, key=_area, reverse=True)[:MOST_WALLS]


def _drawn(play: Play, corners: Sequence[Corners]) -> list[Corners]:
    walls, plate = list(map(_around, corners)), ((0, 0), play.context.plate.studs)
    for near, far in walls:
        thickness = min(far[0] - near[0], far[1] - near[1])
        if thickness < THINNEST_PIPS or not (paths.holds(plate, near) and paths.holds(plate, far)):
            raise Refused("battle_bad_wall", least=THINNEST_PIPS)
    return walls
