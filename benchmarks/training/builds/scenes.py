"""Renders a patch of table before and after something happened on it. Cloths and cards are laid under it later."""

import math
import pickle
import random
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from random import randint, uniform

import cv2
import numpy as np
from numpy.random import Generator

from benchmarks.training.dice import clutter
from benchmarks.training.dice.d6_models import DiceSet
from benchmarks.training.dice.luck import any_colour, chance, log_uniform
from benchmarks.training.dice.tiles import any_lego_die
from benchmarks.training.studio import Lighting, Model, View, bricks, ldraw, minifigures, shapes, shoot
from benchmarks.training.trainer import seed_all
from brickref.device.simulator import Brick, Hand
from brickref.device.simulator.lens import Lens, rotation
from brickref.vision.arrays import Array
from brickref.vision.models.sorter import Kind

SCENES_A_FILE = 250


@dataclass(frozen=True)
class Framing:
    """What the scenes for one network show, and from how close."""

    side: int  # in pixels
    width: Callable[[float], float]  # of a scene in millimetres, given that of its subject
    models: float  # the weight of any model as the subject, where all that is no model weighs 50
    large: float = 0  # and of a large model that has just come


@dataclass(frozen=True, eq=False)
class Item:
    kind: Kind
    after: Model | None
    before: Model | None = None

    @property
    def is_new(self) -> bool:
        return self.after is not self.before


@dataclass(frozen=True, eq=False)
class Rendered:
    """`after` and `before` each hold a shot's `things` and `floor`. The rest describes `after`."""

    after: Array
    before: Array
    kinds: Array
    new: Array
    width_mm: float


def mug() -> Model:
    """A mug, a glass or a bowl, with or without a drink in it."""
    radius, tall, colour = uniform(25, 45), uniform(30, 95), any_colour()
    wall = [(0, radius * uniform(0.7, 1)), (tall, radius), (tall, radius - 4), (5, radius * 0.65)]
    model = shapes.turned(wall, colour, uniform(0.5, 1))
    if chance(0.6):
        model += shapes.turned([(6, radius * 0.6), (tall * uniform(0.5, 0.9), radius - 4)], any_colour() * 0.4)
    if chance(0.7):
        handle = shapes.cube([np.full((2, 2, 3), colour)] * 5, 10, 0.5)
        model += handle.moved((radius + 9, 0, tall / 2), np.diag([2.6, 1, 1]))
    return model


def hand() -> Model:
    skin = np.array([1, uniform(0.65, 0.85), uniform(0.5, 0.72)]) * uniform(80, 240)
    return shapes.simulated(Hand(at=(0, 0), skin=tuple(map(int, skin)), raised=uniform(0, 25)))


def _gadget() -> Model:
    """A phone, a rubber, a biscuit or a pen."""
    block = shapes.cube([np.full((2, 2, 3), any_colour())] * 5, 10, uniform(0.05, 0.6), gloss=uniform(0.2, 1))
    return block.moved(turned=np.diag([uniform(3, 14), uniform(0.8, 7), uniform(0.6, 1.5)]))


def _die(_: Generator) -> Model:
    if chance(0.25):
        return DiceSet.any().die(randint(1, 6), uniform(14, 19))
    return any_lego_die(2.2)[0].grounded(rotation("x", uniform(10, 45) * chance(0.3)) @ rotation("z", uniform(0, 90)))


def other(rng: Generator, *, hands: bool = True) -> Model:
    """Something that is neither bricks nor a card."""
    makers = {
        _die: 5,
        minifigures.minifigure: 2,
        lambda rng: minifigures.lying(rng, minifigures.minifigure(rng)).grounded(): 1,
        lambda _: mug(): 2.5,
        lambda _: hand(): 2.5 * hands,
        lambda _: _gadget(): 1.5,
        lambda _: clutter.pawn(any_colour()): 1,
    }
    return random.choices(list(makers), list(makers.values()))[0](rng)


def loose(rng: Generator) -> Model:
    return bricks.dropped(rng, bricks.brick(rng) if chance(0.85) else bricks.round_part(rng))


