"""Models of a few bricks, and what else is put on the table in a game of Creationary."""

import random
from dataclasses import dataclass, replace

import numpy as np

from brickref.device.simulator.colours import Colour
from brickref.device.simulator.scenery import Brick
from brickref.device.simulator.solids import Decal, Solid, at_height, box, circle, rectangle, spindle
from brickref.device.simulator.things import BRICK_MM, PIP_MM, Thing

# Each brick: its colour, its middle in pips, its studs across and down, and its layer.
MODELS: dict[str, tuple[tuple[Colour, float, float, int, int, int], ...]] = {
    "plane": (
        ("red", 0, -0.5, 10, 3, 0), ("yellow", -5.5, -0.5, 1, 3, 0), ("yellow", 5.5, -0.5, 1, 3, 0),
        ("red", 0, 4, 6, 2, 0), ("white", 0, 0, 2, 10, 1), ("blue", 0, -2, 2, 2, 2), ("black", 0, -5.5, 4, 1, 1),
    ),
    "car": (
        ("black", -3, 0, 2, 6, 0), ("black", 3, 0, 2, 6, 0), ("red", 0, 0, 10, 4, 1), ("white", -0.5, 0, 3, 4, 2),
        ("turquoise", 1.5, 0, 1, 4, 2), ("yellow", 4.5, -1.5, 1, 1, 2), ("yellow", 4.5, 1.5, 1, 1, 2),
    ),
    "flower": (
        ("green", 0, 2, 2, 8, 0), ("lime", -2.5, 3, 3, 2, 0), ("lime", 2.5, 4, 3, 2, 0), ("red", 0, -3, 6, 2, 1),
        ("red", 0, -5, 4, 2, 1), ("red", 0, -1, 4, 2, 1), ("yellow", 0, -3, 2, 2, 2),
    ),
    "house": (
        ("white", 0, 2, 8, 6, 0), ("red", 0, -2, 10, 2, 0), ("red", 0, -3.5, 6, 1, 0), ("red", 0, -4.5, 2, 1, 0),
        ("brown", -2, 3, 2, 4, 1), ("blue", 2, 1, 2, 2, 1), ("black", 3.5, -4, 1, 2, 0),
    ),
    "duck": (
        ("yellow", 0, 1, 8, 4, 0), ("yellow", 2.5, -2.5, 3, 3, 0), ("orange", 5, -2.5, 2, 1, 0),
        ("black", 2.5, -2.5, 1, 1, 1), ("white", -1, 1, 4, 2, 1), ("orange", 0, 3.5, 4, 1, 0),
    ),
}  # fmt: skip
_CARD_MM, _THICK_MM = (63.0, 88.0), 0.05  # any thicker, and it would lie in its own shadow
_INKS = ("red", "blue", "green", "orange", "purple", "black")


@dataclass(frozen=True, kw_only=True)
class Model(Thing):
    """One of the `MODELS`."""

    name: str = "plane"

    def solids(self) -> list[Solid]:
        return [
            solid.moved((x * PIP_MM, y * PIP_MM, layer * BRICK_MM))
            for colour, x, y, across, down, layer in MODELS[self.name]
            for solid in Brick(studs=(across, down), colour=colour).solids()
        ]


@dataclass(frozen=True, kw_only=True)
class Card(Thing):
    """It lies face up, with four pictures and a line of writing under each."""

    colour: Colour = "white"
    seed: int = 0

    @property
    def clicks_on(self) -> bool:
        return False

    def solids(self) -> list[Solid]:
        chance, marks = random.Random(self.seed), []
        for x, y in ((-14, -22), (14, -22), (-14, 16), (14, 16)):
            picture = circle(chance.uniform(6, 10)) if chance.random() < 0.5 else rectangle(18, chance.uniform(10, 20))
            marks.append(_printed(np.add(picture, (x, y)), chance.choice(_INKS), _THICK_MM))
            for letter in range(5):
                marks.append(_printed(np.add(rectangle(2, 3), (x - 8 + 4 * letter, y + 16)), "black", _THICK_MM))
        return [replace(box(self.colour, (*_CARD_MM, _THICK_MM)), decals=tuple(marks))]


@dataclass(frozen=True, kw_only=True)
class Mug(Thing):
    colour: Colour = "white"

    def solids(self) -> list[Solid]:
        cup = replace(spindle(self.colour, [(0, 36), (85, 38)]), decals=(_printed(circle(33), "brown", 85),))
        return [cup, box(self.colour, (24, 11, 45), (48, 0, 25))]


def _printed(outline: np.ndarray, colour: Colour, height: float) -> Decal:
    return Decal(at_height(outline, height), np.array([0.0, 0.0, 1.0]), colour)
