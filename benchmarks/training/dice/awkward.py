"""Layouts for fine-tuning: white dice on dark cloth, cocked ordinary dice and play mats with roads."""

from dataclasses import replace
from random import randint, uniform

import numpy as np

from benchmarks.training.dice import cloths, clutter
from benchmarks.training.dice.d6_models import DiceSet
from benchmarks.training.dice.drawn import Arrangement, Layouts
from benchmarks.training.dice.luck import any_angle, chance, log_uniform
from benchmarks.training.studio import bricks
from brickref.device.simulator.things import BASEPLATE_MM


def _white_set() -> DiceSet:
    body = np.float32([uniform(0.65, 1), uniform(0.93, 1), 1]) * uniform(0.7, 0.92)
    ink, dice = np.full(3, log_uniform(0.004, 0.07), "f4"), DiceSet.any()
    dice = replace(dice, body=body, veins=None, translucent=False, radius=dice.radius * uniform(0.8, 1))
    return replace(dice, ink=ink, four_ink=ink, one_ink=dice.one_ink if dice.one_ink.max() < 0.6 else ink)


def _white_on_dark(rng: np.random.Generator) -> Arrangement:
    """The camera exposes for the cloth, so the dice burn out. Each then looks much like a dot tile in its frame."""
    layout = Arrangement(rng, steep=chance(0.25))
    layout.cloth, layout.overexposure = cloths.dark_felt(), log_uniform(1, 3)
    for _ in range(randint(8, 15)):
        size, value = uniform(13, 21), max(randint(0, 6), 1)
        if at := layout.room_for(0.57 * size, touching=0.15):
            layout.lay(_white_set().die(value, size), size, at, uniform(0, 360), 0, value=value)
    layout.scatter(clutter.loose, randint(0, 5))
    return layout


def _cocked(rng: np.random.Generator) -> Arrangement:
    layout = Arrangement(rng)
    if chance(0.3):
        layout.models.append(bricks.baseplate(bricks.plastic(rng), (24, 24), uniform(0.4, 0.9)))
        layout.floor = BASEPLATE_MM
    for _ in range(randint(10, 16)):
        size, value = uniform(14, 20), randint(1, 6)
        if at := layout.room_for(0.7 * size):
            cocked = uniform(15, 42) if chance(0.7) else 0
            layout.lay(DiceSet.any().die(value, size), size, at, uniform(0, 360), cocked, value=value)
            if chance(0.3):  # something to lean on, which flat dice get too, so that it gives nothing away
                angle = any_angle()
                x, y = at + size * np.array([np.cos(angle), np.sin(angle)])
                layout.add(bricks.brick(rng).grounded().at(x, y, layout.floor, turn=uniform(0, 360)))
    return layout


def _play_mat(rng: np.random.Generator) -> Arrangement:
    layout = Arrangement(rng)
    layout.cloth = cloths.road_mat()
    layout.throw_lego(randint(1, 4), black_tops=10)
    layout.throw_d6(randint(0, 3))
    layout.scatter(clutter.loose, randint(0, 2))
    return layout


AWKWARD: Layouts = {_white_on_dark: 3, _cocked: 3, _play_mat: 4}
