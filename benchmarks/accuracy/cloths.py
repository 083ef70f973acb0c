"""Seeded table tops with every kind of regular pattern, and how the plate's finder fares on them."""

import math
import random
from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np

from benchmarks.training.dice.luck import GAMMA, log_uniform
from benchmarks.training.studs.patterns import LEARNT, LEFT_OUT
from benchmarks.training.studs.relief import Lit
from brickref.device.simulator import Scene, Swatch, TableTop, random_scene, render
from brickref.vision.plate import Plate, find_plate

KINDS = LEARNT | LEFT_OUT


def cloth(kind: str, seed: int) -> TableTop:
    """It repeats every 4 to 50 mm, most often at about the spacing of studs."""
    random.seed(f"{kind} {seed}")
    np.random.seed(random.getrandbits(32))
    light = Lit(KINDS[kind](), np.random.normal(0, 0.15, 2)).seen(np.zeros(2))
    swatch = Swatch(f"{kind} {seed}", np.uint8(255 * np.tanh(light) ** (1 / GAMMA)))
    pitch = random.choice([log_uniform(4, 50), log_uniform(6, 14)])
    return TableTop(turn=random.choice([0, random.uniform(0, 90)]), pitch=pitch, swatch=swatch)


def plates_found(kind: str, seed: int) -> Iterator[tuple[Scene, Plate | None]]:
    """On a cloth by itself, and with a plate lying on it. The pictures are JPEGs of any quality."""
    studs = random.Random(f"{kind} {seed}").choice([(32, 32), (32, 16), (16, 16)])
    table = cloth(kind, seed)
    with_plate = replace(random_scene(random.getrandbits(32), size=(1280, 720), studs=studs), table=table)
    for scene in (replace(with_plate, plates=()), with_plate):
        _, jpeg = cv2.imencode(".jpg", render(scene, seed), (cv2.IMWRITE_JPEG_QUALITY, random.randint(50, 95)))
        yield scene, find_plate(cv2.imdecode(jpeg, cv2.IMREAD_COLOR), scene.lens.fov)


def is_right(scene: Scene, found: Plate | None) -> bool:
    """No plate where there is none, and otherwise each of its corners within half a pip."""
    if not (found and scene.plates):
        return not (found or scene.plates)
    corners = [found.to_studs(corner) for corner in found.corners_px]
    return all(min(math.dist(found.to_studs(px), corner) for corner in corners) < 0.5 for px in scene.corners_px())
