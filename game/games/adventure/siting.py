"""Where a build stands on the plate, going by the bricks that the camera sees. How it looks plays no part."""

import math
from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean, median

from msgspec.structs import replace

from brickref.game.games.adventure import bridges
from brickref.game.games.adventure.quest_play import QuestPlay
from brickref.game.games.adventure.scenery_check import SLACK_PIPS
from brickref.game.games.adventure.state import Build
from brickref.game.games.battle import paths
from brickref.game.games.battle.paths import Corners
from brickref.game.model.values import Spot

MOST_PARTS = 10  # of one wall; each makes every route slower to find
LEAST_STUDS = 4  # one small brick
BANK_PIPS = 4  # bricks this near to a river may be part of a bridge
PLACE_PIPS = 4  # a place may be built this far outside its outline
WALL_SHARE = 0.6  # of the outline's length, for a wall to be enough


def river_under(play: QuestPlay, key: str, spot: Spot) -> Corners | None:
    """The stretch of scenery nearest to the spot that this place would bridge, if it is a bridge."""
    across = play.script.sites[key].across
    stretches = (each.corners for each in play.fight.scenery if each.key == across and each.blocks)
    return min(stretches, key=lambda river: math.dist(paths.middle(bridges.over(river, spot)), spot), default=None)


def outline_at(play: QuestPlay, key: str, spot: Spot) -> Corners:
    """The outline of a place or scenery with its middle as near to the spot as the plate, or its river, allows."""
    if river := river_under(play, key, spot):
        return bridges.over(river, spot)
    (left, top), (right, bottom) = map(play.spot, play.script.sites[key].corners)
    (across, down), width, height = play.context.plate.studs, right - left, bottom - top
    x, y = max(0, min(spot[0] - width / 2, across - width)), max(0, min(spot[1] - height / 2, down - height))
    return (x, y), (x + width, y + height)


def that_count(play: QuestPlay, build: Build, studs: Sequence[Spot]) -> tuple[Spot, ...]:
    """The studs that can be part of this build. A wall may stand anywhere, and a bridge anywhere along its river."""
    site = play.script.sites[build.site]
    if site.blocks:
        return tuple(studs)
    rivers = [paths.grown(each.corners, BANK_PIPS) for each in play.fight.scenery if each.key == site.across]
    areas = rivers or [paths.grown(build.outline, PLACE_PIPS)]
    return tuple(stud for stud in studs if any(paths.holds(area, stud) for area in areas))


def _abreast(river: Corners, studs: Sequence[Spot]) -> list[Spot]:
    """The largest group of studs that lie in one line across the river, as wide as a bridge."""
    axis = bridges.along(river)
    lines = ([stud for stud in studs if abs(stud[axis] - each[axis]) <= bridges.WIDTH_PIPS / 2] for each in studs)
    return max(lines, key=lambda line: (_spans(river, line), len(line)))


def _spans(river: Corners, studs: Sequence[Spot]) -> bool:
    """Whether the studs run over the river's middle, for at least its width. The camera may miss a row of them.

    It misses all that lies on bricks of the same colour, so studs that touch both banks are enough too.
    """
    axis = 1 - bridges.along(river)
    if all(any(abs(stud[axis] - bank[axis]) < 1 for stud in studs) for bank in river):
        return True
    runs: list[list[float]] = []
    for row in sorted({stud[axis] for stud in studs}):
        if runs and row - runs[-1][-1] <= 2:
            runs[-1].append(row)
        else:
            runs.append([row])
    middle, width = paths.middle(river)[axis], river[1][axis] - river[0][axis]
    return any(run[0] <= middle <= run[-1] and run[-1] - run[0] + 1 >= width for run in runs)


def _centre(studs: Sequence[Spot]) -> Spot:
    return round(fmean(x for x, _ in studs), 1), round(fmean(y for _, y in studs), 1)


def is_enough(play: QuestPlay, build: Build) -> bool:
    if len(build.bricks) < LEAST_STUDS:
        return False
    if river := river_under(play, build.site, _centre(build.bricks)):
        return _spans(river, _abreast(river, build.bricks))
    if not play.script.sites[build.site].blocks:
        return True
    (left, top), (right, bottom) = build.outline
    rows, columns = ({stud[axis] for stud in build.bricks} for axis in (0, 1))
    return (len(rows) + len(columns) - 1) >= WALL_SHARE * max(right - left, bottom - top)


def there_already(play: QuestPlay, build: Build) -> tuple[Spot, ...]:
    """The studs of a whole bridge or wall that was made before it was asked for, or is left from an earlier try."""
    site, studs = play.script.sites[build.site], that_count(play, build, play.context.status.built)
    if site.blocks:
        known = [each.corners for each in play.fight.scenery]
        known += (paths.grown((piece.at, piece.at), piece.size) for piece in play.fight.pieces if piece.at)
        found = [stud for stud in studs if not any(paths.holds(paths.grown(area, SLACK_PIPS), stud) for area in known)]
    else:
        river = river_under(play, build.site, paths.middle(build.outline))
        found = _wider_than(river, studs) if river and studs else []
    return tuple(found) if is_enough(play, replace(build, bricks=tuple(found))) else ()


def _wider_than(river: Corners, studs: Sequence[Spot]) -> list[Spot]:
    """The rows of studs that stick out on both sides of the river's own bricks, wherever those were really put."""
    axis, rows = bridges.along(river), defaultdict[float, list[float]](list)
    for stud in studs:
        rows[stud[axis]].append(stud[1 - axis])
    near, far = median(map(min, rows.values())), median(map(max, rows.values()))
    return [stud for stud in studs if min(rows[stud[axis]]) < near and max(rows[stud[axis]]) > far]


def as_rectangles(studs: Sequence[Spot]) -> list[Corners]:
    """A few rectangles that cover the studs. A ragged or slanting shape is covered in larger squares."""
    for side in (1, 2, 4):
        squares = {((x // side + 0.5) * side, (y // side + 0.5) * side) for x, y in studs}
        if len(parts := paths.rectangles(squares, side)) <= MOST_PARTS:
            break
    return parts[:MOST_PARTS]


def footprint(play: QuestPlay, build: Build) -> list[Corners]:
    """The rectangles on which the build stands. With no bricks in sight, that is its outline."""
    if not build.counted:
        return [build.outline]
    if play.script.sites[build.site].blocks:
        return as_rectangles(build.bricks)
    river = river_under(play, build.site, _centre(build.bricks))
    return [outline_at(play, build.site, _centre(_abreast(river, build.bricks) if river else build.bricks))]
