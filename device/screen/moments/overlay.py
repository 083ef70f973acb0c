"""Draws over a finished scene and keeps the pixels that it covers, so that a frame costs only what moves."""

from collections.abc import Mapping, Sequence

import pygame
import pygame.gfxdraw

from brickref.device.parts.area import Area, Xy
from brickref.device.screen import bars
from brickref.device.screen.canvas import Canvas, Mark, MarkKey
from brickref.device.screen.theme import Rgb


class Overlay:
    """One layer over the scene. It stays within `area`, so the clock and the button's hints can always be read."""

    def __init__(self, canvas: Canvas, marks: Mapping[MarkKey, Mark]) -> None:
        self.canvas, self.marks = canvas, marks
        self.area = canvas.area.cut_top(bars.HEADER)[1].cut_bottom(bars.FOOTER)[1]
        canvas.surface = canvas.surface.subsurface(canvas.surface.get_rect())  # for a clip of its own
        canvas.surface.set_clip(canvas.rect(self.area))
        self._covered: list[tuple[pygame.Surface, pygame.Rect]] = []

    @property
    def changed(self) -> list[pygame.Rect]:
        """One rectangle round all that has changed. SDL would merge separate ones anyway."""
        rects = [rect for _, rect in self._covered]
        return [rects[0].unionall(rects)] if rects else []

    def erase(self) -> list[pygame.Rect]:
        changed = self.changed
        while self._covered:
            self.canvas.surface.blit(*self._covered.pop())
        return changed

    def cover(self, area: Area) -> None:
        """Saves the pixels of an area. Call it before drawing there with `canvas`."""
        self._keep(self.canvas.rect(area.inset(-2)))

    def sprite(self, picture: pygame.Surface | None, centre: Xy, size: float = 1, degrees: float = 0) -> None:
        if picture is None:
            return
        # Smoothing costs several times as much, and cannot be seen on something that moves.
        if size != 1:
            picture = pygame.transform.scale(picture, [max(1, round(side * size)) for side in picture.get_size()])
        if degrees:
            picture = pygame.transform.rotate(picture, degrees)
        rect = picture.get_rect(center=self._pixel(centre))
        self._keep(rect)
        self.canvas.surface.blit(picture, rect)

    def shapes(self, *shapes: tuple[Sequence[Xy], Rgb]) -> None:
        """Polygons, each within the first."""
        for place, (corners, colour) in enumerate(shapes):
            points = [self._pixel(corner) for corner in corners]
            if place == 0:
                self._keep(pygame.Rect(points[0], (1, 1)).unionall([(*at, 1, 1) for at in points]).inflate(4, 4))
            pygame.draw.polygon(self.canvas.surface, colour, points)
            pygame.gfxdraw.aapolygon(self.canvas.surface, points, colour)

    def _pixel(self, at: Xy) -> tuple[int, int]:
        return round(at[0] * self.canvas.scale), round(at[1] * self.canvas.scale)

    def _keep(self, rect: pygame.Rect) -> None:
        surface = self.canvas.surface
        if rect := rect.clip(surface.get_clip()):
            self._covered.append((surface.subsurface(rect).copy(), rect))
