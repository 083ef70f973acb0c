"""The plate from above, with its figures, ranges, rings and flags."""

import itertools
import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from brickref.device.i18n.marks import phrase
from brickref.device.screen import sprites, theme
from brickref.device.screen.area import Area, Xy
from brickref.device.screen.canvas import Canvas
from brickref.device.screen.theme import Rgb
from brickref.game.model.commands import Point
from brickref.game.model.plate import Band, Flag, Map, Marker, Patch, Range, Ring
from brickref.game.model.text import Text
from brickref.game.model.values import Spot

BANDS: dict[Band, tuple[str, str]] = {
    "melee": (phrase("Melee"), "⚔️"),
    "short": (phrase("Short"), "🎯"),
    "medium": (phrase("Medium"), "🏹"),
    "long": (phrase("Long"), "🔭"),
    "beyond": (phrase("Too far"), "🚫"),
}
PLATE: Rgb = (52, 132, 72)
BORDER = 4
MARKER, SMALLEST_MARKER = 14, 9  # radius
SHORT_LABEL = 2  # letters that fit inside a marker
NAME_ROOM = Area(0, 0, 110, 32)
DASH = 11
BAND_HEIGHT = 15
MOST_IN_FULL = 6  # with more ranges than this, the band is shown by its picture alone
SIDES = ((0, 1), (0, -1), (1, 0), (-1, 0), (0.8, 0.8), (-0.8, 0.8), (0.8, -0.8), (-0.8, -0.8))


class _Tag(NamedTuple):
    area: Area
    words: str
    size: float
    colour: Rgb
    rim: Rgb
    band: str = ""


def pips_of(reach: Range) -> str:
    return f"≈{reach.pips}" if reach.close else str(reach.pips)


def draw(canvas: Canvas, plan: Map, area: Area) -> Area:
    """As large as fits in the middle of `area`. A click on it is a `Point`. Returns where it is."""
    place = area.inset(BORDER).fitted(*plan.studs)
    canvas.panel(place.inset(-BORDER), theme.WHITE, 8)
    if not canvas.photo("plate", place, stretch=True):
        rect = canvas.rect(place)
        sprites.baseplate(canvas.surface, rect, rect.w / plan.studs[0], PLATE, 0.2)
    pitch = place.w / plan.studs[0]
    canvas.clickable(
        place, lambda at: Point((round((at[0] - place.x) / pitch, 2), round((at[1] - place.y) / pitch, 2)))
    )
    _Drawing(canvas, plan, place).draw()
    return place.inset(-BORDER)


def initials(names: Sequence[str]) -> list[str]:
    """At most two signs for each name, and never the same for two: K, or Ki and Ka, or K1 and K2."""
    short = [name if len(name) <= SHORT_LABEL else name[0] for name in names]
    longer = [name[:2] if short.count(tag) > 1 else tag for name, tag in zip(names, short, strict=True)]
    taken: list[str] = []
    for tag in longer:
        numbered = (f"{tag[:1]}{number}" for number in itertools.count(1))
        taken.append(tag if longer.count(tag) == 1 else next(new for new in numbered if new not in taken + longer))
    return taken


def _signs(canvas: Canvas, figures: Sequence[Marker]) -> dict[int, str]:
    """A picture that nobody else has, or else initials."""
    pictures = [figure.picture for figure in figures]
    signs = {each.id: each.picture for each in figures if each.picture and pictures.count(each.picture) == 1}
    rest = [figure for figure in figures if figure.id not in signs]
    letters = initials([canvas.say(figure.label) for figure in rest])
    return signs | {figure.id: sign for figure, sign in zip(rest, letters, strict=True)}


