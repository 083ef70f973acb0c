"""The plate from above, with its figures, ranges, rings and flags."""

import itertools
import math
from collections.abc import Iterable

from brickref.device.screen import sprites, theme
from brickref.device.screen.box import Box, Xy
from brickref.device.screen.canvas import Canvas
from brickref.device.screen.theme import Rgb
from brickref.device.words.marks import phrase
from brickref.game.commands import Point
from brickref.game.plate import Band, Flag, Map, Marker, Range, Ring
from brickref.game.text import Text
from brickref.game.values import Spot

BANDS: dict[Band, tuple[str, str]] = {
    "melee": (phrase("Melee"), "⚔️"),
    "short": (phrase("Short"), "🎯"),
    "medium": (phrase("Medium"), "🏹"),
    "long": (phrase("Long"), "🔭"),
    "beyond": (phrase("Too far"), "🚫"),
}
PLATE: Rgb = (52, 132, 72)
BORDER = 4
MARKER = 13  # radius
SHORT_LABEL = 2  # letters that fit inside a marker
NAME_ROOM = Box(0, 0, 110, 32)
DASH = 9


def pips_of(reach: Range) -> str:
    return f"≈{reach.pips}" if reach.close else str(reach.pips)


def draw(canvas: Canvas, plan: Map, box: Box) -> Box:
    """As large as fits in the middle of `box`. A click on it is a `Point`. Returns where it is."""
    place = box.inset(BORDER).fitted(*plan.studs)
    canvas.panel(place.inset(-BORDER), theme.WHITE, 8)
    if not canvas.photo("plate", place, stretch=True):
        rect = canvas.rect(place)
        canvas.surface.blit(sprites.baseplate(rect.size, rect.w / plan.studs[0], PLATE, 0.12), rect)
    _Drawing(canvas, plan, place).draw()
    pitch = place.w / plan.studs[0]
    canvas.clickable(
        place, lambda at: Point((round((at[0] - place.x) / pitch, 2), round((at[1] - place.y) / pitch, 2)))
    )
    return place.inset(-BORDER)


def marker(canvas: Canvas, figure: Marker, centre: Xy, radius: float = MARKER) -> None:
    colour = theme.BRICKS[figure.colour]
    if figure.selected:
        canvas.disc(centre, radius + 8, theme.INK)
        canvas.disc(centre, radius + 6.5, theme.YELLOW)
    canvas.disc(centre, radius + 3, theme.INK)
    canvas.disc(centre, radius + 2, theme.WHITE)
    canvas.disc(centre, radius, theme.mix(colour, theme.BRICKS["grey"], 0.7) if figure.down else colour)
    inside = Box.around(centre, radius * 1.8, radius * 1.8)
    label = canvas.say(figure.label)
    if figure.down:
        canvas.emoji("💫", inside.inset(2))
    else:
        canvas.text(label if len(label) <= SHORT_LABEL else label[0], inside, radius * 1.4, theme.ink_on(colour))
    if not figure.sure:
        canvas.badge("❓", Box.around((centre[0] + radius, centre[1] - radius), 19, 19))


