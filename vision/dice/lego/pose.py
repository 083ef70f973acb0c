"""Decides whether a spot holds the LEGO die, and works out which of its faces is the top."""

import math
from dataclasses import dataclass, replace

import numpy as np

from brickref.vision.arrays import Array
from brickref.vision.dice.lego import networks
from brickref.vision.dice.lego.spot import Candidate
from brickref.vision.facts import Picture
from brickref.vision.networks import chance

DIE_MM = 24.8
VIEW_PX, VIEW_MM = 48, 50.0  # what the poser is shown
SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
HOPELESS, PLAIN = 0.03, 0.999  # chances of being the die
USUAL_ODDS, SPOTTER_WEIGHT, MOST_MISGIVING = 2.0, 0.6, 1.5  # the spotter hesitates below the first log-odds
WELL_AIMED = 0.1  # of the die's size: the poser learnt from views that were this far off
# Mirroring the view turns these of the poser's numbers round: across, the slant of the squash, the yaw, the drop.
_MIRRORED = np.array([1, -1, 1, 1, 1, -1, 1, -1, -1, 1, 1])


@dataclass(frozen=True, eq=False)
class Pose:
    """How a die lies in the picture."""

    chance: float  # that this is the LEGO die at all
    top: Array  # the middle of the top tile
    edges: Array  # its columns are a millimetre along each edge of that tile
    drop: Array  # from the middle of the top to the middle of the underside
    on_edge: bool  # it leans so far that no face is clearly the top

    @property
    def size(self) -> float:
        (a, b), (c, d) = self.edges.tolist()
        return DIE_MM * math.sqrt(abs(a * d - b * c))

    @property
    def middle(self) -> Array:
        return self.top + self.drop / 2

    def corners(self, side_mm: float) -> Array:
        """Of a square in the middle of the top face."""
        return np.asarray(self.top + side_mm / 2 * SQUARE @ self.edges.T)


def find_pose(picture: Picture, spot: Candidate, nadir: Array) -> Pose:
    """Works out how the die at a spot lies.

    The mean of a view and its mirror image. A doubtful or badly aimed view is first taken again.

    `nadir` is the pixel right under the camera.
    """
    centre = spot.centre
    axes, view = _view(picture, centre, spot.size, nadir)
    said = networks.run("poser", view)
    first = _pose(said, centre, axes)
    if first.chance < HOPELESS:
        return first
    off = max(math.dist(first.middle, centre), abs(first.size - spot.size)) / first.size
    if off > WELL_AIMED or first.chance < PLAIN:
        centre = first.middle
        axes, view = _view(picture, centre, first.size, nadir)
        said = networks.run("poser", view)
    said = (said + _MIRRORED * networks.run("poser", view[:, ::-1])) / 2
    said[0] -= _misgiving(spot)
    return _pose(said, centre, axes)


def sideways(picture: Picture, pose: Pose, nadir: Array) -> list[Pose]:
    """The same die as the poser sees it when the view is given a quarter turn, each way."""
    across, down = nadir - pose.middle
    poses = []
    for turned in ((down, -across), (-down, across)):
        axes, view = _view(picture, pose.middle, pose.size, pose.middle + turned)
        said = (networks.run("poser", view) + _MIRRORED * networks.run("poser", view[:, ::-1])) / 2
        poses.append(replace(_pose(said, pose.middle, axes), chance=pose.chance))
    return poses


def _misgiving(spot: Candidate) -> float:
    """How much a low score from the spotter takes off the poser's log-odds. Road markings seldom fool the spotter."""
    odds = math.log(spot.chance / max(1 - spot.chance, 1e-6))
    return min(max(SPOTTER_WEIGHT * (USUAL_ODDS - odds), 0), MOST_MISGIVING)


def _view(picture: Picture, centre: Array, size: float, nadir: Array) -> tuple[Array, Picture]:
    """What the poser is shown, and the steps of one die's edge across and down that view."""
    # A die shows the sides that face the point under the camera. With that point always at the bottom of the view,
    # the top face is the uppermost, however large or bright the sides are.
    angle = math.atan2(*nadir - centre)
    cos, sin = math.cos(angle) * size, math.sin(angle) * size
    axes = np.array([[cos, sin], [-sin, cos]])
    return axes, networks.cut(picture, centre, axes * (VIEW_MM / DIE_MM / VIEW_PX), VIEW_PX)


def _pose(said: Array, centre: Array, axes: Array) -> Pose:
    logit, x, y, growth, stretch, slant, cos, sin, *drop, on_edge = said.tolist()
    yaw = math.atan2(sin, cos) / 4  # a square looks the same after a quarter turn
    turn = np.array([[math.cos(yaw), -math.sin(yaw)], [math.sin(yaw), math.cos(yaw)]])
    shape = math.exp(growth) / DIE_MM * np.array([[1 + stretch, slant], [slant, 1 - stretch]]) @ turn
    return Pose(float(chance(logit)), centre + axes @ (x, y), axes @ shape, axes @ drop, on_edge > 0)
