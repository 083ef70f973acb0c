"""Takes a picture with each camera in turn, so that the family can choose one by what it sees."""

from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import replace

from brickref.device.camera.choice import CameraChoice
from brickref.device.camera.messages import CamerasFound, CameraView
from brickref.device.camera.previews import preview
from brickref.device.camera.sources import CameraTrouble, attached, open_source
from brickref.device.files.camera_source import is_webcam


def survey(choice: CameraChoice) -> Iterator[CamerasFound | CameraView]:
    """One round of the attached cameras, and of the stream or recording that `choice` names, if any.

    Only one is open at a time, since one USB port may not carry two.
    """
    is_attached = choice.source in ("auto", "none", "pi") or is_webcam(choice.source)
    sources = (*attached(), *([] if is_attached else [choice.source]))
    yield CamerasFound(sources)
    for source in sources:
        jpeg = None
        with suppress(CameraTrouble), closing(open_source(replace(choice, source=source))) as camera:
            jpeg = preview(camera.read())
        yield CameraView(source, jpeg)
