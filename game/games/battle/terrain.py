"""The one source of distance, reach and routes in a battle.

Shots and spells fly straight, over any scenery. Whatever is done within arm's reach (a blow, looting, mounting,
reaching a place) also needs no wall in between. A move is measured round walls, on a way that is wide enough.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from brickref.game.games.battle import paths
from brickref.game.games.battle.paths import Corners, Route
from brickref.game.model.plate import Range, exact_pips, range_between
from brickref.game.model.preferences import Distance
from brickref.game.model.values import Spot

NO_WAY = 1000  # the pips to a place that cannot be reached
CLOSE_PIPS = 2.6  # within reach, with room for both figures


class Body(NamedTuple):
    """Anything that is measured to. `size` is the pips from its middle to its edge.

    One that `floats` may be on top of scenery, as a ghost or a place may, and is then reached from any side of it.
    """

    at: Spot
    size: float = 0
    floats: bool = False


def by_hand(pips: int) -> Range:
    """A distance that the players have measured themselves."""
    return range_between((0, 0), (pips, 0))


def within_reach(measured: Range | None) -> bool:
    return measured is not None and measured.band == "melee"


@dataclass(frozen=True)
class Terrain:
    """The plate, its walls (any scenery that blocks the way), and the table's `rule` for measuring."""

    studs: tuple[int, int]
    walls: tuple[Corners, ...] = ()
    rule: Distance = "straight"

    def pips(self, start: Spot, end: Spot) -> int:
        """The distance in a straight line from one spot to another."""
        return range_between(start, end, self.rule).pips

    def range(self, one: Body, other: Body) -> Range:
        """The distance in a straight line from edge to edge. The band is melee only if no wall is in between."""
        measured = range_between(one.at, other.at, self.rule, less=one.size + other.size)
        if measured.band == "melee" and self._wall_between(one, other):
            return replace(measured, band="short", close=False, walled=True)
        return measured

    def _wall_between(self, *bodies: Body) -> bool:
        walls = tuple(wall for wall in self.walls if not any(b.floats and paths.holds(wall, b.at) for b in bodies))
        start, end = (paths.outside(body.at, walls, self.studs) for body in bodies)
        return paths.crosses(walls, start, end)

    def has_room(self, body: Body) -> bool:
        """Whether it is on the plate, and clear of the walls."""
        return paths.is_free(body.at, paths.too_near(self.walls, self.studs, body.size), self.studs)

    def is_in_wall(self, spot: Spot) -> bool:
        return any(paths.holds(wall, spot) for wall in self.walls)

    def route(self, body: Body, end: Spot) -> Route | None:
        """The shortest way that is wide enough for it, if there is one."""
        if body.floats or not self.walls:
            return body.at, end
        return paths.shortest(body.at, end, self.walls, self.studs, body.size)

    def length(self, route: Route) -> int:
        """The length of a route in pips, by the table's rule, and rounded only once."""
        return self.pips((0, 0), (sum(exact_pips(*leg, self.rule) for leg in pairwise(route)), 0))

    def walk(self, body: Body, end: Spot) -> int:
        """How many pips it is to walk there, or `NO_WAY`."""
        route = self.route(body, end)
        return self.length(route) if route else NO_WAY

    def spots_near(self, body: Body, goal: Body, pips: float = CLOSE_PIPS) -> Iterator[Spot]:
        """Where it could stand to be about that far from the goal, with no wall between if that is within reach."""
        radius = pips + body.size + goal.size
        # The tighter ring allows for the table's other rules for measuring.
        for spot in (*paths.around(goal.at, radius), *paths.around(goal.at, radius * 0.75)):
            if self.has_room(there := body._replace(at=spot)):
                measured = self.range(there, goal)
                if measured.pips <= math.ceil(pips) and not measured.walled:
                    yield spot

    def can_get_to(self, body: Body, goal: Body) -> bool:
        """Whether any walk, however long, brings it within reach of the goal."""
        spots = (*self.spots_near(body, goal), *([goal.at] if self.has_room(goal) else []))
        return any(self.route(body, spot) for spot in spots)
