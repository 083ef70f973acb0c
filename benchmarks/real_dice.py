"""Scores the reader of ordinary dice on photos that it never learnt from: `python -m benchmarks.real_dice [CLONES]`.

The limits for "sure" were chosen on these photos. Times are CPU time on one thread.
"""

import argparse
import time
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from benchmarks.training.dice import albums
from benchmarks.training.dice.photos import SECOND_DAY, Label, with_dice
from brickref.vision.dice.d6 import find_d6
from brickref.vision.facts import Die, Picture


def dim_and_noisy(photo: Picture) -> Picture:
    warm = photo * np.array([0.3, 0.42, 0.5])
    return np.clip(warm + np.random.default_rng(0).normal(0, 3, photo.shape), 0, 255).astype(np.uint8)


def cropped(photo: Picture, labels: list[Label]) -> tuple[Picture, list[Label]]:
    """Cut down to its dice, as a zoom lens would show them."""
    boxes = np.array([box for _, box in labels])
    margin = 0.7 * np.median(boxes[:, 2] - boxes[:, 0])
    left, top = np.maximum(boxes[:, :2].min(axis=0) - margin, 0).astype(int)
    right, bottom = (boxes[:, 2:].max(axis=0) + margin).astype(int)
    moved: list[Label] = [(value, (x0 - left, y0 - top, x1 - left, y1 - top)) for value, (x0, y0, x1, y1) in labels]
    return photo[top:bottom, left:right], moved


ALBUMS: dict[str, Callable[[Path], list[tuple[Picture, list[Label]]]]] = {
    "Byler's second day": partial(with_dice, day=SECOND_DAY),
    "Penlington": albums.DESK.photos,
    "Piechowiak": albums.mixed_dice,
}
WORSE: dict[str, Callable[[Picture], Picture]] = {
    "0.7 times the size": lambda photo: cv2.resize(photo, None, fx=0.7, fy=0.7, interpolation=cv2.INTER_AREA),
    "4 times the size": lambda photo: cv2.resize(photo, None, fx=4, fy=4, interpolation=cv2.INTER_CUBIC),
    "out of focus": lambda photo: cv2.GaussianBlur(photo, (0, 0), 1),
    "dim, warm and noisy": dim_and_noisy,
}


def tally(found: list[Die], labels: list[Label], zoom: float) -> Counter[str]:
    """A sure die that matches no label is misread or invented. A label of 0 matches any value, and is not counted."""
    sure = [die for die in found if die.sure]
    counts = Counter(dice=sum(value > 0 for value, _ in labels), unsure=len(found) - len(sure))
    for value, box in labels:
        x0, y0, x1, y1 = (side * zoom for side in box)
        inside = (die for die in sure if x0 <= die.centre_px[0] <= x1 and y0 <= die.centre_px[1] <= y1)
        if match := next((die for die in inside if value in (die.value, 0)), None):
            sure.remove(match)
            counts["right"] += value > 0
    counts["wrong"] = len(sure)
    return counts


def score(name: str, photos: list[tuple[Picture, list[Label]]], camera: Callable[[Picture], Picture]) -> None:
    counts, seconds = Counter[str](), 0.0
    for original, labels in photos:
        picture, start = camera(original), time.process_time()
        found = find_d6(picture, any_lens=True)
        seconds += time.process_time() - start
        counts += tally(found, labels, len(picture) / len(original))
    right, unsure, wrong = (counts[kind] / counts["dice"] for kind in ("right", "unsure", "wrong"))
    print(f"{name:24}{counts['dice']:6}{right:8.1%}{unsure:10.1%}{wrong:8.1%}{1000 * seconds / len(photos):12.0f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", type=Path, nargs="?", default=Path("build/clones"), help="where the photos are kept")
    parser.add_argument("--worse", action="store_true", help="also as worse cameras might have taken them")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    print(f"{'':24}{'dice':>6}{'right':>8}{'not sure':>10}{'wrong':>8}{'ms a photo':>12}")
    for name, album in ALBUMS.items():
        photos = album(options.clones)
        score(name, photos, lambda photo: photo)
        if options.worse:
            for how, camera in WORSE.items():
                score(f"  {how}", photos, camera)
            score("  cropped to the dice", [cropped(*photo) for photo in photos if photo[1]], lambda photo: photo)


if __name__ == "__main__":
    main()
