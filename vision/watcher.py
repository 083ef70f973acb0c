"""Watches the table, frame by frame."""

from collections.abc import Iterable

import cv2

from brickref.vision.facts import Picture, Sighting, Stirred, TaughtFace, Tile
from brickref.vision.figures import Battlefield
from brickref.vision.plate import Plate


class Watcher:
    """Turns a camera's frames into sightings."""

    def __init__(self, *, fps: float = 10.0, fov: float | None = None, taught: Iterable[TaughtFace] = ()) -> None:
        self.field = Battlefield(fov)
        self.taught = tuple(taught)
        self._needed = max(2, round(0.2 * fps))
        self._expected: frozenset[Tile] | None = None
        self._lesson: str | None = None
        self._last: Picture | None = None
        self._still = 0

    @property
    def plate(self) -> Plate | None:
        return self.field.plate

    def expect(self, tiles: frozenset[Tile] | None) -> None:
        self._expected = tiles

    def teach(self, name: str) -> None:
        self._lesson = name

    def stop_teaching(self) -> None:
        self._lesson = None

    def feed(self, frame: Picture) -> list[Sighting]:
        small = cv2.blur(cv2.resize(frame, (320, 240)), (3, 3))
        last, self._last = self._last, small
        if last is not None and cv2.absdiff(small, last).max() > 25:
            was_still, self._still = self._still >= self._needed, 0
            return [Stirred(True)] if was_still else []
        self._still += 1
        if self._still != self._needed + 1:
            return []
        return [Stirred(False), *self.field.settle(frame, ())]
