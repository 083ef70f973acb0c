"""LEGO that is neither a die nor a figure. Each model stands on the table with its middle over the origin."""

from collections.abc import Sequence
from functools import cache
from typing import TypeVar

import numpy as np
from numpy.random import Generator

from benchmarks.training.studio import ldraw
from benchmarks.training.studio.ldraw import part
from benchmarks.training.studio.model import Mesh, Model, Piece
from brickref.device.simulator.lens import Floats, rotation
from brickref.device.simulator.things import BASEPLATE_MM, BRICK_MM, PIP_MM, STUD_MM

T = TypeVar("T")

# LDraw's numbers for colours and parts, the common ones repeated.
_PLASTICS = "0 0 0 15 15 15 4 4 4 1 1 14 14 2 2 71 71 72 72 70 70 19 25 27 28 10 320 272 288 85 322 29 26 191"
PLATE_COLOURS = (2, 2, 10, 71, 71, 72, 1, 19, 15)
_COMMON = (
    "3001 3001 3003 3003 3004 3004 3005 3002 3010 3009 3622 3020 3021 3022 3022 3023 3024 3710 3068b 3069b "
    "3070b 3039 3040b 3660 3031 3062b 3941 4073 87087 3700 3794b 87580 "
)
_ROUND = (
    "3062b 3062b 3941 3941 4073 4032a 4589 3942c 4740 98138 4150 14769 6143 553 30367a 3943b 3960 2654 15535 "
    "18674 3626b 85861 6014b 3641 4624 "
)
_LARGE = "3001 3001 3002 3020 3007 2456 3034 3795 3032 3035 3037 3298 3666 3008 87079 "
_BARRELS = "2489 2489 2489 30139 4424 64951 4738a 30150 95343"
_PLANTS = "3470 3471 2435 2417 2423 6064 6255 30176 3741ac01 33291 32607 24866 4727"
_ODD = r"(Brick|Plate|Tile|Slope Brick( Curved)?( \d\d)?|Technic Brick|Arch|Panel|Window|Wedge|Fence) [1-4] x [1-6]\b"
_ANIMALS = "Animal (Dog|Cat|Pig|Goat|Cow|Sheep|Bird|Owl|Parrot|Frog|Rat|Spider|Scorpion|Snake|Chicken|Crab|Bear|Rabbit)"
_WALL_BRICKS = {1: "3005", 2: "3004", 3: "3622", 4: "3010"}
_HEAP_CELL_MM = 4.0


def pick(rng: Generator, options: Sequence[T]) -> T:
    return options[rng.integers(len(options))]


def plastic(rng: Generator) -> Floats:
    """Any colour of LEGO, as often as it comes in a mixed box."""
    return (0.85 * ldraw.colour(pick(rng, _PLASTICS.split())) + 0.004) * np.exp(rng.normal(0, 0.05, 3))


def _one_of(rng: Generator, names: Sequence[str], colour: Floats | None = None) -> Model:
    return part(pick(rng, names), plastic(rng) if colour is None else colour, rng.uniform(0.65, 1)).grounded()


