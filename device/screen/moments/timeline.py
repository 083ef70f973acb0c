"""Which moments are playing, and how far each has got."""

import math
from collections.abc import Mapping, Sequence

from brickref.device.parts.announcements import Moment
from brickref.device.screen.canvas import Mark, MarkKey
from brickref.device.screen.moments.easing import between, mix
from brickref.device.screen.moments.motions import MOTIONS, mark_of
from brickref.device.screen.moments.overlay import Overlay

LATE_S = 0.5  # a mirror may hear of a moment this long after it has drawn the new score


class Timeline:
    def __init__(self) -> None:
        self._moments: list[tuple[float, Moment]] = []  # each after its start, in seconds from the first frame
        self._began: float | None = None
        self._values: dict[MarkKey, int] = {}
        self._changes: dict[MarkKey, tuple[int, float]] = {}  # what each mark was before, and when it changed

    @property
    def playing(self) -> bool:
        return bool(self._moments)

    def in_motion(self, now: float) -> bool:
        """Whether one has begun and not ended. Others may be waiting for their time."""
        return any(self._began is None or start <= now - self._began for start, _ in self._moments)

    def play(self, moments: Sequence[Moment]) -> None:
        """Starts these moments in place of any others, so that the screen never lags the game."""
        if moments:
            self._moments, self._began, start = [], None, 0.0
            for moment in moments:
                start = max(start, moment.not_before_s)
                self._moments.append((start, moment))
                start += MOTIONS[moment.kind].next_after_s

    def stop(self) -> None:
        self._moments = []

    def note(self, marks: Mapping[MarkKey, Mark], now: float) -> None:
        """Takes the marks of each scene that is drawn, to know what a score or a bar was before."""
        for key, mark in marks.items():
            if self._values.get(key, mark.value) != mark.value:
                self._changes[key] = self._values[key], now
        self._values = {key: mark.value for key, mark in marks.items()}
        self._changes = {key: change for key, change in self._changes.items() if key in marks}

    def draw(self, overlay: Overlay, now: float) -> None:
        self._began = now if self._began is None else self._began
        age = now - self._began
        self._moments = [(start, each) for start, each in self._moments if age < start + MOTIONS[each.kind].seconds]
        for start, moment in self._moments:
            self._count(overlay, moment, age - start, self._began)
        for start, moment in self._moments:
            # Not in its first frame, which is the one that answers the button.
            if age > start:
                MOTIONS[moment.kind].draw(overlay, moment, age - start)

    def _count(self, overlay: Overlay, moment: Moment, age: float, began: float) -> None:
        """Draws the old score or energy over the scene's new one, until the moment reaches it."""
        key, counts_s = mark_of(moment), MOTIONS[moment.kind].counts_s
        mark = overlay.marks.get(key)
        before, changed_at = self._changes.get(key, (0, -math.inf))
        if counts_s and age < counts_s[1] and mark and mark.draw and changed_at >= began - LATE_S:
            overlay.cover(mark.area)
            mark.draw(overlay.canvas, mix(before, mark.value, between(age, *counts_s)))