def marker(canvas: Canvas, figure: Marker, centre: Xy, radius: float = MARKER, sign: str | None = None) -> None:
    colour = theme.BRICKS[figure.colour]
    if figure.selected:
        canvas.disc(centre, radius + 8, theme.INK)
        canvas.disc(centre, radius + 6.5, theme.YELLOW)
    canvas.disc(centre, radius + 3, theme.INK)
    canvas.disc(centre, radius + 2, theme.WHITE)
    canvas.disc(centre, radius, theme.mix(colour, theme.BRICKS["grey"], 0.7) if figure.down else colour)
    inside = Area.around(centre, radius * 2, radius * 2)
    sign = sign or initials([canvas.say(figure.label)])[0]
    if figure.down:
        canvas.emoji("💫", inside.inset(2))
    elif sign == figure.picture:
        canvas.disc(centre, radius + 2, colour)
        canvas.disc(centre, radius - 1.5, theme.WHITE)
        canvas.emoji(sign, inside.inset(radius * 0.3))
    else:
        canvas.text(sign, inside, radius * 1.4, theme.ink_on(colour))
    if figure.carries:
        canvas.badge(figure.carries, Area.around((centre[0] - radius, centre[1] - radius), 26, 26))
    if not figure.sure:
        canvas.badge("❓", Area.around((centre[0] + radius, centre[1] - radius), 19, 19))


