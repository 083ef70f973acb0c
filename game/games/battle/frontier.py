"""The edge of all that a figure can walk to, which bends round scenery. The map draws it as the ring of a move."""

import itertools
import math
from collections.abc import Iterator
from functools import lru_cache

from brickref.game.games.battle import paths
from brickref.game.games.battle.terrain import Body, Terrain
from brickref.game.model.plate import exact_pips
from brickref.game.model.values import Spot

Arc = tuple[Spot, ...]


@lru_cache(maxsize=16)
def arcs(terrain: Terrain, body: Body, pips: int) -> tuple[Arc, ...] | None:
    """The outline of a move, as arcs.

    Each arc has spots about a pip apart, and ends at a wall, the plate's edge or another arc.

    None if the figure has no walls to walk round, so that the plain ring is right.
    """
    if body.floats or not terrain.walls:
        return None
    zones = paths.too_near(terrain.walls, terrain.studs, body.size)
    left = dict(_pips_left(terrain, body, pips + 0.5))  # distances are rounded, so a move ends half a pip further

    def is_on_edge(spot: Spot, centre: Spot) -> bool:
        if not paths.is_free(spot, zones, terrain.studs) or paths.crosses(zones, centre, spot):
            return False
        nearer = (each for each in left if each != centre and exact_pips(each, spot, terrain.rule) < left[each] - 0.1)
        return all(paths.crosses(zones, each, spot) for each in nearer)

    found = []
    for centre, radius in left.items():
        marked = ((spot, is_on_edge(spot, centre)) for spot in _ring(terrain, centre, radius))
        runs = itertools.groupby(marked, key=lambda each: each[1])
        found += [tuple(spot for spot, _ in run) for on_edge, run in runs if on_edge]
    return tuple(arc for arc in found if len(arc) > 1)


def _pips_left(terrain: Terrain, body: Body, pips: float) -> Iterator[tuple[Spot, float]]:
    """The start, and each corner that the figure can get to, with how far it may go on from there."""
    yield paths.outside(body.at, terrain.walls, terrain.studs, body.size), pips
    for corner in paths.turning_points(terrain.walls, terrain.studs, body.size):
        if route := terrain.route(body, corner):
            walked = sum(exact_pips(*leg, terrain.rule) for leg in itertools.pairwise(route))
            if walked < pips:
                yield corner, pips - walked


def _ring(terrain: Terrain, centre: Spot, pips: float) -> Iterator[Spot]:
    steps = max(8, round(math.tau * pips))
    for step in range(steps):
        way = math.cos(math.tau * step / steps), math.sin(math.tau * step / steps)
        reach = pips / exact_pips((0, 0), way, terrain.rule)
        yield round(centre[0] + way[0] * reach, 1), round(centre[1] + way[1] * reach, 1)
