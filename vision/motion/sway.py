"""Follows a camera that sways, is bumped or is held in a hand, by the edges and corners of what lies on the table."""

import math
from dataclasses import replace

import cv2
import numpy as np

from brickref.vision.arrays import Array
from brickref.vision.facts import Picture
from brickref.vision.motion.backdrop import hands_in
from brickref.vision.motion.masks import grown
from brickref.vision.motion.small_frame import SmallFrame

TILE = 22  # cells; each tile gives one landmark, so that no one thing outvotes the table
FAINTEST, CLEAR = 0.5, 2.5  # the slopes of landmarks, in hundredths of the brightness a cell
CORNER = 0.15  # an edge only tells how far it moved across itself, unless it has this much slope along itself too
LEAST_MARKS, MOST = 6, 0.6
SPREAD = 0.3  # of the picture, each way: marks that are closer together may all be on one hand
STEADY, AGREED = 0.1, 0.4  # cells: a shift too small to matter, and how far a landmark may be from where the rest say
BETTER = 0.97  # the most of the misfit that a true shift leaves; one that was fitted to noise leaves 0.98 or more
ON_A_HAND = 0.03  # what such a mark counts for: on plain felt, a hand that is near has most of the clear ones
FEW = 0.25  # of the marks: while fewer move, a calm camera is trusted
# In seconds:
NEW_MARKS = 2.0
CALM, TRUSTED = 3.0, 0.7  # steady for so long, a camera goes unchecked for so long
BESIDE = 2  # cells: a mark this near to a movement or a hand counts as part of it
_WINDOW = 9


class Sway:
    """The backdrop's marks stay true to the table. The last frame's are easier to find, and include the dice."""

    def __init__(self, first: SmallFrame) -> None:
        self._table = Landmarks(first)
        self._last_swayed = self._trusted_until = -math.inf

    def follow(
        self, small: SmallFrame, moving: Array, last: SmallFrame, backdrop: SmallFrame, hands: Array
    ) -> tuple[SmallFrame, SmallFrame]:
        """The small frame with the pose that best fits the `last` one, and with that which best fits the backdrop.

        `moving` is a mask of what differs from the last one, and `hands` of where those were last seen.
        """
        if small.time < self._trusted_until and self._table.share_in(moving, small) < FEW:
            return small, small
        if backdrop.time - self._table.small.time > NEW_MARKS:
            self._table = Landmarks(backdrop)
        if self._table.are_on_one_thing() and (hands.any() or hands_in(moving).any()):
            return small, small  # the cloth is plain, and the hand may be pushing that thing
        fitted, calm = self._table.fit(small, hands), small.time - self._last_swayed > CALM
        if fitted is small and calm:
            self._trusted_until = small.time + TRUSTED
            return small, small
        if fitted is not small:
            self._last_swayed = small.time
        step = Landmarks(last).fit(small, hands) or fitted or small
        return step, step if fitted is None or fitted.shift_from(step) < AGREED else fitted


class Landmarks:
    """Marks in one small frame, to be found again in later ones. Each tells how far it moved in one direction."""

    def __init__(self, small: SmallFrame) -> None:
        self.small = small
        self._detail = _detail(small.picture)
        self._points, self._owners, self._directions, self._clarity = _marks(self._detail)
        self._cells = tuple(self._points[self._owners, 0].astype(int).T[::-1])  # as an index
        self._shares = self._clarity / self._clarity.sum()

    def are_on_one_thing(self) -> bool:
        """Whether all the clear marks are close together."""
        clear = self._points[self._owners[self._clarity > self._clarity.max(initial=0) / 4], 0]
        return len(clear) > 0 and bool(np.ptp(clear, axis=0).max() < SPREAD * max(self._detail.shape))

    def share_in(self, cells: Array, small: SmallFrame) -> float:
        """How many of the marks, by their clarity, are in a mask."""
        if not len(self._owners):
            return 0
        if small.pose is not self.small.pose:
            return float(np.average(_in(cells, self._expected(small)[self._owners, 0]), weights=self._clarity))
        return float(grown(cells, BESIDE)[self._cells] @ self._shares)

    def fit(self, small: SmallFrame, hands: Array) -> SmallFrame | None:
        """The frame with the camera's pose: the very same unless the marks say otherwise. None if they disagree."""
        if len(self._owners) < LEAST_MARKS:
            return small
        expected = self._expected(small)
        detail = _detail(small.picture)
        found, seen, _ = cv2.calcOpticalFlowPyrLK(
            self._detail,
            detail,
            self._points,
            expected.copy(),
            winSize=(_WINDOW, _WINDOW),
            maxLevel=2,
            criteria=(cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 10, 0.02),
            flags=cv2.OPTFLOW_USE_INITIAL_FLOW,
            minEigThreshold=1e-6,
        )
        kept = seen.ravel()[self._owners] > 0
        owners, directions = self._owners[kept], self._directions[kept]
        shifts = ((found - expected)[owners, 0] * directions).sum(axis=1)
        if len(shifts) < LEAST_MARKS:
            return None
        clarity = self._clarity[kept] * np.where(_in(hands, expected[owners, 0]), ON_A_HAND, 1)
        if np.average(np.abs(shifts) < STEADY, weights=clarity) > MOST:
            return small
        step = _agreed_step(expected[owners, 0], directions, shifts, clarity, small.picture.shape)
        if step is None:
            return None
        better = self._misfit(detail, step @ small.pose) < BETTER * self._misfit(detail, small.pose)
        return replace(small, pose=step @ small.pose) if better else small

    def _expected(self, small: SmallFrame) -> Array:
        return cv2.transform(self._points, (small.pose @ np.linalg.inv(self.small.pose))[:2])

    def _misfit(self, detail: Array, pose: Array) -> float:
        """What this pose leaves unexplained. Both pictures are smoothed, or a shift would gain by its blur."""
        warp = (pose @ np.linalg.inv(self.small.pose))[:2]
        moved = cv2.warpAffine(self._detail, warp, detail.shape[::-1], borderMode=cv2.BORDER_REPLICATE)
        return cv2.norm(cv2.blur(moved, (3, 3)), cv2.blur(detail, (3, 3)), cv2.NORM_L1)