class _Drawing:
    """Each label takes the best place that is still free, and all of them go on last, over every line."""

    def __init__(self, canvas: Canvas, plan: Map, place: Area) -> None:
        self._canvas = canvas
        self._plan = plan
        self._place = place
        self._pitch = place.w / plan.studs[0]
        # Figures in melee stand three pips apart, and should not hide each other.
        self._radius = max(SMALLEST_MARKER, min(MARKER, 1.5 * self._pitch - 3))
        self._taken: list[Area] = []
        self._tags: list[_Tag] = []

    def draw(self) -> None:
        canvas, plan = self._canvas, self._plan
        with canvas.clipped(self._place):
            for patch in plan.patches:
                self._patch(patch)
            self._route()
            dashes = [self._ring(ring) for ring in plan.rings]
            for reach in plan.ranges:
                self._stroke(self._at(reach.start), self._at(reach.end), theme.BANDS[reach.band], 3.5)
        centres = self._place_markers()
        self._place_labels(centres, dashes)
        for flag in plan.flags:
            canvas.disc(self._at(flag.at), 7, theme.INK)
            canvas.disc(self._at(flag.at), 5, theme.WHITE)
            canvas.emoji("🚩", self._cloth(flag))
        signs = _signs(canvas, plan.figures)
        for figure, centre in sorted(centres, key=lambda placed: placed[0].selected):
            marker(canvas, figure, centre, self._radius, signs[figure.id])
            canvas.clickable(Area.around(centre, 2 * self._radius, 2 * self._radius), Point(figure.at))
        for tag in self._tags:
            _draw_tag(canvas, tag)

    def _place_markers(self) -> list[tuple[Marker, Xy]]:
        """A marker that would hide another steps aside. None leaves the map, whose edge may be the screen's."""
        placed: list[tuple[Marker, Xy]] = []
        apart, inside = 2 * self._radius + 2, self._place.inset(self._radius - BORDER)
        for figure in sorted(self._plan.figures, key=lambda figure: not figure.selected):
            x, y = centre = Area(*self._at(figure.at), 0, 0).kept_within(inside).centre
            steps = (apart * share for share in (0, 0.3, 0.6, 1, 1.5, 2, 3))
            nearby = ((x + step * across, y + step * down) for step in steps for across, down in SIDES)
            for spot in filter(inside.inset(-1).holds, nearby):
                if all(math.dist(spot, other) >= apart for _, other in placed):
                    centre = spot
                    break
            if centre != (x, y):
                self._stroke((x, y), centre, theme.WHITE, 1.5)
            placed.append((figure, centre))
            side = 2 * (self._radius + (7 if figure.selected else 3))
            self._taken.append(Area.around(centre, side, side))
        return placed

    def _place_labels(self, centres: list[tuple[Marker, Xy]], dashes: list[list[Xy]]) -> None:
        plan = self._plan
        for flag in plan.flags:
            self._taken += [self._cloth(flag), Area.around(self._at(flag.at), 14, 14)]
        for flag in plan.flags:
            if flag.label:
                self._name(flag.label, self._at(flag.at), theme.WHITE)
        for reach in sorted(plan.ranges, key=lambda reach: reach.pips):
            self._range_label(reach)
        for figure, centre in centres:
            if len(self._canvas.say(figure.label)) > SHORT_LABEL:
                self._name(figure.label, centre, theme.BRICKS[figure.colour])
        for patch in plan.patches:
            if patch.label:
                self._name(patch.label, self._bounds(patch).centre, theme.YELLOW if patch.wanted else theme.PAPER)
        for ring, points in zip(plan.rings, dashes, strict=True):
            self._ring_label(ring, points)

    def _at(self, spot: Spot) -> Xy:
        """A figure beside the plate is shown at its edge."""
        return Area(*self._unbounded(spot), 0, 0).kept_within(self._place).centre

    def _unbounded(self, spot: Spot) -> Xy:
        return self._place.x + spot[0] * self._pitch, self._place.y + spot[1] * self._pitch

    def _cloth(self, flag: Flag) -> Area:
        return Area(*self._at(flag.at), 26, 26).moved(-4, -26).kept_within(self._place.inset(-BORDER))

    def _stroke(self, start: Xy, end: Xy, colour: Rgb, width: float) -> None:
        self._canvas.line(start, end, theme.INK, width + 2.5)
        self._canvas.line(start, end, colour, width)

    def _bounds(self, patch: Patch) -> Area:
        (left, top), (right, bottom) = map(self._unbounded, patch.corners)
        return Area(left, top, right - left, bottom - top)

    def _patch(self, patch: Patch) -> None:
        """Over the camera's picture it is only a frame, so that what is really built there shows."""
        canvas, area, colour = self._canvas, self._bounds(patch), theme.BRICKS[patch.colour]
        if not canvas.photos.get("plate"):
            canvas.panel(area, colour, 4)
        corners = [(area.x, area.y), (area.right, area.y), (area.right, area.bottom), (area.x, area.bottom)]
        for start, end in itertools.pairwise((*corners, corners[0])):
            self._stroke(start, end, colour, 3 if patch.wanted else 2)
            steps = 2 * round(math.dist(start, end) / DASH / 2) + 1
            for step in range(0, steps, 2) if patch.wanted else ():
                dash = (_between(start, end, share / steps) for share in (step, step + 1))
                canvas.line(next(dash), next(dash), theme.YELLOW, 5)
        side = max(18, min(34, area.w, area.h))
        canvas.badge(patch.picture, Area.around(area.centre, side, side))
        if patch.picture:
            self._taken.append(Area.around(area.centre, side, side))

    def _route(self) -> None:
        legs = [(start, end) for start, end in itertools.pairwise(map(self._at, self._plan.route)) if start != end]
        for start, end in legs:
            self._stroke(start, end, theme.YELLOW, 6)
            self._canvas.disc(start, 3, theme.YELLOW)
        for start, end in legs[-1:]:
            tip, back = (_between(end, start, away / math.dist(start, end)) for away in (4, 26))
            across, down = (tip[1] - back[1]) * 0.55, (back[0] - tip[0]) * 0.55
            wings = ((back[0] + side * across, back[1] + side * down) for side in (1, -1))
            self._canvas.polygon((tip, *wings), theme.YELLOW)

    def _ring(self, ring: Ring) -> list[Xy]:
        """Returns the points of it that are on the plate."""
        x, y = self._unbounded(ring.centre)
        radius = (ring.pips + 0.5) * self._pitch  # distances are rounded, so this is where the band ends
        if radius > self._place.w + self._place.h:
            return []
        steps = 8 * max(2, round(math.tau * radius / DASH / 8))
        points: list[Xy] = []
        for step in range(steps):
            across, down = math.cos(math.tau * step / steps), math.sin(math.tau * step / steps)
            lengths = {"diagonals": max(abs(across), abs(down)), "no_diagonals": abs(across) + abs(down)}
            reach = radius / lengths.get(self._plan.distance, 1)
            points.append((x + across * reach, y + down * reach))
        for start, end in zip(points[::2], points[1::2], strict=True):
            if self._place.holds(start) or self._place.holds(end):
                self._stroke(start, end, theme.BANDS[ring.band] if ring.band else theme.WHITE, 2.5)
        return [point for point in points[::2] if self._place.holds(point)]

    def _free(self, centres: Iterable[Xy], width: float, height: float) -> Area | None:
        """In a crowd there may be no such place, and the label is left out."""
        for centre in centres:
            area = Area.around(centre, width + 5, height + 5).kept_within(self._place)
            if not any(area.overlap(other) for other in self._taken):
                self._taken.append(area)
                return area.inset(2.5)
        return None

    def _name(self, label: Text, at: Xy, colour: Rgb) -> None:
        words = self._canvas.say(label)
        width, height = self._canvas.measure(words, 14, NAME_ROOM)
        width, height = width + 10, height + 2
        centres = (
            (at[0] + across * (width / 2 + self._radius + away), at[1] + down * (height / 2 + self._radius + away))
            for away in (6, 10, 28, 50)
            for across, down in SIDES
        )
        if area := self._free(centres, width, height):
            self._stroke(area.centre, at, colour, 1.5)
            self._tags.append(_Tag(area, words, 14, colour, theme.INK))

    def _range_label(self, reach: Range) -> None:
        canvas, colour = self._canvas, theme.BANDS[reach.band]
        english, picture = BANDS[reach.band]
        start, end = self._at(reach.start), self._at(reach.end)
        # Lines from one figure fan out, so there is most room towards their far ends.
        along = [_between(start, end, share) for share in (0.6, 0.7, 0.8, 0.5, 0.4, 0.3, 0.2)]
        x, y = along[0]
        around = [(x + away * across, y + away * down) for away in (24, 38, 52, 70) for across, down in SIDES]
        in_full = (f"{picture} {pips_of(reach)}", canvas.words.gettext(english), 21)
        in_short = (f"{picture}{pips_of(reach)}", "", 17)
        # Figures with names need the room for those.
        named = any(figure.picture for figure in self._plan.figures)
        for words, band, size in (in_short,) if named or len(self._plan.ranges) > MOST_IN_FULL else (in_full, in_short):
            width, height = canvas.measure(words, size, NAME_ROOM)
            if band:
                width, height = max(width, canvas.measure(band, 13, NAME_ROOM)[0]), height + BAND_HEIGHT
            if area := self._free(along + around, width + 8, height + 2):
                if not any(area.holds(point) for point in along):
                    self._stroke(area.centre, along[0], colour, 1.5)
                self._tags.append(_Tag(area, words, size, theme.WHITE, colour, band))
                return

    def _ring_label(self, ring: Ring, points: list[Xy]) -> None:
        english = BANDS[ring.band][0] if ring.band else phrase("Move")
        words = f"{self._canvas.words.gettext(english)} {ring.pips}"
        width, height = self._canvas.measure(words, 13, Area(0, 0, 160, 16))
        if area := self._free(sorted(points, key=lambda point: point[1]), width + 10, height + 2):
            self._tags.append(_Tag(area, words, 13, theme.BANDS[ring.band] if ring.band else theme.WHITE, theme.INK))


def _draw_tag(canvas: Canvas, tag: _Tag) -> None:
    canvas.panel(tag.area.inset(-2), tag.rim, 8)
    band, area = tag.area.cut_bottom(BAND_HEIGHT if tag.band else 0)
    canvas.panel(area, tag.colour, 6)
    canvas.text(tag.words, area, tag.size, theme.ink_on(tag.colour))
    canvas.text(tag.band, band.moved(0, 1), 13, theme.ink_on(tag.rim))


def _between(start: Xy, end: Xy, share: float) -> Xy:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
