"""Where the markers and labels of a map go, so that none hides another. The screen and the phones both draw this."""

import itertools
import math
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from brickref.device.i18n import Words
from brickref.device.i18n.marks import phrase
from brickref.device.parts.area import Area, Xy
from brickref.game.model.plate import Band, Flag, Map, Marker, Patch, Range, Ring, exact_pips
from brickref.game.model.text import Text
from brickref.game.model.values import Colour, Spot

BANDS: dict[Band, tuple[str, str]] = {
    "melee": (phrase("Melee"), "⚔️"),
    "short": (phrase("Short"), "🎯"),
    "medium": (phrase("Medium"), "🏹"),
    "long": (phrase("Long"), "🔭"),
    "beyond": (phrase("Too far"), "🚫"),
}
BAND_COLOURS: dict[Band, Colour] = {
    "melee": "red",
    "short": "orange",
    "medium": "yellow",
    "long": "teal",
    "beyond": "grey",
}
BORDER = 4  # round the plate; a marker may lie on it
MARKER, SMALLEST_MARKER = 14, 9  # radius
SHORT_LABEL = 2  # letters that fit inside a marker
DASH = 11
BAND_SIZE, BAND_HEIGHT = 13, 15
MOST_IN_FULL = 6  # with more ranges than this, the band is shown by its picture alone
SIDES = ((0, 1), (0, -1), (1, 0), (-1, 0), (0.8, 0.8), (-0.8, 0.8), (0.8, -0.8), (-0.8, -0.8))

Measure = Callable[[str, float], Xy]  # the width and height of these words at this size


class PlacedMarker(NamedTuple):
    """A marker on the map.

    `centre` differs from `stands` if it had to step aside. `sign` is its picture or initials.
    """

    figure: Marker
    stands: Xy
    centre: Xy
    sign: str


class Tag(NamedTuple):
    """A name, or with a `rim`, a distance. `band` is a second line, and a thin line leads to `points_at`."""

    area: Area
    words: str
    size: float
    colour: Colour
    points_at: Xy | None = None
    rim: bool = False
    band: str = ""


def pips_of(reach: Range) -> str:
    return f"≈{reach.pips}" if reach.close else str(reach.pips)


def initials(names: Sequence[str]) -> list[str]:
    """At most two signs for each name, and never the same for two: K, or Ki and Ka, or K1 and K2."""
    short = [name if len(name) <= SHORT_LABEL else name[0] for name in names]
    longer = [name[:2] if short.count(tag) > 1 else tag for name, tag in zip(names, short, strict=True)]
    taken: list[str] = []
    for tag in longer:
        numbered = (f"{tag[:1]}{number}" for number in itertools.count(1))
        taken.append(tag if longer.count(tag) == 1 else next(new for new in numbered if new not in taken + longer))
    return taken


def between(start: Xy, end: Xy, share: float) -> Xy:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


