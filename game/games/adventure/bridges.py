"""Where a bridge lies over a river, and what is left of the river. Any scenery that blocks the way can be one."""

from brickref.game.games.battle.paths import Corners
from brickref.game.model.values import Spot

WIDTH_PIPS = 4  # however narrow the bricks are, so that any hero can cross
ON_THE_BANK_PIPS = 1


def along(river: Corners) -> int:
    """The axis in which the river runs: 0 for across the map, and 1 for down."""
    (left, top), (right, bottom) = river
    return 0 if right - left > bottom - top else 1


def _between(corners: Corners, axis: int, least: float, most: float) -> Corners:
    (left, top), (right, bottom) = corners
    return ((left, least), (right, most)) if axis else ((least, top), (most, bottom))


def over(river: Corners, spot: Spot) -> Corners:
    """The bridge from bank to bank that is nearest to the spot."""
    axis, (near, far) = along(river), river
    start = max(near[axis], min(spot[axis] - WIDTH_PIPS / 2, far[axis] - WIDTH_PIPS))
    span = _between(river, axis, start, start + WIDTH_PIPS)
    return _between(span, 1 - axis, near[1 - axis] - ON_THE_BANK_PIPS, far[1 - axis] + ON_THE_BANK_PIPS)


def beside(river: Corners, bridge: Corners) -> list[Corners]:
    """The stretches of the river that the bridge does not cover."""
    axis = along(river)
    first, last = river[0][axis], river[1][axis]
    stretches = (first, min(last, bridge[0][axis])), (max(first, bridge[1][axis]), last)
    return [_between(river, axis, *ends) for ends in stretches if ends[0] < ends[1]]
