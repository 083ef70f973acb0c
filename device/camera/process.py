"""One camera process, seen from outside. Messages travel as pickles over its standard input and output."""

import contextlib
import os
import pickle
import queue
import subprocess
import sys
import threading
from collections.abc import Callable
from typing import IO

from brickref.device.camera.choice import CameraChoice
from brickref.device.camera.messages import CameraReport, CameraRequest, Orders

_GOODBYE_S, _KILL_S = 0.5, 0.2
_QUIET_AND_SMALL = {
    "LIBCAMERA_LOG_LEVELS": "*:ERROR",
    "OPENCV_LOG_LEVEL": "SILENT",
    "OPENBLAS_NUM_THREADS": "1",
    "MALLOC_ARENA_MAX": "2",
}


class Heartbeat:
    """Frames are still arriving and being read."""


class Ended:
    """The process has gone."""


class Process:
    """Starts the process and exchanges messages with it.

    Neither sending nor stopping can hang, whatever the process does.

    `multiprocessing` would add a helper process, and wait at exit for a child that a driver has made unkillable.
    """

    def __init__(
        self,
        choice: CameraChoice,
        orders: Orders,
        deliver: Callable[[tuple["Process", CameraReport | Heartbeat | Ended]], None],
    ) -> None:
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-m", "brickref.device.camera.child"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=_QUIET_AND_SMALL | dict(os.environ),
            start_new_session=True,  # out of reach of the terminal's signals
        )
        self._deliver = deliver
        self._outbox: queue.SimpleQueue[object] = queue.SimpleQueue()
        self._outbox.put((choice, orders))
        threading.Thread(target=self._write, args=(self._child.stdin,), name="to camera", daemon=True).start()
        threading.Thread(target=self._read, args=(self._child.stdout,), name="from camera", daemon=True).start()

    def send(self, request: CameraRequest) -> None:
        self._outbox.put(request)

    def stop(self) -> None:
        self._outbox.put(None)
        try:
            self._child.wait(_GOODBYE_S)
        except subprocess.TimeoutExpired:
            self._child.kill()
            with contextlib.suppress(subprocess.TimeoutExpired):
                self._child.wait(_KILL_S)

    def _write(self, pipe: IO[bytes]) -> None:
        with contextlib.suppress(OSError), pipe:
            while (message := self._outbox.get()) is not None:
                pickle.dump(message, pipe)
                pipe.flush()

    def _read(self, pipe: IO[bytes]) -> None:
        with contextlib.suppress(OSError, EOFError, pickle.UnpicklingError), pipe:
            while True:
                self._deliver((self, pickle.load(pipe)))
        self._deliver((self, Ended()))
