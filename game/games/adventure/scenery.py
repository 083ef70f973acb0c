"""Puts scenery on the plate, in such a way that whatever the family builds, the adventure can still be won."""

import dataclasses
import math
from collections.abc import Sequence

from msgspec.structs import replace

from brickref.game.games.adventure import bridges, siting
from brickref.game.games.adventure.quest_play import QuestPlay
from brickref.game.games.battle import paths
from brickref.game.games.battle.paths import Corners
from brickref.game.games.battle.state import Scenery
from brickref.game.games.battle.terrain import Body
from brickref.game.model.values import Spot

LONGEST_DETOUR_PIPS = 24  # a turn's walk
FEET_PIPS = 0.5  # a figure that leans on a wall may seem to stand this far inside it
GATE, GATE_PIPS = "🚪", 1.5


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
    """Puts a build where it stands. The ways that it would block are kept open."""
    if play.script.sites[key].blocks:
        put(play, key, parts)
    else:
        _put_within_reach(play, key, parts)
    keep_ways_open(play)


def _put_within_reach(play: QuestPlay, key: str, parts: Sequence[Corners]) -> None:
    """A place or a bridge that would leave something out of reach goes where the script has it."""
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
    """Opens a gate in the family's walls wherever one is needed.

    That is where a wall stands on a figure or a place, cuts it off from the heroes, or makes the way there too long.
    """
    built = {step.built for step in play.script.steps.values() if step.built}
    if not any(each.blocks and each.key in built for each in play.fight.scenery):
        return
    lasting = tuple(each.corners for each in play.fight.scenery if each.blocks and each.key not in built)
    unbuilt, hub, before = dataclasses.replace(play.terrain, walls=lasting), _hub(play), play.fight.scenery
    for key, stop in _stops(play).items():
        _open_at(play, built, stop.at, -FEET_PIPS if play.find(key) else 0)
    for stop in _stops(play).values():
        walker = stop._replace(floats=False)  # it floats, but whoever comes for it does not
        way = unbuilt.route(walker, hub.at)
        if way and play.terrain.walk(walker, hub.at) > unbuilt.length(way) + LONGEST_DETOUR_PIPS:
            for spot in (way[0], *(part[-1] for part in paths.steps(way))):
                _open_at(play, built, spot, stop.size + paths.CLEARANCE)
    if play.fight.scenery != before:
        play.tell("adventure_gate")


def _open_at(play: QuestPlay, walls: set[str], spot: Spot, margin: float) -> None:
    """Opens a gate in each part of these walls that is within the margin of the spot."""

    def is_in_the_way(part: Scenery) -> bool:
        return part.blocks and part.key in walls and paths.holds(paths.grown(part.corners, margin), spot)

    while part := next(filter(is_in_the_way, play.fight.scenery), None):
        gap = bridges.over(part.corners, spot)
        others = [each for each in play.fight.scenery if each is not part]
        rest = [replace(part, corners=stretch) for stretch in bridges.beside(part.corners, gap)]
        at = paths.middle(gap)
        gate = replace(part, corners=paths.grown((at, at), GATE_PIPS), colour="green", picture=GATE, blocks=False)
        is_new = all(
            math.dist(at, paths.middle(each.corners)) > bridges.WIDTH_PIPS for each in others if each.picture == GATE
        )
        play.change(scenery=(*others, *rest, *[gate] * is_new))
