"""Where frames come from. A new kind of camera is a `Source` here, a line in `open_source` and a name in
`files/camera_source.py`.
"""

from brickref.device.camera.choice import CameraChoice
from brickref.device.camera.sources.base import CameraTrouble, Source
from brickref.device.camera.sources.pi import PiCamera
from brickref.device.camera.sources.playback import Playback
from brickref.device.camera.sources.usb import Webcam, webcam_named, webcam_numbers
from brickref.device.files.camera_source import is_webcam_name, usb_number

__all__ = ["CameraTrouble", "Source", "open_source"]


def open_source(choice: CameraChoice) -> Source:
    """Opens the camera or recording of this name. Raises `CameraTrouble` if it cannot."""
    if choice.source == "auto":
        return _any_camera(choice)
    if choice.source == "pi":
        return PiCamera(choice.mains_hz)
    if choice.source == "simulator":
        from brickref.device.camera.sources.simulated import SimulatedTable

        return SimulatedTable(choice.seed)
    number = webcam_named(choice.source) if is_webcam_name(choice.source) else usb_number(choice.source)
    return Playback(choice.source) if number is None else Webcam(number, choice.mains_hz)


def _any_camera(choice: CameraChoice) -> Source:
    troubles = []
    for name in ("pi", *(f"usb:{number}" for number in webcam_numbers())):
        try:
            return open_source(CameraChoice(name, mains_hz=choice.mains_hz))
        except CameraTrouble as trouble:
            troubles.append(trouble)
    nothing = CameraTrouble("not_found", "No camera was found; plug in a USB webcam, or check the Pi camera's ribbon.")
    raise next((trouble for trouble in troubles if trouble.cause not in ("not_found", "no_library")), nothing)
