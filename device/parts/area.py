"""Rectangles for laying out a screen. They are measured in units, of which every screen has at least 800 by 480."""

from typing import NamedTuple

Xy = tuple[float, float]


class Area(NamedTuple):
    x: float
    y: float
    w: float
    h: float

    @staticmethod
    def around(centre: Xy, w: float, h: float) -> "Area":
        return Area(centre[0] - w / 2, centre[1] - h / 2, w, h)

    @property
    def right(self) -> float:
        return self.x + self.w

    @property
    def bottom(self) -> float:
        return self.y + self.h

    @property
    def centre(self) -> Xy:
        return self.x + self.w / 2, self.y + self.h / 2

    def inset(self, across: float, down: float | None = None) -> "Area":
        down = across if down is None else down
        return Area(self.x + across, self.y + down, self.w - 2 * across, self.h - 2 * down)

    def moved(self, across: float, down: float) -> "Area":
        return Area(self.x + across, self.y + down, self.w, self.h)

    def middle(self, w: float, h: float) -> "Area":
        """An area of at most this size in the middle of this one."""
        return Area.around(self.centre, min(w, self.w), min(h, self.h))

    def fitted(self, w: float, h: float) -> "Area":
        """The largest area of these proportions in the middle of this one."""
        scale = min(self.w / w, self.h / h)
        return Area.around(self.centre, w * scale, h * scale)

    # Each cut gives the piece, then the rest.

    def cut_top(self, h: float, gap: float = 0) -> "tuple[Area, Area]":
        return Area(self.x, self.y, self.w, h), Area(self.x, self.y + h + gap, self.w, self.h - h - gap)

    def cut_bottom(self, h: float, gap: float = 0) -> "tuple[Area, Area]":
        return Area(self.x, self.bottom - h, self.w, h), Area(self.x, self.y, self.w, self.h - h - gap)

    def cut_left(self, w: float, gap: float = 0) -> "tuple[Area, Area]":
        return Area(self.x, self.y, w, self.h), Area(self.x + w + gap, self.y, self.w - w - gap, self.h)

    def cut_right(self, w: float, gap: float = 0) -> "tuple[Area, Area]":
        return Area(self.right - w, self.y, w, self.h), Area(self.x, self.y, self.w - w - gap, self.h)

    def rows(self, count: int, gap: float = 0, tallest: float = float("inf")) -> "list[Area]":
        h = min(tallest, (self.h - gap * (count - 1)) / max(count, 1))
        return [Area(self.x, self.y + row * (h + gap), self.w, h) for row in range(count)]

    def columns(self, count: int, gap: float = 0) -> "list[Area]":
        w = (self.w - gap * (count - 1)) / max(count, 1)
        return [Area(self.x + column * (w + gap), self.y, w, self.h) for column in range(count)]

    def grid(self, columns: int, rows: int, gap: float = 0) -> "list[Area]":
        return [cell for row in self.rows(rows, gap) for cell in row.columns(columns, gap)]

    def holds(self, point: Xy) -> bool:
        return self.x <= point[0] < self.right and self.y <= point[1] < self.bottom

    def overlap(self, other: "Area") -> float:
        """The area that the two share."""
        across = min(self.right, other.right) - max(self.x, other.x)
        down = min(self.bottom, other.bottom) - max(self.y, other.y)
        return max(0.0, across) * max(0.0, down)

    def kept_within(self, outer: "Area") -> "Area":
        x = max(outer.x, min(self.x, outer.right - self.w))
        y = max(outer.y, min(self.y, outer.bottom - self.h))
        return Area(x, y, self.w, self.h)
