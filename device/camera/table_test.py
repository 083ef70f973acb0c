"""Watches and films the table during Test my table.

A test has a `Watcher` of its own, which knows nothing that was taught or corrected, and sees exactly the frames that
are stored. So a replay with the same code finds the same.
"""

import errno
import os
import shutil
import tempfile
import threading
import zipfile
from collections.abc import Callable
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

import cv2
import msgspec
import numpy as np

from brickref.device.camera.choice import FPS
from brickref.device.camera.messages import SeenInTest, TableTestOrders
from brickref.device.camera.previews import jpeg
from brickref.device.camera.recorder import LEAST_FREE_BYTES
from brickref.device.files import table_test as file
from brickref.game.model.table_test import Answers, DieKind
from brickref.vision.facts import Awaited, Picture, Rolled, Sighting, Stirred
from brickref.vision.watcher import Watcher

QUALITY = 85
MOST_BYTES = 500_000_000  # a phone must hold the file; the film ends there, and the test goes on
PAUSE_S = 2.5  # of each pause, this much is watched and kept: enough for all that the camera has to say
REPORT_EVERY = 5  # frames, so that the table knows roughly in which one an answer comes
GLANCE_SIZE = (160, 120)
CHANGED_LEVELS = 12  # in any pixel of a glance, which ends a pause


class Tester:
    """The vision code as a test runs it, at the table and in a replay."""

    def __init__(self, die: DieKind, fov: float | None) -> None:
        self.watcher = Watcher(fps=FPS, fov=fov)
        self.watcher.finds_models = False
        self.watcher.await_dice(Awaited("lego" if die == "lego" else None, 1, due=True))
        self._frames = 0

    def feed(self, encoded: bytes, at: float) -> tuple[list[Sighting], SeenInTest]:
        """Raises ValueError if the frame is no JPEG."""
        frame = None
        with suppress(cv2.error):
            frame = cv2.imdecode(np.frombuffer(encoded, np.uint8), cv2.IMREAD_COLOR)
        if frame is None:
            raise ValueError("not a picture")
        sightings, plate = self.watcher.feed(frame, at), self.watcher.plate
        dice = next((each.dice for each in sightings if isinstance(each, Rolled)), ())
        seen = SeenInTest(self._frames, dice, plate.studs if plate else None, self.watcher.field.figures)
        self._frames += 1
        return sightings, seen


class Filming:
    """One test, from its first frame until it is kept or dropped. `failed` is told why there will be no file."""

    def __init__(self, orders: TableTestOrders, fps: float, fov: float | None, failed: Callable[[str], None]) -> None:
        self.tester = Tester(orders.die, fov)
        self._fps, self._fov = fps, fov
        self._draft = _Draft(orders.folder, failed)
        self._times: list[float] = []
        self._filmed = self._bytes = 0  # the frames that are stored, and the size of all that were watched
        self._last_at: float | None = None
        self._last_news = 0.0  # when something last moved or was seen, on the clock of `_times`
        self._moving = False
        self._glance: Picture | None = None  # at the last frame that was kept

    def feed(self, frame: Picture, at: float | None) -> tuple[list[Sighting], SeenInTest | None]:
        """What this frame settles, and what the table should be told. Pauses are cut, and their time with them."""
        step = 1 / self._fps if at is None or self._last_at is None else at - self._last_at
        self._last_at, now = at, round(self._times[-1] + step, 3) if self._times else 0.0
        glance = cv2.resize(frame[::4, ::4], GLANCE_SIZE, interpolation=cv2.INTER_AREA)
        changed = self._glance is None or cv2.absdiff(glance, self._glance).max() > CHANGED_LEVELS
        if not (changed or self._moving) and now - self._last_news > PAUSE_S:
            return [], None
        encoded, self._glance = jpeg(frame, QUALITY), glance
        self._bytes += len(encoded)
        if self._bytes <= MOST_BYTES:
            self._draft.add(file.frame_name(self._filmed), encoded)
            self._filmed += 1
        self._times.append(now)
        sightings, seen = self.tester.feed(encoded, now)
        self._moving = next((each.moving for each in sightings if isinstance(each, Stirred)), self._moving)
        if changed or sightings:
            self._last_news = now
        return sightings, seen if sightings or seen.frame % REPORT_EVERY == 0 else None

    def keep(self, answers: Answers) -> None:
        """Finishes the file, in place of the last test's."""
        times = tuple(self._times[: self._filmed])
        manifest = file.Manifest(file.FORMAT, file.VERSION, version("brickref"), self._fov, times, answers)
        self._draft.add(file.MANIFEST, msgspec.json.encode(manifest))
        self._draft.keep()

    def close(self) -> None:
        """Deletes the frames, unless they are being kept."""
        self._draft.discard()


class _Draft:
    """The zip file while it grows on the disk. After a failure it is gone, and takes nothing more."""

    def __init__(self, folder: Path, failed: Callable[[str], None]) -> None:
        self._folder, self._failed = folder, failed
        self._archive: zipfile.ZipFile | None = None
        try:
            for each in (folder.parent, folder):
                each.mkdir(mode=0o700, exist_ok=True)
            descriptor, name = tempfile.mkstemp(prefix=file.DRAFT_PREFIX, dir=folder)
        except OSError as error:
            failed(error.strerror or str(error))
            return
        self._path, self._file = Path(name), os.fdopen(descriptor, "wb")
        self._archive = zipfile.ZipFile(self._file, "w")

    def add(self, name: str, content: bytes) -> None:
        if self._archive is None:
            return
        try:
            if shutil.disk_usage(self._folder).free < LEAST_FREE_BYTES:
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            self._archive.writestr(zipfile.ZipInfo(name), content)  # with no date
        except OSError as error:
            self.discard()
            self._failed(error.strerror or str(error))

    def keep(self) -> None:
        """On a thread of its own, since an SD card can take seconds."""
        archive, self._archive = self._archive, None
        threading.Thread(target=self._finish, args=(archive,), name="table test").start()

    def discard(self) -> None:
        archive, self._archive = self._archive, None
        if archive:
            self._delete(archive)

    def _finish(self, archive: zipfile.ZipFile | None) -> None:
        kept = self._folder / file.NAME
        try:
            kept.unlink(missing_ok=True)  # even if this test has no file: a phone would take the old one for it
            if archive:
                archive.close()
                self._file.flush()
                os.fsync(self._file.fileno())
                self._file.close()
                self._path.replace(kept)
        except OSError as error:
            if archive:
                self._delete(archive)
                self._failed(error.strerror or str(error))

    def _delete(self, archive: zipfile.ZipFile) -> None:
        for step in (archive.close, self._file.close, self._path.unlink):
            with suppress(OSError):
                step()
