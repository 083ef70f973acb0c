"""Lists the webcams that are plugged in, each with a name that lasts when their numbers change."""

import sys
import zlib
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from brickref.device.camera.sources.base import CameraTrouble
from brickref.device.files.camera_source import USB, is_device_link, is_make, usb_number

DEVICES = Path("/dev")
_VIDEO_DEVICES = Path("/sys/class/video4linux")


class Plugged(NamedTuple):
    number: int  # by which OpenCV opens it now
    make: str
    socket: str

    @property
    def by_make(self) -> str:
        """A make such as "C270" would pass for a mistyped number, so it gets a word."""
        make = self.make.strip()
        return f"{USB}{make}" if is_make(make) else f"{USB}Webcam {make}".strip()

    @property
    def by_socket(self) -> str:
        return f"{self.by_make} @{zlib.crc32(self.socket.encode()):08x}"


def by_name() -> dict[str, Plugged]:
    """The webcams by their lasting names: the make alone, or with the socket if two are of one make."""
    found = _plugged()
    makes = Counter(webcam.by_make for webcam in found)
    return {webcam.by_make if makes[webcam.by_make] == 1 else webcam.by_socket: webcam for webcam in found}


def number_of(source: str) -> int:
    """The present number of the webcam that `source` names. Raises `CameraTrouble` if it is not plugged in."""
    if (number := usb_number(source)) is not None:
        return number
    if is_device_link(source):
        link = DEVICES / Path(source).relative_to("/dev")
        number = usb_number(f"/dev/{link.resolve().name}") if link.exists() else None
    else:
        number = next((each.number for each in _plugged() if source in (each.by_make, each.by_socket)), None)
    if number is None:
        raise CameraTrouble("not_found", f"The webcam '{source}' was not found; plug it in, or choose 'auto'.")
    return number


def _plugged() -> list[Plugged]:
    if sys.platform != "linux":
        from cv2_enumerate_cameras import enumerate_cameras, supported_backends

        return [Plugged(each.index, each.name, each.path or "") for each in enumerate_cameras(supported_backends[0])]
    # That library would also list a Pi's dozen codecs. Each webcam has a second device, for metadata.
    return sorted(
        Plugged(int(device.name.removeprefix("video")), _make(device), str(device.resolve().parent))
        for device in (index.parent for index in _VIDEO_DEVICES.glob("video*/index"))
        if (device / "index").read_text().strip() == "0" and not _on_the_board(device.resolve())
    )


def _make(device: Path) -> str:
    """Linux often gives the make twice, with a colon between and the second cut short."""
    return (device / "name").read_text("utf-8", "replace").partition(": ")[0]


def _on_the_board(device: Path) -> bool:
    """Whether the device is part of the Pi itself, such as a codec: in its device tree, and not on USB."""
    on_usb = any(part.startswith("usb") for part in device.parts)
    return not on_usb and any((parent / "of_node").exists() for parent in device.parents)
