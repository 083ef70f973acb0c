"""Seeded random rooms, dice and figures, for trying the vision code on tables that nobody chose."""

import math
import random
from dataclasses import replace

from brickref.device.simulator.colours import Colour
from brickref.device.simulator.figures import Minifigure, Weapon
from brickref.device.simulator.lens import Lens
from brickref.device.simulator.scene import Baseplate, Light, Scene
from brickref.device.simulator.scenery import Brick, Tray, Tree
from brickref.device.simulator.things import PIP_MM
from brickref.device.simulator.tops import Pattern, TableTop
from brickref.vision.facts import Point

_TOPS: list[tuple[Pattern, Colour]] = [
    ("wood", "wood"),
    ("wood", (96, 62, 40)),
    ("wood", (206, 180, 138)),
    ("plain", "white"),
    ("plain", (48, 48, 52)),
    ("plain", (44, 96, 60)),
    ("plain", (130, 136, 148)),
    ("check", "red"),
    ("check", "blue"),
]
_PLATE_COLOURS = ["green", "green", "blue", "grey", "tan", "white", "dark grey", "lime"]
_CLOTHES = ["red", "blue", "black", "white", "grey", "brown", "tan", "green", "orange", "purple"]
_WEAPONS: list[Weapon | None] = [None, "sword", "spear", "shield"]
_DICE_STRIP_MM = 130.0
_TRIES = 2000


class NoRoom(ValueError):
    """There is no free place left for what was asked."""


def random_scene(
    seed: int, *, size: tuple[int, int] = (1280, 960), studs: tuple[int, int] | None = (32, 32), scenery: int = 0
) -> Scene:
    """Any table, light and camera, with the whole plate in view and room for dice. `studs=None` has no plate."""
    chance = random.Random(seed)
    light = Light(
        direction=chance.uniform(0, 360),
        elevation=chance.uniform(35, 75),
        shadow=chance.uniform(0.25, 0.75),
        softness=chance.uniform(0.6, 4),
        level=chance.uniform(0.35, 1.1),
        warmth=chance.uniform(-0.4, 0.8),
    )
    table = TableTop(*chance.choice(_TOPS), turn=chance.uniform(0, 180), seed=seed)
    plate = Baseplate(
        studs or (32, 32), chance.choice(_PLATE_COLOURS), (-_DICE_STRIP_MM / 2, 0), chance.uniform(-15, 15)
    )
    lens = Lens(
        size,
        height=250,
        fov=chance.uniform(54, 75),
        tilt=chance.uniform(0, 18),
        tilt_from=chance.uniform(0, 360),
        turn=chance.uniform(-6, 6) + chance.choice([0, 180]),
        barrel=chance.choice([0, 0, 0.02, 0.05]),
        blur=chance.uniform(0.5, 1.0),
        noise=chance.uniform(1, 3.5),
    )
    scene = Scene(framing(lens, plate), table, light, (plate,) if studs else ())
    for _ in range(scenery):
        at = plate_spot(scene, chance, apart=45, edge=4)
        wall = Brick(at=at, turn=plate.turn + chance.choice([0, 90]), colour=chance.choice(_CLOTHES))
        scene = scene.adding(Tree(at=at) if chance.random() < 0.3 else replace(wall, high=chance.randint(1, 4)))
    return scene


def framing(lens: Lens, plate: Baseplate) -> Lens:
    """The camera, raised until it sees the whole plate and room for dice beside it."""
    needed = [*plate.corners, (max(x for x, _ in plate.corners) + _DICE_STRIP_MM, 0)]
    while not all(lens.sees(point, margin_mm=12) for point in needed):
        lens = replace(lens, height=lens.height + 10)
    return lens


def dice_spots(scene: Scene, chance: random.Random, count: int = 1, *, apart: float = 36.0) -> list[Point]:
    """Free places in view and off the plates, at least `apart` millimetres from each other and from other things."""
    taken = [thing.at for thing in scene.things if not isinstance(thing, Tray)]
    spots: list[Point] = []
    for _ in range(_TRIES):
        at = scene.lens.to_table((chance.uniform(0, scene.lens.size[0]), chance.uniform(0, scene.lens.size[1])))
        in_the_open = scene.lens.sees(at, 25, margin_mm=28) and not any(plate.covers(at, 24) for plate in scene.plates)
        if in_the_open and all(math.dist(at, other) >= apart for other in taken + spots):
            spots.append(at)
        if len(spots) == count:
            return spots
    raise NoRoom(f"no room for {count} dice")


def plate_spot(scene: Scene, chance: random.Random, *, apart: float = 4 * PIP_MM, edge: int = 2) -> Point:
    """A free place for a minifigure's two feet on the first plate, `edge` pips or more from its sides."""
    across, down = scene.plate.studs
    for _ in range(_TRIES):
        at = scene.plate.point(chance.randint(edge, across - edge), chance.randint(edge, down - edge - 1) + 0.5)
        if all(math.dist(at, thing.at) >= apart for thing in scene.things):
            return at
    raise NoRoom("no room on the plate")


def random_figure(scene: Scene, chance: random.Random, at: Point | None = None) -> Minifigure:
    """A minifigure in any clothes, standing on two studs of the first plate."""
    return Minifigure(
        at=at or plate_spot(scene, chance),
        turn=scene.plate.turn + chance.choice([0, 180]),
        torso=chance.choice(_CLOTHES),
        legs=chance.choice(_CLOTHES),
        hat=chance.choice([None, "black", "brown", "grey", "red"]),
        cape=chance.choice([None, None, None, "red", "black"]),
        weapon=chance.choice(_WEAPONS),
    )
