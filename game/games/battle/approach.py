"""Where a piece can get to with the actions that it has."""

import dataclasses
import math
from collections.abc import Callable
from itertools import takewhile

from brickref.game.games.battle import movement, paths
from brickref.game.games.battle.paths import Route
from brickref.game.games.battle.play import Play
from brickref.game.games.battle.state import Piece
from brickref.game.games.battle.terrain import CLOSE_PIPS, NO_WAY, Body
from brickref.game.model.values import Spot

ROOM_PIPS = 2.0  # between two figures' feet, for both to stand
LEAST_MOVE = 2  # anything shorter looks to the camera like a figure that was lifted and put back
MOST_ENDS = 3  # of the spots near a goal, so many of the nearest are tried


def _route(play: Play, body: Body, end: Spot) -> Route | None:
    """The way to a spot, round scenery and buildings.

    The rules let anyone pass through a building, but the table's own arrows should not.
    """
    standing = (each for each in play.fight.pieces if each.kind == "building" and each.size and not each.down)
    buildings = (paths.grown((each.at, each.at), each.size) for each in standing if each.at)
    return dataclasses.replace(play.terrain, walls=(*play.terrain.walls, *buildings)).route(body, end)


def _has_room(play: Play, guy: Piece, spot: Spot) -> bool:
    others, size = (each for each in play.fight.pieces if each.key not in (guy.key, guy.mount)), play.size(guy)
    return play.terrain.has_room(Body(spot, size)) and all(
        math.dist(spot, each.at) >= ROOM_PIPS + (size + each.size) / 2 for each in others if each.at
    )


def _allowed(play: Play, guy: Piece, route: Route, most: int) -> bool:
    return _has_room(play, guy, route[-1]) and LEAST_MOVE <= play.walk(guy, route[0], route[-1]) <= most


def _furthest(play: Play, guy: Piece) -> int:
    return 0 if guy.stays else movement.trip(play, guy, NO_WAY).most


def towards(play: Play, guy: Piece, goal: Body, pips: float = CLOSE_PIPS) -> Route | None:
    """The way to a free spot that many `pips` from the goal, or as much of it as this go allows. None is to stay."""
    if (body := play.body(guy)) is None:
        return None
    terrain, most = play.terrain, _furthest(play, guy)
    ends = (spot for spot in terrain.spots_near(body, goal, pips) if _has_room(play, guy, spot))
    for end in [*sorted(ends, key=lambda spot: math.dist(body.at, spot))[:MOST_ENDS], goal.at]:
        if route := _route(play, body, end):
            if _allowed(play, guy, route, most) and terrain.length(route) <= most:
                return route
            if terrain.length(route) >= LEAST_MOVE:
                parts = list(takewhile(lambda part: terrain.length(part) <= most, paths.steps(route)))
                return next((part for part in reversed(parts) if _allowed(play, guy, part, most)), None)
    return None


def best_spot(play: Play, guy: Piece, merit: Callable[[Spot], float]) -> Route | None:
    """The way to the best spot that one or all of its moves reach. None if none is clearly better than where it is."""
    if (body := play.body(guy)) is None:
        return None
    (across, down), most = play.terrain.studs, _furthest(play, guy)
    spots = (
        (min(max(x, ROOM_PIPS), across - ROOM_PIPS), min(max(y, ROOM_PIPS), down - ROOM_PIPS))
        for share in (0.5, 0.95)
        for x, y in paths.around(body.at, most * share)
    )
    least = merit(body.at) + LEAST_MOVE
    for spot in sorted((spot for spot in spots if merit(spot) > least), key=merit, reverse=True):
        route = _route(play, body, spot)
        if route and _allowed(play, guy, route, most):
            return route
    return None