class _Drawing:
    """Lines first, then markers, then labels, each in the best place that is still free."""

    def __init__(self, canvas: Canvas, plan: Map, place: Box) -> None:
        self._canvas = canvas
        self._plan = plan
        self._place = place
        self._pitch = place.w / plan.studs[0]
        self._taken: list[Box] = []

    def draw(self) -> None:
        canvas, plan = self._canvas, self._plan
        with canvas.clipped(self._place):
            dashes = [self._ring(ring) for ring in plan.rings]
            for reach in plan.ranges:
                self._stroke(self._at(reach.start), self._at(reach.end), theme.BANDS[reach.band], 4)
        for figure in sorted(plan.figures, key=lambda figure: figure.selected):
            marker(canvas, figure, self._at(figure.at))
            side = 2 * (MARKER + (7 if figure.selected else 3))
            self._taken.append(Box.around(self._at(figure.at), side, side))
        for flag in plan.flags:
            self._flag(flag)
        for flag in plan.flags:
            if flag.label:
                self._name(flag.label, self._at(flag.at), theme.WHITE)
        for figure in plan.figures:
            if len(canvas.say(figure.label)) > SHORT_LABEL:
                self._name(figure.label, self._at(figure.at), theme.BRICKS[figure.colour])
        for reach in sorted(plan.ranges, key=lambda reach: reach.pips):
            self._range_label(reach)
        for ring, points in zip(plan.rings, dashes, strict=True):
            self._ring_label(ring, points)

    def _at(self, spot: Spot) -> Xy:
        """A figure beside the plate is shown at its edge."""
        x, y = self._unbounded(spot)
        return Box(x, y, 0, 0).kept_within(self._place).centre

    def _unbounded(self, spot: Spot) -> Xy:
        return self._place.x + spot[0] * self._pitch, self._place.y + spot[1] * self._pitch

    def _stroke(self, start: Xy, end: Xy, colour: Rgb, width: float) -> None:
        self._canvas.line(start, end, theme.INK, width + 2.5)
        self._canvas.line(start, end, colour, width)

    def _ring(self, ring: Ring) -> list[Xy]:
        """Returns the points of it that are on the plate."""
        x, y = self._unbounded(ring.centre)
        radius = (ring.pips + 0.5) * self._pitch  # distances are rounded, so this is where the band ends
        steps = 8 * max(2, round(math.tau * radius / DASH / 8))
        points = []
        for step in range(steps):
            across, down = math.cos(math.tau * step / steps), math.sin(math.tau * step / steps)
            lengths = {"diagonals": max(abs(across), abs(down)), "no_diagonals": abs(across) + abs(down)}
            reach = radius / lengths.get(self._plan.distance, 1)
            points.append((x + across * reach, y + down * reach))
        for start, end in zip(points[::2], points[1::2], strict=True):
            if self._place.holds(start) or self._place.holds(end):
                self._stroke(start, end, theme.BANDS[ring.band] if ring.band else theme.WHITE, 2.5)
        return [point for point in points[::2] if self._place.holds(point)]

    def _flag(self, flag: Flag) -> None:
        x, y = centre = self._at(flag.at)
        self._canvas.disc(centre, 7, theme.INK)
        self._canvas.disc(centre, 5, theme.WHITE)
        cloth = Box(x - 4, y - 27, 27, 27)
        self._canvas.emoji("🚩", cloth)
        self._taken += [cloth, Box.around(centre, 14, 14)]

    def _free(self, centres: Iterable[Xy], width: float, height: float) -> Box | None:
        for centre in centres:
            box = Box.around(centre, width + 4, height + 4).kept_within(self._place)
            if not any(box.overlap(other) for other in self._taken):
                self._taken.append(box)
                return box.inset(2)
        return None

    def _tag(self, box: Box, colour: Rgb) -> None:
        self._canvas.panel(box.inset(-1.5), theme.INK, 9)
        self._canvas.panel(box, colour, 8)

    def _name(self, label: Text, at: Xy, colour: Rgb) -> None:
        width, height = self._canvas.measure(label, 14, NAME_ROOM)
        width, height = width + 10, height + 2
        sides = ((0, 1), (0, -1), (1, 0), (-1, 0), (0.8, 0.9), (-0.8, 0.9), (0.8, -0.9), (-0.8, -0.9))
        centres = (
            (at[0] + across * (width / 2 + away), at[1] + down * (height / 2 + away))
            for away in (MARKER + 6, MARKER + 10, MARKER + 28, MARKER + 50)
            for across, down in sides
        )
        if box := self._free(centres, width, height):
            self._lead(box, at, colour, MARKER + 3)
            self._tag(box, colour)
            self._canvas.text(label, box.inset(4, 0), 14, theme.ink_on(colour))

    def _lead(self, box: Box, to: Xy, colour: Rgb, short_by: float = 0) -> None:
        """A thin line from a label to what it belongs to."""
        start = Box(*to, 0, 0).kept_within(box).centre
        length = math.dist(start, to)
        if length > short_by + 2:
            self._stroke(start, _between(start, to, 1 - short_by / length), colour, 1.5)

    def _range_label(self, reach: Range) -> None:
        canvas, colour = self._canvas, theme.BANDS[reach.band]
        english, picture = BANDS[reach.band]
        word = canvas.words.gettext(english)
        start, end = self._at(reach.start), self._at(reach.end)
        along = [_between(start, end, share) for share in (0.55, 0.68, 0.42, 0.8, 0.3, 0.2)]
        around = [
            (along[0][0] + away * math.cos(math.tau * turn / 12), along[0][1] + away * math.sin(math.tau * turn / 12))
            for away, turn in itertools.product((26, 44, 62), range(12))
        ]
        number_width = canvas.measure(pips_of(reach), 22, NAME_ROOM)[0]
        width = max(number_width + 22, canvas.measure(word, 13, NAME_ROOM)[0]) + 10
        # In a crowd the number alone has to do.
        box = self._free(along + around, width, 42) or self._free(along + around, number_width + 8, 26)
        if box is None:
            return
        if not any(box.holds(point) for point in along):
            self._lead(box, along[0], colour)
        self._tag(box, colour)
        number, below = box.cut_top(26)
        if below.h > 1:
            icon, number = number.middle(number_width + 22, 26).cut_left(20, 2)
            canvas.badge(picture, icon)
            canvas.text(word, below.moved(0, -2), 13, theme.ink_on(colour))
        canvas.text(pips_of(reach), number, 22, theme.ink_on(colour))

    def _ring_label(self, ring: Ring, points: list[Xy]) -> None:
        canvas = self._canvas
        english, picture = BANDS[ring.band] if ring.band else (phrase("Move"), "👣")
        label = f"{picture} {canvas.words.gettext(english)} {ring.pips}"
        width, height = canvas.measure(label, 13, Box(0, 0, 160, 16))
        if box := self._free(sorted(points, key=lambda point: point[1]), width + 10, height + 3):
            canvas.panel(box.inset(-1.5), theme.BANDS[ring.band] if ring.band else theme.INK, 9)
            canvas.panel(box, theme.WHITE, 8)
            canvas.text(label, box, 13, theme.INK)


def _between(start: Xy, end: Xy, share: float) -> Xy:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
