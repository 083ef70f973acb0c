"""`brickref record`: saves the camera's frames, so that a misread at home can be replayed anywhere."""

import argparse
import contextlib
import math
import shlex
import time
from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from brickref.device.camera.choice import FPS, CameraChoice
from brickref.device.camera.previews import jpeg
from brickref.device.camera.sources import CameraTrouble, Source, open_source
from brickref.device.cli.options import add_data
from brickref.device.errors import BadInput, complain
from brickref.device.files.camera_source import check_source, is_stream, is_webcam
from brickref.device.settings import read_settings
from brickref.vision.facts import Picture

_QUALITY = 93
_WRITERS = 3  # one core of a Pi 4 cannot compress ten large frames a second
_LONGEST_S = 3600


def _seconds(text: str) -> float:
    with contextlib.suppress(ValueError):
        if 0 < float(text) <= _LONGEST_S:
            return float(text)
    raise argparse.ArgumentTypeError(f"'{text}' is not a number of seconds above 0 and up to {_LONGEST_S}")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="FOLDER", help="a new or empty folder for the frames")
    parser.add_argument("--camera", metavar="auto|pi|usb:N|URL", help="default: the one chosen in Settings, else auto")
    parser.add_argument("--seconds", type=_seconds, default=30.0, help="how long, unless Ctrl-C is first (default: 30)")
    parser.add_argument("--mains", type=int, choices=(50, 60), default=50, help="hertz, against flicker (default: 50)")
    add_data(parser)


def _chosen_camera(data: Path) -> str:
    source = read_settings(data)[0].camera.source
    return source if source == "pi" or is_webcam(source) or is_stream(source) else "auto"


def _check_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if any(folder.iterdir()):
            raise BadInput(f"{folder} already has files in it; name a new or empty folder.")
    except OSError as error:
        raise BadInput(f"{folder} cannot be used as a folder ({error.strerror}); name another.") from None


def _save(frame: Picture, path: Path) -> None:
    """Whole or not at all, so that what was recorded replays even if the disk fills."""
    part = path.with_suffix(".part")
    try:
        part.write_bytes(jpeg(frame, _QUALITY))
        part.replace(path)
    finally:
        part.unlink(missing_ok=True)


def _record(source: Source, folder: Path, frames: int) -> None:
    saving: deque[Future[None]] = deque()
    with ThreadPoolExecutor(_WRITERS) as writers, contextlib.suppress(KeyboardInterrupt):
        due = time.monotonic()
        for number in range(frames):
            time.sleep(max(due - time.monotonic(), 0))
            frame = source.read()
            due = max(due + 1 / FPS, time.monotonic())
            if number == 0:
                print(f"Recording from {source.name}. Leave the table still for two seconds, then play.", flush=True)
            saving.append(writers.submit(_save, frame, folder / f"{number:05}.jpg"))
            if len(saving) > _WRITERS:
                saving.popleft().result()
    for save in saving:
        save.result()


def run(options: argparse.Namespace) -> int:
    folder: Path = options.folder
    camera = _chosen_camera(options.data) if options.camera is None else check_source(options.camera)
    if camera == "none":
        raise BadInput("There is nothing to record from the camera 'none'; use auto, pi or usb:0.")
    _check_folder(folder)
    fov, status = None, 1
    try:
        with contextlib.closing(open_source(CameraChoice(camera, mains_hz=options.mains))) as source:
            fov = source.fov
            _record(source, folder, math.ceil(options.seconds * FPS))
        status = 0
    except CameraTrouble as trouble:
        complain(trouble)
    except OSError as error:
        complain(f"Frames cannot be saved in {folder} ({error.strerror}); make room, or name another folder.")
    if saved := len(list(folder.glob("*.jpg"))):
        replay = ["brickref", "watch", str(folder), "--fps", f"{FPS:g}", *(["--fov", f"{fov:g}"] if fov else [])]
        print(f"Saved {saved} frames. Replay them with: {shlex.join(replay)}")
    return status