def _parts(rng: Generator) -> list[Model]:
    """A model's parts, in the order of building."""
    kind = random.random()
    if kind < 0.3:  # a little stack, whose parts may be swivelled
        swivel, stack = chance(0.6), bricks.stack(rng, randint(3, 6))
        return [Model((piece,)).at(0, 0, turn=uniform(0, 360) * swivel) for piece in stack.pieces]
    if kind < 0.4:  # large plain blocks
        blocks = []
        for layer in range(randint(3, 8)):
            colour = tuple(int(255 * part**0.45) for part in bricks.plastic(rng)[::-1])
            studs = (randint(1, 10), randint(1, 4))[:: random.choice([1, -1])]
            at = 8.0 * randint(-2, 2), 8.0 * randint(-2, 2)
            blocks.append(shapes.simulated(Brick(at=at, studs=studs, colour=colour, raised=layer // 2 * 9.6), 0.6))
        return blocks
    return bricks.creation(rng, round(log_uniform(5, 55)))


def _width(model: Model) -> float:
    low, high = model.bounds
    return float((high - low)[:2].max() + 0.25 * high[2])


def _model(rng: Generator) -> tuple[list[Item], float]:
    parts, turned = _parts(rng), rotation("z", uniform(0, 360))
    if len(parts) > 6 and chance(0.1):
        turned = turned @ rotation("x", uniform(70, 110))
    whole = sum(parts, Model())
    shift = whole.grounded(turned).pieces[0].place @ np.linalg.inv(whole.pieces[0].place)
    model, begun = (each.moved(shift[:3, 3], turned) for each in (whole, sum(parts[: len(parts) // 2], Model())))
    stories = [(model, None), (model, begun), (model, model), (None, model), (model, loose(rng))]
    return [Item(Kind.MODEL, *random.choices(stories, [12, 3, 3, 1.5, 1])[0])], _width(model)


def _large_model(rng: Generator) -> tuple[list[Item], float]:
    model = sum(bricks.creation(rng, randint(12, 60)), Model()).grounded(rotation("z", uniform(0, 360)))
    return [Item(Kind.MODEL, model)], _width(model)


def _heap(rng: Generator, at: tuple[float, float] = (0, 0), stirred: float = 1) -> tuple[list[Item], float]:
    radius, items = uniform(30, 70), []
    share, tipped_out = uniform(0.05, 0.6) * chance(stirred), chance(0.2 * stirred)
    for part in bricks.heap(rng, round(radius**2 / uniform(70, 130)), radius):
        lying = part.at(*at)
        moved = None if chance(0.3) else part.at(*np.add(at, rng.normal(0, 8, 2)), turn=uniform(-25, 25))
        pair = (lying, None) if tipped_out else (lying, moved)[:: random.choice([1, -1])]
        items.append(Item(Kind.LOOSE, *(pair if tipped_out or chance(share) else (lying, lying))))
    return items, radius * uniform(0.6, 2)


def _single(kind: Kind, model: Model) -> tuple[list[Item], float]:
    model = model.at(0, 0, turn=uniform(0, 360))
    return [Item(kind, *random.choices([(model, None), (None, model), (model, model)], [8, 1, 1])[0])], _width(model)


def _around(rng: Generator, clear_mm: float, reach_mm: float) -> list[Item]:
    """What lies near the middle, mostly since before."""
    items = []

    def place(width: float) -> tuple[float, float]:
        angle, away = uniform(0, math.tau), (clear_mm + width) / 2 + uniform(0, reach_mm / 3)
        return away * math.cos(angle), away * math.sin(angle)

    kinds = random.choices([Kind.LOOSE, Kind.OTHER, Kind.MODEL], [6, 1.5, 1], k=random.choice([0, 0, 1, 1, 2, 3, 6]))
    for kind in kinds:
        model = loose(rng) if kind is Kind.LOOSE else other(rng) if kind is Kind.OTHER else bricks.stack(rng)
        model = model.at(*place(_width(model)), turn=uniform(0, 360))
        items.append(Item(kind, model, None if chance(0.25) else model))
    return items + (_heap(rng, place(120), stirred=0.4)[0] if chance(0.1) else [])


def render_scene(rng: Generator, framing: Framing) -> Rendered:
    makers = {
        _model: framing.models,
        _large_model: framing.large,
        _heap: 11,
        lambda rng: _single(Kind.LOOSE, loose(rng)): 12,
        lambda rng: _single(Kind.OTHER, other(rng)): 20,
        lambda _: ([], uniform(50, 120)): 7,
    }
    items, size = random.choices(list(makers), list(makers.values()))[0](rng)
    width = framing.width(size)
    items += _around(rng, size, width)
    if width < 170 and chance(0.12):
        plate = bricks.baseplate(0.85 * ldraw.colour(random.choice(bricks.PLATE_COLOURS)), (20, 20))
        plate = plate.at(*rng.normal(0, 25, 2), -1.3, uniform(0, 360))
        items.append(Item(Kind.TABLE, plate, plate))
    side, height = framing.side, log_uniform(320, 700)
    aim = uniform(-0.5, 0.5) * height, uniform(-0.4, 0.4) * height
    lens = Lens(height=height, aim=aim, tilt=min(abs(random.gauss(0, 10)), 25), tilt_from=uniform(0, 360))
    aside = 0.06 * width + 0.4 * max(size - 0.8 * width, 0)  # of a large subject, any part may be in view
    middle = (*rng.normal(0, aside, 2), min(size / 5, 20))
    view = View.through(lens).around(middle, (side, side))
    view = view.around(middle, (side, side), side / width / view.px_per_mm)
    half = view.warped(np.array([[0.5, 0, -0.25], [0, 0.5, -0.25]]), (side // 2, side // 2))
    lighting, shown = Lighting.any(rng), [item for item in items if item.after]
    relit = chance(0.15 if any(item.is_new for item in items[:1]) else 0.7)
    after = shoot([item.after for item in shown], view, lighting)
    before = shoot([item.before for item in items if item.before], half, Lighting.any(rng) if relit else lighting)
    kinds = np.array([*(item.kind for item in shown), Kind.TABLE], np.uint8)[after.ids]
    new = np.array([*(item.is_new for item in shown), False])[after.ids]
    return Rendered(*(cv2.merge([s.things, s.floor]).astype(np.float16) for s in (after, before)), kinds, new, width)


def rendered(work: Path, seed: int, count: int, framing: Framing) -> list[Rendered]:
    """Those that the folder lacks are rendered first, and kept there."""
    work.mkdir(parents=True, exist_ok=True)
    scenes = []
    for number in range(math.ceil(count / SCENES_A_FILE)):
        if not (file := work / f"{seed}-{number:03}.pickle").exists():
            seed_all(1000 * seed + number)
            rng, unfinished = np.random.default_rng([seed, number]), file.with_suffix(".part")
            unfinished.write_bytes(pickle.dumps([render_scene(rng, framing) for _ in range(SCENES_A_FILE)]))
            unfinished.replace(file)
        scenes += pickle.loads(file.read_bytes())
    return scenes
