"""Draws a family's table at random: its cloth, light, tray and camera, and the hands that play at it."""

import random
from dataclasses import replace

from benchmarks.accuracy.cloths import KINDS, cloth
from brickref.device.simulator import Baseplate, Film, Hand, Hardships, Lens, Mat, Scene, TableTop, Tray, random_scene
from brickref.device.simulator.colours import Colour
from brickref.device.simulator.things import PIP_MM
from brickref.device.simulator.variety import framing

_SIZES = ((1280, 720), (1280, 960), (1536, 864))
_LEAST_PX_PER_PIP = 14  # the aiming screen asks for 12
_SKINS: tuple[Colour, ...] = ("skin", (244, 208, 186), (196, 140, 100), (140, 92, 62), (84, 54, 40))


def any_colour(chance: random.Random) -> Colour:
    return chance.randint(20, 235), chance.randint(20, 235), chance.randint(20, 235)


def any_scene(chance: random.Random, *, plate: bool, scenery: int = 0) -> Scene:
    """The camera sees a plate of 32 studs by 32 and room for dice, whether or not the plate is there."""
    seed = chance.getrandbits(32)
    scene = random_scene(seed, studs=(32, 32) if plate else None, scenery=scenery)
    tops = [
        scene.table,
        TableTop("felt", any_colour(chance), seed=seed),
        *[cloth(chance.choice(list(KINDS)), seed)] * 2,
    ]
    lens = _any_lens(chance, scene.plate if plate else Baseplate())
    return replace(scene, table=chance.choice(tops), lens=lens).lit(
        elevation=chance.uniform(28, 85), level=chance.uniform(0.25, 1.15), warmth=chance.uniform(-0.6, 1)
    )


def any_tray(chance: random.Random) -> Tray:
    """To the right of the heap of bricks."""
    size = chance.uniform(150, 190), chance.uniform(170, 220)
    colours = {"colour": any_colour(chance), "floor": any_colour(chance)}
    return Tray(at=(100, 0), size=size, wall=chance.uniform(10, 25), turn=chance.uniform(-8, 8), **colours)


def any_mat(chance: random.Random) -> Mat:
    """A patterned one, to the right of the heap of bricks."""
    top = cloth(chance.choice(list(KINDS)), chance.getrandbits(32))
    return Mat(top, at=(110, 0), size=(chance.uniform(160, 240), chance.uniform(180, 280)))


def any_film(chance: random.Random, scene: Scene, fps: float, hardships: Hardships | None) -> Film:
    """Unless `hardships` are given, some cameras have automatic exposure, and some sway or flicker a little."""
    usual = Hardships(
        flicker=chance.choice([0, 0, 0, chance.uniform(0, 0.06)]),
        sway=chance.choice([0, 0, 0, chance.uniform(0, 1)]),
        automatic=chance.random() < 0.4,
    )
    hand = Hand(at=(0, 0), skin=chance.choice(_SKINS), sleeve=any_colour(chance))
    return Film(scene, fps, hardships or usual, hand=hand, haste=chance.uniform(0.6, 1.3))


def _any_lens(chance: random.Random, plate: Baseplate) -> Lens:
    while True:
        lens = Lens(
            chance.choice(_SIZES),
            height=200,
            fov=chance.uniform(48, 85),
            tilt=chance.uniform(0, 24),
            tilt_from=chance.uniform(0, 360),
            turn=chance.uniform(-10, 10) + chance.choice([0, 180]),
            barrel=chance.choice([0, chance.uniform(0, 0.1)]),
            blur=chance.uniform(0.4, 1.3),
            noise=chance.uniform(1, 4.5),
        )
        if (lens := framing(lens, plate)).px_per_mm * PIP_MM >= _LEAST_PX_PER_PIP:
            return lens
