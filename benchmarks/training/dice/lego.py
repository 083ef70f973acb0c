"""Makes the spotter, the poser and the reader of the LEGO die."""

import math
import random
from collections.abc import Sequence
from pathlib import Path
from random import gauss, uniform

import cv2
import numpy as np
import torch
from torch import nn
from torch.nn import functional

from benchmarks.training.dice.cameras import Photographs
from benchmarks.training.dice.cloths import road_mat
from benchmarks.training.dice.drawn import PX
from benchmarks.training.dice.labels import HEADROOM, DieLabel, Labelled, lean
from benchmarks.training.dice.luck import GAMMA, any_angle, chance
from benchmarks.training.dice.spotters import Quarry, anywhere, finds, first_layer, fit_spotter, nudged, runner
from benchmarks.training.dice.tiles import STRANGE
from benchmarks.training.sampler import Sampler
from benchmarks.training.trainer import Forward, Losses, export, fit, layer
from brickref.vision.dice.d6.crops import TopFace, crop_to_picture
from brickref.vision.dice.lego.faces import FACE_MM, FACE_PX
from brickref.vision.dice.lego.networks import OUTSIDE, as_input
from brickref.vision.dice.lego.pose import DIE_MM, VIEW_MM, VIEW_PX
from brickref.vision.dice.lego.spot import MIDDLE_PX, SMALLEST_PX
from brickref.vision.facts import Picture
from brickref.vision.networks import Network, load

SPOTTER_STEPS, POSER_STEPS, READER_STEPS, TUNING_STEPS = 3500, 12000, 10000, 2500
BARE_MATS = 1500
IN_VIEW, READABLE = 0.6, 0.9  # shares of the top that show
ON_EDGE = 26  # degrees
VEILED = 0.2  # the light that a tile mirrors, where a white one gives about 1
POSE_WEIGHTS = torch.tensor([6.0, 6, 5, 4, 4, 1, 1, 3, 3])  # centre, size, squash, yaw, drop

Place = tuple[Labelled, DieLabel | TopFace]  # a die, or a spot that holds none


def _bodies(scene: Labelled) -> list[tuple[TopFace, bool]]:
    return [(die.middle, die.seen > IN_VIEW) for die in scene.lego]


BODIES = Quarry(_bodies, (0.95 * SMALLEST_PX, 2.1 * SMALLEST_PX), MIDDLE_PX, as_input)


def _head(inputs: int, outputs: int) -> tuple[nn.Module, ...]:
    hidden = nn.Linear(inputs, 128, bias=False), nn.BatchNorm1d(128), nn.ReLU(inplace=True)
    return nn.Flatten(), *hidden, nn.Linear(128, outputs)


def spotter() -> nn.Sequential:
    layers = first_layer(16), layer(16, 24, 2), layer(24, 32), layer(32, 32, dilation=2), layer(32, 32, kernel=1)
    return nn.Sequential(*layers, nn.Conv2d(32, 4, 1))


def poser() -> nn.Sequential:
    layers = layer(16, 32, 2), layer(32, 48), layer(48, 64, 2), layer(64, 64), layer(64, 96, 2)
    return nn.Sequential(first_layer(16, kernel=5), *layers, *_head(96 * 9, 11))


def reader() -> nn.Sequential:
    return nn.Sequential(
        first_layer(16), layer(16, 32), layer(32, 48, 2), layer(48, 48, 2), *_head(48 * 16, STRANGE + 3)
    )


def _cut_off(view: Picture) -> None:
    """The picture ends near the die, or halfway through it."""
    angle = any_angle()
    out, along = np.array([(math.cos(angle), math.sin(angle)), (-math.sin(angle), math.cos(angle))])
    edge = VIEW_PX / 2 + out * VIEW_PX * DIE_MM / VIEW_MM * uniform(0, 1)
    cv2.fillConvexPoly(view, np.int32(edge + 99 * np.array([along, along + out, out - along, -along])), OUTSIDE)


