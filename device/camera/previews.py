"""Pictures and advice for the screen, made only while they are wanted."""

from collections.abc import Iterable, Iterator

import cv2

from brickref.device.camera.choice import FPS
from brickref.device.camera.messages import AimAdvice, CameraReport, LivePicture, Orders, PlatePicture
from brickref.vision.aim import advise
from brickref.vision.facts import FiguresSeen, Picture, PlateSeen, Sighting, Stirred
from brickref.vision.figures import Battlefield

_LIVE_WIDTH_PX = 640
_PLATE_PX = 896  # along its longer side
_PREVIEW_QUALITY, _PHOTO_QUALITY = 80, 90
_STILL_EVERY = round(FPS / 2)  # frames between live pictures while nothing moves
_ADVISE_EVERY = round(FPS)


def jpeg(picture: Picture, quality: int) -> bytes:
    return cv2.imencode(".jpg", picture, (cv2.IMWRITE_JPEG_QUALITY, quality))[1].tobytes()


def photo(picture: Picture | None) -> bytes | None:
    return None if picture is None else jpeg(picture, _PHOTO_QUALITY)


def preview(frame: Picture) -> bytes:
    return jpeg(_shrunk(frame), _PREVIEW_QUALITY)


def _shrunk(frame: Picture) -> Picture:
    # Halving is OpenCV's fast case of averaging; what is left is too little to alias.
    while frame.shape[1] >= 2 * _LIVE_WIDTH_PX:
        frame = cv2.resize(frame, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    scale = _LIVE_WIDTH_PX / frame.shape[1]
    return cv2.resize(frame, None, fx=scale, fy=scale) if scale < 1 else frame


class Previews:
    def __init__(self) -> None:
        self._live = self._plate = self._advising = False
        self._frames = 0
        self.moving = False
        self._plate_is_stale = True
        self._advice: tuple[str, ...] | None = None

    def want(self, orders: Orders) -> None:
        wanted = orders.live, orders.plate, orders.aim or orders.check
        if wanted != (self._live, self._plate, self._advising):
            self._live, self._plate, self._advising = wanted
            self._frames, self._plate_is_stale, self._advice = 0, True, None

    def due(self, frame: Picture, field: Battlefield, sightings: Iterable[Sighting]) -> Iterator[CameraReport]:
        plate = field.plate
        for sighting in sightings:
            if isinstance(sighting, Stirred):
                self.moving = sighting.moving
            # The plate's figures can be read, and so shown, while hands are still busy beside it.
            self._plate_is_stale |= sighting == Stirred(False) or isinstance(sighting, PlateSeen | FiguresSeen)
        if self._live and (self.moving or self._frames % _STILL_EVERY == 0):
            yield LivePicture(preview(frame))
        if self._plate and plate and self._plate_is_stale:
            self._plate_is_stale = False
            straight = plate.straighten(frame, max(_PLATE_PX // max(plate.studs), 1))
            yield PlatePicture(jpeg(straight, _PREVIEW_QUALITY), plate.studs)
        if self._advising and self._frames % _ADVISE_EVERY == 0:
            advice, told = advise(frame, plate, too_far=field.too_far), self._advice
            self._advice = advice
            if advice != told:
                yield AimAdvice(advice)
        self._frames += 1
