"""The drawing kit. A scene places things in units; the canvas turns them into pixels and notes what can be clicked."""

import io
import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Literal, NamedTuple

import cachetools
import pygame
import pygame.gfxdraw

from brickref.device.i18n import Words
from brickref.device.parts import Pictures
from brickref.device.parts.area import Area, Xy
from brickref.device.screen import cache, emoji, sprites, theme, typography
from brickref.device.screen.theme import Rgb
from brickref.device.screen.typography import Weight
from brickref.game.model.commands import Command
from brickref.game.model.status import OwnWifi
from brickref.game.model.text import Text

LEAST_UNITS = (800, 480)
SMALLEST_TEXT = 13
STUD_PITCH = 34
STUD_HEIGHT = 7
VEIL_PIXELS = 40
DOTS = {1: (4,), 2: (2, 6), 3: (2, 4, 6), 4: (0, 2, 6, 8), 5: (0, 2, 4, 6, 8), 6: (0, 2, 3, 5, 6, 8)}

Align = Literal["left", "centre", "right"]
Action = Command | Callable[[Xy], Command | None]
MarkKey = tuple[Literal["score", "energy"], str | None]  # with a moment's `side`, or its `target`


class Target(NamedTuple):
    """Something to click. A function is given the point that was clicked."""

    area: Area
    action: Action


class Mark(NamedTuple):
    """Where a scene shows a number, for a moment to find. `draw` shows another value in its place."""

    area: Area
    value: int
    draw: "Callable[[Canvas, float], None] | None" = None


class Written(NamedTuple):
    words: str
    area: Area
    size: float
    cut: bool


