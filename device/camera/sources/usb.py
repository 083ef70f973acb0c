"""A webcam, through OpenCV."""

import contextlib
import os
import struct
import sys

import cv2

from brickref.device.camera.sources import webcams
from brickref.device.camera.sources.base import FRAME_WAIT_S, CameraTrouble
from brickref.device.camera.sources.captured import Captured
from brickref.vision.facts import Picture

# The backend whose numbers webcams.py gives.
_BACKEND = {"linux": cv2.CAP_V4L2, "win32": cv2.CAP_MSMF}.get(sys.platform, cv2.CAP_ANY)
_WANTED_SIZE = (1920, 1080)  # the driver picks the nearest that it has
_WANTED_FPS = 15
_WARM_UP_FRAMES = 15  # while its exposure settles
_FIRST_FRAME_WAIT_S = 8.0
# From linux/videodev2.h and v4l2-controls.h. OpenCV has no name for this control.
_VIDIOC_S_CTRL, _POWER_LINE_FREQUENCY, _MAINS_CHOICES = 0xC008561C, 0x00980918, {50: 1, 60: 2}


class Webcam(Captured):
    def __init__(self, number: int, mains_hz: int) -> None:
        self.name, self._device = f"USB camera {number}", webcams.DEVICES / f"video{number}"
        os.environ.setdefault(
            "OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0"
        )  # or Windows may take a minute to open it
        self._capture = cv2.VideoCapture(number, _BACKEND)
        if not self._capture.isOpened():
            is_there = any(webcam.number == number for webcam in webcams.by_name().values())
            raise self._unavailable() if is_there else self._absent()
        if sys.platform == "linux":
            self._set_up_v4l2(mains_hz)
        self._capture.set(cv2.CAP_PROP_FRAME_WIDTH, _WANTED_SIZE[0])
        self._capture.set(cv2.CAP_PROP_FRAME_HEIGHT, _WANTED_SIZE[1])
        self._capture.set(cv2.CAP_PROP_FPS, _WANTED_FPS)
        super().__init__(_FIRST_FRAME_WAIT_S, FRAME_WAIT_S)

    def _set_up_v4l2(self, mains_hz: int) -> None:
        import fcntl

        # Uncompressed, USB 2 carries only five such frames a second.
        self._capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        with contextlib.suppress(OSError), self._device.open("rb") as device:  # not every webcam can avoid flicker
            fcntl.ioctl(device, _VIDIOC_S_CTRL, struct.pack("Ii", _POWER_LINE_FREQUENCY, _MAINS_CHOICES[mains_hz]))

    def _run(self) -> CameraTrouble:
        if self._drain(self._capture, _WARM_UP_FRAMES):
            return CameraTrouble("unplugged", f"{self.name} was unplugged; plug it in again.")
        return self._unavailable()

    def _as_picture(self, data: Picture, capture: cv2.VideoCapture) -> Picture:
        """OpenCV 4.11 gives a BGR camera's frame as one row of bytes."""
        return data if data.ndim == 3 else data.reshape(round(capture.get(cv2.CAP_PROP_FRAME_HEIGHT)), -1, 3)

    def _silent(self) -> CameraTrouble:
        return CameraTrouble("hung", f"{self.name} sends no pictures; unplug it and plug it in again.")

    def _absent(self) -> CameraTrouble:
        return CameraTrouble("not_found", f"{self.name} was not found; plug it in, or choose the camera 'auto'.")

    def _unavailable(self) -> CameraTrouble:
        if sys.platform != "linux":  # Windows and macOS do not say which of the two it is
            fix = "close other programs that use it, and allow it in the computer's privacy settings"
            return CameraTrouble("refused", f"{self.name} will not open; {fix}.")
        if self._device.exists() and not os.access(self._device, os.R_OK | os.W_OK):
            return CameraTrouble("not_allowed", f"This user may not use {self.name}; add it to the group 'video'.")
        return CameraTrouble("busy", f"{self.name} is in use or not allowed; close other programs that use it.")
