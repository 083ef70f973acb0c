"""`brickref measure`: the pips between two points of a picture."""

import argparse
import json
import math
from pathlib import Path

from brickref.device.cli import _annotate
from brickref.device.errors import BadInput, complain
from brickref.device.files.pictures import read_photo
from brickref.vision.facts import Point
from brickref.vision.plate import measure


def _point(text: str) -> Point:
    try:
        x, y = map(float, text.split(","))
    except ValueError:
        raise argparse.ArgumentTypeError(f"'{text}' is not a point, such as 320,240") from None
    return x, y


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("picture", type=Path, metavar="PICTURE", help="a photo of a baseplate, or of part of one")
    parser.add_argument("start", type=_point, metavar="X,Y", help="a point, in pixels from the top left")
    parser.add_argument("end", type=_point, metavar="X,Y", help="the other point")
    parser.add_argument("--json", action="store_true", help="print a JSON object")
    parser.add_argument("--save", type=Path, metavar="PATH", help="save the picture with the line drawn on it")


def run(options: argparse.Namespace) -> int:
    copy = options.save and _annotate.destination(options.save, options.picture, set())
    picture, shrunk = read_photo(options.picture)
    height, width = (side * shrunk for side in picture.shape[:2])
    for x, y in (options.start, options.end):
        if not (0 <= x <= width and 0 <= y <= height):
            raise BadInput(f"{x:g},{y:g} is outside the picture; give a point from 0,0 to {width - 1},{height - 1}.")
    start, end = ((x / shrunk, y / shrunk) for x, y in (options.start, options.end))
    pips = measure(picture, start, end)
    if options.json:
        print(json.dumps({"pips": pips}))
    if pips is None:
        complain(f"No plate found in {options.picture}; photograph it from above, with its studs in focus.")
        return 1
    if not options.json:
        print(f"{math.floor(pips + 0.5)} pips ({pips:.2f} before rounding)")
    if copy:
        _annotate.write(_annotate.with_distance(picture, start, end, pips), copy)
        if not options.json:
            print(f"saved {copy}")
    return 0
