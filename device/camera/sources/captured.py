"""What webcams and streams share: OpenCV captures them on a thread, and only the newest frame is handed on."""

import queue
import threading
from abc import abstractmethod

import cv2

from brickref.device.camera.sources.base import CameraTrouble, Source
from brickref.vision.facts import Picture

_CLOSE_S = 0.3


class Captured(Source):
    """A thread takes every frame off the queue, so none is ever stale, and converts only those that are asked for."""

    live = True

    def __init__(self, first_wait_s: float, wait_s: float) -> None:
        self._wait_s, self._later_wait_s = first_wait_s, wait_s
        self._wanted = threading.Event()
        self._closing = threading.Event()
        self._frames: queue.SimpleQueue[Picture | CameraTrouble] = queue.SimpleQueue()
        self._thread = threading.Thread(target=lambda: self._frames.put(self._run()), name="capture", daemon=True)
        self._thread.start()

    def read(self) -> Picture:
        self._wanted.set()
        try:
            frame = self._frames.get(timeout=self._wait_s)
        except queue.Empty:
            raise self._silent() from None
        if isinstance(frame, CameraTrouble):
            raise frame
        self._wait_s = self._later_wait_s
        return frame

    def close(self) -> None:
        self._closing.set()
        self._thread.join(_CLOSE_S)

    @abstractmethod
    def _run(self) -> CameraTrouble:
        """Captures on the thread for as long as it can, and returns what ended that."""

    @abstractmethod
    def _silent(self) -> CameraTrouble:
        """What to say when no frame has come in time."""

    @abstractmethod
    def _as_picture(self, data: Picture, capture: cv2.VideoCapture) -> Picture | None:
        """The frame in what OpenCV has retrieved, or None if that is damaged."""

    def _drain(self, capture: cv2.VideoCapture, skip: int = 0) -> int:
        """Hands on frames, after the first `skip`, until they stop. Releases the capture, and returns their count."""
        grabbed = 0
        while not self._closing.is_set() and capture.grab():
            grabbed += 1
            if grabbed > skip and self._wanted.is_set():
                retrieved, data = capture.retrieve()
                # A frame that was damaged on the way is passed over.
                if retrieved and (frame := self._as_picture(data, capture)) is not None:
                    self._wanted.clear()
                    self._frames.put(frame)
        capture.release()
        return grabbed
