"""Where frames come from. A new kind of camera is a `Source` here, a line in `open_source` and a name in
`files/camera_source.py`.
"""

from brickref.device.camera.choice import CameraChoice
from brickref.device.camera.sources import webcams
from brickref.device.camera.sources.base import CameraTrouble, Source
from brickref.device.camera.sources.pi import PiCamera, has_pi_camera
from brickref.device.camera.sources.playback import Playback
from brickref.device.camera.sources.stream import Stream
from brickref.device.camera.sources.usb import Webcam
from brickref.device.files.camera_source import is_stream, is_webcam

__all__ = ["CameraTrouble", "Source", "attached", "open_source"]


def open_source(choice: CameraChoice) -> Source:
    """Opens the camera or recording of this name. Raises `CameraTrouble` if it cannot."""
    if choice.source == "auto":
        return _any_camera(choice)
    if choice.source == "pi":
        return PiCamera(choice.mains_hz)
    if choice.source == "simulator":
        from brickref.device.camera.sources.simulated import SimulatedTable

        return SimulatedTable(choice.seed)
    if is_stream(choice.source):
        return Stream(choice.source)
    return (
        Webcam(webcams.number_of(choice.source), choice.mains_hz)
        if is_webcam(choice.source)
        else Playback(choice.source)
    )


def attached() -> list[str]:
    """The lasting names of the cameras that are plugged in."""
    return [*(["pi"] if has_pi_camera() else []), *webcams.by_name()]


def _any_camera(choice: CameraChoice) -> Source:
    troubles = []
    for name in ("pi", *webcams.by_name()):
        try:
            return open_source(CameraChoice(name, mains_hz=choice.mains_hz))
        except CameraTrouble as trouble:
            troubles.append(trouble)
    nothing = CameraTrouble("not_found", "No camera was found; plug one in, or check its cable.")
    raise next((trouble for trouble in troubles if trouble.cause not in ("not_found", "no_library")), nothing)
