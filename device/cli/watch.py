"""`brickref watch`: replays a recording through the code that watches the live camera."""

import argparse
import json
import math
import zipfile
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, assert_never

from brickref.device.camera.choice import FPS
from brickref.device.camera.recording import frame_rate, frames
from brickref.device.cli._findings import die_json, die_words, figure_json, plate_json, plate_words
from brickref.device.errors import complain
from brickref.device.files.pictures import BadPicture
from brickref.vision.facts import (
    FiguresSeen,
    ModelSeen,
    Picture,
    PlateGone,
    PlateSeen,
    Rolled,
    Sighting,
    Stirred,
    StructuresSeen,
    Taught,
)
from brickref.vision.process import tune_process
from brickref.vision.watcher import Watcher


def _number(low: float, high: float) -> Callable[[str], float]:
    def parse(text: str) -> float:
        try:
            number = float(text)
        except ValueError:
            number = math.nan
        if not low <= number <= high:
            raise argparse.ArgumentTypeError(f"'{text}' is not a number from {low} to {high}")
        return number

    return parse


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "recording",
        type=Path,
        metavar="FOLDER",
        help="a folder or zip of frames in name order, a video, or the file from Test my table",
    )
    parser.add_argument("--fps", type=_number(1, 240), help="frames a second (default: a video's own, else 10)")
    parser.add_argument("--fov", type=_number(10, 170), help="the camera's horizontal field of view, in degrees")
    parser.add_argument("--json", action="store_true", help="print one JSON object an event")


def _event(sighting: Sighting) -> tuple[str, dict[str, Any], str] | None:
    """The event's name, its JSON fields and its words; None for what is not worth a line."""
    match sighting:
        case Rolled(dice):
            return "roll", {"dice": [die_json(die) for die in dice]}, "; ".join(map(die_words, dice))
        case PlateSeen():
            return "plate", plate_json(sighting.studs, sighting.corners_px), plate_words(sighting.studs)
        case PlateGone():
            return "plate_gone", {}, "the plate has gone"
        case FiguresSeen(figures):
            words = "; ".join(f"figure {figure.id} at {figure.at[0]:.1f},{figure.at[1]:.1f}" for figure in figures)
            return "figures", {"figures": [figure_json(figure) for figure in figures]}, words or "no figures"
        case ModelSeen(id, outline, footprint, sure):
            fields = {"id": id, "box_px": sighting.box_px, "outline_px": outline, "footprint": footprint, "sure": sure}
            return (
                "model",
                fields,
                "model {} from {},{} to {},{}".format(id, *sighting.box_px) + ("" if sure else ", not sure"),
            )
        case Stirred() | StructuresSeen() | Taught():
            return None
    assert_never(sighting)


def _watched(recording: Iterable[Picture], watcher: Watcher) -> Iterator[tuple[int, list[Sighting]]]:
    """What each frame settles, and then what the last one leaves waiting."""
    count, frame = 0, None
    for count, frame in enumerate(recording):
        yield count, watcher.feed(frame)
    if frame is not None:
        yield count, watcher.finish(frame)


def _print(number: int, seconds: float, sightings: list[Sighting], *, as_json: bool) -> bool:
    """Prints a line for each event of a frame, and says whether there was any."""
    events = list(filter(None, map(_event, sightings)))
    for name, fields, words in events:
        if as_json:
            print(json.dumps({"event": name, "frame": number, **fields}), flush=True)
        else:
            print(f"{seconds:6.1f} s  frame {number:<5} {words}", flush=True)
    return bool(events)


def _replayed_as_a_test(options: argparse.Namespace) -> bool:
    """Replays a zip file if it is from Test my table. Only then are the games imported, which takes half a second."""
    from brickref.device.cli._table_test import replay
    from brickref.device.files.table_test import is_table_test

    if found := is_table_test(options.recording):
        replay(options.recording, options.fov, partial(_print, as_json=options.json), as_json=options.json)
    return found


def run(options: argparse.Namespace) -> int:
    """The status is 2 if any frame was unreadable, else 1 if nothing was found."""
    tune_process()
    if zipfile.is_zipfile(options.recording) and _replayed_as_a_test(options):
        return 0
    skipped: list[BadPicture] = []

    def skip(error: BadPicture) -> None:
        complain(error)
        skipped.append(error)

    recording = frames(options.recording, skip=skip)
    fps = options.fps or frame_rate(options.recording) or FPS
    found = False
    for count, sightings in _watched(recording, Watcher(fps=fps, fov=options.fov)):
        number = count + len(skipped)
        found |= _print(number, number / fps, sightings, as_json=options.json)
    if not (found or skipped):
        complain(f"No roll or plate found in {options.recording}; record from above, and let the table rest a second.")
    return 2 if skipped else 0 if found else 1
