"""The baseplate, the figures on it, and how far apart they are."""

import math
from typing import Literal

from brickref.game.model.preferences import Distance
from brickref.game.model.text import Text
from brickref.game.model.values import Colour, Frozen, Spot

Band = Literal["melee", "short", "medium", "long", "beyond"]
REACH: dict[Band, int] = {"melee": 3, "short": 12, "medium": 30, "long": 90}
CLOSE_CALL_PIPS = 0.3  # nearer than this to a band's edge, the camera could have it either way
TOUCH_PIPS = 1.5  # a tap this near to a figure's feet means that figure


class Figure(Frozen, frozen=True):
    id: int
    at: Spot
    sure: bool = True


class Plate(Frozen, frozen=True):
    """Until the camera has `seen` a plate, this is a map on which figures can be put by hand."""

    studs: tuple[int, int] = (32, 32)
    figures: tuple[Figure, ...] = ()
    seen: bool = False

    def figure(self, id: int | None) -> Figure | None:
        return next((figure for figure in self.figures if figure.id == id), None)

    def figure_near(self, spot: Spot) -> Figure | None:
        nearest = min(self.figures, key=lambda figure: math.dist(figure.at, spot), default=None)
        return nearest if nearest and math.dist(nearest.at, spot) <= TOUCH_PIPS else None


class Range(Frozen, frozen=True):
    start: Spot
    end: Spot
    pips: int
    band: Band
    close: bool
    walled: bool = False  # near enough for melee, but with a wall in between, so the band is short
    drawn: bool = True  # whether a map shows its line and label


def band_of(pips: int) -> Band:
    return next((band for band, reach in REACH.items() if pips <= reach), "beyond")


def exact_pips(start: Spot, end: Spot, rule: Distance) -> float:
    """The distance by the table's rule for measuring, before it is rounded."""
    across, down = abs(start[0] - end[0]), abs(start[1] - end[1])
    return {"straight": math.hypot(across, down), "diagonals": max(across, down), "no_diagonals": across + down}[rule]


def range_between(start: Spot, end: Spot, rule: Distance = "straight", *, less: float = 0) -> Range:
    """The distance and band between two spots. `less` is taken off first, to measure a large thing to its edge."""
    # Without the rounding, float dust would tip an exact half differently in different directions.
    exact = round(max(0.0, exact_pips(start, end, rule) - less), 6)
    pips = math.floor(exact + 0.5)
    close = any(abs(exact - (reach + 0.5)) < CLOSE_CALL_PIPS for reach in REACH.values())
    return Range(start, end, pips, band_of(pips), close)


class Marker(Frozen, frozen=True):
    """A figure as a map shows it."""

    id: int
    at: Spot
    label: Text
    colour: Colour
    sure: bool = True
    selected: bool = False
    down: bool = False
    picture: str | None = None
    size: float = 0  # pips from its middle to its edge
    carries: str | None = None  # the picture of a thing that everyone should keep an eye on
    named: bool = True  # whether its label is written beside it


class Ring(Frozen, frozen=True):
    centre: Spot
    pips: int
    band: Band | None = None  # without one, it shows how far a figure may move
    arcs: tuple[tuple[Spot, ...], ...] | None = None  # its outline, where scenery bends it


class Flag(Frozen, frozen=True):
    """A spot to point out, such as where to put a figure back."""

    at: Spot
    label: Text | None = None


class Patch(Frozen, frozen=True):
    """A rectangle of the plate, such as a wall or a pond. `wanted` marks one that is to be built, or gone to."""

    corners: tuple[Spot, Spot]  # the least x and y, and the most
    colour: Colour
    picture: str | None = None
    label: Text | None = None
    wanted: bool = False


class Map(Frozen, frozen=True):
    """All that a screen draws over the plate. `distance` gives the rings their shape."""

    studs: tuple[int, int]
    figures: tuple[Marker, ...] = ()
    ranges: tuple[Range, ...] = ()
    rings: tuple[Ring, ...] = ()
    flags: tuple[Flag, ...] = ()
    distance: Distance = "straight"
    patches: tuple[Patch, ...] = ()
    route: tuple[Spot, ...] = ()  # the way that a figure is to go

    @property
    def drawn_ranges(self) -> tuple[Range, ...]:
        return tuple(each for each in self.ranges if each.drawn)