class Canvas:
    def __init__(self, surface: pygame.Surface, words: Words, pictures: Pictures, scale: float | None = None) -> None:
        width, height = surface.get_size()
        self.surface = surface
        self.words = words
        self.scale = scale or min(width / LEAST_UNITS[0], height / LEAST_UNITS[1])
        self.area = Area(0, 0, width / self.scale, height / self.scale)
        self.ink = theme.WHITE  # can be read on the backdrop
        self.own_wifi: OwnWifi | None = None
        self.targets: list[Target] = []
        self.marks: dict[MarkKey, Mark] = {}
        self.written: list[Written] = []
        self.photos: dict[str, bytes | None] = {}  # those asked for, so that only their changes cause a redraw
        self._pictures = pictures

    def pixels(self, units: float) -> int:
        return max(1, round(units * self.scale))

    def rect(self, area: Area) -> pygame.Rect:
        left, top = round(area.x * self.scale), round(area.y * self.scale)
        right, bottom = round(area.right * self.scale), round(area.bottom * self.scale)
        return pygame.Rect(left, top, max(1, right - left), max(1, bottom - top))

    def clickable(self, area: Area, action: Action) -> None:
        self.targets.append(Target(area, action))

    @contextmanager
    def clipped(self, area: Area) -> Iterator[None]:
        before = self.surface.get_clip()
        self.surface.set_clip(self.rect(area).clip(before))
        try:
            yield
        finally:
            self.surface.set_clip(before)

    def backdrop(self, area: Area, colour: Rgb) -> None:
        sprites.baseplate(self.surface, self.rect(area), self.pixels(40), colour, 0.05)
        self.ink = theme.ink_on(colour)

    def panel(self, area: Area, colour: Rgb, radius: float = 12) -> None:
        sprites.rounded(self.surface, self.rect(area), colour, round(radius * self.scale))

    def brick(self, area: Area, colour: Rgb, *, outline: Rgb | None = None, thickness: float = 5) -> Area:
        """A brick from the side, studs and all within `area`. Returns its face, to write on."""
        stud_height = min(STUD_HEIGHT * max(1, area.h / 130), area.h / 8)
        _, body = area.cut_top(stud_height)
        count = max(2, round(area.w / (STUD_PITCH * stud_height / STUD_HEIGHT)))
        studs = self.rect(area.cut_top(stud_height * 2)[0].inset(4, 0))
        radius = min(8, area.h / 7)
        if outline:
            for colour_of_ring, ring in ((outline, thickness), (theme.INK, 1.5)):
                sprites.studs(self.surface, studs, count, colour_of_ring, self.pixels(min(ring, 5)))
                self.panel(body.inset(-ring), colour_of_ring, radius + ring)
        sprites.studs(self.surface, studs, count, theme.darker(colour, 0.12))
        self.panel(body.cut_bottom(min(body.h, 2 * radius + stud_height))[0], theme.darker(colour), radius)
        _, face = body.cut_bottom(stud_height * 0.65)
        self.panel(face, colour, radius)
        return face

    def disc(self, centre: Xy, radius: float, colour: Rgb) -> None:
        self.sprite(sprites.disc(self.pixels(2 * radius), colour), centre)

    def dots(self, count: int, face: Area, colour: Rgb) -> None:
        """The dots on one face of a die."""
        spots = face.inset(face.w * 0.14).grid(3, 3)
        for dot in DOTS[count]:
            self.disc(spots[dot].centre, face.w * 0.095, colour)

    def line(self, start: Xy, end: Xy, colour: Rgb, width: float) -> None:
        if length := math.dist(start, end):
            across, down = ((b - a) / length * width / 2 for a, b in zip(start, end, strict=True))
            ends = ((start, 1), (end, 1), (end, -1), (start, -1))
            points = [((x + side * down) * self.scale, (y - side * across) * self.scale) for (x, y), side in ends]
            whole = [(round(x), round(y)) for x, y in points]
            # A map has hundreds of these, and pygame.draw fills them faster than gfxdraw.
            pygame.draw.polygon(self.surface, colour, whole)
            pygame.gfxdraw.aapolygon(self.surface, whole, colour)

    def polygon(self, corners: Sequence[Xy], colour: Rgb) -> None:
        points = [(round(x * self.scale), round(y * self.scale)) for x, y in corners]
        pygame.gfxdraw.aapolygon(self.surface, points, colour)
        pygame.gfxdraw.filled_polygon(self.surface, points, colour)

    def sprite(self, picture: pygame.Surface, centre: Xy) -> None:
        x, y = (round(place * self.scale) for place in centre)
        self.surface.blit(picture, picture.get_rect(center=(x, y)))

    def dim(self) -> None:
        """Darkens all that is drawn so far, for something to lie over it. None of it can be clicked any more."""
        width, height = self.surface.get_size()
        for top in range(0, height, VEIL_PIXELS):
            self.surface.blit(sprites.veil((width, VEIL_PIXELS), theme.NIGHT, 200), (0, top))
        self.targets.clear()
        self.written.clear()

    def emoji(self, picture: str | None, area: Area) -> None:
        if picture and (sprite := emoji.sprite(picture, self.pixels(min(area.w, area.h)))):
            self.sprite(sprite, area.centre)

    def badge(self, picture: str | None, area: Area, colour: Rgb = theme.WHITE) -> None:
        """An emoji on a disc, so that a green tree shows on a green brick."""
        if picture and emoji.has_picture(picture):
            side = min(area.w, area.h)
            self.disc(area.centre, side / 2, colour)
            self.emoji(picture, area.middle(side * 0.7, side * 0.7))

    def has_photo(self, name: str | None) -> bool:
        if name is None:
            return False
        self.photos[name] = self._pictures.get(name)
        return self.photos[name] is not None

    def _fitted_photo(self, name: str, area: Area, *, stretch: bool = False) -> pygame.Surface | None:
        jpeg = self.photos[name] = self._pictures.get(name)
        return _photo(jpeg, self.rect(area).size, stretch) if jpeg else None

    def photo_area(self, name: str | None, area: Area) -> Area | None:
        """Where `photo` would draw, or None if there is no such picture."""
        picture = self._fitted_photo(name, area) if name else None
        return area.fitted(*picture.get_size()) if picture else None

    def photo(self, name: str, area: Area, *, stretch: bool = False) -> Area | None:
        """Draws one of the camera's pictures and returns where, or None if there is no such picture."""
        if (picture := self._fitted_photo(name, area, stretch=stretch)) is None:
            return None
        self.sprite(picture, area.centre)
        return area.fitted(*picture.get_size())

    def portrait(self, photo: str | None, picture: str | None, area: Area) -> None:
        """A camera picture if there is one, or else the emoji that stands in for it."""
        if not (photo and self.photo(photo, area)):
            self.badge(picture, area)

    def say(self, words: Text | str) -> str:
        return self.words.say(words) if isinstance(words, Text) else words

    def measure(self, words: Text | str, size: float, within: Area, weight: Weight = "Black") -> Xy:
        """The width and height that `text` would take."""
        fitted = self._fit(words, within, size, weight)
        # A pixel to spare, so that the words still fit an area of this size wherever its edges round to.
        return (fitted.width + 2) / self.scale, (fitted.height + 2) / self.scale

    def size_for(self, words: Text | str, size: float, within: Area, weight: Weight = "Black") -> float:
        """The size that `text` would shrink to."""
        return self._fit(words, within, size, weight).size / self.scale

    def text(
        self,
        words: Text | str | None,
        area: Area,
        size: float,
        colour: Rgb | None = None,
        *,
        align: Align = "centre",
        weight: Weight = "Black",
    ) -> None:
        """Draws words at `size` if that fits in `area`, or else wrapped and smaller."""
        if not words:
            return
        fitted = self._fit(words, area, size, weight)
        rect = self.rect(area)
        share = {"left": 0, "centre": 0.5, "right": 1}[align]
        top = rect.centery - fitted.height / 2
        for row, line in enumerate(fitted.lines):
            left = rect.left + round((rect.w - typography.width_of(line, fitted.size, weight)) * share)
            middle = round(top + (row + 0.5) * fitted.size * typography.LEADING)
            typography.write(self.surface, line, left, middle, fitted.size, weight, colour or self.ink)
        taken = (rect.left + (rect.w - fitted.width) * share, top, fitted.width, fitted.height)
        place = Area(*(length / self.scale for length in taken))
        self.written.append(Written(self.say(words), place, fitted.size / self.scale, fitted.cut))

    def _fit(self, words: Text | str, area: Area, size: float, weight: Weight) -> typography.Fitted:
        room = self.pixels(area.w), self.pixels(area.h)
        return typography.fit(self.say(words), *room, self.pixels(size), self.pixels(SMALLEST_TEXT), weight)


# By the JPEG's hash, so that the cache does not hold on to old pictures that it does not count.
@cachetools.cached(cache.SURFACES, key=lambda jpeg, *shape: (hash(jpeg), *shape))
def _photo(jpeg: bytes, room: tuple[int, int], stretch: bool) -> pygame.Surface | None:
    try:
        decoded = pygame.image.load(io.BytesIO(jpeg))
    except pygame.error:
        return None
    picture = pygame.Surface(decoded.get_size(), 0, 32)
    picture.blit(decoded, (0, 0))
    size = room if stretch else picture.get_rect().fit(pygame.Rect((0, 0), room)).size
    return pygame.transform.smoothscale(picture, size)
