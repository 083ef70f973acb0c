"""The first stage of the spotter and the reader of ordinary dice, which `d6_tuning` goes on from."""

import math
import random
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import nn
from torch.nn import functional

from benchmarks.training.dice.cameras import Photographs
from benchmarks.training.dice.labels import DieLabel, Labelled, lean
from benchmarks.training.dice.luck import any_angle, chance, log_uniform
from benchmarks.training.dice.photos import FIRST_DAY, with_dice
from benchmarks.training.dice.spotters import Quarry, anywhere, finds, first_layer, fit_spotter, nudged, runner
from benchmarks.training.sampler import Sampler
from benchmarks.training.trainer import Forward, Losses, export, fit, layer
from brickref.vision.arrays import Array
from brickref.vision.dice.d6 import crops
from brickref.vision.dice.d6.crops import CROP_EDGES, CROP_PX, TopFace
from brickref.vision.dice.d6.reader import SECOND_LOOKS, look_at
from brickref.vision.facts import Picture
from brickref.vision.networks import Network

FIRST_STEPS, SPOTTER_STEPS, READER_STEPS = 1200, 5000, 15000
READABLE = 0.65  # the share of a top that must show
STEEP = 37  # degrees; beyond this a side rivals the top, and only knowing which way is up tells them apart
ON_STUDS = 16  # degrees; a die that leans by more is cocked
BOX_EDGES = 1.65  # one of Nell Byler's boxes is about this many die edges wide

Place = tuple[Labelled, DieLabel | TopFace]  # a die, or a spot that holds none
Example = tuple[Picture, int, list[float]]  # a crop, its value or 0, the correction to its aim, and its drop


def _tops(scene: Labelled) -> list[tuple[TopFace, bool]]:
    return [(die.spot, die.seen > READABLE) for die in scene.d6]


TOPS = Quarry(_tops, crops.SPOTTER_EDGES, crops.SPOTTER_EDGE, crops.spotter_input)


def spotter() -> nn.Sequential:
    layers = first_layer(16), layer(16, 32, 2), layer(32, 16), layer(16, 32, dilation=2), layer(32, 32, kernel=1)
    return nn.Sequential(*layers, nn.Conv2d(32, 4, 1))


