"""Keeps the last seconds of movement at the table, so that a mistake of the camera's can be replayed."""

import errno
import io
import os
import shutil
import threading
import zipfile
from collections import deque
from collections.abc import Callable, Sequence
from pathlib import Path

import msgspec

from brickref.device.camera.choice import FPS
from brickref.device.camera.previews import jpeg
from brickref.device.files.disk import write_safely
from brickref.vision.facts import Picture

VERSION = 1
MOST_FRAMES = round(15 * FPS)
MOST_BYTES = 24_000_000  # of one recording
MOST_RECORDINGS = 10
LEAST_FREE_BYTES = 300_000_000  # the saved games come first
REST_FRAMES = round(2 * FPS)  # kept of each pause: enough for the table to come to rest in a replay
_MOST_REPEATS = 5
_QUALITY = 88


class _Label(msgspec.Struct):
    version: int
    fps: float
    correction: str


class Recorder:
    """Holds the recent frames. Long pauses are cut, so a throw is still here when its misreading is noticed later."""

    def __init__(self, folder: Path, failed: Callable[[str], None]) -> None:
        self._folder, self._failed = folder, failed
        self._frames: deque[bytes] = deque()
        self._bytes = self._at_rest = 0
        self._at: float | None = None
        self._disk = threading.Lock()

    def add(self, frame: Picture, at: float | None, *, moving: bool) -> None:
        """Adds a frame. One that came late is repeated, so that the replay keeps time."""
        late_s, self._at = (0 if at is None or self._at is None else at - self._at), at
        repeats = min(max(round(late_s * FPS), 1), _MOST_REPEATS)
        self._at_rest = 0 if moving else self._at_rest + repeats
        if self._at_rest > REST_FRAMES:
            return
        encoded = jpeg(frame, _QUALITY)
        self._frames.extend([encoded] * repeats)
        self._bytes += len(encoded) * repeats
        while len(self._frames) > MOST_FRAMES or self._bytes > MOST_BYTES:
            self._bytes -= len(self._frames.popleft())

    def save(self, correction: str) -> None:
        """Writes the frames to a zip file, on a thread of its own, since an SD card can take seconds."""
        if self._frames:
            threading.Thread(target=self._write, args=(tuple(self._frames), correction), name="recording").start()

    def _write(self, frames: Sequence[bytes], correction: str) -> None:
        content = io.BytesIO()
        with zipfile.ZipFile(content, "w") as archive:
            archive.writestr("recording.json", msgspec.json.encode(_Label(VERSION, FPS, correction)))
            for number, frame in enumerate(frames):
                archive.writestr(f"{number:04}.jpg", frame)
        try:
            with self._disk:
                if shutil.disk_usage(self._folder.parent).free < LEAST_FREE_BYTES:
                    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
                # Numbered rather than dated: a Pi with no network does not know the time.
                earlier = sorted(self._folder.glob(f"correction-{'[0-9]' * 6}.zip"))
                number = int(earlier[-1].stem[-6:]) + 1 if earlier else 1
                write_safely(self._folder / f"correction-{number:06}.zip", content.getvalue())
                for old in earlier[: 1 - MOST_RECORDINGS]:
                    old.unlink(missing_ok=True)
        except OSError as error:
            self._failed(error.strerror or str(error))
