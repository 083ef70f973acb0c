"""Where the camera is, and so how a die that lies flat must look."""

from collections import deque
from dataclasses import replace

import numpy as np

from brickref.vision.arrays import Array
from brickref.vision.dice.lego.heap import is_in_a_heap
from brickref.vision.dice.lego.pose import DIE_MM, Pose
from brickref.vision.facts import Picture, Point
from brickref.vision.plate import PIP_MM, Plate
from brickref.vision.plate.lens import LensModel

COCKED_DEGREES = 17.0  # a shadow that passes for a side makes a flat die seem to lean by up to 14
IN_A_HEAP_DEGREES = 3.0  # most flat dice seem to lean by less, and a heap hides much of a true lean
OVERHEAD = 0.25  # in die sizes: where a flat die shows less of its sides than this, a shadow may pass for one
UNKNOWN_LENS_DEGREES = 7.0  # added when the field of view is a guess
UNKNOWN_TILT_DEGREES = 18.0  # added until a plate or a few throws have shown how the camera is tilted
THROWS_TO_LEARN = 3
THROWS_TO_REFUTE = 3  # in a row. One die may lie on a box or against a brick, but not three
SQUARE_ON_TABLE, SQUARE_IN_PICTURE = 0.84, 0.62  # the least that a flat die's top is wide for its length
# A shadow does not change the top's outline, and a lean does. So an outline beyond these moves the limit by so much.
PLAINLY_SQUARE, HARDLY_SQUARE, OUTLINE_DEGREES = 0.975, 0.92, 4.0
RIGHT_SIZE, POSSIBLE_SIZE = (0.9, 1.12), (0.74, 1.4)  # a cocked die looks smaller, and one on a box larger
NEARNESS = (0.6, 1.4)  # the most that a tilt changes the distance by, from the middle of the picture to its edge
SIZE_ODDS, UNKNOWN_SIZE_ODDS, WRONG_SIZE_ODDS = 12.0, 2.0, 0.25


def _size_at(plate: Plate, px: Point) -> float:
    """The die's size in the picture at a place, allowing for its top being nearer to the camera than the table is."""
    return DIE_MM * plate.px_per_mm(px) / (1 - DIE_MM / PIP_MM / plate.camera[2])


def _middle_of(picture: Picture) -> Array:
    return np.array([picture.shape[1] / 2, picture.shape[0] / 2])


