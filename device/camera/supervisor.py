"""Keeps a camera process running: a capture can hang for good, and only killing its process ends that."""

import logging
import queue
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from brickref.device.camera.choice import CameraChoice
from brickref.device.camera.messages import CameraReport, CameraRequest, CameraStatus, Orders, Switch
from brickref.device.camera.process import Ended, Heartbeat, Process
from brickref.device.files.camera_source import is_stream

log = logging.getLogger(__name__)

_DEVICES = Path("/dev")
_LOOK_FOR_PLUGS_S = 1.0
_CLOSE_S = 0.9
_HUNG = CameraStatus("restarting", "hung", "The camera stopped answering; check its cable.")
_CRASHED = CameraStatus("restarting", "crashed", "The camera's program stopped; the log says why.")


_FromProcess = tuple[Process, CameraReport | Heartbeat | Ended]


@dataclass(frozen=True)
class Patience:
    """Time limits in seconds. They allow for a Pi Zero, which is fifteen times slower than a desktop."""

    start: float = 60.0
    silence: float = 15.0
    first_retry: float = 0.5
    longest_retry: float = 60.0
    longest_blind_retry: float = 8.0  # where nothing shows that the camera is back


class _Closed(Exception):
    pass


class _Switched(Exception):
    pass


class Camera:
    """Runs the camera process, and restarts it when it fails.

    `report` is called on a thread of the camera's own, one report at a time, and must not wait.
    """

    def __init__(
        self,
        source: str,
        report: Callable[[CameraReport], None],
        orders: Orders,
        *,
        fov: float | None = None,
        mains_hz: int = 50,
        seed: int | None = None,
        patience: Patience = Patience(),
    ) -> None:
        self._choice = CameraChoice(source, fov, mains_hz, seed)
        self._report = report
        self._patience = patience
        self._orders = orders
        self._status: CameraStatus | None = None
        self._queue: queue.SimpleQueue[CameraRequest | Switch | _FromProcess | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._supervise, name="camera", daemon=True)
        self._thread.start()

    def ask(self, request: CameraRequest | Switch) -> None:
        """Sends a request without waiting.

        With no camera, `Orders` are kept for the next one and all else is dropped.
        """
        self._queue.put(request)

    def close(self) -> None:
        self._queue.put(None)
        self._thread.join(_CLOSE_S)

    def _supervise(self) -> None:
        with suppress(_Closed):
            while True:
                with suppress(_Switched):
                    self._keep_running()

    def _keep_running(self) -> None:
        patience = self._patience
        if self._choice.source == "none" and not self._choice.survey:
            self._tell(CameraStatus("off"))
            while True:
                self._pause(patience.longest_retry, _video_devices())
        self._tell(CameraStatus("starting"))
        blind = is_stream(self._choice.source) or sys.platform != "linux"
        retry_s, longest_s = patience.first_retry, patience.longest_blind_retry if blind else patience.longest_retry
        while True:
            began, devices = time.monotonic(), _video_devices()
            self._run()
            if time.monotonic() - began > patience.longest_retry:
                retry_s = patience.first_retry
            plugged = self._pause(retry_s, devices)
            retry_s = patience.first_retry if plugged else min(2 * retry_s, longest_s)

    def _take(self, wait_s: float) -> CameraRequest | _FromProcess:
        """The next request or message. Raises `queue.Empty`, `_Closed` or `_Switched`."""
        item = self._queue.get(timeout=max(wait_s, 0))
        if item is None:
            raise _Closed
        if isinstance(item, Switch):
            self._choice = replace(self._choice, source=item.source, survey=item.survey)
            raise _Switched
        if isinstance(item, Orders):
            self._orders = item
        return item

    def _run(self) -> None:
        """One process, from its start to its end."""
        try:
            process = Process(self._choice, self._orders, self._queue.put)
        except OSError as error:
            self._tell(CameraStatus("restarting", "crashed", f"The camera's program cannot start: {error.strerror}."))
            return
        try:
            self._tell(self._relay(process))
        finally:
            process.stop()

    def _relay(self, process: Process) -> CameraStatus:
        """Passes messages both ways, and returns what ended that."""
        deadline = time.monotonic() + self._patience.start
        while True:
            try:
                item = self._take(deadline - time.monotonic())
            except queue.Empty:
                return _HUNG
            if not isinstance(item, tuple):
                process.send(item)
                continue
            sender, message = item
            if sender is not process:
                continue
            if isinstance(message, Ended):
                return _CRASHED
            if isinstance(message, CameraStatus) and message.cause:
                return message
            if isinstance(message, Heartbeat):
                # In a survey, each picture is a camera's start.
                deadline = time.monotonic() + (self._patience.start if self._choice.survey else self._patience.silence)
            else:
                self._tell(message)

    def _pause(self, seconds: float, devices: set[Path]) -> bool:
        """Waits before the next start.

        A start costs seconds of CPU, so the waits grow. Plugging in a webcam ends one.
        """
        deadline = time.monotonic() + seconds
        while True:
            if (left := deadline - time.monotonic()) <= 0:
                return False
            try:
                self._take(min(left, _LOOK_FOR_PLUGS_S))
            except queue.Empty:
                if _video_devices() != devices:
                    return True

    def _tell(self, report: CameraReport) -> None:
        if isinstance(report, CameraStatus):
            if report == self._status:
                return
            self._status = report
            log.log(logging.WARNING if report.cause else logging.INFO, "Camera %s. %s", report.state, report.detail)
        try:
            self._report(report)
        except Exception:
            log.exception("A report from the camera was lost")


def _video_devices() -> set[Path]:
    return set(_DEVICES.glob("video*"))