def _pose_example(photos: Photographs, scene: Labelled, thing: DieLabel | TopFace) -> tuple[Picture, list[float]]:
    """The target: is it a die, then what `pose.Pose` is made of, and whether it stands on an edge."""
    spot = nudged(thing if isinstance(thing, TopFace) else thing.middle, 0.06, 0.1)
    nadir = random.choice(scene.nadirs)  # without a plate, the middle of the picture is taken to be under the camera
    axes = crop_to_picture(spot, lean(spot, nadir) + gauss(0, 0.15), chance(0.5))
    view = photos.cut(scene, spot[:2], axes * (VIEW_MM / DIE_MM / VIEW_PX), VIEW_PX)
    if chance(0.08):
        _cut_off(view)
    if isinstance(thing, TopFace):
        return view, [0.0] * 11
    (x, a, b, right), (y, c, d, down) = (
        axes.T @ np.column_stack([thing.top - spot[:2], thing.edges, thing.drop]) / spot.edge**2
    ).tolist()
    if a * d < b * c:
        b, d = -b, -d
    yaw, scale = math.atan2(c - b, a + d), math.hypot(c - b, a + d) / 2
    squash = complex(a - d, b + c) / 2 * complex(math.cos(yaw), math.sin(yaw)) / scale
    shape = math.log(scale), squash.real, squash.imag, math.cos(4 * yaw), math.sin(4 * yaw)
    return view, [1, x, y, *shape, right, down, thing.cocked > ON_EDGE]


def _face_example(photos: Photographs, scene: Labelled, die: DieLabel) -> tuple[Picture, list[float]]:
    """The target is the face, whether it is printed, and whether glare veils it."""
    aim = TopFace(0, 0, FACE_MM / DIE_MM / FACE_PX * math.exp(gauss(0, 0.04)))
    turned = crop_to_picture(aim, random.randrange(4) * math.pi / 2 + gauss(0, 0.07), chance(0.5))
    edges = die.edges @ (np.eye(2) + np.random.normal(0, 0.025, (2, 2)))
    view = photos.cut(scene, nudged(die.spot, 0.022, 0)[:2], edges @ turned, FACE_PX)
    return view, [die.face, die.printed, die.glare > VEILED]


def _tensors(examples: Sequence[tuple[Picture, list[float]]]) -> tuple[torch.Tensor, torch.Tensor]:
    views, targets = zip(*examples, strict=True)
    return torch.from_numpy(as_input(views)), torch.from_numpy(np.array(targets, "f4"))


def _is_no_die(scene: Labelled, spot: TopFace) -> bool:
    dice = (die.middle for die in scene.lego)
    return all(math.dist(spot[:2], die[:2]) > 0.6 * die.edge or not 0.55 < spot.edge / die.edge < 1.9 for die in dice)


def _dice(scenes: Sequence[Labelled]) -> list[Place]:
    return [(scene, die) for scene in scenes for die in scene.lego if die.seen > IN_VIEW and scene.holds(die)]


def _look_alikes(spotter: Network, photos: Photographs, scenes: Sequence[Labelled]) -> list[Place]:
    """What the spotter takes for the die, and what it might: ordinary dice, clutter, shadows and parts of the die."""
    places = []
    for scene in scenes:
        spots = list(finds(spotter, BODIES, photos.whole(scene)))
        others = [
            *(die.middle for die in scene.d6),
            *(nudged(die.middle, 0.6, 0.4) for die in scene.lego),
            *scene.decoys,
        ]
        spots += [*random.sample(others, min(len(others), 5)), anywhere(scene)]
        places += [(scene, spot) for spot in spots if _is_no_die(scene, spot)]
    return places


