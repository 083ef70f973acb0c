"""Draws findings over a picture, for `look --save` and `measure --save`."""

from pathlib import Path

import cv2
import numpy as np

from brickref.device.cli._findings import face_words, plate_words
from brickref.device.errors import BadInput
from brickref.vision.facts import Picture, Point
from brickref.vision.still import Look

SURE, UNSURE, PLATE, INK = (80, 230, 80), (0, 190, 255), (255, 220, 60), (20, 20, 20)
FONT = cv2.FONT_HERSHEY_SIMPLEX
FORMATS = (".jpg", ".jpeg", ".png")


def _stroke(picture: Picture) -> int:
    return max(1, round(int(max(picture.shape)) / 600))


def _pixel(point: Point) -> tuple[int, int]:
    return round(point[0]), round(point[1])


def _label(picture: Picture, text: str, above: Point, colour: tuple[int, int, int]) -> None:
    stroke = _stroke(picture)
    text = text.encode("ascii", "replace").decode()  # OpenCV 4 draws nothing else
    size, weight, margin = 0.45 * stroke, max(1, stroke * 2 // 3), 4 * stroke
    (width, height), _ = cv2.getTextSize(text, FONT, size, weight)
    x = max(margin, min(round(above[0] - width / 2), picture.shape[1] - width - margin))
    y = max(height + margin, min(round(above[1]) - 2 * margin, picture.shape[0] - margin))
    cv2.rectangle(picture, (x - margin, y - height - margin), (x + width + margin, y + margin), colour, cv2.FILLED)
    cv2.putText(picture, text, (x, y), FONT, size, INK, weight, cv2.LINE_AA)


def with_look(picture: Picture, seen: Look) -> Picture:
    drawn, stroke = picture.copy(), _stroke(picture)
    if seen.plate:
        corners = np.array(seen.plate.corners_px)
        cv2.polylines(drawn, [corners.round().astype(np.int32)], True, PLATE, stroke, cv2.LINE_AA)
        _label(drawn, plate_words(seen.plate.studs), (corners[:, 0].mean(), corners[:, 1].min()), PLATE)
    for die in seen.dice:
        colour, radius = SURE if die.sure else UNSURE, round(0.8 * die.size_px)
        cv2.circle(drawn, _pixel(die.centre_px), radius, colour, stroke, cv2.LINE_AA)
        _label(drawn, face_words(die), (die.centre_px[0], die.centre_px[1] - radius), colour)
    return drawn


def with_distance(picture: Picture, start: Point, end: Point, pips: float) -> Picture:
    drawn, stroke = picture.copy(), _stroke(picture)
    for colour, width in ((INK, 2 * stroke + 1), (UNSURE, stroke)):
        cv2.line(drawn, _pixel(start), _pixel(end), colour, width, cv2.LINE_AA)
        for point in (start, end):
            cv2.circle(drawn, _pixel(point), 4 * stroke, colour, width, cv2.LINE_AA)
    _label(drawn, f"{pips:.1f} pips", ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2 - 4 * stroke), UNSURE)
    return drawn


def destination(save: Path, source: Path, taken: set[Path], *, several: bool = False) -> Path:
    """Where the annotated copy of `source` goes: `save` itself, or a file in that folder that is not `taken`."""
    if save.suffix.lower() in FORMATS and not save.is_dir():
        if several:
            raise BadInput(f"--save {save} names one file, but there are several pictures; give a folder instead.")
        if save.resolve() == source.resolve():
            raise BadInput(f"--save {save} would overwrite the picture itself; give another name.")
        return save
    if save.suffix and not save.is_dir():
        raise BadInput(f"Cannot save a picture as {save}; end the name with .jpg or .png, or give a folder.")
    path, copy = save / f"{source.stem}-seen.jpg", 1
    while path.resolve() in taken:
        copy += 1
        path = save / f"{source.stem}-seen-{copy}.jpg"
    return path


def write(picture: Picture, path: Path) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(cv2.imencode(path.suffix.lower(), picture)[1].tobytes())
    except OSError as error:
        raise BadInput(f"Cannot save {path} ({error.strerror}); choose a place that you can write to.") from error
