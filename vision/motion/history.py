"""Looks back over the last seconds of movement, to tell how a thing came to its place or left it."""

from collections.abc import Sequence
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from brickref.vision.arrays import Array
from brickref.vision.motion.backdrop import foreground_of, hands_in
from brickref.vision.motion.masks import at_least, has_any
from brickref.vision.motion.small_frame import Place, Sample, SmallFrame
from brickref.vision.motion.tuning import CHANGE, TIMING

TOUCH = 0.6  # of a thing's size, from its middle: a hand that comes this near touches it


class Way(Enum):
    """How a thing came to its place."""

    ALONE = auto()  # it was moving, with no hand on it
    DROPPED = auto()  # it fell from a hand that was beside its place
    BY_HAND = auto()  # it was put down, pushed or uncovered
    APPEARED = auto()  # the light, a bump of the camera or a cut in the film brought it into view
    STAYED = auto()  # the place has looked like this all along


class Landing(NamedTuple):
    way: Way
    time: float


class Departure(NamedTuple):
    by_hand: bool
    time: float


class History:
    """`frames` are those in which something moved, and then the present one. Nothing is worked out until asked for."""

    def __init__(self, frames: Sequence[SmallFrame], before: SmallFrame, hands: Array, unsettled_since: Array) -> None:
        self._frames, self._now = frames, frames[-1]
        self.before = before  # each part of the table as it last lay at rest
        self._unsettled_since = unsettled_since
        self._hands = hands
        self._masks: dict[SmallFrame, Array] = {}

    def is_new(self, place: Place) -> bool:
        """Whether it looked different when it last lay at rest."""
        return not self.before.still_shows(self._now.sample(place))

    def has_gained(self, place: Place) -> bool:
        """Whether something has come there, rather than left: a place that was left loses contrast.

        So does one that a dark thing fills, but that stands out more from its surroundings.
        """
        wider = place._replace(size=2 * place.size)
        kept = self._now.contrast(place) > CHANGE.kept_contrast * self.before.contrast(place)
        return kept or CHANGE.kept_contrast * self._now.contrast(wider) > self.before.contrast(wider)

    def stirred(self, place: Place) -> float:
        """When the place last began to move."""
        return float(self._unsettled_since[self._now.around(place, 0)].min())

    def absence(self, place: Place, until: float) -> float:
        """For how many seconds before then the place had not looked as it does."""
        look, since = self._now.sample(place), until
        for small in reversed(self._frames):
            if small.time < until:
                if small.still_shows(look):
                    break
                since = small.time
        return until - since

    def arrival(self, place: Place, together: float = 1, since: float | None = None) -> Landing:
        """How the place came to look as it does. A hand that passed over it afterwards makes no difference.

        It looks back to when the place last began to move, or to `since`. So many things of its size may have come
        `together`, and are not to be taken for a hand.
        """
        look = self._now.sample(place)
        since = self.stirred(place) - TIMING.blurred if since is None else since
        arrival, earlier = Landing(Way.STAYED, since), None
        for before, after in pairwise(self._frames):
            if after.time >= since and not before.still_shows(look) and after.still_shows(look):
                in_flight = earlier is not None and after.time - before.time < TIMING.in_flight
                if not (in_flight and before.shows(place)) or self._passing(before).mean() > CHANGE.most_hidden:
                    arrival = Landing(Way.APPEARED, after.time)
                elif self._touched(place, before, together) or self._touched(place, after, together):
                    arrival = Landing(Way.DROPPED if self._was_dropped(place, after) else Way.BY_HAND, after.time)
                else:
                    return Landing(Way.ALONE, after.time)
            earlier = before
        return arrival

    def departure(self, look: Sample, since: float) -> Departure:
        """When the place stopped looking like this. What is too long ago to tell is put down to a hand."""
        departure = Departure(False, self._now.time)
        if self._frames[0].time > since and not self._frames[0].still_shows(look):
            return Departure(True, self._frames[0].time)
        for index, (before, after) in enumerate(pairwise(self._frames)):
            there = before.time <= since or before.still_shows(look)
            if after.time > since and there and not after.still_shows(look):
                soon = (one for one in self._frames[index:] if one.time <= after.time + TIMING.in_flight)
                departure = Departure(any(self._touched(look.place, one) for one in soon), after.time)
                if departure.by_hand:
                    break
        return departure

    def least_contrast(self, place: Place, since: float) -> float:
        """The least that a place has had since then."""
        return min(small.contrast(place) for small in self._frames if small.time >= since)

    def fell_freely(self, place: Place, time: float) -> bool:
        """Whether a thing that was dropped at this time was clear of the hand: neither pushed there nor lowered."""
        landed = next(small for small in self._frames if small.time == time)
        if self._touched(place, landed):
            return False
        return max(self._hidden_until(place, landed, TIMING.in_flight)) <= CHANGE.most_hidden

    def _was_dropped(self, place: Place, landed: SmallFrame) -> bool:
        """Whether the place was in view while the thing fell there. A hand hides what it puts down or uncovers."""
        if foreground_of(self._now.against(self.before))[self._now.around(place, 2)].mean() > CHANGE.most_hidden:
            return False  # a hand or a cup had lain there for so long that it is in the backdrop
        hidden = self._hidden_until(place, landed, TIMING.falling)
        moved_in_the_open = not any(hidden[-2:])  # before that, it may have passed for a part of the hand
        return max(hidden) <= (CHANGE.nearly_hidden if moved_in_the_open else CHANGE.most_hidden)

    def _hidden_until(self, place: Place, until: SmallFrame, seconds: float) -> list[float]:
        """The share of a place that a hand hid, in each frame of the last `seconds`."""
        lately = [small for small, after in pairwise(self._frames) if 0 <= until.time - after.time < seconds]
        return [self._covered(place, small) for small in (*lately, until)]

    def _covered(self, place: Place, small: SmallFrame) -> float:
        """The share of a place that a hand hid. A thing at its fingertips is not counted."""
        hands = at_least(hands_in(self._passing(small), place.size, loose=1 / 2), round(1.5 * place.size) | 1)
        return float(hands[small.around(place, 1 / 2)].mean())

    def _touched(self, place: Place, small: SmallFrame, together: float = 1) -> bool:
        return bool(hands_in(self._passing(small), place.size, loose=together)[small.around(place, TOUCH)].any())

    def _passing(self, small: SmallFrame) -> Array:
        """A mask of what was neither there before, nor is now. A hand that is still there counts as well."""
        if small in self._frames[-2:] and not has_any(self._hands):  # nothing has moved since
            return self._hands
        if small not in self._masks:
            since = small.against(self._now).unequal() | self._hands
            self._masks[small] = foreground_of(small.against(self.before)) & since
        return self._masks[small]
