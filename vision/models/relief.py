"""How high the plate is built up, as the network for figures sees it. Colours and studs check its answers."""

import cv2
import numpy as np

from brickref.vision.arrays import Array
from brickref.vision.figures.feet import FIGURE, WAIST, Window
from brickref.vision.figures.view import COARSE, MARGIN, SCALE, View, logs, on_plate
from brickref.vision.motion.masks import at_least, grown

TILE, RIM = 8, 2  # pips: what one window sees well, and how far beyond the plate a top can lean
SAME_HUE, OTHER_HUE = 0.35, 0.7  # differences of logarithms: what a shadow does, and more than it can
IN_STEP = 0.5  # how much a bare stud looks like its neighbours. Those on a brick lean away from the camera
NEIGHBOURS = 13  # studs across that are lit and seen much alike
CERTAIN, LIKELY, POSSIBLE = 0.85, 0.5, 0.1  # chances
TALL = 2.0  # pips
CORNER = 6  # pips: the network can take so much of the plate's corner for a block that stands on the table


class Relief:
    """Arrays like a view's `coarse` picture. Only where the view differs from an `earlier` one is the network asked."""

    def __init__(self, view: View, earlier: "Relief | None") -> None:
        self.view = view
        rows, columns = view.coarse.shape[:2]
        self._places = (np.dstack(np.meshgrid(np.arange(columns), np.arange(rows))) + 0.5) / COARSE - MARGIN
        self._changed = np.ones((rows, columns), np.uint8)
        self._answers: Array = np.zeros((3, rows, columns), np.float32)  # scenery, figure and height
        if earlier:
            self._changed, self._answers = at_least(view.changes(earlier.view), 2), earlier._answers.copy()
        first, side = (MARGIN - RIM) * COARSE, TILE * COARSE
        for top in range(first, rows - first, side):
            for left in range(first, columns - first, side):
                tile = np.s_[top : min(top + side, rows - first), left : min(left + side, columns - first)]
                if self._changed[tile].any():
                    self._ask(tile)

    @property
    def changed_studs(self) -> Array:
        """A mask of the studs on or near which the picture differs from the earlier one."""
        return np.asarray(on_plate(grown(self._changed, COARSE), COARSE)[1::COARSE, 1::COARSE] > 0)

    def studs(self) -> tuple[Array, Array]:
        """For each stud, whether scenery stands on it, and the colour of that as logarithms relative to the plate's."""
        view, (scenery, figure, heights) = self.view, self._answers
        colours = view.coarse - view.colour
        hue, in_step = np.ptp(colours, axis=2), _in_step(view)
        beyond = np.isnan(in_step)
        inside = ((self._places > CORNER) & (self._places < np.subtract(view.plate.studs, CORNER))).any(axis=2)
        certain = (scenery > CERTAIN) & inside
        bare = ((in_step > IN_STEP) & (hue < SAME_HUE) & ~certain) | (beyond & (heights < TALL))
        no_shadow = colours.max(axis=2) > SAME_HUE
        foreign = (hue > OTHER_HUE) & no_shadow & (scenery > POSSIBLE) & (figure < LIKELY) & ~beyond
        shown = ((scenery > LIKELY) & ~bare) | foreign
        feet = self._places - view.lean(self._places) * np.maximum(heights, 0)[..., None]
        across, down = view.plate.studs
        shown &= ((feet >= 0) & (feet < (across, down))).all(axis=2)
        x, y = feet[shown].astype(int).T
        counts = np.bincount(y * across + x, minlength=across * down).reshape(down, across)
        sums = [np.bincount(y * across + x, plane, across * down) for plane in colours[shown].T]
        means = np.stack(sums, axis=1).reshape(down, across, 3) / np.maximum(counts, 1)[..., None]
        covered = counts > COARSE**2 / 2
        # The plate's own edge is a step too, so a stud there counts only beside one further in.
        return covered & np.pad(covered[1:-1, 1:-1], 1, "edge"), means

    def _ask(self, tile: tuple[slice, slice]) -> None:
        places = self._places[tile]
        middle, points = places.mean(axis=(0, 1)), places.reshape(-1, 2)
        window = Window(self.view, self.view, middle - self.view.lean(middle) * WAIST)
        answers = window.scenery(points), window.share(FIGURE, points), window.heights(points)
        self._answers[:, tile[0], tile[1]] = np.reshape(answers, (3, *places.shape[:2]))


def _in_step(view: View) -> Array:
    """Like `coarse`: how alike each stud's picture and the mean of its neighbours' are. Off the plate it is NaN."""
    across, down = view.plate.studs
    grey = logs(cv2.cvtColor(on_plate(view.picture, SCALE), cv2.COLOR_BGR2GRAY))
    detail = cv2.resize(grey - cv2.blur(grey, (SCALE // 2,) * 2), None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    cells = _unit(detail.reshape(down, SCALE // 2, across, SCALE // 2).swapaxes(1, 2).reshape(down, across, -1))
    alike = (cells * _unit(cv2.blur(cells, (NEIGHBOURS, NEIGHBOURS)))).sum(axis=2)
    return np.pad(alike, MARGIN, constant_values=np.nan).repeat(COARSE, axis=0).repeat(COARSE, axis=1)


def _unit(cells: Array) -> Array:
    return np.asarray(cells / (np.linalg.norm(cells, axis=2, keepdims=True) + 1e-6))
