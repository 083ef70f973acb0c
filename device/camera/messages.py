"""What can be asked of the camera, and what it reports. Places on the plate are in pips from its first corner."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from brickref.game.model.table_test import Answers, DieKind
from brickref.vision.facts import (
    Awaited,
    AwaitedFigures,
    Correction,
    Die,
    Figure,
    Ghost,
    Point,
    Sighting,
    TaughtFace,
    Tile,
)

State = Literal["off", "starting", "watching", "restarting", "missing"]
Cause = Literal[
    "not_found",
    "busy",
    "not_allowed",
    "refused",
    "no_stream",
    "wont_open",
    "no_library",
    "broken_library",
    "bad_recording",
    "hung",
    "unplugged",
    "crashed",
]


@dataclass(frozen=True)
class TableTestOrders:
    die: DieKind
    folder: Path


@dataclass(frozen=True)
class Orders:
    """All that the camera should be doing and knowing now. It is sent whole at each change, and to each new process."""

    live: bool = False  # send `LivePicture`
    plate: bool = False  # send `PlatePicture`
    models: bool = False  # send `ModelSeen`
    structures: bool = False  # send `StructuresSeen`
    aim: bool = False  # send `AimAdvice`, and when this ends focus afresh, which takes seconds
    check: bool = False  # send `AimAdvice`
    record_into: Path | None = None  # keep the last seconds at hand, to be saved in this folder
    test: TableTestOrders | None = None  # film a test, and send `SeenInTest` in place of all sightings but `Stirred`
    tiles: frozenset[Tile] | None = None  # trust only these; None trusts any
    dice: Awaited | None = None  # report only these; None reports any
    teach: str | None = None  # the name of the tile to learn
    taught: tuple[TaughtFace, ...] = ()
    corrections: tuple[Correction, ...] = ()
    figures: AwaitedFigures | None = None
    # What a new process starts from. A running one ignores these, since its own are newer.
    last_figures: tuple[Figure, ...] = ()
    last_ghosts: tuple[Ghost, ...] = ()


@dataclass(frozen=True)
class Switch:
    """Starts afresh with this source. During a `survey` it sends `CamerasFound` and `CameraView`, and nothing else."""

    source: str = field(repr=False)
    survey: bool = False


@dataclass(frozen=True)
class StudyMisread:
    """Asks the camera to study a die of a recent roll that really showed this, or was no die.

    The answer has no effect on readings until it comes back in the `Orders`.
    """

    id: int
    die: Die
    really: Tile | None


@dataclass(frozen=True)
class AddFigure:
    at: Point


@dataclass(frozen=True)
class MoveFigure:
    id: int
    at: Point


@dataclass(frozen=True)
class RemoveFigure:
    id: int


@dataclass(frozen=True)
class AllScenery:
    pass


@dataclass(frozen=True)
class ForgetGhosts:
    """Undoes every removal of a figure."""


@dataclass(frozen=True)
class PutBack:
    """Undoes the removal of these figures."""

    ids: tuple[int, ...]


@dataclass(frozen=True)
class Photograph:
    """Asks for a photo. A running camera answers with one `PhotoTaken` that has the same token.

    It is `of` the model with that id, or of the part of the plate between two corners. With None it is of the whole
    table.
    """

    token: str
    of: int | tuple[Point, Point] | None = None


@dataclass(frozen=True)
class Portrait:
    """Asks for a picture of one figure. A running camera answers with one `PhotoTaken` that has the same token."""

    figure: int
    token: str


@dataclass(frozen=True)
class SaveRecording:
    """Saves the last seconds of film. `correction` says what the players put right, and is stored with it."""

    correction: str


@dataclass(frozen=True)
class SaveTest:
    """Keeps the film of the test with these answers. A test that ends without this leaves nothing on the disk."""

    answers: Answers


@dataclass(frozen=True)
class ThrowDice:
    """Picks up the last dice and throws LEGO dice with these `faces` and ordinary dice with these `values`.

    A face is one of the box's, "1" to "6", a colour or "any". A value of 0 is any. With neither, it is ("any",).
    """

    faces: tuple[str, ...] = ()
    values: tuple[int, ...] = ()


@dataclass(frozen=True)
class ClearDice:
    pass


@dataclass(frozen=True)
class InPreview:
    """A place in the live picture, from 0 to 1 across and down."""

    across: float
    down: float


Place = Point | InPreview


@dataclass(frozen=True)
class PlaceFigure:
    """Stands a new figure on the free studs nearest to a place, or anywhere."""

    at: Place | None = None


@dataclass(frozen=True)
class BuildWall:
    """Builds a wall of bricks, in a straight line across or down the plate."""

    start: Point
    end: Point


@dataclass(frozen=True)
class BuildBricks:
    """Covers the studs between two corners with bricks, on top of whatever bricks stand there."""

    corners: tuple[Point, Point]
    colour: str = "brown"
    high: int = 1


@dataclass(frozen=True)
class PutModel:
    """Puts down one of the simulator's `MODELS`, or "any": at a place, or else beside the plate."""

    name: str = "any"
    at: Place | None = None


