"""Puts scenery on the plate, in such a way that whatever the family builds, the adventure can still be won."""

import dataclasses
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from brickref.game.games.adventure import bridges, siting
from brickref.game.games.adventure.quest_play import QuestPlay
from brickref.game.games.battle import paths
from brickref.game.games.battle.paths import Corners, Route
from brickref.game.games.battle.state import Scenery
from brickref.game.games.battle.terrain import Body

LONGEST_DETOUR_PIPS = 24  # a turn's walk
ELBOW_PIPS = 1.0  # between a wall and the edge of a figure, a place or a gate
GATE = "🚪"


def as_written(play: QuestPlay, key: str) -> Corners:
    """The outline that the script gives to a place or scenery, on the real plate."""
    site = play.script.sites[key]
    corners = play.spot(site.corners[0]), play.spot(site.corners[1])
    return siting.outline_at(play, key, paths.middle(corners)) if site.across else corners


def put(play: QuestPlay, key: str, parts: Sequence[Corners]) -> None:
    """Puts a place or scenery on these rectangles. A bridge opens its river there."""
    site = play.script.sites[key]
    others = [each for each in play.fight.scenery if each.key != key]
    if river := siting.river_under(play, key, paths.middle(parts[0])):
        crossed = next(each for each in others if (each.key, each.corners) == (site.across, river))
        others.remove(crossed)
        others += (replace(crossed, corners=stretch) for stretch in bridges.beside(river, parts[0]))
    play.change(scenery=(*others, *(Scenery(key, part, site.colour, site.picture, site.blocks) for part in parts)))


def put_as_built(play: QuestPlay, key: str, parts: Sequence[Corners]) -> None:
    """Puts a build where it stands. A place or a bridge that would cut something off goes where the script has it."""
    if play.script.sites[key].blocks:
        put(play, key, parts)
        keep_ways_open(play)
        return
    written = play.fork()
    put(written, key, [as_written(play, key)])
    put(play, key, parts)
    if _within_reach(written) - _within_reach(play):
        play.fight = written.fight
        play.tell("adventure_counts_here", what=play.words(play.script.sites[key].name))


def _stops(play: QuestPlay) -> dict[str, Body]:
    """All that someone may have to walk to or from: the figures, the places, and those that are still to come."""
    script, fight = play.script, play.fight
    coming = {key for name, step in script.steps.items() if name not in play.progress.done for key in step.show}
    coming |= {step.built for name, step in script.steps.items() if name not in play.progress.done and step.built}
    stops = {
        key: Body(play.spot(role.at), role.size or 0, role.floats)
        for key, role in script.roles.items()
        if key in coming
    }
    places = {key: as_written(play, key) for key, site in script.sites.items() if key in coming and not site.blocks}
    places |= {each.key: each.corners for each in fight.scenery if not script.sites[each.key].blocks}
    stops |= {key: Body(paths.middle(corners)) for key, corners in places.items()}
    stops |= {f"{each.item} {each.at}": Body(each.at) for each in fight.ground if each.at}
    return stops | {piece.key: body for piece in fight.pieces if (body := play.body(piece))}


def _hub(play: QuestPlay) -> Body:
    """The spot from which ways are tried: where the first hero stands."""
    return Body(next((hero.at for hero in play.heroes if hero.at), play.spot(play.script.start)))


def _within_reach(play: QuestPlay) -> set[str]:
    terrain, hub = play.terrain, _hub(play)
    return {key for key, stop in _stops(play).items() if terrain.can_get_to(hub, stop)}


def keep_ways_open(play: QuestPlay) -> None:
    """Takes out of the family's walls what stands on a figure or a place, and opens a gate wherever one is needed.

    It is needed where a wall cuts something off from the heroes, or makes the way there over a turn's walk longer.
    """
    built = {step.built for step in play.script.steps.values()}
    if not any(each.blocks and each.key in built for each in play.fight.scenery):
        return
    lasting = tuple(each.corners for each in play.fight.scenery if each.blocks and each.key not in built)
    unbuilt, hub = dataclasses.replace(play.terrain, walls=lasting), _hub(play)
    stops = _stops(play).values()
    for stop in stops:
        _cut(play, built, paths.grown((stop.at, stop.at), stop.size + ELBOW_PIPS))
    gates = []
    for stop in stops:
        walker = stop._replace(floats=False)  # it floats, but whoever comes for it does not
        way = unbuilt.route(walker, hub.at)
        if way and play.terrain.walk(walker, hub.at) > unbuilt.length(way) + LONGEST_DETOUR_PIPS:
            gates += _open(play, built, _squares_along(way, stop.size + 2 * ELBOW_PIPS))
    if gates:
        play.change(scenery=(*play.fight.scenery, *gates))
        play.tell("adventure_gate")


def _squares_along(way: Route, half: float) -> Iterator[Corners]:
    for part in ((way[0],), *paths.steps(way)):
        spot = round(part[-1][0]), round(part[-1][1])
        yield paths.grown((spot, spot), half)


def _open(play: QuestPlay, keys: set[str | None], squares: Iterator[Corners]) -> list[Scenery]:
    """Cuts the squares out of the walls. Returns a gate to show for the first part that went."""
    lost = [part for square in squares for part in _cut(play, keys, square)]
    return [replace(part, corners=paths.grown((at := paths.middle(part.corners), at), ELBOW_PIPS)) for part in lost[:1]]


def _cut(play: QuestPlay, keys: set[str | None], hole: Corners) -> list[Scenery]:
    """Cuts a hole into the walls with these keys, and returns what has gone, as gates."""
    kept, lost = [], []
    for each in play.fight.scenery:
        if each.blocks and each.key in keys and (shared := _overlap(each.corners, hole)):
            kept += [replace(each, corners=rest) for rest in _around(each.corners, shared)]
            lost.append(replace(each, corners=shared, picture=GATE, blocks=False))
        else:
            kept.append(each)
    play.change(scenery=tuple(kept))
    return lost


def _overlap(one: Corners, other: Corners) -> Corners | None:
    (left, top), (right, bottom) = map(max, one[0], other[0]), map(min, one[1], other[1])
    return ((left, top), (right, bottom)) if left < right and top < bottom else None


def _around(whole: Corners, hole: Corners) -> list[Corners]:
    """The rest of a rectangle beside a hole in it. A sliver is left out."""
    ((left, top), (right, bottom)), ((x, y), (far_x, far_y)) = whole, hole
    sides = (
        ((left, top), (x, bottom)),
        ((far_x, top), (right, bottom)),
        ((x, top), (far_x, y)),
        ((x, far_y), (far_x, bottom)),
    )
    return [(near, far) for near, far in sides if min(far[0] - near[0], far[1] - near[1]) >= ELBOW_PIPS]
