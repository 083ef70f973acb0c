"""What may be given as the camera, in the settings or with --camera."""

import os
import re
from urllib.parse import urlsplit

from brickref.device.errors import BadInput

USB = "usb:"
_NAMES = ("auto", "pi", "none", "simulator")
_STREAM = re.compile(r"\s*(https?|rtsps?)://", re.IGNORECASE)
_BAD_ADDRESS = (
    "The camera's address cannot be read; write it like http://192.168.1.5:8080/video or "
    "rtsp://name:password@192.168.1.5/stream, with %23 for # in a password, %2F for / and %3F for ?."
)


def usb_number(source: str) -> int | None:
    match = re.fullmatch(r"(?:usb:|/dev/video)([0-9]{1,3})", source)
    return int(match[1]) if match else None


def is_device_link(source: str) -> bool:
    """Whether it is one of the lasting names that Linux gives a webcam, by its make or by its socket."""
    return re.fullmatch(r"/dev/v4l/by-(id|path)/[^/]+", source) is not None


def is_make(name: str) -> bool:
    """Whether what follows "usb:" names a make. With one letter, as in "usb:O", it is a mistyped number."""
    return sum(map(str.isalpha, name)) > 1


def is_webcam(source: str) -> bool:
    by_make = source.startswith(USB) and is_make(source.removeprefix(USB))
    return by_make or usb_number(source) is not None or is_device_link(source)


def is_stream(source: str) -> bool:
    return _STREAM.match(source) is not None


def _has_host(address: str) -> bool:
    try:
        parts = urlsplit(address.strip())
        return bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False


def check_source(source: str) -> str:
    """Refuses a mistyped camera name at once, without quoting what may be an address with a password.

    A camera that is merely absent is no error: it may be plugged in later.
    """
    is_camera = source in _NAMES or is_webcam(source) or (is_stream(source) and _has_host(source))
    if is_camera or os.path.exists(source):  # noqa: PTH110 - never raises
        return source
    if re.search(r"[@=?]|//|\d:\d", source):
        raise BadInput(_BAD_ADDRESS)
    raise BadInput(f"'{source}' is no camera or recording; use auto, pi, usb:0, none, an address, a folder or a video.")