class MapLayout:
    """The map `plan` with its plate at `place`. Each label takes the best spot that is still free.

    A `terse` one, for a small display, gives distances as bare numbers and labels no ring. Nor does a map that
    names only some of its figures.
    """

    def __init__(self, plan: Map, place: Area, words: Words, measure: Measure, *, terse: bool = False) -> None:
        self._plan, self._place, self._words, self._measure, self._terse = plan, place, words, measure, terse
        self._pitch = place.w / plan.studs[0]
        self._taken = [self.badge(patch) for patch in plan.patches if patch.picture]
        # Figures in melee stand three pips apart, and should not hide each other.
        self.radius = max(SMALLEST_MARKER, min(MARKER, 1.5 * self._pitch - 3))
        self.rings = [self._outline(ring) for ring in plan.rings]
        self.markers = self._place_markers()
        self.tags = [tag for tag in self._place_labels() if tag]

    def at(self, spot: Spot) -> Xy:
        """Where a spot is drawn. One beside the plate is shown at its edge."""
        return Area(*self._unbounded(spot), 0, 0).kept_within(self._place).centre

    def bounds(self, patch: Patch) -> Area:
        (left, top), (right, bottom) = map(self._unbounded, patch.corners)
        return Area(left, top, right - left, bottom - top)

    def badge(self, patch: Patch) -> Area:
        """Where the patch's picture goes."""
        area = self.bounds(patch)
        side = max(18, min(34, area.w, area.h))
        return Area.around(area.centre, side, side)

    def cloth(self, flag: Flag) -> Area:
        return Area(*self.at(flag.at), 26, 26).moved(-4, -26).kept_within(self._place.inset(-BORDER))

    def _unbounded(self, spot: Spot) -> Xy:
        return self._place.x + spot[0] * self._pitch, self._place.y + spot[1] * self._pitch

    def _outline(self, ring: Ring) -> list[Xy]:
        """The ring's dashes, as their two ends in turn. There are none if it lies far beyond the plate."""
        if ring.arcs is not None:
            dashes = (dash for arc in ring.arcs for dash in zip(arc[::2], arc[1::2], strict=False))
            return [self._unbounded(end) for dash in dashes for end in dash]
        x, y = self._unbounded(ring.centre)
        radius = (ring.pips + 0.5) * self._pitch  # distances are rounded, so this is where the band ends
        if radius > self._place.w + self._place.h:
            return []
        steps = 8 * max(2, round(math.tau * radius / DASH / 8))
        ways = ((math.cos(math.tau * step / steps), math.sin(math.tau * step / steps)) for step in range(steps))
        scaled = ((way, radius / exact_pips((0, 0), way, self._plan.distance)) for way in ways)
        return [(x + across * reach, y + down * reach) for (across, down), reach in scaled]

    def _signs(self) -> dict[int, str]:
        """For each figure a picture that nobody else has, or else initials."""
        figures = self._plan.figures
        pictures = [figure.picture for figure in figures]
        signs = {each.id: each.picture for each in figures if each.picture and pictures.count(each.picture) == 1}
        rest = [figure for figure in figures if figure.id not in signs]
        letters = initials([self._words.say(figure.label) for figure in rest])
        return signs | {figure.id: sign for figure, sign in zip(rest, letters, strict=True)}

    def _place_markers(self) -> list[PlacedMarker]:
        """A marker that would hide another steps aside. None leaves the map, whose edge may be the screen's."""
        placed: list[PlacedMarker] = []
        signs, apart, inside = self._signs(), 2 * self.radius + 2, self._place.inset(self.radius - BORDER)
        for figure in sorted(self._plan.figures, key=lambda figure: not figure.selected):
            x, y = stands = Area(*self.at(figure.at), 0, 0).kept_within(inside).centre
            steps = (apart * share for share in (0, 0.3, 0.6, 1, 1.5, 2, 3))
            nearby = ((x + step * across, y + step * down) for step in steps for across, down in SIDES)
            on_the_map = filter(inside.inset(-1).holds, nearby)
            free = (spot for spot in on_the_map if all(math.dist(spot, other.centre) >= apart for other in placed))
            placed.append(PlacedMarker(figure, stands, next(free, stands), signs[figure.id]))
            side = 2 * (self.radius + (7 if figure.selected else 3))
            self._taken.append(Area.around(placed[-1].centre, side, side))
        return placed

    def _place_labels(self) -> Iterable[Tag | None]:
        """Places the labels, the most important first."""
        plan = self._plan
        for flag in plan.flags:
            self._taken += [self.cloth(flag), Area.around(self.at(flag.at), 14, 14)]
        yield from (self._name(flag.label, self.at(flag.at), "white") for flag in plan.flags if flag.label)
        yield from map(self._range_label, sorted(plan.drawn_ranges, key=lambda reach: reach.pips))
        for figure, _, centre, _ in self.markers:
            if figure.named and len(self._words.say(figure.label)) > SHORT_LABEL:
                yield self._name(figure.label, centre, figure.colour)
        for patch in plan.patches:
            if patch.label:
                yield self._name(patch.label, self.bounds(patch).centre, "yellow" if patch.wanted else "white")
        if not self._terse and all(figure.named for figure in plan.figures):
            yield from map(self._ring_label, plan.rings, self.rings)

    def _free(self, centres: Iterable[Xy], width: float, height: float) -> Area | None:
        """Takes the first of these places that is free. In a crowd there may be none, and the label is left out."""
        for centre in centres:
            area = Area.around(centre, width + 5, height + 5).kept_within(self._place)
            if not any(area.overlap(other) for other in self._taken):
                self._taken.append(area)
                return area.inset(2.5)
        return None

    def _name(self, label: Text, at: Xy, colour: Colour) -> Tag | None:
        words = self._words.say(label)
        width, height = self._measure(words, 14)
        width, height = width + 10, height + 2
        centres = (
            (at[0] + across * (width / 2 + self.radius + away), at[1] + down * (height / 2 + self.radius + away))
            for away in (6, 10, 28, 50)
            for across, down in SIDES
        )
        area = self._free(centres, width, height)
        return Tag(area, words, 14, colour, at) if area else None

    def _wordings(self, reach: Range) -> list[tuple[str, str, float]]:
        """The words, second line and size of a distance's label, from the fullest to the shortest."""
        if self._terse:
            return [(pips_of(reach), "", 17)]
        english, picture = BANDS[reach.band]
        in_short = (f"{picture}{pips_of(reach)}", "", 17)
        # Figures with names need the room for those.
        if any(figure.picture for figure in self._plan.figures) or len(self._plan.drawn_ranges) > MOST_IN_FULL:
            return [in_short]
        return [(f"{picture} {pips_of(reach)}", self._words.gettext(english), 21), in_short]

    def _range_label(self, reach: Range) -> Tag | None:
        start, end = self.at(reach.start), self.at(reach.end)
        # Lines from one figure fan out, so there is most room towards their far ends.
        along = [between(start, end, share) for share in (0.6, 0.7, 0.8, 0.5, 0.4, 0.3, 0.2)]
        x, y = along[0]
        around = [(x + away * across, y + away * down) for away in (24, 38, 52, 70) for across, down in SIDES]
        for words, band, size in self._wordings(reach):
            width, height = self._measure(words, size)
            if band:
                width, height = max(width, self._measure(band, BAND_SIZE)[0]), height + BAND_HEIGHT
            if area := self._free(along + around, width + 8, height + 2):
                points_at = None if any(map(area.holds, along)) else along[0]
                return Tag(area, words, size, BAND_COLOURS[reach.band], points_at, rim=True, band=band)
        return None

    def _ring_label(self, ring: Ring, outline: list[Xy]) -> Tag | None:
        english = BANDS[ring.band][0] if ring.band else phrase("Move")
        words = f"{self._words.gettext(english)} {ring.pips}"
        width, height = self._measure(words, 13)
        from_the_top = sorted(filter(self._place.holds, outline[::2]), key=lambda point: point[1])
        area = self._free(from_the_top, width + 10, height + 2)
        return Tag(area, words, 13, BAND_COLOURS[ring.band] if ring.band else "white") if area else None
