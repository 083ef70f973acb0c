"""The Raspberry Pi's own camera, through picamera2.

Automatic exposure, white balance and focus would chase every hand, so each settles and is then locked.
"""

import errno
import math
import os
import threading
from collections.abc import Callable, Generator
from pathlib import Path
from typing import Any, TypeVar

from brickref.device.camera.sources.base import FRAME_WAIT_S, CameraTrouble, Source
from brickref.device.camera.sources.room import Room
from brickref.vision.facts import Picture

Metadata = dict[str, Any]
Result = TypeVar("Result")
Steps = Generator[None, Metadata, Result]

# Horizontal degrees. The HQ camera's depends on its lens.
_FOV = {"ov5647": 53.5, "imx219": 62.2, "imx708": 66.0, "imx708_wide": 102.0}
_DEVICES = Path("/dev")
_FRAME_RATE = 15
_LEAST_WIDTH_PX = 1280
_FULL_VIEW = 0.97  # of the largest crop's area
_SMALL_MEMORY_BYTES, _LARGE_WIDTH_PX = 600_000_000, 2000  # a Zero 2 W has 512 MB
_SETTLE_FRAMES, _MOST_SETTLE_FRAMES = 15, 45
_SETTLED = 0.02  # change from one frame to the next
_MOST_FOCUS_FRAMES = 225  # 15 s: in dim light a scan is slow
_MOST_LAG_FRAMES = 30  # from setting a control to its effect
_LENS_FRAMES = 3  # for the lens to come to rest where it is reported
_IN_FOCUS = 0.05  # dioptres
_USUAL_LENS_POSITION = 2.2  # dioptres: 45 cm
_CLOSE_S = 1.0
_LOCKED = ("ExposureTime", "AnalogueGain", "ColourGains")
_AUTOMATIC = {"ExposureTime": 0, "AnalogueGain": 0.0, "ColourGains": (0.0, 0.0), "AwbEnable": True}
_NOT_ALLOWED = "This user may not use the Pi camera; add it to the group 'video'."


def has_pi_camera() -> bool:
    try:
        from picamera2 import Picamera2

        return any("/usb" not in camera["Id"] for camera in Picamera2.global_camera_info())
    except (ImportError, ValueError, RuntimeError, OSError):  # opening it says why
        return False


def _open() -> tuple[Any, str]:
    try:
        from picamera2 import Picamera2
    except (ImportError, ValueError) as error:  # ValueError: apt's simplejpeg against pip's numpy
        if isinstance(error, ModuleNotFoundError) and error.name == "picamera2":
            raise CameraTrouble("no_library", "picamera2 is not installed; run systemd/install.sh on the Pi.") from None
        raise CameraTrouble("broken_library", f"picamera2 cannot load ({error}); run systemd/install.sh.") from None
    try:
        cameras = Picamera2.global_camera_info()
        if not cameras or "/usb" in cameras[0]["Id"]:  # libcamera lists USB cameras too, after the Pi's own
            raise _why_not_listed()
        return Picamera2(), cameras[0]["Model"]
    except IndexError:
        raise _why_not_listed() from None
    except (RuntimeError, OSError) as error:
        raise _why_not_open(error) from None


def _why_not_listed() -> CameraTrouble:
    """libcamera passes over the devices that this user may not open."""
    if any(not os.access(device, os.R_OK | os.W_OK) for device in _DEVICES.glob("media[0-9]*")):
        return CameraTrouble("not_allowed", _NOT_ALLOWED)
    return CameraTrouble("not_found", "No Pi camera was found; switch off, and reseat both ends of its ribbon.")


def _why_not_open(error: BaseException) -> CameraTrouble:
    """picamera2 wraps every failure in the same words, and libcamera gives its errno only as text."""
    while error.__context__:
        error = error.__context__
    if os.strerror(errno.EBUSY) in str(error):
        fix = "close the other program, or run 'sudo systemctl stop brickref'"
        return CameraTrouble("busy", f"The Pi camera is in use; {fix}.")
    if os.strerror(errno.EACCES) in str(error):
        return CameraTrouble("not_allowed", _NOT_ALLOWED)
    return CameraTrouble("wont_open", f"The Pi camera cannot be opened ({error}); switch off, and reseat its ribbon.")


def _full_view_mode(modes: list[dict[str, Any]]) -> dict[str, Any]:
    """Left to itself, picamera2 may pick a mode that crops the table."""

    def area(mode: dict[str, Any]) -> int:
        return int(mode["crop_limits"][2] * mode["crop_limits"][3])

    full = [mode for mode in modes if area(mode) >= _FULL_VIEW * max(map(area, modes))]
    return min(full, key=lambda mode: (mode["size"][0] < _LEAST_WIDTH_PX, mode["size"][0], -mode["bit_depth"]))


