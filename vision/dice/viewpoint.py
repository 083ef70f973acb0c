"""Where the camera is, and so how a die that lies flat must look."""

from collections import deque

import numpy as np

from brickref.vision.dice.networks import Array
from brickref.vision.dice.pose import DIE_MM, Pose
from brickref.vision.facts import Picture
from brickref.vision.plate import Plate

USUAL_FOV = 65.0
COCKED_DEGREES = 14.0
UNKNOWN_LENS_DEGREES = 7.0  # added when the field of view is a guess
UNKNOWN_TILT_DEGREES = 18.0  # added until a plate or a few throws have shown how the camera is tilted
THROWS_TO_LEARN = 3
SIZE_RANGE = (0.78, 1.45)  # of the size that the plate predicts; a die on a box or a book looks larger


class Viewpoint:
    """With a plate it is known. Without one the camera is taken to look straight down, until throws show otherwise."""

    def __init__(self, fov: float | None = None) -> None:
        self._fov = fov
        self._plate: Plate | None = None
        self._errors: deque[Array] = deque(maxlen=7)

    def use(self, plate: Plate | None) -> None:
        if (plate is None) != (self._plate is None):
            self._errors.clear()
        self._plate = plate

    def nadir(self, picture: Picture) -> Array:
        """The pixel right under the camera."""
        if self._plate:
            return np.array(self._plate.to_px(self._plate.camera[:2]))
        return np.array(picture.shape[1::-1]) / 2

    def fits(self, pose: Pose) -> bool:
        """Whether it has the size of a LEGO die, as far as anyone can tell."""
        if not self._plate:
            return True
        x, y = pose.top
        return SIZE_RANGE[0] < pose.size / (DIE_MM * self._plate.px_per_mm((x, y))) < SIZE_RANGE[1]

    def cocked(self, picture: Picture, pose: Pose) -> bool:
        expected, limit = self._flat_drop(picture, pose), COCKED_DEGREES
        if len(self._errors) >= THROWS_TO_LEARN:
            expected = expected + np.median(np.array(self._errors), axis=0)
        elif not self._plate:
            limit += UNKNOWN_TILT_DEGREES
        if self._fov is None:
            limit += UNKNOWN_LENS_DEGREES
        flat, seen = np.append(expected, 1), np.append(pose.drop / pose.size, 1)
        return bool(np.degrees(np.arctan2(np.linalg.norm(np.cross(flat, seen)), flat @ seen)) > limit)

    def learn(self, picture: Picture, pose: Pose) -> None:
        """Most throws land flat, so what they have in common is the camera's tilt."""
        self._errors.append(pose.drop / pose.size - self._flat_drop(picture, pose))

    def _flat_drop(self, picture: Picture, pose: Pose) -> Array:
        """The drop of a flat die at that place, in die sizes."""
        if self._plate:
            x, y = pose.top
            foot = self._plate.to_px(self._plate.to_studs((x, y), DIE_MM))
            return np.asarray((foot - pose.top) / pose.size)
        focal = max(picture.shape) / 2 / np.tan(np.radians(self._fov or USUAL_FOV) / 2)
        return np.asarray((self.nadir(picture) - pose.top) / focal)
