"""A camera on the network, such as a phone with a camera app: MJPEG over HTTP, or RTSP.

Its address may hold a password in any of its parts, so no part of it is ever shown.
"""

import io
import os

import cv2
import numpy as np
from PIL import Image

from brickref.device.camera.sources.base import CameraTrouble
from brickref.device.camera.sources.captured import Captured
from brickref.vision.facts import Picture

BREAK_S = 8.0  # a shorter break is bridged without a word
_OPEN_S = 10.0  # H.264 shows nothing before its next key frame
_STALLED_S = 3.0
_RETRY_S = 0.5
_MJPEG = cv2.VideoWriter.fourcc(*"MJPG")
_UNDECODED = -1
_SILENT = 0
_PARAMETERS = (
    *(cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, round(_OPEN_S * 1000)),
    *(cv2.CAP_PROP_READ_TIMEOUT_MSEC, round(_STALLED_S * 1000)),
    *(cv2.CAP_PROP_N_THREADS, 1),  # each further one would delay the picture by a frame
)
# OpenCV has no other way to reach FFmpeg's settings.
_FFMPEG = {
    "OPENCV_FFMPEG_LOGLEVEL": "-8",  # silent, since its messages quote the address
    "OPENCV_FFMPEG_CAPTURE_OPTIONS": "rtsp_flags;prefer_tcp|fpsprobesize;0",
    "no_proxy": "*",  # a proxy would see the password, and cannot reach into the home
}


class Stream(Captured):
    """Connects again by itself after a break. It changes the environment, so give it a process of its own."""

    name = "Network camera"

    def __init__(self, address: str) -> None:
        scheme, _, rest = address.strip().partition("://")
        self._address = f"{scheme.lower()}://{rest}"
        os.environ.update(_FFMPEG)
        getattr(cv2.utils, "logging", cv2).setLogLevel(_SILENT)  # a Mac's OpenCV, and Bookworm's, has it at the top
        super().__init__(_OPEN_S + _STALLED_S, BREAK_S)

    def _run(self) -> CameraTrouble:
        if self._connect() > 1:  # one frame alone is a photo's address
            while not self._closing.wait(_RETRY_S):
                self._connect()
        return self._silent()

    def _connect(self) -> int:
        capture = cv2.VideoCapture(self._address, cv2.CAP_FFMPEG, _PARAMETERS)
        if capture.get(cv2.CAP_PROP_FOURCC) == _MJPEG:
            # FFmpeg would decode all of an app's 30 frames a second, and fall ever further behind on a Pi.
            capture.set(cv2.CAP_PROP_FORMAT, _UNDECODED)
        return self._drain(capture)

    def _as_picture(self, data: Picture, capture: cv2.VideoCapture) -> Picture | None:
        if data.ndim == 3:
            return data
        try:  # with Pillow, since OpenCV would print a warning for each slightly odd JPEG
            with Image.open(io.BytesIO(data.tobytes()), formats=["JPEG"]) as picture:
                return cv2.cvtColor(np.asarray(picture.convert("RGB")), cv2.COLOR_RGB2BGR)
        except (OSError, Image.DecompressionBombError):
            return None

    def _silent(self) -> CameraTrouble:
        return CameraTrouble(
            "no_stream", "The network camera sends no video; start its app, and check its address and password."
        )