class Viewpoint:
    """The camera's position. A plate gives it; with none, the camera is taken to look straight down at first.

    Whatever is known, from the plate or from earlier throws, is dropped when several throws in a row contradict it.
    """

    def __init__(self, fov: float | None = None) -> None:
        self._fov = fov
        self._plate: Plate | None = None
        self._errors: deque[Array] = deque(maxlen=7)
        self._sizes: deque[tuple[float, Array]] = deque(maxlen=7)  # each with its place in the picture
        self._middle, self._focal_px = np.zeros(2), 1.0  # of the pictures in which those were measured
        self._tilt = np.zeros(2)  # from that middle to the point under the camera, in focal lengths
        self._size: float | None = None  # of a die in that middle
        self._doubted: Plate | None = None  # a plate that the dice contradict, while it stays where it is
        self._odd_sizes = self._odd_tilts = 0  # throws in a row
        self._in_a_heap: deque[bool] = deque(maxlen=2 * THROWS_TO_REFUTE)  # for each of the last throws

    def use(self, plate: Plate | None) -> None:
        plate = None if plate is self._doubted else plate
        if (plate is None) != (self._plate is None):
            self._errors.clear()
            self._odd_sizes = self._odd_tilts = 0
            self._sum_up()
        self._plate = plate

    def nadir(self, picture: Picture) -> Array:
        """The pixel right under the camera."""
        if self._plate:
            return np.array(self._plate.to_px(self._plate.camera[:2]))
        return _middle_of(picture) + self._tilt * self._focal_px

    def weigh(self, pose: Pose) -> Pose:
        """The pose with its chance raised if it has the size of the LEGO die, and lowered if it has not."""
        if not self.knows_the_size:
            odds = UNKNOWN_SIZE_ODDS
        elif self.fits(pose):
            odds = SIZE_ODDS
        elif self.may_fit(pose):
            odds = 1
        else:  # no less, since the plate may be a false one, or the camera have moved since the last throws
            odds = WRONG_SIZE_ODDS
        return replace(pose, chance=odds * pose.chance / (odds * pose.chance + 1 - pose.chance))

    @property
    def knows_the_size(self) -> bool:
        return bool(self._plate or self._sizes)

    @property
    def knows_the_tilt(self) -> bool:
        return self._plate is not None or len(self._errors) >= THROWS_TO_LEARN

    @property
    def most_lean(self) -> float:
        """By how many degrees a flat die may seem to lean."""
        unknown_tilt = 0 if self.knows_the_tilt else UNKNOWN_TILT_DEGREES
        return COCKED_DEGREES + unknown_tilt + (0 if self._fov else UNKNOWN_LENS_DEGREES)

    def size_at(self, px: Array) -> float | None:
        """The size that the LEGO die has at this place, if that is known."""
        if self._plate:
            return _size_at(self._plate, (px[0], px[1]))
        return self._size and self._size * self._magnification(px)

    def may_fit(self, pose: Pose) -> bool:
        """Whether the die's size is known, and this is not far from it."""
        return POSSIBLE_SIZE[0] < (self._size_ratio(pose) or 0) < POSSIBLE_SIZE[1]

    def fits(self, pose: Pose) -> bool:
        """Whether it is known to have the size of the LEGO die."""
        return RIGHT_SIZE[0] < (self._size_ratio(pose) or 0) < RIGHT_SIZE[1]

    def cocked(self, picture: Picture, pose: Pose) -> bool:
        """Whether the die leans plainly, or slightly in a heap. Where many throws land is no heap, but a busy mat."""
        if self._leans_plainly(picture, pose):
            return True
        slightly = self.leaning(picture, pose) > IN_A_HEAP_DEGREES
        return slightly and sum(self._in_a_heap) < THROWS_TO_REFUTE and is_in_a_heap(picture, pose)

    def leaning(self, picture: Picture, pose: Pose) -> float:
        """By how many degrees the die seems to lean."""
        flat, seen = np.append(self._flat_drop(picture, pose) + self._tilt, 1), np.append(pose.drop / pose.size, 1)
        return float(np.degrees(np.arccos(min(flat @ seen / np.sqrt((flat @ flat) * (seen @ seen)), 1))))

    def is_overhead(self, picture: Picture, pose: Pose) -> bool:
        """Whether the camera is so nearly above the die that its sides should hardly show."""
        return bool(np.hypot(*self._flat_drop(picture, pose) + self._tilt) < OVERHEAD)

    def learn(self, picture: Picture, pose: Pose) -> bool:
        """Learns the camera's tilt from a thrown die: most land flat, so the lean that they share is the camera's.

        Returns True if the dice's size shows that what was taken for a plate is not one.
        """
        ratio, (least, most) = self._size_ratio(pose) or 1, POSSIBLE_SIZE if self._plate else RIGHT_SIZE
        self._odd_sizes = 0 if least < ratio < most else self._odd_sizes + 1
        self._odd_tilts = self._odd_tilts + 1 if self._leans_plainly(picture, pose) and not pose.on_edge else 0
        self._in_a_heap.append(is_in_a_heap(picture, pose))
        self._sizes.append((pose.size, pose.top))
        self._middle, self._focal_px = _middle_of(picture), LensModel.of(picture, self._fov).focal_px
        if not self._plate:
            self._errors.append(pose.drop / pose.size - self._flat_drop(picture, pose))
        wrong_size, wrong_tilt = (odd >= THROWS_TO_REFUTE for odd in (self._odd_sizes, self._odd_tilts))
        false_plate = wrong_size and self._plate is not None
        if wrong_size or wrong_tilt:
            self._start_afresh()
        self._sum_up()
        return false_plate

    def _leans_plainly(self, picture: Picture, pose: Pose) -> bool:
        """Whether the die leans unlike a flat one at its place, or its top is not square."""
        squareness = self._squareness(pose)
        if pose.on_edge or squareness < (SQUARE_ON_TABLE if self._plate else SQUARE_IN_PICTURE):
            return True
        limit = self.most_lean
        if squareness > PLAINLY_SQUARE:
            limit += OUTLINE_DEGREES
        elif self._plate and squareness < HARDLY_SQUARE:
            limit -= OUTLINE_DEGREES
        return self.leaning(picture, pose) > limit

    def _sum_up(self) -> None:
        """Works out the tilt and the die's size from the throws so far."""
        learnt = len(self._errors) >= THROWS_TO_LEARN
        self._tilt = np.median(np.array(self._errors), axis=0) if learnt else np.zeros(2)
        sizes = [size / self._magnification(place) for size, place in self._sizes]
        self._size = float(np.median(sizes)) if sizes else None

    def _start_afresh(self) -> None:
        """Forgets the viewpoint, and keeps only what the throws that contradicted it have shown."""
        self._doubted = self._plate or self._doubted
        self.use(None)
        self._odd_sizes = self._odd_tilts = 0
        for learnt in (self._sizes, self._errors):
            while len(learnt) > THROWS_TO_REFUTE:
                learnt.popleft()

    def _size_ratio(self, pose: Pose) -> float | None:
        size = self.size_at(pose.top)
        return pose.size / size if size else None

    def _magnification(self, px: Array) -> float:
        """How large a die is there, compared with the picture's middle. A tilted camera is nearer to one side."""
        nearness = 1 + float(self._tilt @ (px - self._middle)) / self._focal_px
        # A top's width grows with it, and its length with its square.
        return float(min(max(nearness, NEARNESS[0]), NEARNESS[1]) ** 1.5)

    def _squareness(self, pose: Pose) -> float:
        """How wide the top is for its length: on the table if there is a plate, and else in the picture."""
        corners = pose.corners(DIE_MM)
        if self._plate:
            corners = self._plate.places(corners)
        longest, shortest = np.linalg.svd(corners - corners.mean(axis=0), compute_uv=False)
        return float(shortest / longest)

    def _flat_drop(self, picture: Picture, pose: Pose) -> Array:
        """The drop of a flat die at that place, in die sizes."""
        if self._plate:
            x, y = pose.top
            foot = self._plate.to_px(self._plate.to_studs((x, y), DIE_MM))
            return np.asarray((foot - pose.top) / _size_at(self._plate, (x, y)))
        focal = LensModel.of(picture, self._fov).focal_px
        return np.asarray((_middle_of(picture) - pose.top) / focal)
