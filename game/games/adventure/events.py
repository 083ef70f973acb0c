"""What happens in an adventure, beside what happens in its battle."""

from brickref.game.model.events import Event
from brickref.game.model.requests import TakePhoto
from brickref.game.model.text import Text

PHOTO_PREFIX = "scenery-"


class StepTaken(Event, frozen=True, tag="adventure_step"):
    cue = "blip"
    step: str


class Gained(Event, frozen=True, tag="gained"):
    cue = "score"
    guy: str
    name: Text
    picture: str


class Tested(Event, frozen=True, tag="tested"):
    guy: str
    passed: bool
    left: int  # successes still needed


class BuildAsked(Event, frozen=True, tag="build_asked"):
    what: str


class BuildStands(Event, frozen=True, tag="built"):
    cue = "score"
    what: str


class TakePhotoOfScenery(TakePhoto, frozen=True):
    """Photograph what the family has built, and keep the photo under this name.

    Older photos may be deleted to make room, other than those `in_use`.
    """

    name: str
    in_use: frozenset[str] = frozenset()


class AdventureEnded(Event, frozen=True, tag="adventure_over"):
    adventure: str
    won: bool
