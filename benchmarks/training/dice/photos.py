"""Real photos to learn from."""

import csv
import re
import struct
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
import skimage.data

from benchmarks.training.sources import BRICK_PHOTOS, DICE_PHOTOS
from brickref.vision.arrays import shrunk
from brickref.vision.facts import Picture

# Those of scikit-image's samples that are in the public domain or under CC0.
EVERYDAY = ("astronaut", "brick", "camera", "chelsea", "coffee", "coins", "grass", "gravel", "rocket", "text")
FIRST_DAY, SECOND_DAY = "20191208", "20191209"  # the networks learn from the first, and are scored on the second
VALUES = ("one", "two", "three", "four", "five", "six")
LONGEST_PX = 900

Label = tuple[int, tuple[float, ...]]  # a die's value, and the left, top, right and bottom of its box


def decoded(jpeg: bytes) -> Picture:
    return cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)


def without_dice(clones: Path) -> list[Picture]:
    """Miguel Di Lalla's loose bricks, and everyday things."""
    names = BRICK_PHOTOS.names(clones, "presentation/Test_images")
    photos = [decoded(BRICK_PHOTOS.read(clones, name)) for name in names if name.endswith(".jpg")]
    for sample in (getattr(skimage.data, name)() for name in EVERYDAY):
        photos.append(cv2.cvtColor(sample, cv2.COLOR_RGB2BGR if sample.ndim == 3 else cv2.COLOR_GRAY2BGR))
    return [shrunk(photo, max(1, max(photo.shape) / LONGEST_PX)) for photo in photos]


def _records(file: bytes) -> Iterator[bytes]:
    """A TFRecord file holds each record after its length, with a checksum behind both."""
    start = 0
    while start < len(file):
        (length,) = struct.unpack_from("<Q", file, start)
        yield file[start + 12 : start + 12 + length]
        start += length + 16


def with_dice(clones: Path, day: str) -> list[tuple[Picture, list[Label]]]:
    """One day of Nell Byler's photos, with her labels. Her repository holds them only as TensorFlow's records."""
    labels, photos = defaultdict(list), {}
    for part in ("train", "test"):
        for row in csv.DictReader(DICE_PHOTOS.read(clones, f"data/ImageSets/Main/{part}_labels.csv").decode().split()):
            box = tuple(float(row[side]) for side in ("xmin", "ymin", "xmax", "ymax"))
            labels[row["filename"]].append((VALUES.index(row["class"]) + 1, box))
        for record in _records(DICE_PHOTOS.read(clones, f"tfrecords/{part}.record")):
            photos[re.search(rb"IMG_\d+_\d+\.jpg", record)[0].decode()] = record[record.index(b"\xff\xd8\xff") :]
    return [(decoded(jpeg), labels[name]) for name, jpeg in sorted(photos.items()) if day in name]
