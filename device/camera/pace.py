"""Measures how fast frames are dealt with, and asks for fewer or smaller ones when the Pi cannot keep up."""

import itertools
from collections import deque
from typing import NamedTuple

from brickref.device.camera.messages import CameraSpeed
from brickref.vision.plate import MIN_PX_PER_PIP, Plate

# Shares of the camera's frame rate and of its width. Frames go first, as smaller pictures cost accuracy.
STEPS = ((1.0, 1.0), (0.7, 1.0), (0.5, 1.0), (0.5, 0.75), (0.5, 0.5))
LAST_FULL_SIZE = 2  # among the steps
LEAST_WIDTH_PX = 960
SPARE = 1.1  # times the pixels that a plate needs
JUDGED_S = 15.0  # much longer than a throw, which may well take all the time there is
TOO_BUSY, AT_EASE = 0.85, 0.3  # shares of that time
EASE_S = 120.0
# Waiting for a frame and decoding it take time too. So it can fall behind its rate while it is only half busy.
BEHIND, HALF_BUSY = 0.9, 0.5
MEASURED_S = 2.0  # or a second's worth of frames, if that comes first
ONE_READING_S = 1.0  # the dice and the plate are read in different frames


class _Frame(NamedTuple):
    began: float
    ended: float
    reading: bool


class Pace:
    def __init__(self, fps: float, *, adapts: bool) -> None:
        self._full_fps, self._adapts = fps, adapts
        self._step = 0
        self._frames: deque[_Frame] = deque()
        self._changed_at = self._busy_at = self._reading_s = self._read_at = 0.0
        self._size = (0, 0)
        self._least_share = 0.0  # of the width, at which the plate can still be used

    @property
    def fps(self) -> float:
        return self._full_fps * STEPS[self._step][0]

    @property
    def speed(self) -> CameraSpeed | None:
        """The recent speed.

        The rate leaves out readings, or the first search for the plate would make any Pi seem slow.
        """
        gaps = [after.began - frame.began for frame, after in itertools.pairwise(self._frames) if not frame.reading]
        if len(gaps) < self._full_fps and sum(gaps) < MEASURED_S:
            return None
        return CameraSpeed(len(gaps) / sum(gaps), self._reading_s, self._scaled(self._step), lowered=self._step > 0)

    def size_for(self, width: int, height: int) -> tuple[int, int]:
        self._size = width, height
        return self._scaled(self._step)

    def note_plate(self, plate: Plate | None, *, too_far: bool) -> None:
        """Sets how far frames may be shrunk, from the size of the plate's studs.

        Losing the plate is worse than being slow.
        """
        share = STEPS[self._step][1]
        if plate:
            self._least_share = share * SPARE * MIN_PX_PER_PIP / plate.px_per_pip
        elif too_far and share < 1:
            self._step, self._least_share = LAST_FULL_SIZE, 1.0

    def note(self, began: float, ended: float, *, reading: bool) -> None:
        """One frame has been dealt with. It was a `reading` if the table had come to rest and was searched."""
        if not self._frames:
            self._changed_at = self._busy_at = began
        if reading:
            so_far = self._reading_s if began - self._read_at < ONE_READING_S else 0
            self._reading_s, self._read_at = so_far + ended - began, ended
        self._frames.append(_Frame(began, ended, reading))
        while len(self._frames) > 2 and self._frames[0].began < ended - JUDGED_S:
            self._frames.popleft()
        if self._adapts and ended - self._changed_at >= JUDGED_S:
            self._adapt(ended)

    def _adapt(self, now: float) -> None:
        span = now - self._frames[0].began
        busy = sum(frame.ended - frame.began for frame in self._frames) / span
        behind = len(self._frames) / span < BEHIND * self.fps
        if busy > AT_EASE:
            self._busy_at = now
        step = self._step
        if busy > (HALF_BUSY if behind else TOO_BUSY) and step + 1 < len(STEPS) and self._allowed(step + 1):
            self._step, self._changed_at = step + 1, now
        # Only the frame rate rises again: at each new size the table has to be looked over afresh.
        elif step and STEPS[step][1] == 1 and now - max(self._busy_at, self._changed_at) >= EASE_S:
            self._step, self._changed_at = step - 1, now

    def _allowed(self, step: int) -> bool:
        share = STEPS[step][1]
        return share == 1 or (share >= self._least_share and self._scaled(step)[0] >= LEAST_WIDTH_PX)

    def _scaled(self, step: int) -> tuple[int, int]:
        width, height = (round(side * STEPS[step][1]) for side in self._size)
        return width, height
