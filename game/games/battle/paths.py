"""Lines and rectangles: whether a wall is in the way, and the shortest way round."""

import heapq
import math
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, product

from brickref.game.model.values import Spot

Corners = tuple[Spot, Spot]  # of a rectangle: the least x and y, and the most
Route = tuple[Spot, ...]

LEAST_SIZE = 0.5  # pips from its middle to its edge that even the smallest figure needs
CLEARANCE = 1.0  # between a small figure's feet and the corner that it walks round, if there is room
HAIR = 0.01  # lets a figure through a gap that is exactly as wide as it is


def holds(corners: Corners, spot: Spot) -> bool:
    (left, top), (right, bottom) = corners
    return left <= spot[0] <= right and top <= spot[1] <= bottom


def crosses(walls: Sequence[Corners], start: Spot, end: Spot) -> bool:
    """Whether the straight line between two spots touches any of the walls."""
    (left, right), (top, bottom) = sorted((start[0], end[0])), sorted((start[1], end[1]))
    return any(
        far[0] >= left
        and near[0] <= right
        and far[1] >= top
        and near[1] <= bottom
        and _crosses((near, far), start, end)
        for near, far in walls
    )


def _crosses(corners: Corners, start: Spot, end: Spot) -> bool:
    enters, leaves = 0.0, 1.0
    for least, most, here, there in zip(*corners, start, end, strict=True):
        if here != there:
            first, last = sorted(((least - here) / (there - here), (most - here) / (there - here)))
            enters, leaves = max(enters, first), min(leaves, last)
        elif not least <= here <= most:
            return False
    return enters <= leaves


def grown(corners: Corners, by: float) -> Corners:
    (left, top), (right, bottom) = corners
    return (left - by, top - by), (right + by, bottom + by)


def middle(corners: Corners) -> Spot:
    (left, top), (right, bottom) = corners
    return (left + right) / 2, (top + bottom) / 2


def rectangles(cells: Iterable[Spot], side: float) -> list[Corners]:
    """A few rectangles that cover exactly these squares of a grid, the largest first. `cells` are their middles."""
    left, found = set(cells), []
    while left:
        first = min(left)
        block = max((_block(left, first, side, axis) for axis in (0, 1)), key=len)
        left -= block
        found.append((len(block), grown((first, max(block)), side / 2)))
    return [corners for _, corners in sorted(found, key=lambda each: -each[0])]


def _block(cells: set[Spot], first: Spot, side: float, axis: int) -> set[Spot]:
    """The rectangle of cells that grows from the first one as far as it can along this axis, and then sideways."""
    block = {first}
    for right, down in ((side, 0), (0, side))[:: -1 if axis else 1]:
        while (larger := block | {(x + right, y + down) for x, y in block}) <= cells:
            block = larger
    return block


def is_free(spot: Spot, walls: Sequence[Corners], studs: tuple[int, int]) -> bool:
    """Whether the spot is on the plate, and in none of the walls."""
    return holds(((0, 0), studs), spot) and not any(holds(wall, spot) for wall in walls)


@lru_cache(maxsize=64)
def too_near(walls: tuple[Corners, ...], studs: tuple[int, int], size: float) -> tuple[Corners, ...]:
    """Where the middle of a figure of this size cannot be: close to a wall, or squeezed between it and the edge."""
    margin, zones = max(size, LEAST_SIZE) - HAIR, []
    for near, far in (grown(wall, margin) for wall in walls):
        left, top = (-math.inf if at < margin else at for at in near)
        right, bottom = (math.inf if at > edge - margin else at for at, edge in zip(far, studs, strict=True))
        zones.append(((left, top), (right, bottom)))
    return tuple(zones)


def outside(spot: Spot, walls: tuple[Corners, ...], studs: tuple[int, int], size: float = 0) -> Spot:
    """The nearest spot with room for the figure. Scenery is built roughly, so a figure may seem to stand in it."""
    zones = too_near(walls, studs, size)
    around = [grown(wall, max(size, LEAST_SIZE)) for wall, zone in zip(walls, zones, strict=True) if holds(zone, spot)]
    if not around:
        return spot
    others = [wall for wall in walls if not holds(wall, spot)]
    across, down = ([spot[axis], *(corner[axis] for box in around for corner in box)] for axis in (0, 1))
    free = (side for side in product(across, down) if is_free(side, zones, studs) and not crosses(others, spot, side))
    return min(free, key=lambda side: math.dist(side, spot), default=spot)


@lru_cache(maxsize=64)
def turning_points(walls: tuple[Corners, ...], studs: tuple[int, int], size: float) -> frozenset[Spot]:
    """One beside each corner of a wall: at a comfortable distance, or as close as can be where another wall is near."""
    zones, roomy = too_near(walls, studs, size), [grown(wall, max(size, CLEARANCE)) for wall in walls]
    turns = set()
    for (wall, box), x, y in product(zip(walls, roomy, strict=True), (0, 1), (0, 1)):
        in_the_way = (*zones, *(other for other in roomy if other != box))
        close = box if is_free((box[x][0], box[y][1]), in_the_way, studs) else grown(wall, max(size, LEAST_SIZE))
        if is_free(turn := (close[x][0], close[y][1]), zones, studs):
            turns.add(turn)
    return frozenset(turns)


@lru_cache(maxsize=4096)
def shortest(
    start: Spot, end: Spot, walls: tuple[Corners, ...], studs: tuple[int, int], size: float = 0
) -> Route | None:
    """The shortest way that is wide enough, by A* from corner to corner. None if there is no such way."""
    first, last = outside(start, walls, studs, size), outside(end, walls, studs, size)
    zones, unseen = too_near(walls, studs, size), {last, *turning_points(walls, studs, size)}
    queue: list[tuple[float, float, Route]] = [(0, 0, (first,))]
    while queue:
        _, length, route = heapq.heappop(queue)
        here = route[-1]
        # A leg is tested only when it is taken, since most never are.
        if len(route) > 1 and (here not in unseen or crosses(zones, route[-2], here)):
            continue
        if here == last:
            return (start, *route[1:-1], end)
        unseen.discard(here)
        for there in unseen:
            further = length + math.dist(here, there)
            heapq.heappush(queue, (further + math.dist(there, last), further, (*route, there)))
    return None


def steps(route: Route) -> list[Route]:
    """Each part of the route that begins where it does, a pip or so longer than the one before."""
    parts = []
    for leg, ((x, y), end) in enumerate(pairwise(route), 1):
        count = math.ceil(math.dist((x, y), end))
        for share in (step / count for step in range(1, count + 1)):
            parts.append((*route[:leg], (round(x + (end[0] - x) * share, 1), round(y + (end[1] - y) * share, 1))))
    return parts


def around(centre: Spot, radius: float, count: int = 12) -> Iterator[Spot]:
    """So many spots on a circle."""
    for angle in (math.tau * bearing / count for bearing in range(count)):
        yield round(centre[0] + radius * math.cos(angle), 1), round(centre[1] + radius * math.sin(angle), 1)