@dataclass(frozen=True)
class PutCard:
    """Lays a card face up: at a place, or else where `PutModel` puts its model."""

    at: Place | None = None


@dataclass(frozen=True)
class TakeModels:
    """Takes away all that `PutModel` and `PutCard` have put down."""


@dataclass(frozen=True)
class ClearPlate:
    pass


@dataclass(frozen=True)
class DragFigure:
    """Carries the figure at `start`, if there is one, to the free studs nearest `to`, or off the plate and away."""

    start: Place
    to: Place


SimulatedBuilding = BuildWall | BuildBricks | PutModel | PutCard | TakeModels | ClearPlate
Simulation = ThrowDice | ClearDice | PlaceFigure | DragFigure | SimulatedBuilding  # a real camera ignores these
FigureCorrection = AddFigure | MoveFigure | RemoveFigure | AllScenery | PutBack | ForgetGhosts
CameraRequest = Orders | StudyMisread | FigureCorrection | Photograph | Portrait | SaveRecording | SaveTest | Simulation


@dataclass(frozen=True)
class CameraStatus:
    """The camera's state.

    `detail` is in English, for logs and the check-up: which camera is watching, or what is wrong and the fix.
    """

    state: State
    cause: Cause | None = None
    detail: str = ""


@dataclass(frozen=True)
class CameraSpeed:
    """The camera's recent speed. It is `lowered` if frames are left out or shrunk in order to keep up."""

    fps: float
    reading_s: float
    size: tuple[int, int]
    lowered: bool


@dataclass(frozen=True)
class AimAdvice:
    """Codes from `vision.aim.Advice`; none if all is well."""

    advice: tuple[str, ...]


@dataclass(frozen=True)
class LivePicture:
    jpeg: bytes


@dataclass(frozen=True)
class PlatePicture:
    """The plate from straight above, from (0, 0) to `studs` exactly."""

    jpeg: bytes
    studs: tuple[int, int]


@dataclass(frozen=True)
class PhotoTaken:
    """The answer to `Photograph` or `Portrait`. `jpeg` is None if there is no such thing, or no clear view of it."""

    token: str
    jpeg: bytes | None


@dataclass(frozen=True)
class MisreadStudied:
    id: int
    correction: Correction


@dataclass(frozen=True)
class GhostsKnown:
    """All that is now known to be no figure."""

    ghosts: tuple[Ghost, ...]


@dataclass(frozen=True)
class SeenInTest:
    """What the camera knows at this frame of a test. `dice` is empty unless they have just been thrown."""

    frame: int
    dice: tuple[Die, ...]
    studs: tuple[int, int] | None
    figures: tuple[Figure, ...]


@dataclass(frozen=True)
class RecordingFailed:
    cause: str


@dataclass(frozen=True)
class CamerasFound:
    """The cameras to choose from, each as it would be named in the settings."""

    sources: tuple[str, ...] = field(repr=False)


@dataclass(frozen=True)
class CameraView:
    """What one of them sees. `jpeg` is None if it gives no picture."""

    source: str = field(repr=False)
    jpeg: bytes | None


CameraReport = (
    Sighting
    | MisreadStudied
    | GhostsKnown
    | SeenInTest
    | RecordingFailed
    | CameraStatus
    | CamerasFound
    | CameraView
    | CameraSpeed
    | AimAdvice
    | LivePicture
    | PlatePicture
    | PhotoTaken
)