def _frame_size(width: int, height: int) -> tuple[int, int]:
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    return (width // 2, height // 2) if width > _LARGE_WIDTH_PX and memory < _SMALL_MEMORY_BYTES else (width, height)


def _levels(metadata: Metadata) -> tuple[float, ...]:
    return metadata["ExposureTime"] * metadata["AnalogueGain"], *metadata.get("ColourGains", ())


def _steady() -> Steps[None]:
    last: tuple[float, ...] = ()
    for frames in range(1, _MOST_SETTLE_FRAMES):
        before, last = last, _levels((yield))
        if frames >= _SETTLE_FRAMES and all(
            math.isclose(*pair, rel_tol=_SETTLED) for pair in zip(before, last, strict=True)
        ):
            return


def _until(holds: Callable[[Metadata], bool], most_frames: int) -> Steps[Metadata]:
    for _ in range(most_frames):
        if holds(metadata := (yield)):
            break
    return metadata


class PiCamera(Source):
    live = True

    def __init__(self, mains_hz: int) -> None:
        self._camera, model = _open()
        self.name = f"Pi camera {model}"
        self.fov = _FOV.get(model.removesuffix("_noir"))
        self._flicker = {"AeFlickerMode": 1, "AeFlickerPeriod": round(1e6 / (2 * mains_hz))}
        self._lens_position = _USUAL_LENS_POSITION
        self._room: Room | None = None  # None while settling
        self._needs_focus = True
        self._sharp: Picture | None = None
        try:
            self._start()
        except (RuntimeError, OSError) as error:
            self.close()
            raise _why_not_open(error) from None

    def _start(self) -> None:
        mode = _full_view_mode(self._camera.sensor_modes)  # before configuring: asking reconfigures the camera
        configuration = self._camera.create_preview_configuration(
            main={"size": _frame_size(*mode["size"]), "format": "RGB888"},  # which is B, G, R in memory
            sensor={"output_size": mode["size"], "bit_depth": mode["bit_depth"]},
            controls={"FrameRate": _FRAME_RATE},
            buffer_count=3,
            queue=False,
        )
        self._camera.configure(configuration)
        self._camera.start()
        self._unlock(focus=True)

    def read(self) -> Picture:
        """The first frame waits for the lock. Later, the last sharp one stands in while the lens moves."""
        while True:
            frame, metadata = self._capture()
            if self._room is None:
                try:
                    self._adjustment.send(metadata)
                except StopIteration:
                    self._room = Room(frame)
            elif change := self._room.change(frame):
                self._unlock(focus=change == "focus")
            if self._room or not self._needs_focus:
                self._sharp = frame
            if self._sharp is not None:
                return self._sharp

    def settle(self) -> None:
        self._unlock(focus=True)

    def close(self) -> None:
        # With a loose ribbon even this can hang.
        closing = threading.Thread(target=self._camera.close, name="closing the camera", daemon=True)
        closing.start()
        closing.join(_CLOSE_S)

    def _capture(self) -> tuple[Picture, Metadata]:
        try:
            with self._camera.captured_request(wait=FRAME_WAIT_S) as request:
                return request.make_array("main"), request.get_metadata()
        except TimeoutError:
            self._camera.cancel_all_and_flush()
            raise CameraTrouble("hung", "The Pi camera sends no pictures; switch off, and reseat its ribbon.") from None

    def _set(self, controls: dict[str, Any]) -> None:
        offered = self._camera.camera_controls
        self._camera.set_controls({name: value for name, value in controls.items() if name in offered})

    def _unlock(self, *, focus: bool) -> None:
        self._room, self._needs_focus = None, focus or self._needs_focus
        self._adjustment = self._adjust()
        next(self._adjustment)

    def _adjust(self) -> Steps[None]:
        """Is sent each frame's metadata, and ends with the first frame that is sharp and evenly lit."""
        self._set(_AUTOMATIC | self._flicker)
        yield from _steady()
        if self._needs_focus and "AfMode" in self._camera.camera_controls:
            yield from self._focus()
        metadata = yield
        self._set({name: metadata[name] for name in _LOCKED if name in metadata} | {"AwbEnable": False})
        self._needs_focus = False

    def _focus(self) -> Steps[None]:
        from libcamera.controls import AfModeEnum, AfStateEnum, AfTriggerEnum

        self._set({"AfMode": AfModeEnum.Auto, "AfTrigger": AfTriggerEnum.Start})
        yield from _until(lambda now: now["AfState"] == AfStateEnum.Scanning, _MOST_LAG_FRAMES)
        found = yield from _until(lambda now: now["AfState"] != AfStateEnum.Scanning, _MOST_FOCUS_FRAMES)
        if found["AfState"] == AfStateEnum.Focused:  # it fails on a bare table: keep the last position
            self._lens_position = found["LensPosition"]
        self._set({"AfMode": AfModeEnum.Manual, "LensPosition": self._lens_position})
        yield from _until(lambda now: abs(now["LensPosition"] - self._lens_position) < _IN_FOCUS, _MOST_LAG_FRAMES)
        for _ in range(_LENS_FRAMES):
            yield
