"""What the two spotters share: how they are taught, and how their mistakes are collected for the next network."""

import math
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import nn
from torch.nn import functional

from benchmarks.training.dice.cameras import Photographs
from benchmarks.training.dice.labels import Labelled, lean
from benchmarks.training.dice.luck import any_angle, chance, log_uniform
from benchmarks.training.sampler import Sampler
from benchmarks.training.trainer import Forward, Losses, fit
from brickref.vision.arrays import Array, shrunk
from brickref.vision.dice.d6.crops import TopFace, crop_to_picture
from brickref.vision.facts import Picture
from brickref.vision.networks import Network

STRIDE, TILE = 4, 72  # pixels between a spotter's answers, and along the side of an example
CELLS = np.mgrid[0:TILE:STRIDE, 0:TILE:STRIDE][::-1].astype("f4")
A_MISS = 2.0  # beside a false find, which the next network can still put right
NEARLY = -2.0  # log-odds
BATCH = 24


@dataclass(frozen=True)
class Quarry:
    """What a spotter looks for."""

    dice: Callable[[Labelled], list[tuple[TopFace, bool]]]  # each with whether it must be found
    sizes: tuple[float, float]  # in pixels
    usual_size: float  # which its answers are relative to
    prepare: Callable[[Array], Array]


def nudged(spot: TopFace, shift: float, zoom: float) -> TopFace:
    x, y = (at + random.gauss(0, shift) * spot.edge for at in spot[:2])
    return TopFace(x, y, spot.edge * math.exp(random.gauss(0, zoom)))


def anywhere(scene: Labelled) -> TopFace:
    height, width = scene.picture.shape[:2]
    return TopFace(random.uniform(0, width), random.uniform(0, height), log_uniform(14, 70))


def first_layer(outputs: int, kernel: int = 3) -> nn.Sequential:
    """With no batch norm, which on so many pixels would take a tenth of the training time."""
    return nn.Sequential(nn.Conv2d(3, outputs, kernel, 2, (kernel - 1) // 2), nn.ReLU(inplace=True))


def runner(network: nn.Module) -> Network:
    return torch.no_grad()(lambda planes: network(torch.from_numpy(planes)).numpy())


def finds(spotter: Network, quarry: Quarry, picture: Picture) -> Iterator[TopFace]:
    """What the spotter takes for dice, or nearly does, at any size."""
    zoom = random.uniform(1.2, 2.1)
    while min(picture.shape[:2]) / zoom > 2 * quarry.sizes[1]:
        odds, right, down, size = spotter(quarry.prepare(shrunk(picture, zoom)[None]))[0]
        for row, column in np.argwhere((odds > NEARLY) & (odds >= cv2.dilate(odds, None))):
            x, y = (column + right[row, column]) * STRIDE, (row + down[row, column]) * STRIDE
            edge = quarry.usual_size * math.exp(size[row, column]) * zoom
            yield TopFace(float(x + 0.5) * zoom - 0.5, float(y + 0.5) * zoom - 0.5, edge)
        zoom *= 2


def _example(quarry: Quarry, photos: Photographs, scene: Labelled, aim: TopFace) -> tuple[Array, Array]:
    """A piece of a scene, and five maps: is a die here, how much does that count, and its offset and size."""
    smallest, largest = quarry.sizes
    zoom = aim.edge / (log_uniform(smallest, largest) if chance(0.9) else log_uniform(largest, 3 * largest))
    x, y, _ = nudged(aim, 0.7, 0)
    turn = lean(aim, scene.nadirs[0]) + random.gauss(0, 0.35) if scene.from_the_side else any_angle()
    steps = crop_to_picture(TopFace(x, y, zoom), turn, chance(0.5))
    (a, b), (c, d) = (steps / zoom**2).tolist()
    maps = np.zeros((5, *CELLS.shape[1:]), "f4")
    maps[1] = 1
    for die, wanted in quarry.dice(scene):
        right, down, edge = die.x - x, die.y - y, die.edge / zoom
        at = a * right + c * down + (TILE - 1) / 2, b * right + d * down + (TILE - 1) / 2
        if min(at) < -edge or max(at) > TILE + edge or edge > largest * 1.5:
            continue
        offsets = np.float32(at)[:, None, None] - CELLS
        distance = np.hypot(*offsets)
        maps[1, (distance < max(0.4 * edge, 4.5)) & (maps[0] == 0)] = 0
        if wanted and smallest * 0.9 < edge < largest * 1.1 and min(at) > 2 and max(at) < TILE - 3:
            near = distance < max(0.2 * edge, 3)
            maps[0, near], maps[1, near], maps[4, near] = 1, A_MISS, math.log(edge / quarry.usual_size)
            maps[2:4, near] = offsets[:, near] / STRIDE
    return photos.cut(scene, (x, y), steps, TILE), maps


def fit_spotter(
    spotter: nn.Module,
    quarry: Quarry,
    photos: Photographs,
    scenes: Sequence[Labelled],
    steps: int,
    begun: Path | None = None,
) -> None:
    """Its answer for every fourth pixel: the log-odds of a die, the way to its middle, and its log size."""
    aims = [(scene, die) for scene in scenes for die, wanted in quarry.dice(scene) if wanted]
    others = [(scene, spot) for scene in scenes for spot in (*scene.decoys[:4], anywhere(scene))]
    sampler = Sampler(aims + random.choices(others, k=len(aims) // 2), least=0.5)
    nn.init.constant_(spotter[-1].bias[:1], -4)  # most places hold no die

    def losses(forward: Forward) -> Losses:
        photos.retake(1)
        examples = (_example(quarry, photos, scene, aim) for scene, aim in sampler.deal(BATCH))
        tiles, maps = map(np.array, zip(*examples, strict=True))
        answer, maps = forward(torch.from_numpy(quarry.prepare(tiles))), torch.from_numpy(maps)
        is_die, dice = maps[:, 0], maps[:, 0].sum().clamp(min=1)
        miss = functional.binary_cross_entropy_with_logits(answer[:, 0], is_die, maps[:, 1], reduction="none")
        aim = (answer[:, 1:] - maps[:, 2:]).abs() * torch.tensor([0.5, 0.5, 2])[:, None, None]
        sampler.mark((miss.detach().sum((1, 2)) / 10).clamp(max=1).numpy())
        return {"found": miss.sum() / dice, "aim": (aim.sum(1) * is_die).sum() / dice}

    fit(spotter, losses, steps=steps, rate=3e-3 if begun else 8e-3, decay=0.02, begun=begun)
