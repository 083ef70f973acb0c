"""The plate from above, with its figures, ranges, rings and flags."""

import itertools
import math

from brickref.device.parts.area import Area, Xy
from brickref.device.parts.map_layout import (
    BAND_HEIGHT,
    BAND_SIZE,
    BORDER,
    DASH,
    MARKER,
    MapLayout,
    Tag,
    between,
    initials,
)
from brickref.device.screen import sprites, theme
from brickref.device.screen.canvas import Canvas
from brickref.device.screen.theme import Rgb
from brickref.game.model.commands import Point
from brickref.game.model.plate import Map, Marker, Patch, Ring

PLATE: Rgb = (52, 132, 72)
LABEL_ROOM = Area(0, 0, 110, 32)


def draw(canvas: Canvas, plan: Map, area: Area) -> Area:
    """Draws the map as large as fits in `area`, and returns where it is. A click on it is a `Point`."""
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
    """Draws one map. Labels go on last, over every line."""

    def __init__(self, canvas: Canvas, plan: Map, place: Area) -> None:
        self._canvas = canvas
        self._plan = plan
        self._place = place
        self._layout = MapLayout(plan, place, canvas.words, lambda words, size: canvas.measure(words, size, LABEL_ROOM))

    def draw(self) -> None:
        canvas, plan, layout = self._canvas, self._plan, self._layout
        with canvas.clipped(self._place):
            for patch in plan.patches:
                self._patch(patch)
            self._route()
            for ring, outline in zip(plan.rings, layout.rings, strict=True):
                self._ring(ring, outline)
            for reach in plan.drawn_ranges:
                self._stroke(layout.at(reach.start), layout.at(reach.end), theme.BANDS[reach.band], 3.5)
        self._leaders()
        for flag in plan.flags:
            canvas.disc(layout.at(flag.at), 7, theme.INK)
            canvas.disc(layout.at(flag.at), 5, theme.WHITE)
            canvas.emoji("🚩", layout.cloth(flag))
        for figure, _, centre, sign in sorted(layout.markers, key=lambda placed: placed.figure.selected):
            marker(canvas, figure, centre, layout.radius, sign)
            canvas.clickable(Area.around(centre, 2 * layout.radius, 2 * layout.radius), Point(figure.at))
        for tag in layout.tags:
            _draw_tag(canvas, tag)

    def _leaders(self) -> None:
        """The thin lines from markers and labels to what they stand for."""
        for placed in self._layout.markers:
            if placed.centre != placed.stands:
                self._stroke(placed.stands, placed.centre, theme.WHITE, 1.5)
        for tag in self._layout.tags:
            if tag.points_at:
                self._stroke(tag.area.centre, tag.points_at, theme.BRICKS[tag.colour], 1.5)

    def _stroke(self, start: Xy, end: Xy, colour: Rgb, width: float) -> None:
        self._canvas.line(start, end, theme.INK, width + 2.5)
        self._canvas.line(start, end, colour, width)

    def _patch(self, patch: Patch) -> None:
        """Draws a patch. Over the camera's picture it is only a frame, so that what is really built there shows."""
        canvas, area, colour = self._canvas, self._layout.bounds(patch), theme.BRICKS[patch.colour]
        if not canvas.photos.get("plate"):
            canvas.panel(area, colour, 4)
        corners = [(area.x, area.y), (area.right, area.y), (area.right, area.bottom), (area.x, area.bottom)]
        for start, end in itertools.pairwise((*corners, corners[0])):
            self._stroke(start, end, colour, 3 if patch.wanted else 2)
            steps = 2 * round(math.dist(start, end) / DASH / 2) + 1
            for step in range(0, steps, 2) if patch.wanted else ():
                dash = (between(start, end, share / steps) for share in (step, step + 1))
                canvas.line(next(dash), next(dash), theme.YELLOW, 5)
        canvas.badge(patch.picture, self._layout.badge(patch))

    def _route(self) -> None:
        legs = [
            (start, end) for start, end in itertools.pairwise(map(self._layout.at, self._plan.route)) if start != end
        ]
        for start, end in legs:
            self._stroke(start, end, theme.YELLOW, 6)
            self._canvas.disc(start, 3, theme.YELLOW)
        for start, end in legs[-1:]:
            tip, back = (between(end, start, away / math.dist(start, end)) for away in (4, 26))
            across, down = (tip[1] - back[1]) * 0.55, (back[0] - tip[0]) * 0.55
            wings = ((back[0] + side * across, back[1] + side * down) for side in (1, -1))
            self._canvas.polygon((tip, *wings), theme.YELLOW)

    def _ring(self, ring: Ring, outline: list[Xy]) -> None:
        for start, end in zip(outline[::2], outline[1::2], strict=True):
            if self._place.holds(start) or self._place.holds(end):
                self._stroke(start, end, theme.BANDS[ring.band] if ring.band else theme.WHITE, 2.5)


def _draw_tag(canvas: Canvas, tag: Tag) -> None:
    colour = theme.BRICKS[tag.colour]
    rim, inside = (colour, theme.WHITE) if tag.rim else (theme.INK, colour)
    canvas.panel(tag.area.inset(-2), rim, 8)
    band, area = tag.area.cut_bottom(BAND_HEIGHT if tag.band else 0)
    canvas.panel(area, inside, 6)
    canvas.text(tag.words, area, tag.size, theme.ink_on(inside))
    canvas.text(tag.band, band.moved(0, 1), BAND_SIZE, theme.ink_on(rim))
