"""The plate as seen from straight above. Figures are remembered in such views, so a knock or a slide loses nothing."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import ArrayLike

from brickref.vision.arrays import Array
from brickref.vision.facts import Picture, Point
from brickref.vision.plate import Plate
from brickref.vision.plate.plate import resample

SCALE = 12  # pixels a pip
MARGIN = 5  # pips of table around the plate: heads lean out over it
COARSE = 3  # pixels a pip at which views are compared
BLACK = 12  # added before taking logarithms, to keep noise in the dark small
LOGS = np.log(np.arange(256, dtype=np.float32) + BLACK)  # light multiplies
SPARSE = 3  # a peek takes every third pixel of a view: four across a microfigure
NEIGHBOURS = 6  # studs each way that are lit and seen much alike
CHANGE = 0.13  # the difference of logarithms that is more than noise


def logs(picture: Picture) -> Array:
    return cv2.LUT(picture, LOGS)


def to_view(places: ArrayLike) -> Array:
    """The pixels of a view at which places on the table appear."""
    return np.asarray(np.add(places, MARGIN) * SCALE - 0.5)


def on_plate(picture: Array, px_per_pip: int) -> Array:
    """A view, at any scale, without its margin."""
    margin = MARGIN * px_per_pip
    return picture[margin:-margin, margin:-margin]


def differences(now: Array, before: Array, rim: int) -> Array:
    """A mask of where two pictures of logarithms differ, once the light is evened out over all but their rim."""
    change = cv2.subtract(now, before)
    sample = np.sort(change[rim:-rim:5, rim:-rim:5].reshape(-1, 3), axis=0)
    blue, green, red = cv2.split(cv2.absdiff(change, np.append(sample[len(sample) // 2], 0.0)))
    return (np.maximum(np.maximum(blue, green), red) > CHANGE).astype(np.uint8)


@dataclass(frozen=True, eq=False)
class View:
    plate: Plate
    picture: Picture

    @classmethod
    def of(cls, frame: Picture, plate: Plate) -> "View":
        return cls(plate, plate.straighten(frame, SCALE, MARGIN))

    @cached_property
    def coarse(self) -> Array:
        picture = self.picture
        for _ in range(2):  # halving is much faster than any other shrinking
            picture = cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        return logs(cv2.blur(picture, (2, 2)))

    @cached_property
    def colour(self) -> Array:
        """The colour of the plate where its studs show, as logarithms. Other colours are taken relative to it."""
        across, down = self.plate.studs
        cells = on_plate(self.picture, SCALE).reshape(down, SCALE, across, SCALE, 3)[::2, :, ::2].swapaxes(1, 2)
        green = cells[..., 1].reshape(-1, SCALE * SCALE).astype(np.float32)
        green -= green.mean(axis=1, keepdims=True)
        green /= np.linalg.norm(green, axis=1, keepdims=True) + 1
        studded = green @ green.mean(axis=0)
        colours = on_plate(self.coarse, COARSE)[1 :: 2 * COARSE, 1 :: 2 * COARSE].reshape(-1, 3)
        return np.asarray(np.median(colours[studded >= min(0.4 * np.percentile(studded, 90), studded.max())], axis=0))

    @cached_property
    def studs(self) -> Array:
        """The average cell of each quarter of the plate, as unit vectors. They change if the grid slips."""
        grey = on_plate(cv2.cvtColor(self.picture, cv2.COLOR_BGR2GRAY), SCALE)
        across, down = (side // 2 for side in self.plate.studs)
        quarters = grey[: 2 * down * SCALE, : 2 * across * SCALE].reshape(2, down, SCALE, 2, across, SCALE)
        cells = quarters.sum(axis=1, dtype=np.float32).sum(axis=3).swapaxes(1, 2).reshape(4, -1)
        cells -= cells.mean(axis=1, keepdims=True)
        return np.asarray(cells / (np.linalg.norm(cells, axis=1, keepdims=True) + 1e-6))

    @cached_property
    def content(self) -> Array:
        """What stands on the plate: one pixel a pip, and near zero where it is bare."""
        cells = cv2.resize(on_plate(self.coarse, COARSE), self.plate.studs, interpolation=cv2.INTER_AREA)
        return np.asarray(cells - cv2.medianBlur(cv2.medianBlur(cells, 5), 5))

    def occupied(self) -> Array:
        """A coarse mask of where the plate is not bare."""
        cells = np.pad(np.abs(self.content).max(axis=2) > CHANGE, MARGIN).astype(np.uint8)
        return cells.repeat(COARSE, axis=0).repeat(COARSE, axis=1)

    def changes(self, before: "View") -> Array:
        """A coarse mask of what differs from an earlier view, other than by the light's strength and colour."""
        return differences(self.coarse, before.coarse, MARGIN * COARSE)

    def lean(self, at: ArrayLike) -> Array:
        """How far, and which way, an upright thing at a place leans for each pip of its height."""
        *under, height = self.plate.camera
        return np.asarray((np.asarray(at) - under) / height)

    def colours(self, places: Array) -> Array:
        """The colours at a list of places, as logarithms relative to the plate's."""
        where = to_view(places).astype(np.float32)[None]
        picked = cv2.remap(
            self.picture, where[..., 0], where[..., 1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE
        )
        return np.asarray(logs(picked)[0] - self.colour)

    def roughness(self, places: Array) -> float:
        """The fine detail at a list of places: about 1 where studs show, and near 0 on something smooth."""
        grey = logs(cv2.cvtColor(self.picture, cv2.COLOR_BGR2GRAY))
        detail = np.abs(cv2.blur(grey, (3, 3)) - cv2.blur(grey, (7, 7)))
        here = resample(detail, to_view(places).astype(np.float32)[None])
        return float(np.median(here) / (np.median(on_plate(detail, SCALE)[::5, ::5]) + 1e-6))

    def in_step(self, at: Array) -> float:
        """Near 1 if the four studs nearest a place look like those around them. The studs of a wall are out of step."""
        x, y = (np.clip(np.round(at), 1, np.subtract(self.plate.studs, 1)).astype(int) - 1).tolist()
        left, top = max(x - NEIGHBOURS, 0), max(y - NEIGHBOURS, 0)
        piece = on_plate(self.picture, SCALE)[top * SCALE :, left * SCALE :]
        piece = piece[: (y - top + 2 + NEIGHBOURS) * SCALE, : (x - left + 2 + NEIGHBOURS) * SCALE]
        grey = logs(cv2.cvtColor(piece, cv2.COLOR_BGR2GRAY))
        cells = (grey - cv2.blur(grey, (SCALE, SCALE))).reshape(len(grey) // SCALE, SCALE, -1, SCALE).swapaxes(1, 2)
        usual = np.median(cells.reshape(-1, SCALE * SCALE), axis=0)
        here = cells[y - top : y - top + 2, x - left : x - left + 2].reshape(4, -1)
        alike = here @ usual / (np.linalg.norm(here, axis=1) * np.linalg.norm(usual) + 1e-6)
        return float(np.sort(alike)[:2].mean())  # a wall may be only one stud thick

    def turned(self, quarters: int) -> "View":
        return View(self.plate.turned(quarters), np.ascontiguousarray(np.rot90(self.picture, quarters)))

    def shifted(self, plate: Plate, shift: Point) -> "View":
        """This view laid onto a plate of another size, on which every place is `shift` further on."""
        move = np.column_stack([np.eye(2), np.multiply(shift, SCALE)])
        size = [(side + 2 * MARGIN) * SCALE for side in plate.studs]
        return View(plate, cv2.warpAffine(self.picture, move, size, borderMode=cv2.BORDER_REPLICATE))


class ViewMaker:
    """Makes views of a plate that lies still, but only of frames in which something on it has changed."""

    def __init__(self, first: View) -> None:
        self.plate, self.studs = first.plate, first.studs
        height, width = first.picture.shape[:2]
        self._sampling = self.plate.sampling((-MARGIN, -MARGIN), (width, height), SCALE)
        rim = (MARGIN - 1) * SCALE
        self._sparse = self._sampling[rim:-rim:SPARSE, rim:-rim:SPARSE].copy()
        self._seen: Array | None = None

    def view(self, frame: Picture) -> View | None:
        peek = logs(cv2.blur(resample(frame, self._sparse), (3, 3)))
        if self._seen is not None:
            changes = differences(peek, self._seen, SCALE // SPARSE)
            if not cv2.erode(changes, np.ones((3, 3), np.uint8)).any():
                return None
        self._seen = peek
        return View(self.plate, resample(frame, self._sampling))
