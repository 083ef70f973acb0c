"""How a `Prompt.scene` is drawn. Each game's folder offers its own as `scenes.SCENES`."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from brickref.device.parts.area import Area
from brickref.device.screen.canvas import Canvas
from brickref.game.model.snapshot import Snapshot


class ScreenScene(NamedTuple):
    draw: Callable[[Canvas, Snapshot, Area], None]
    with_scores: bool = True  # False if it needs the whole width
    in_colour: bool = False  # the backdrop takes the prompt's colour
    has_clock: bool = False  # so the bar at the top needs none
    # When this holds, the snapshot's map takes the screen's whole height, and the scene and the bars go beside it.
    beside_map: Callable[[Snapshot], bool] | None = None


Scenes = Mapping[str, ScreenScene]
