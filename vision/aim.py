"""What to fix about the camera's view."""

from typing import Literal

from brickref.vision.facts import Picture
from brickref.vision.plate import Plate

Advice = Literal["too_dark", "glare", "out_of_focus", "too_far", "plate_cut_off", "no_room_for_dice"]


def advise(picture: Picture, plate: Plate | None) -> tuple[Advice, ...]:
    return ()