def reader(outputs: int = 10) -> nn.Sequential:
    """For a crop: scores for no die and for one to six, the top face's offset and log size, and then the die's drop."""
    layers = first_layer(32, kernel=4), layer(32, 48, 2), layer(48, 48), layer(48, 80, 2), layer(80, 64)
    hidden = nn.Linear(64 * (CROP_PX // 8) ** 2, 128, bias=False), nn.BatchNorm1d(128), nn.ReLU(inplace=True)
    return nn.Sequential(*layers, nn.Flatten(), *hidden, nn.Linear(128, outputs))


@cache
def _curve(_number: int) -> Array:
    """One of many for the light's colour and strength and the camera's contrast."""
    gains = np.random.uniform(0.8, 1.2, 3) * (random.uniform(0.35, 1) if chance(0.3) else 1)
    return np.uint8(np.clip(np.linspace(0, 1, 256)[:, None] ** log_uniform(0.7, 1.45) * gains * 255, 0, 255))[None]


def _recoloured(crop: Picture, real: bool) -> Picture:
    if real:
        crop = cv2.LUT(crop, _curve(random.randrange(2000)))
    return cv2.merge(random.sample(cv2.split(crop), 3)) if chance(0.4) else crop


def _turn(scene: Labelled, thing: DieLabel | TopFace) -> float:
    """The reader is shown things leaning towards the top of its crop, as far as that way is known."""
    if isinstance(thing, TopFace):
        return lean(thing, scene.nadirs[0]) + random.gauss(0, 0.4) if chance(0.6) else any_angle()
    if thing.cocked > ON_STUDS:
        return lean(thing.spot, scene.nadirs[0]) + random.gauss(0, 0.35)
    upright = math.atan2(-thing.drop[0], thing.drop[1])
    return upright + random.gauss(0, 0.35) if thing.slant > STEEP or chance(0.3) else any_angle()


def example(photos: Photographs, scene: Labelled, thing: DieLabel | TopFace) -> Example:
    is_die = isinstance(thing, DieLabel)
    aim = thing.spot if is_die else thing
    spot = nudged(aim, 0.07, 0.12)
    frame = crops.crop_to_picture(spot, _turn(scene, thing), chance(0.5))
    shift = frame.T @ (aim.x - spot.x, aim.y - spot.y) / spot.edge**2
    drop = frame.T @ thing.drop / (spot.edge * aim.edge) if is_die and not scene.real else (math.nan, math.nan)
    frame[:, 1] *= math.exp(random.gauss(0, 0.04))
    crop = _recoloured(photos.cut(scene, spot[:2], frame * (CROP_EDGES / CROP_PX), CROP_PX), scene.real)
    return crop, thing.face if is_die else 0, [*shift, math.log(aim.edge / spot.edge), *drop]


def _is_no_die(scene: Labelled, spot: TopFace) -> bool:
    """Whether a spot is well off every top face, or far from its size."""
    tops = (die.spot for die in scene.d6)
    return all(math.dist(spot[:2], top[:2]) > 0.55 * top.edge or not 0.5 < spot.edge / top.edge < 2.1 for top in tops)


def dice_in(scenes: Sequence[Labelled]) -> list[Place]:
    return [(scene, die) for scene in scenes for die in scene.d6 if die.seen > READABLE and scene.holds(die)]


def look_alikes_in(scenes: Sequence[Labelled]) -> list[Place]:
    """Clutter, LEGO dice, side faces, the gaps between dice, single dots and the table."""
    places = []
    for scene in scenes:
        lego = [die.spot._replace(edge=die.spot.edge * random.uniform(0.65, 1)) for die in scene.lego]
        near = [nudged(die.spot, 0.5, 0.4) for die in scene.d6]
        places += [(scene, spot) for spot in (*scene.decoys, *lego, *near, anywhere(scene)) if _is_no_die(scene, spot)]
    return places


def mistakes_in(network: Network, photos: Photographs, scenes: Sequence[Labelled]) -> list[Place]:
    found = ((scene, spot) for scene in scenes for spot in finds(network, TOPS, photos.whole(scene)))
    return [place for place in found if _is_no_die(*place)]


def fit_reader(
    network: nn.Module,
    photos: Photographs,
    batch: dict[Sampler[Place], int],
    steps: int,
    *,
    show: Callable[[Photographs, Labelled, DieLabel | TopFace], Example] = example,
    begun: Path | None = None,
) -> None:
    """`batch` says how many examples each sampler gives to a step."""

    def losses(forward: Forward) -> Losses:
        photos.retake(2)
        examples = [show(photos, *place) for sampler, count in batch.items() for place in sampler.deal(count)]
        pictures, values, corrections = map(np.array, zip(*examples, strict=True))
        answer, values = forward(torch.from_numpy(crops.reader_input(pictures))), torch.from_numpy(values)
        errors = 1 - answer[:, :7].detach().softmax(1)[torch.arange(len(values)), values]
        for sampler, own in zip(batch, errors.split(list(batch.values())), strict=True):
            sampler.mark(own.numpy())
        truth = torch.from_numpy(corrections).float()[:, : answer.shape[1] - 7]
        off = (answer[:, 7:] - truth.nan_to_num()).abs() * truth.isfinite() * (values > 0)[:, None]
        return {
            "value": functional.cross_entropy(answer[:, :7], values, label_smoothing=0.003),
            "aim": off[:, :3].sum(1).mean(),
            "drop": off[:, 3:].sum(1).mean(),
        }

    fit(network, losses, steps=steps, rate=1.5e-3 if begun else 3e-3, begun=begun)


def aimer(first: Network) -> Network:
    """The first stage's reader as `look_at` expects one, with a drop of nothing."""
    return lambda planes: np.pad(first(planes), ((0, 0), (0, 2)))


def _real_dice(network: nn.Module, clones: Path) -> list[Labelled]:
    """The labelled boxes are loose and include the sides, so a young reader finds the top face in each."""
    scenes = []
    for photo, labels in with_dice(clones, FIRST_DAY):
        dice = []
        for value, (x0, y0, x1, y1) in labels:
            spot = TopFace((x0 + x1) / 2, (y0 + y1) / 2, (x1 - x0) / BOX_EDGES)
            for _ in range(3):
                spot = look_at(aimer(runner(network)), photo, spot, 0, SECOND_LOOKS).spot
            dice.append(DieLabel(value, np.array(spot[:2]), np.eye(2) * spot.edge, np.array([0, 0.01])))
        scenes.append(Labelled(photo, dice, real=True))
    return scenes


def make(drawn: list[Labelled], no_dice: list[Labelled], clones: Path, out: Path, effort: float) -> None:
    """The reader starts, so that it can aim at the real dice. Then the spotter learns, and its mistakes teach it."""
    reading, spotting, photos = reader(), spotter(), Photographs(drawn + no_dice)
    dice, look_alikes = Sampler(dice_in(drawn), least=0.6), Sampler(look_alikes_in(drawn), least=0.02)
    fit_reader(reading, photos, {dice: 72, look_alikes: 24}, math.ceil(FIRST_STEPS * effort))

    real = _real_dice(reading, clones)
    photos = Photographs(drawn + no_dice + real)
    fit_spotter(spotting, TOPS, photos, drawn + 3 * real + 20 * no_dice, math.ceil(SPOTTER_STEPS * effort))
    export(spotting, out / "d6_spotter.onnx", (3, CROP_PX, CROP_PX), any_size=True)

    batch = {
        dice: 50,
        Sampler(dice_in(real), least=0.3): 8,
        look_alikes: 9,
        Sampler(mistakes_in(runner(spotting), photos, drawn), least=0.03): 24,
        Sampler(
            mistakes_in(runner(spotting), photos, real + 5 * no_dice) + look_alikes_in(10 * no_dice), least=0.03
        ): 5,
    }
    fit_reader(reading, photos, batch, math.ceil(READER_STEPS * effort))
    export(reading, out / "d6_reader.onnx", (3, CROP_PX, CROP_PX))
