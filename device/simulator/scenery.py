"""Things that are neither dice nor figures."""

import math
import random
from dataclasses import dataclass

from brickref.device.simulator.colours import Colour
from brickref.device.simulator.solids import Solid, box, loft, rectangle, rod, spindle
from brickref.device.simulator.things import BRICK_MM, PIP_MM, STUD_MM, STUD_RADIUS_MM, Thing
from brickref.vision.facts import Point

SADDLE_MM = 28.0
_PLAY_MM = 0.2  # bricks are this much smaller than their studs' grid


@dataclass(frozen=True, kw_only=True)
class Brick(Thing):
    """A brick, or a wall several `high`. A plate is a third high, and a tile is also `smooth`."""

    studs: tuple[int, int] = (4, 2)
    colour: Colour = "red"
    high: float = 1
    smooth: bool = False

    @property
    def height(self) -> float:
        return self.high * BRICK_MM

    def solids(self) -> list[Solid]:
        across, down = self.studs
        body = box(self.colour, (across * PIP_MM - _PLAY_MM, down * PIP_MM - _PLAY_MM, self.height))
        if self.smooth:
            return [body]
        stud = spindle(self.colour, [(0, STUD_RADIUS_MM), (STUD_MM - 0.3, STUD_RADIUS_MM), (STUD_MM, 2.0)])
        places = [(x - (across - 1) / 2, y - (down - 1) / 2) for x in range(across) for y in range(down)]
        return [body, *(stud.moved((x * PIP_MM, y * PIP_MM, self.height)) for x, y in places)]


@dataclass(frozen=True, kw_only=True)
class Roof(Thing):
    """A pitched roof on four posts, with room for a figure beneath."""

    studs: tuple[int, int] = (8, 6)
    colour: Colour = "red"
    eaves: float = 5 * BRICK_MM

    def solids(self) -> list[Solid]:
        width, depth = (studs * PIP_MM for studs in self.studs)
        feet = rectangle(width - PIP_MM, depth - PIP_MM).tolist()
        posts = [box("white", (PIP_MM, PIP_MM, self.eaves), (x, y, 0)) for x, y in feet]
        ridge = (self.eaves + depth / 2, rectangle(width, 1))
        return [*posts, loft(self.colour, (self.eaves, rectangle(width, depth)), ridge)]


@dataclass(frozen=True, kw_only=True)
class Tree(Thing):
    colour: Colour = (24, 92, 44)

    def solids(self) -> list[Solid]:
        tiers = [
            spindle(self.colour, [(z, radius), (z + 16, radius / 4)]) for z, radius in ((8, 16), (19, 12), (30, 8))
        ]
        return [spindle("brown", [(0, 4), (8, 4)]), *tiers]


@dataclass(frozen=True, kw_only=True)
class Horse(Thing):
    """Its rider is a figure at the same place, raised by `SADDLE_MM`."""

    colour: Colour = "brown"

    def solids(self) -> list[Solid]:
        return [
            *(box(self.colour, (6, 7, 16), (x, y, 0)) for x in (-4.5, 4.5) for y in (-20, 20)),
            box(self.colour, (15.6, 52, SADDLE_MM - 16), (0, 0, 16)),
            rod(self.colour, (0, 21, 27), (0, 30, 46), 6, 4.5),
            rod(self.colour, (0, 31, 47), (0, 44, 40), 4.5, 3.2),
            rod("black", (0, -27, 26), (0, -33, 10), 2.4),
        ]


@dataclass(frozen=True, kw_only=True)
class Tray(Thing):
    """A low dice tray. `size` is inside its walls, and its floor is level with the table."""

    size: tuple[float, float] = (110.0, 170.0)
    colour: Colour = "brown"
    floor: Colour = (52, 96, 70)
    wall: float = 18.0
    thickness: float = 7.0

    def solids(self) -> list[Solid]:
        (width, depth), thick = self.size, self.thickness
        parts = [box(self.floor, (width, depth, 0.05))]
        for side in (-0.5, 0.5):
            parts.append(box(self.colour, (thick, depth + 2 * thick, self.wall), (side * (width + thick), 0, 0)))
            parts.append(box(self.colour, (width, thick, self.wall), (0, side * (depth + thick), 0)))
        return parts


def heap(at: Point, *, bricks: int = 30, radius: float = 60.0, seed: int = 0) -> tuple[Brick, ...]:
    """Loose bricks and tiles in the die's own colours, piled higher towards the middle."""
    chance = random.Random(seed)

    def brick() -> Brick:
        out, angle = math.sqrt(chance.random()), chance.uniform(0, math.tau)
        flat = chance.random() < 0.3
        return Brick(
            at=(at[0] + radius * out * math.cos(angle), at[1] + radius * out * math.sin(angle)),
            turn=chance.uniform(0, 180),
            raised=chance.uniform(0, 2 * BRICK_MM) * (1 - out),
            studs=chance.choice([(1, 1), (2, 1), (2, 2), (2, 2), (3, 2), (4, 1), (4, 2)]),
            colour=chance.choice(["red", "green", "blue", "yellow", "orange", "black", "white", "grey"]),
            high=1 / 3 if flat else 1,
            smooth=flat and chance.random() < 0.5,
        )

    return tuple(brick() for _ in range(bricks))
