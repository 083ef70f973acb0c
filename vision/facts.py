"""What the camera can tell. Pixel positions are (x, y), with pixel centres at whole numbers."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

if TYPE_CHECKING:  # the game's process reads these facts, and has no other use for numpy
    from numpy.typing import NDArray

    Picture: TypeAlias = NDArray[Any]  # 8-bit BGR, as OpenCV holds it
else:
    Picture = Any
Point = tuple[float, float]
Box = tuple[int, int, int, int]  # left, top, and just beyond the right and the bottom
Doubt = Literal["unclear", "glare", "cocked", "cut_off", "not_thrown"]
BrickColour = Literal["red", "blue", "green", "yellow", "orange", "purple", "teal", "pink", "black", "white", "grey"]
Advice = Literal["too_dark", "glare", "out_of_focus", "too_far", "plate_cut_off", "no_room_for_dice"]


@dataclass(frozen=True)
class Tile:
    """One face of the LEGO die."""

    colour: str  # green, red, blue, yellow, orange, black, white or a taught name
    printed: bool = False
    value: int | None = None


@dataclass(frozen=True)
class Die:
    """A die at rest. One that is not `sure` has a `doubt`, and its `likely` tiles come best first."""

    kind: Literal["lego", "d6"]
    centre_px: Point
    size_px: float
    sure: bool
    colour: str | None = None
    printed: bool = False
    value: int | None = None
    doubt: Doubt | None = None
    likely: tuple[Tile, ...] = ()


@dataclass(frozen=True)
class TaughtFace:
    """A tile that the players showed to the camera. `looks` has one entry a roll; only vision reads them."""

    name: str
    looks: tuple[tuple[float, ...], ...]
    version: int = 1


@dataclass(frozen=True)
class Awaited:
    """The dice that the game is waiting for. None is either kind, or any number."""

    kind: Literal["lego", "d6"] | None = None
    count: int | None = None
    due: bool = False  # the game is waiting for a roll at this moment
    may_be_placed: bool = False  # the game invites players to turn the die by hand


@dataclass(frozen=True)
class Correction:
    """Players said that a die with this `look`, which was `read` as one tile, was `really` another or no die.

    Only vision reads `look`.
    """

    kind: Literal["lego", "d6"]
    read: Tile
    really: Tile | None
    look: bytes


@dataclass(frozen=True)
class Figure:
    """A figure on the plate. `at` is the middle of its feet, in stud spacings from the plate's first corner."""

    id: int
    at: Point
    foot_px: Point
    sure: bool = True


@dataclass(frozen=True)
class Ghost:
    """Something that passed for the figure with this `id`, until players said it was none. Only vision reads `look`."""

    id: int
    at: Point
    look: bytes


@dataclass(frozen=True)
class AwaitedFigures:
    """What the game knows of its figures. Only those `in_play` get their numbers back when they return to the plate.

    While some are missing, `total` says how many there should be on the plate.
    """

    in_play: frozenset[int]
    total: int | None = None


@dataclass(frozen=True)
class Stirred:
    """The table began to move, or came to rest."""

    moving: bool


@dataclass(frozen=True)
class Rolled:
    """All the dice of one throw."""

    dice: tuple[Die, ...]


@dataclass(frozen=True)
class PlateSeen:
    """The plate was found or has moved. The corners are those at (0, 0), (across, 0), (across, down) and (0, down)."""

    studs: tuple[int, int]
    corners_px: tuple[Point, ...]


@dataclass(frozen=True)
class PlateGone:
    """The plate was taken away."""


@dataclass(frozen=True)
class FiguresSeen:
    """Every figure now on the plate."""

    figures: tuple[Figure, ...]


@dataclass(frozen=True)
class ModelSeen:
    """Something was newly built or put down. It keeps its `id` while it is built on or moved."""

    id: int
    outline_px: tuple[Point, ...]
    footprint: tuple[Point, ...] = ()  # the middles of the plate's studs that it stands on
    sure: bool = True  # a little stack is not: from above it may be a single brick

    @property
    def box_px(self) -> Box:
        xs, ys = zip(*self.outline_px, strict=True)
        return round(min(xs)), round(min(ys)), round(max(xs)) + 1, round(max(ys)) + 1


@dataclass(frozen=True)
class Structure:
    """Bricks that stand together on the plate: the middles of the studs under them, and their main colour."""

    footprint: tuple[Point, ...]
    colour: BrickColour


@dataclass(frozen=True)
class StructuresSeen:
    """All that stands on the plate, other than figures and dice.

    Since it was last told, the `added` studs were built on, be it on top of other bricks, and the `cleared` were bared.
    """

    structures: tuple[Structure, ...]
    added: tuple[Point, ...] = ()
    cleared: tuple[Point, ...] = ()


@dataclass(frozen=True)
class Taught:
    """Progress in teaching a tile. `face` comes with the last roll; `alike` names a face that it is too close to."""

    name: str
    rolls: int
    needed: int
    alike: str | None = None
    face: TaughtFace | None = None


Sighting = Stirred | Rolled | PlateSeen | PlateGone | FiguresSeen | ModelSeen | StructuresSeen | Taught
