"""Takes the photos that games ask for, from frames as large as the camera gives them."""

from collections.abc import Iterable

from brickref.device.camera.choice import FPS
from brickref.device.camera.messages import Photograph, PhotoTaken
from brickref.device.camera.previews import photo
from brickref.vision.facts import ModelSeen, Picture, Point, Sighting
from brickref.vision.models.photos import close_up
from brickref.vision.models.plate_photos import part_of_plate
from brickref.vision.watcher import Watcher

MOST_CLOSE_UPS = 24
WAIT_FRAMES = round(20 * FPS)  # for hands to leave the plate


class Photographer:
    """Photographs each model when it is seen, since a hand may hide it or take it away before the game asks."""

    def __init__(self, watcher: Watcher) -> None:
        self._watcher = watcher
        self._frame: Picture | None = None
        self._scale, self._frames = 1.0, 0
        self._close_ups: dict[int, bytes] = {}  # by the model's id, the newest last
        self._waiting: dict[str, tuple[tuple[Point, Point], int]] = {}  # by token: the corners, and the last frame

    def follow(self, frame: Picture, scale: float, sightings: Iterable[Sighting]) -> list[PhotoTaken]:
        """Takes the newest frame, which is `scale` times as large as the watcher saw it. Gives the photos now due."""
        self._frame, self._scale, self._frames = frame, scale, self._frames + 1
        for seen in sightings:
            if not (isinstance(seen, ModelSeen) and seen.sure):
                continue
            if jpeg := photo(close_up(frame, self._watcher.models[seen.id], scale)):
                self._close_ups.pop(seen.id, None)
                self._close_ups[seen.id] = jpeg
        while len(self._close_ups) > MOST_CLOSE_UPS:
            del self._close_ups[next(iter(self._close_ups))]
        return self._of_the_plate()

    def answer(self, request: Photograph) -> list[PhotoTaken]:
        """The photo, unless it has to wait for a clear view of the plate."""
        if isinstance(request.of, tuple):
            self._waiting[request.token] = request.of, self._frames + WAIT_FRAMES
            return self._of_the_plate()
        if request.of is not None:
            return [PhotoTaken(request.token, self._close_ups.get(request.of))]
        return [PhotoTaken(request.token, photo(self._frame))]

    def _of_the_plate(self) -> list[PhotoTaken]:
        taken, plate = [], self._watcher.plate
        for token, (corners, last_frame) in self._waiting.items():
            if plate and self._frame is not None and self._watcher.plate_is_clear:
                taken.append(PhotoTaken(token, photo(part_of_plate(self._frame, plate, corners, self._scale))))
            elif plate is None or self._frames >= last_frame:
                taken.append(PhotoTaken(token, None))
        for each in taken:
            del self._waiting[each.token]
        return taken
