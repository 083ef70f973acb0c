"""Notices when a camera's locked exposure, white balance or focus no longer suits the room."""

from dataclasses import dataclass
from typing import Any, Literal

import cv2
import numpy as np
from numpy.typing import NDArray

from brickref.vision.facts import Picture

Change = Literal["light", "focus"]

_LOOK_EVERY = 5  # frames
_STEADY_LOOKS = 5  # a passing hand or a flash is no change
_SAMPLES_ACROSS = 48
# Differences, as logarithms of ratios. The vision code copes with less than these by itself.
_BRIGHTER, _TINTED, _SHARPER, _UNSTEADY = 0.25, 0.12, 0.7, 0.03


@dataclass(frozen=True, eq=False)
class _Look:
    samples: NDArray[Any]  # logarithms, so that a change of light shifts them all alike
    detail: float

    @classmethod
    def at(cls, frame: Picture) -> "_Look":
        height, width = frame.shape[:2]
        step = max(width // _SAMPLES_ACROSS, 1)
        samples = np.log(frame[::step, ::step].reshape(-1, 3) + 8.0)
        middle = frame[height // 4 : -height // 4 : 4, width // 4 : -width // 4, 1]
        middle = cv2.blur(middle, (3, 1))  # sensor noise is no detail
        edges = cv2.absdiff(middle[:, 2:], middle[:, :-2])
        return cls(samples, float(np.log((cv2.mean(edges)[0] + 0.2) / (cv2.mean(middle)[0] + 8))))

    def shift(self, other: "_Look") -> NDArray[Any]:
        """For each channel, what happened to most of the picture: things come and go on the rest."""
        shift: NDArray[Any] = np.median(self.samples - other.samples, axis=0)
        return shift


class Room:
    """Starts from a frame taken just after locking."""

    def __init__(self, frame: Picture) -> None:
        self._locked = self._last = _Look.at(frame)
        self._frames = 0
        self._steady = 0

    def change(self, frame: Picture) -> Change | None:
        self._frames += 1
        if self._frames % _LOOK_EVERY:
            return None
        look, last = _Look.at(frame), self._last
        self._last = look
        shift = look.shift(self._locked)
        change: Change | None = None
        if abs(look.detail - self._locked.detail) > _SHARPER:
            change = "focus"
        elif abs(shift.mean()) > _BRIGHTER or np.ptp(shift) > _TINTED:
            change = "light"
        self._steady = self._steady + 1 if change and abs(look.shift(last)).max() < _UNSTEADY else 0
        return change if self._steady >= _STEADY_LOOKS else None
