"""Follows the frames, and hands on each part of the table as it comes to rest."""

from collections import deque
from dataclasses import dataclass, replace

import numpy as np

from brickref.vision.arrays import Array
from brickref.vision.facts import Picture
from brickref.vision.motion.backdrop import absorbed, false_hands, foreground_of, hands_in
from brickref.vision.motion.compare import Comparison, Planes
from brickref.vision.motion.history import History
from brickref.vision.motion.masks import at_least, at_the_edge, grown, has_any, touching
from brickref.vision.motion.small_frame import GRAINY, SmallFrame
from brickref.vision.motion.sway import Sway
from brickref.vision.motion.tuning import CHANGE, EXTENT, TIMING


@dataclass(frozen=True, eq=False)
class Rest:
    """The table at one moment. The arrays are masks of its cells."""

    small: SmallFrame
    history: History
    settled: Array  # has just come to rest, and is handed on this once
    arrived: Array  # of that, the whole patches of foreground with new edges: not where something left, nor bare skin
    unsettled: Array  # has moved, and is yet to be handed on
    foreground: Array  # differs from the table as it lay before
    hands: Array


class MotionTracker:
    def __init__(self, frame: Picture, time: float) -> None:
        first = SmallFrame.at(frame, time, np.eye(3))
        self.small = first.smoothed() if first.is_grainy() else first
        self.last_moved = time  # anything, the camera included
        self._anchor = self.small  # the frame of the last movement: against it, even a slow one adds up
        self._moves = deque([self.small])
        self._backdrop = self.small
        self._sway = Sway(self.small)
        self._moved_at = np.full(self.small.picture.shape[:2], time)
        self._quiet: dict[float, Array] = {}
        self._agreed_at = self._moved_at.copy()  # when each cell was last seen to be as in the backdrop
        self._unsettled = np.zeros(self._moved_at.shape, np.uint8)
        self._unsettled_since = np.full(self._moved_at.shape, time)
        self._hands = self._false_hands = np.zeros_like(self._unsettled)  # as last seen
        self._switch: tuple[SmallFrame, Array] | None = None  # a lamp's first frame, and what had been stirring
        self._refreshed = time
        self._peek: Planes | None = None  # at the last frame that was shrunk, while the table is at rest

    def update(self, frame: Picture, time: float) -> Array | None:
        """Takes the next frame. Gives a mask of what moves in it, or None if nothing does."""
        self._quiet = {}
        if self._stays_at_rest(frame):  # most frames end here
            self.small = replace(self.small, time=time)
            return None
        self.small = self.small.followed_by(frame, time)
        if (comparison := self.small.against(self._anchor)).same():
            return None
        moving = comparison.reshaped()
        if not has_any(moving):
            return None
        moving = grown(self._without_sway(moving), EXTENT.margin)
        anchor, self._anchor = self._anchor, self.small
        if not has_any(moving) and self.small.shift_from(anchor) < EXTENT.camera_shift:
            return None
        self.last_moved = time
        if comparison.switched():
            self._switch = self.small, self._hands | self._unsettled
        if has_any(moving):
            np.copyto(self._unsettled_since, time, where=moving > self._unsettled)
            np.copyto(self._moved_at, time, where=moving > 0)
            self._unsettled |= moving
            self._moves.append(replace(self.small))  # without what was worked out for comparisons
            while len(self._moves) > 2 and self._moves[1].time < time - TIMING.history:
                self._moves.popleft()
        return moving

    def quiet_for(self, seconds: float) -> Array:
        """A mask of the cells in which nothing has moved for so long. It is shared until the next frame."""
        if seconds not in self._quiet:
            self._quiet[seconds] = (self._moved_at <= self.small.time - seconds + TIMING.jitter).view(np.uint8)
        return self._quiet[seconds]

    def settle(self, *, eager: bool) -> Rest | None:
        """What has come to rest since the last call.

        When `eager` there is always an answer, with no wait for hands, and the backdrop is left as it is.
        """
        small, before = self.small, self._backdrop
        due, unsettled = small.time - self._refreshed >= TIMING.refresh - TIMING.jitter, has_any(self._unsettled)
        if not (eager or due or unsettled):
            return None
        comparison = small.against(before)
        self._refreshed = small.time if due else self._refreshed
        refresh = due and (unsettled or not comparison.same())
        if not (eager or refresh or (unsettled and self._has_news(comparison))):
            return None
        quiet = self.quiet_for(TIMING.at_rest)
        differs = foreground_of(comparison)
        hands = hands_in(differs)
        self._false_hands = false_hands(comparison, small, hands, quiet) if refresh else self._false_hands & quiet
        shadows = self._new_shadows(hands, quiet)
        self._false_hands = self._false_hands | shadows
        foreground = differs & ~self._false_hands
        if has_any(hands):
            hands = hands_in(foreground) if has_any(self._false_hands) else hands
            hands &= grown(1 - self.quiet_for(TIMING.still_hand), EXTENT.hand_fringe)
        self._hands = hands
        ready = quiet & ~self._waiting(foreground, quiet, eager=eager)
        settled, self._unsettled = self._unsettled & ready, self._unsettled & ~ready
        if refresh and not eager:
            self._refresh(comparison, differs, ready, shadows)
        arrived = settled & differs
        if has_any(arrived):
            on_hands = at_least(arrived & hands, EXTENT.smallest_thing) & comparison.sharpened(CHANGE.bold_edge)
            new_edges = on_hands | arrived & ~hands & comparison.sharpened(CHANGE.new_edge)
            arrived = touching(arrived | (foreground & ready & ~hands), new_edges)
        history = History([*self._moves, small], before, hands, self._unsettled_since)
        if refresh and np.count_nonzero(differs) > GRAINY * differs.size and small.is_grainy():
            self._smooth()
        return Rest(small, history, settled, arrived, self._unsettled, foreground, hands)

    def _smooth(self) -> None:
        """Smooths every frame from now on, since a cloth with a fine pattern has been laid or lit."""
        self.small, self._anchor = self.small.smoothed(), self._anchor.smoothed()
        self._moves, self._backdrop = deque(move.smoothed() for move in self._moves), self._backdrop.smoothed()
        self._sway, self._switch = Sway(self.small), None

    def _stays_at_rest(self, frame: Picture) -> bool:
        """The quick test of a table at rest."""
        peek = None if has_any(self._unsettled) else self.small.peek(frame)
        if peek and self._peek and Comparison(self._peek, peek, swayed=False).same():
            return True
        self._peek = peek
        return False

    def _refresh(self, comparison: Comparison, differs: Array, ready: Array, shadows: Array) -> None:
        """Updates the backdrop.

        While hands are about, part of one may pass for the table, so only things and new `shadows` are taken in.
        """
        time, things = self.small.time, grown(differs, EXTENT.margin)
        np.copyto(self._agreed_at, time, where=differs == 0)
        lately = 1 - self.quiet_for(TIMING.long_at_rest)
        fingertips = touching(at_the_edge(things & ~self._false_hands), lately)
        cells = ready & ~grown(self._hands, EXTENT.hand_fringe) & ~fingertips
        just_moved = time - self._moves[-1].time < TIMING.beside_a_hand - TIMING.jitter
        if just_moved or has_any(self._hands | self._false_hands):
            # A soft shadow comes with no movement, so what counts is for how long a cell has differed.
            lasting = (self._agreed_at < time - TIMING.long_at_rest).view(np.uint8)
            cells &= grown(lasting, EXTENT.margin) & ~touching(things, lately) | grown(shadows, EXTENT.margin)
        if has_any(cells):
            self._backdrop = absorbed(comparison, self.small, cells)

    def _new_shadows(self, hands: Array, quiet: Array) -> Array:
        """The parts of `hands` that came with a lamp's light. The shadows of a tray can be as large as an arm."""
        if self._switch and self.small.time - self._switch[0].time > TIMING.still_hand:
            self._switch = None
        if not (self._switch and has_any(hands)):
            return np.zeros_like(hands)
        first, stirring = self._switch
        since = grown(foreground_of(self.small.against(first)), EXTENT.margin)
        return hands & quiet & ~since & ~touching(hands, stirring)

    def _waiting(self, foreground: Array, quiet: Array, *, eager: bool) -> Array:
        """The cells that belong to something of which another part still moves. None waits for ever."""
        hands = self._hands
        busy = touching(foreground | hands, 1 - quiet)
        waiting = grown(busy & ~hands, EXTENT.margin) & ~self.quiet_for(TIMING.long_at_rest)
        if eager:
            return waiting
        return waiting | grown(busy & hands, EXTENT.hand_fringe) & ~self.quiet_for(TIMING.beside_a_hand)

    def _has_news(self, comparison: Comparison) -> bool:
        """Whether something with new edges has come to rest. All else can wait for the next refresh."""
        due = self._unsettled & self.quiet_for(TIMING.at_rest) & ~self._hands
        return has_any(due) and has_any(due & comparison.sharpened(CHANGE.new_edge))

    def _without_sway(self, moving: Array) -> Array:
        """What still moves if the camera's own movement is taken out."""
        stepped, self.small = self._sway.follow(self.small, moving, self._anchor, self._backdrop, self._hands)
        return moving if stepped.pose is self._anchor.pose else stepped.against(self._anchor).reshaped()
