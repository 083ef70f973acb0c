"""One cache for all that is slow to draw. It is bounded in bytes: a single time on the clock can take megabytes."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from typing import ParamSpec, TypeVar, cast

import pygame

MOST_BYTES = 24_000_000
_ENTRY_BYTES = 2000  # beside the pixels

Arguments = ParamSpec("Arguments")
Drawn = TypeVar("Drawn", bound=pygame.Surface | None)


class Shelf:
    def __init__(self) -> None:
        self.bytes = 0
        self._kept: OrderedDict[Hashable, tuple[pygame.Surface | None, int]] = OrderedDict()

    def __call__(self, draw: Callable[Arguments, Drawn]) -> Callable[Arguments, Drawn]:
        @wraps(draw)
        def from_shelf(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Drawn:
            key = (draw, args, *kwargs.items())
            if key in self._kept:
                self._kept.move_to_end(key)
            else:
                self._add(key, draw(*args, **kwargs), sum(len(arg) for arg in args if isinstance(arg, bytes)))
            return cast(Drawn, self._kept[key][0])

        return from_shelf

    def _add(self, key: Hashable, surface: pygame.Surface | None, key_bytes: int) -> None:
        size = _ENTRY_BYTES + key_bytes + (surface.get_pitch() * surface.get_height() if surface else 0)
        while self._kept and self.bytes + size > MOST_BYTES:
            self.bytes -= self._kept.popitem(last=False)[1][1]
        self._kept[key] = (surface, size)
        self.bytes += size


kept = Shelf()
