"""A USB webcam, through OpenCV."""

import contextlib
import fcntl
import os
import queue
import struct
import sys
import threading
from pathlib import Path

import cv2

from brickref.device.camera.sources.base import FRAME_WAIT_S, CameraTrouble, Source
from brickref.device.files.camera_source import usb_number
from brickref.vision.facts import Picture

_VIDEO_DEVICES, _DEVICES = Path("/sys/class/video4linux"), Path("/dev")
_WANTED_SIZE = (1920, 1080)  # the driver picks the nearest that it has
_WANTED_FPS = 15
_WARM_UP_FRAMES = 15  # while its exposure settles
_FIRST_FRAME_WAIT_S = 8.0
_CLOSE_S = 0.3
# From linux/videodev2.h and v4l2-controls.h. OpenCV has no name for this control.
_VIDIOC_S_CTRL, _POWER_LINE_FREQUENCY, _MAINS_CHOICES = 0xC008561C, 0x00980918, {50: 1, 60: 2}


def webcam_numbers() -> list[int]:
    """The N of each /dev/videoN that is a webcam.

    A Pi has a dozen video devices that are no cameras, and each webcam has a second one for metadata.
    """
    if sys.platform != "linux":
        return [0]
    return sorted(
        int(index.parent.name.removeprefix("video"))
        for index in _VIDEO_DEVICES.glob("video*/index")
        if index.read_text().strip() == "0" and not _on_the_board(index.resolve())
    )


def webcam_named(name: str) -> int:
    """The present number of the webcam that has this link under /dev/v4l."""
    link = _DEVICES / Path(name).relative_to("/dev")
    if not link.exists() or (number := usb_number(f"/dev/{link.resolve().name}")) is None:
        raise CameraTrouble("not_found", f"The webcam {link.name} was not found; plug it in, or choose 'auto'.")
    return number


def _on_the_board(device: Path) -> bool:
    """Whether the device is part of the Pi itself, such as a codec: in its device tree, and not on USB."""
    on_usb = any(part.startswith("usb") for part in device.parts)
    return not on_usb and any((parent / "of_node").exists() for parent in device.parents)


def _avoid_flicker(path: Path, mains_hz: int) -> None:
    with contextlib.suppress(OSError), path.open("rb") as device:  # not every webcam can
        fcntl.ioctl(device, _VIDIOC_S_CTRL, struct.pack("Ii", _POWER_LINE_FREQUENCY, _MAINS_CHOICES[mains_hz]))


class Webcam(Source):
    """A thread drains the driver's queue, so a frame is never stale, and decodes only those that are asked for."""

    live = True

    def __init__(self, number: int, mains_hz: int) -> None:
        self.name, self._device = f"USB camera {number}", _DEVICES / f"video{number}"
        self._capture = cv2.VideoCapture(number, cv2.CAP_V4L2 if sys.platform == "linux" else cv2.CAP_ANY)
        if not self._capture.isOpened():
            raise self._unavailable() if number in webcam_numbers() else self._absent()
        # Uncompressed, USB 2 carries only five such frames a second.
        self._capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        self._capture.set(cv2.CAP_PROP_FRAME_WIDTH, _WANTED_SIZE[0])
        self._capture.set(cv2.CAP_PROP_FRAME_HEIGHT, _WANTED_SIZE[1])
        self._capture.set(cv2.CAP_PROP_FPS, _WANTED_FPS)
        _avoid_flicker(self._device, mains_hz)
        self._wait_s = _FIRST_FRAME_WAIT_S
        self._wanted = threading.Event()
        self._closing = threading.Event()
        self._frames: queue.SimpleQueue[Picture | CameraTrouble] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._drain, name="webcam", daemon=True)
        self._thread.start()

    def read(self) -> Picture:
        self._wanted.set()
        try:
            frame = self._frames.get(timeout=self._wait_s)
        except queue.Empty:
            raise CameraTrouble("hung", f"{self.name} sends no pictures; unplug it and plug it in again.") from None
        if isinstance(frame, CameraTrouble):
            raise frame
        self._wait_s = FRAME_WAIT_S
        return frame

    def close(self) -> None:
        self._closing.set()
        self._thread.join(_CLOSE_S)

    def _drain(self) -> None:
        grabbed = 0
        while not self._closing.is_set() and self._capture.grab():
            grabbed += 1
            if grabbed > _WARM_UP_FRAMES and self._wanted.is_set():
                decoded, frame = self._capture.retrieve()
                if decoded:  # a frame damaged on the cable is passed over
                    self._wanted.clear()
                    self._frames.put(self._in_rows(frame))
        self._capture.release()
        unplugged = CameraTrouble("unplugged", f"{self.name} was unplugged; plug it in again.")
        self._frames.put(unplugged if grabbed else self._unavailable())

    def _in_rows(self, frame: Picture) -> Picture:
        """Reshapes a frame that came as one row of bytes, as OpenCV 4.11 gives it from a BGR camera."""
        return frame if frame.ndim == 3 else frame.reshape(round(self._capture.get(cv2.CAP_PROP_FRAME_HEIGHT)), -1, 3)

    def _absent(self) -> CameraTrouble:
        return CameraTrouble("not_found", f"{self.name} was not found; plug it in, or choose the camera 'auto'.")

    def _unavailable(self) -> CameraTrouble:
        if self._device.exists() and not os.access(self._device, os.R_OK | os.W_OK):
            return CameraTrouble("not_allowed", f"This user may not use {self.name}; add it to the group 'video'.")
        return CameraTrouble("busy", f"{self.name} is in use or not allowed; close other programs that use it.")
