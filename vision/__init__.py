"""Pixels in, facts out. Pictures are 8-bit BGR arrays, as OpenCV reads them.

    look(picture)                 the plate and the dice in one picture, as a `Look`
    measure(picture, a, b)        the pips between two pixels, or None if there is no plate
    Watcher().feed(frame)         what a fixed camera's next frame settles, as sightings

The dice, figures and sightings are plain values from `brickref.vision.facts`. All else here may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from brickref.vision.plate import measure
    from brickref.vision.still import Look, look
    from brickref.vision.watcher import Watcher

__all__ = ["Look", "Watcher", "look", "measure"]
_HOMES = {"Look": "still", "Watcher": "watcher", "look": "still", "measure": "plate"}


def __getattr__(name: str) -> object:
    # Imported on first use, so that a process that only handles facts never loads OpenCV.
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