def _fit_poser(
    network: nn.Module, photos: Photographs, batch: dict[Sampler[Place], int], steps: int, begun: Path | None = None
) -> None:
    def losses(forward: Forward) -> Losses:
        photos.retake(1)
        places = [place for sampler, count in batch.items() for place in sampler.deal(count)]
        views, truth = _tensors([_pose_example(photos, *place) for place in places])
        said, is_die, on_edge = forward(views), truth[:, 0], truth[:, 10]
        errors = (said[:, 0].detach().sigmoid() - is_die).abs()
        for sampler, own in zip(batch, errors.split(list(batch.values())), strict=True):
            sampler.mark(own.numpy())
        pose = functional.smooth_l1_loss(said[:, 1:10], truth[:, 1:10], reduction="none", beta=0.02) @ POSE_WEIGHTS
        return {
            "die": 3 * functional.binary_cross_entropy_with_logits(said[:, 0], is_die),
            "on edge": functional.binary_cross_entropy_with_logits(said[:, 10], on_edge, is_die),
            "pose": (pose * is_die * (1 - 0.7 * on_edge)).mean(),  # on an edge, no top is clear
        }

    fit(network, losses, steps=steps, rate=6e-4 if begun else 3e-3, begun=begun)


def _fit_reader(network: nn.Module, photos: Photographs, scenes: Sequence[Labelled], steps: int) -> None:
    dice = [(scene, die) for scene in scenes for die in scene.lego if die.seen > READABLE and die.slant < 55]

    def losses(forward: Forward) -> Losses:
        photos.retake(4)
        views, truth = _tensors([_face_example(photos, *place) for place in random.choices(dice, k=64)])
        said = forward(views)
        return {
            "face": functional.cross_entropy(said[:, :-2], truth[:, 0].long()),
            "print and glare": 0.4 * functional.binary_cross_entropy_with_logits(said[:, -2:], truth[:, 1:]),
        }

    fit(network, losses, steps=steps, rate=3e-3)


def make_finders(drawn: list[Labelled], no_dice: list[Labelled], out: Path, effort: float) -> None:
    """The spotter learns first, and its mistakes teach the poser."""
    spotting, posing, photos = spotter(), poser(), Photographs(drawn + no_dice)
    fit_spotter(spotting, BODIES, photos, drawn + 20 * no_dice, math.ceil(SPOTTER_STEPS * effort))
    export(spotting, out / "lego_spotter.onnx", (3, VIEW_PX, VIEW_PX), any_size=True)

    batch = {
        Sampler(_dice(drawn), least=0.08): 42,
        Sampler(_look_alikes(runner(spotting), photos, drawn + 5 * no_dice), least=0.02): 22,
    }
    _fit_poser(posing, photos, batch, math.ceil(POSER_STEPS * effort))
    export(posing, out / "lego_poser.onnx", (3, VIEW_PX, VIEW_PX))


def _bare_mat() -> Labelled:
    """With nothing on it, a mat needs no rendering, so there can be many."""
    mat = cv2.resize(road_mat(), (PX, PX), interpolation=cv2.INTER_AREA)
    return Labelled(cv2.convertScaleAbs(mat, alpha=HEADROOM ** (-1 / GAMMA)))


def tune_poser(
    drawn: list[Labelled], awkward: list[Labelled], real: list[Labelled], first: Path, out: Path, effort: float
) -> None:
    """Fine-tunes the poser in `first` on road mats, white dice on dark cloth and real photos with no LEGO die."""
    mats = [_bare_mat() for _ in range(math.ceil(BARE_MATS * effort))]
    posing, spotting, photos = poser(), load(first / "lego_spotter.onnx"), Photographs(drawn + awkward + mats + real)
    batch = {
        Sampler(_dice(drawn), least=0.08): 33,
        Sampler(_dice(awkward), least=1): 1,
        Sampler(_look_alikes(spotting, photos, drawn), least=0.02): 18,
        Sampler(_look_alikes(spotting, photos, awkward + mats), least=0.01): 9,
        Sampler(_look_alikes(spotting, photos, real), least=0.02): 3,
    }
    _fit_poser(posing, photos, batch, math.ceil(TUNING_STEPS * effort), first / "lego_poser.onnx")
    export(posing, out / "lego_poser.onnx", (3, VIEW_PX, VIEW_PX))


def make_reader(drawn: list[Labelled], out: Path, effort: float) -> None:
    reading, scenes = reader(), [scene for scene in drawn if scene.lego]
    _fit_reader(reading, Photographs(scenes), scenes, math.ceil(READER_STEPS * effort))
    export(reading, out / "lego_reader.onnx", (3, FACE_PX, FACE_PX))
