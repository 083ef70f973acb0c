"""What may be given as the camera, in the settings or with --camera."""

import os
import re

from brickref.device.errors import BadInput

_NAMES = ("auto", "pi", "none", "simulator")


def usb_number(source: str) -> int | None:
    match = re.fullmatch(r"(?:usb:|/dev/video)([0-9]{1,3})", source)
    return int(match[1]) if match else None


def is_webcam_name(source: str) -> bool:
    """Whether it is one of the lasting names that Linux gives a webcam, by its make or by its socket."""
    return re.fullmatch(r"/dev/v4l/by-(id|path)/[^/]+", source) is not None


def check_source(source: str) -> str:
    """Refuses a mistyped camera name at once.

    A camera that is merely absent is no error: it may be plugged in later.
    """
    is_camera = source in _NAMES or usb_number(source) is not None or is_webcam_name(source)
    if is_camera or os.path.exists(source):  # noqa: PTH110 - never raises
        return source
    raise BadInput(f"'{source}' is no camera or recording; use auto, pi, usb:0, none, or a folder or video.")
