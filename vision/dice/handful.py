"""Looks for the dice that a handful may still lack, since a sure but incomplete handful is the worst answer."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from brickref.vision.arrays import Array
from brickref.vision.dice.search import Detection, without
from brickref.vision.dice.tracks import State, Tracks
from brickref.vision.dice.tuning import DISTANCE, RESEMBLANCE, USUAL
from brickref.vision.motion.backdrop import hands_in
from brickref.vision.motion.history import Way
from brickref.vision.motion.masks import at_the_edge, touching
from brickref.vision.motion.small_frame import Place
from brickref.vision.motion.tracker import Rest

MOST_PLACES = 8  # bounds the work on a table where much has changed


class Handful:
    """The dice of a throw so far, at one moment. While there are none, `size` says how large they would be."""

    def __init__(self, dice: Sequence[Detection], tracks: Tracks, rest: Rest, size: float | None = None) -> None:
        self._dice, self._rest = dice, rest
        lying = (*(track.seen for track in tracks.having(State.RESTING)), *dice)
        self._known = [one.place for one in lying if rest.small.still_shows(one.look)]
        self._gone = [track.place for track in tracks.having(State.GONE)]
        self._gone += [track.former.place for track in tracks if track.former]
        self.size = size or float(np.median([one.place.size for one in dice]))
        self._smallest = min((one.place.size for one in dice), default=self.size)
        self._hands = hands_in(rest.foreground, self.size)
        self._things = rest.foreground & ~self._hands

    def covered(self, place: Place) -> bool:
        return bool(self._hands[self._rest.small.around(place, DISTANCE.body)].any())

    def is_disturbed(self, place: Place, reach: float = 1) -> bool:
        """Whether it still moves, or a hand or its shadow has reached it, so that `strangers` would pass it over."""
        return bool((self._hands | self._rest.unsettled)[self._rest.small.around(place, reach)].any())

    def hidden(self) -> float:
        """How much of the table hands hide, in the areas of dice."""
        return int(np.count_nonzero(self._hands & self._rest.hands)) / self.size**2

    def has_a_hand_beside(self, place: Place) -> bool:
        """Whether a hand that keeps still lies so near that another die of the handful may well be under it."""
        rest = self._rest
        still = self._hands & rest.hands & ~touching(self._hands, rest.unsettled)
        still = hands_in(without(still, (*self._known, *self._gone), rest.small), self.size)  # dice can pass for a hand
        near = np.count_nonzero(still[rest.small.around(place, DISTANCE.scatter)])
        return int(near) > RESEMBLANCE.hand * self.size**2

    def is_stirring(self) -> bool:
        """Whether anything but a hand has yet to come to rest."""
        return int(np.count_nonzero(self._things & self._rest.unsettled)) > (RESEMBLANCE.narrowest * self.size) ** 2

    def spinning(self) -> list[Place]:
        """What still moves by itself. At the picture's edge that may be a finger or a sleeve, and is left out."""
        moving = self._things & self._rest.unsettled & ~at_the_edge(self._things)
        return list(self._places(without(moving, self._known, self._rest.small), RESEMBLANCE.narrowest))

    def surroundings(self) -> Array:
        """Where to search once more: a die may have the table's colour, or have lain in a shadow or spin by a hand."""
        cells = self._things | self._rest.foreground & self._rest.unsettled
        for one in self._dice:
            cells[self._rest.small.around(one.place, DISTANCE.scatter)] = 1
        return cells

    def strangers(self, since: float) -> Iterator[Place]:
        """What rolled or fell with the dice, and was not taken for one."""
        rest = self._rest
        fingertips = touching(at_the_edge(self._things), rest.unsettled)
        still = self._things & ~rest.unsettled & ~fingertips
        for place in self._places(without(still, self._known, rest.small, 1), RESEMBLANCE.narrowest_between):
            # A reading will tell a trace from a die.
            if self.may_be_a_trace(place) or (
                self.might_be_a_die(place) and self._came(place, since, Way.ALONE, Way.DROPPED)
            ):
                yield place

    def still_stands(self, guess: Detection, strangers: Sequence[Place]) -> bool:
        """Whether an earlier guess holds: its place is covered, or looks the same and nothing else accounts for it."""
        unexplained = all(guess.place.apart(other) > DISTANCE.footprint for other in (*self._known, *strangers))
        return self.is_disturbed(guess.place) or (unexplained and self._rest.small.still_shows(guess.look))

    def rolled_in(self, place: Place, since: float) -> float | None:
        """When something came to this place by itself, if it has since then."""
        return self._came(place, since, Way.ALONE)

    def _came(self, place: Place, since: float, *ways: Way) -> float | None:
        way, time = self._rest.history.arrival(place._replace(size=self.size), RESEMBLANCE.in_one_patch, since)
        if way is Way.STAYED and place.size < self.size:  # what half hides a die has not changed, and outweighs it
            together = RESEMBLANCE.in_one_patch * (self.size / place.size) ** 2
            way, time = self._rest.history.arrival(place, together, since)
        return time if way in ways and since <= time < self._rest.small.time else None

    def may_be_a_trace(self, place: Place) -> bool:
        """Whether it may be where a die lay, or the side or shadow of one with which it makes a patch."""
        if any(gone.apart(place) < 1 for gone in self._gone):
            return True
        small, spot = self._rest.small, np.zeros_like(self._things)
        spot[small.around(place, 0)] = 1
        patch = touching(self._things, spot)
        return any(patch[small.around(known, 0)].any() for known in self._known)

    def might_be_a_die(self, place: Place) -> bool:
        sized = RESEMBLANCE.narrowest * self._smallest < place.size < RESEMBLANCE.widest * self.size
        spot = place._replace(size=self.size)
        detail = min((self._rest.small.detail(one.place) for one in self._dice), default=USUAL.detail)
        bold = self._rest.small.detail(spot) > RESEMBLANCE.detail * detail
        return sized and bold and self._rest.history.has_gained(spot)

    def _places(self, cells: Array, least: float) -> Iterator[Place]:
        """The middle of each bulge of a mask that is wide enough, with the side of a square as large as its patch."""
        small, depths = self._rest.small, cv2.distanceTransform(cells, cv2.DIST_L2, 3)
        for _ in range(MOST_PLACES):
            _, depth, _, (x, y) = cv2.minMaxLoc(cv2.blur(depths, (3, 3)))
            if not 0 < least * self._smallest / 2 <= depth:
                return
            cv2.circle(depths, (x, y), round(self.size), (0,), cv2.FILLED)
            area = cv2.floodFill(cells.copy(), None, (x, y), (2,), flags=8)[0]
            yield small.place(((x + 0.5) * small.cell_px, (y + 0.5) * small.cell_px), area**0.5 * small.cell_px)
