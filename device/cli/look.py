"""`brickref look`: the dice and the plate in each picture."""

import argparse
import json
from dataclasses import replace
from pathlib import Path

from brickref.device.cli import _annotate
from brickref.device.cli._findings import die_json, die_words, plate_json, plate_words
from brickref.device.errors import complain
from brickref.device.files.pictures import BadPicture, read_photo
from brickref.vision.facts import Die, Point
from brickref.vision.still import Look, look

NO_DIE = "no die: photograph it from above, in focus and at least 30 pixels wide"
NO_PLATE = "no plate: its studs must show clearly, from above"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("pictures", nargs="+", metavar="PICTURE", help="a photo of the table, taken from above")
    parser.add_argument("--json", action="store_true", help="print one JSON object a picture")
    parser.add_argument(
        "--save", type=Path, metavar="PATH", help="save the picture with the findings drawn on it, to a file or folder"
    )


def _in_file(at: Point, shrunk: int) -> Point:
    """The same place in the file's own pixels."""
    return at[0] * shrunk, at[1] * shrunk


def _dice_in_file(seen: Look, shrunk: int) -> list[Die]:
    return [replace(die, centre_px=_in_file(die.centre_px, shrunk)) for die in seen.dice]


def _as_json(name: str, seen: Look, shrunk: int) -> str:
    plate = seen.plate and plate_json(seen.plate.studs, [_in_file(at, shrunk) for at in seen.plate.corners_px])
    dice = [die_json(die) for die in _dice_in_file(seen, shrunk)]
    return json.dumps({"file": name, "plate": plate, "dice": dice})


def _as_words(name: str, seen: Look, shrunk: int) -> str:
    lines = [die_words(die) for die in _dice_in_file(seen, shrunk)] or [NO_DIE]
    lines.append(plate_words(seen.plate.studs) if seen.plate else NO_PLATE)
    printable = name.encode(errors="replace").decode()  # a file's name need not be valid text
    return "\n  ".join([printable, *lines])


def run(options: argparse.Namespace) -> int:
    """The status is 2 if any picture was unreadable, else 1 if none showed a die or a plate."""
    unreadable = found = False
    taken = {Path(name).resolve() for name in options.pictures}
    for name in options.pictures:
        several = len(options.pictures) > 1
        copy = options.save and _annotate.destination(options.save, Path(name), taken, several=several)
        try:
            picture, shrunk = read_photo(Path(name))
        except BadPicture as error:
            complain(error)
            unreadable = True
            if options.json:  # keeps the lines in step with the pictures
                print(json.dumps({"file": name, "plate": None, "dice": [], "error": str(error)}), flush=True)
            continue
        seen = look(picture)
        found = found or bool(seen.plate or seen.dice)
        print(_as_json(name, seen, shrunk) if options.json else _as_words(name, seen, shrunk), flush=True)
        if copy:
            _annotate.write(_annotate.with_look(picture, seen), copy)
            taken.add(copy.resolve())
            if not options.json:
                print(f"  saved {copy}")
    return 2 if unreadable else 0 if found else 1