def brick(rng: Generator) -> Model:
    """Mostly a common brick, plate, tile or slope, and sometimes one of 150 odder parts."""
    odd = ldraw.named(_ODD, "Pattern|Sticker")
    return _one_of(rng, _COMMON.split() if rng.random() < 0.7 else odd[:: len(odd) // 150])


def round_part(rng: Generator) -> Model:
    return _one_of(rng, _ROUND.split())


def barrel(rng: Generator) -> Model:
    """A barrel, tub, chest or crate."""
    return _one_of(rng, _BARRELS.split(), ldraw.colour(pick(rng, (70, 70, 6, 308, 0, 72, 19))))


def plant(rng: Generator) -> Model:
    return _one_of(rng, _PLANTS.split(), ldraw.colour(pick(rng, (2, 2, 2, 10, 288, 27, 4))))


def animal(rng: Generator) -> Model:
    return _one_of(rng, ldraw.named(_ANIMALS, "Pattern|Sticker|Head|Leg|Tail|Arm|Body|Web"))


def wall(rng: Generator, studs: int = 6, high: int = 3) -> Model:
    """It runs along x, one stud thick, and its top is at `high * BRICK_MM`."""
    colour, mixed, model = plastic(rng), rng.random() < 0.4, Model()
    for course in range(1, high + 1):
        done = 0
        while done < studs:
            length = min(int(rng.integers(1, 5)), studs - done)
            laid = part(_WALL_BRICKS[length], plastic(rng) if mixed else colour)
            model += laid.at((done + (length - studs) / 2) * PIP_MM, 0, course * BRICK_MM)
            done += length
    return model


def stack(rng: Generator, parts: int = 4) -> Model:
    """Something half built: parts pressed on top of each other."""
    model, z = Model(), 0.0
    for _ in range(parts):
        layer = brick(rng) if rng.random() < 0.7 else round_part(rng)
        x, y = rng.integers(-1, 2, 2) * PIP_MM / 2
        model += layer.at(x, y, z, 90 * rng.integers(4))
        z += max(layer.bounds[1][2] - 1.6, 3.2)
    return model


def creation(rng: Generator, parts: int) -> list[Model]:
    """A child's model, as its parts in the order of building. Each is pressed onto an earlier one, or beside it."""
    side, middle = 64, 32
    heights, spread = np.zeros((side, side)), rng.uniform(1, 2.2, 2) * parts**0.33
    palette, mirrored = [plastic(rng) for _ in range(rng.integers(1, 8))], rng.random() < 0.4
    laid: list[Model] = []
    while len(laid) < parts:
        names = _ROUND if len(laid) > parts / 2 and rng.random() < 0.2 else _COMMON + _LARGE
        part = _one_of(rng, names.split(), pick(rng, palette)).at(0, 0, turn=90 * rng.integers(4))
        size = part.bounds[1] - part.bounds[0]
        across, down = np.maximum(np.rint(size[:2] / PIP_MM), 1).astype(int)
        left, top = np.rint(middle + np.clip(rng.normal(0, spread), -12, 12) - (across / 2, down / 2)).astype(int)
        if laid and not heights[top : top + down, left - 1 : left + across + 1].any():
            continue
        for column in dict.fromkeys([left, *[side - left - across] * mirrored]):
            under = heights[top : top + down, column : column + across]
            x, y = (column + across / 2 - middle) * PIP_MM, (top + down / 2 - middle) * PIP_MM
            laid.append(part.at(x, y, under.max()))
            under[:] = under.max() + max(size[2] - STUD_MM, 3.2)
    return laid


def dropped(rng: Generator, model: Model, askew: float = 0.0) -> Model:
    """Upright, upside down or on a side, turned any way, and leaning by about `askew` degrees."""
    low, high = model.bounds
    _, depth, height = high - low
    roll = pick(rng, (0, 0, 0, 180, 180, *(90, 270) * (2 if height > depth else int(height > 0.45 * depth))))
    return model.grounded(
        rotation("z", rng.uniform(0, 360))
        @ rotation("y", rng.normal(0, askew))
        @ rotation("x", roll + rng.normal(0, askew))
    )


def heap(rng: Generator, parts: int = 30, radius: float = 45.0) -> list[Model]:
    """Loose parts, each dropped on those before it."""
    side = int(2 * (radius + 80) / _HEAP_CELL_MM)
    heights, models = np.zeros((side, side)), []
    for _ in range(parts):
        x, y = rotation("z", rng.uniform(0, 360))[:2, 0] * radius * rng.random() ** 0.6
        column, row = int(x / _HEAP_CELL_MM + side / 2), int(y / _HEAP_CELL_MM + side / 2)
        z = 0.75 * heights[row - 1 : row + 2, column - 1 : column + 2].mean()
        model = dropped(rng, brick(rng) if rng.random() < 0.85 else round_part(rng), askew=20 if z else 0)
        wide, deep, tall = model.bounds[1]
        across, down = (int(0.7 * mm / _HEAP_CELL_MM) for mm in (wide, deep))
        under = heights[row - down : row + down + 1, column - across : column + across + 1]
        np.maximum(under, z + 0.8 * tall, out=under)
        models.append(model.at(x, y, z))
    return models


@cache
def _baseplate(across: int, down: int) -> Mesh:
    stud = ldraw.mesh("stud").corners
    stud = stud * (1, 1, 1.7 / 1.6) + (0, 0, BASEPLATE_MM)
    places = (np.mgrid[:across, :down, :1].reshape(3, -1).T - ((across - 1) / 2, (down - 1) / 2, 0)) * PIP_MM
    slab = (ldraw.mesh("box").corners / ldraw.UNIT_MM + (0, 0, 1)) * (across * PIP_MM, down * PIP_MM, BASEPLATE_MM) / 2
    return Mesh.of(np.concatenate([slab, (stud + places[:, None, None]).reshape(-1, 3, 3)]))


def baseplate(colour: Floats, studs: tuple[int, int] = (16, 16), gloss: float = 0.6) -> Model:
    """Things click on at `BASEPLATE_MM`, and lie on its studs 1.7 mm higher."""
    return Model((Piece(_baseplate(*studs), colour, gloss=gloss),))