def _in(cells: Array, points: Array) -> Array:
    """For each point, whether it is in a mask or right beside it."""
    x, y = np.clip(points.round().astype(int), 0, np.subtract(cells.shape[::-1], 1)).T
    return np.asarray(grown(cells, BESIDE)[y, x])


def _detail(picture: Picture) -> Array:
    """Grey, and the same in any light: the bands of a flickering lamp are no marks."""
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    return cv2.divide(grey, cv2.max(cv2.blur(grey, (7, 7)), 24), scale=100)


def _marks(detail: Array) -> tuple[Array, Array, Array, Array]:
    """The clearest point of each tile; and for each direction in which one can be followed, which, and that way."""
    across, down = (cv2.Sobel(detail, cv2.CV_32F, *order, scale=1 / 8) for order in ((1, 0), (0, 1)))
    xx, xy, yy = (cv2.blur(product, (7, 7)) for product in (across * across, across * down, down * down))
    clarity = xx + yy + 8 * cv2.sqrt(cv2.max(xx * yy - xy * xy, 0))
    rim, points = _WINDOW // 2, []
    inner = clarity[rim:-rim, rim:-rim]
    for top in range(0, inner.shape[0], TILE):
        for left in range(0, inner.shape[1], TILE):
            x, y = cv2.minMaxLoc(inner[top : top + TILE, left : left + TILE])[3]
            points.append((x + left + rim, y + top + rim))
    if not points:
        return np.zeros((0, 1, 2), np.float32), np.zeros(0, int), np.zeros((0, 2)), np.zeros(0)
    xs, ys = np.transpose(points)
    slopes, ways = np.linalg.eigh(np.array([[xx[ys, xs], xy[ys, xs]], [xy[ys, xs], yy[ys, xs]]]).transpose(2, 0, 1))
    owners, which = np.nonzero((slopes > FAINTEST**2) & (slopes > CORNER * slopes[:, 1:]))
    return (
        np.array(points, np.float32)[:, None],
        owners,
        ways[owners, :, which],
        np.minimum(slopes[owners, which] / CLEAR**2, 1),
    )


def _agreed_step(
    points: Array, directions: Array, shifts: Array, clarity: Array, shape: tuple[int, ...]
) -> Array | None:
    """The shift, turn and zoom that most marks agree on, as a 3x3 matrix. Hands hide some, so those are outvoted."""
    middle, radius = np.divide(shape[1::-1], 2), max(shape) / 2
    (x, y), (across, down) = ((points - middle) / radius).T, directions.T
    effects = np.column_stack([across, down, across * x + down * y, down * x - across * y])
    weights = 1 / (1 + np.abs(shifts))
    for tolerance in (4, 2, 1, AGREED, AGREED / 2, AGREED / 2):
        weighted = effects.T * weights * clarity
        step = np.linalg.solve(weighted @ effects + 0.01 * np.eye(4), weighted @ shifts)
        misses = np.abs(effects @ step - shifts)
        weights = 1 / (1 + (misses / tolerance) ** 2) ** 2
    agree = misses < AGREED
    if agree.sum() < LEAST_MARKS or np.average(agree, weights=clarity) < 1 / 3:
        return None
    if (np.ptp(points[agree], axis=0) < SPREAD * np.array(shape[1::-1])).any():
        return None
    zoom, turn = step[2:] / radius
    change = np.array([[zoom, -turn], [turn, zoom]])
    return np.vstack([np.column_stack([np.eye(2) + change, step[:2] - change @ middle]), (0, 0, 1)])
