"""The scenery that is to be built before an adventure begins, and whether the camera sees it."""

from brickref.game.games.adventure.quest_play import QuestPlay
from brickref.game.games.battle import paths
from brickref.game.games.battle.state import Scenery

SLACK_PIPS = 2.5  # roughly is good enough
STRETCH_PIPS = 4  # something long is looked at in parts of this length
LEAST_SHARE = 0.5


def stands(play: QuestPlay, scenery: Scenery) -> bool:
    """Whether something covers the plate along half its length or more. For a place, a brick or two is enough."""
    (left, top), (right, bottom) = scenery.corners
    near = [
        (x, y)
        for x, y in play.context.status.built
        if left - SLACK_PIPS <= x <= right + SLACK_PIPS and top - SLACK_PIPS <= y <= bottom + SLACK_PIPS
    ]
    if not scenery.blocks:
        walls = [paths.grown(each.corners, 1) for each in play.fight.scenery if each.blocks]
        return any(paths.holds(scenery.corners, s) or not any(paths.holds(w, s) for w in walls) for s in near)
    axis, length = (0, right - left) if right - left > bottom - top else (1, bottom - top)
    return len({spot[axis] // STRETCH_PIPS for spot in near}) >= max(1, LEAST_SHARE * length / STRETCH_PIPS)


def missing(play: QuestPlay) -> list[Scenery]:
    """What is still to be built: the scenery, and then the places."""
    if play.fight.turn or play.progress.built or not play.context.plate.seen:
        return []
    return [each for each in play.fight.scenery if not stands(play, each)]
