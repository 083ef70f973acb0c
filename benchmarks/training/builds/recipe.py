"""Makes `sorter.onnx` and `masker.onnx` from nothing. Photos serve as table tops, and as the pictures on cards."""

import math
import random
from collections import deque
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import uniform

import torch
from torch import Tensor
from torch.nn import functional

from benchmarks.training.builds.examples import card, example
from benchmarks.training.builds.scenes import Framing, Rendered, rendered
from benchmarks.training.builds.unet import UNet
from benchmarks.training.dice import cloths
from benchmarks.training.trainer import Forward, Losses, export, fit, seed_all
from brickref.vision.facts import Picture
from brickref.vision.models import masker, sorter
from brickref.vision.models.masker import Part
from brickref.vision.models.sorter import PLANES, Kind

SORTER = Framing(sorter.SIDE, lambda size: min(max(size * uniform(1.15, 2.2), uniform(55, 95)), 300), models=50)
SORTER_SCENES, SORTER_STEPS = 4250, 6500
MASKER = Framing(128, lambda _: uniform(80, 140), models=130, large=320)
MASKER_SCENES, MASKER_STEPS = 3000, 6500
CLOTHS = CARDS = 1500
BATCH, FRESH, KEPT = 16, 6, 2000  # examples in a step, those that are made for it, and those that it draws from
_KIND_WEIGHTS = {Kind.TABLE: 0.5, Kind.MODEL: 1.5, Kind.LOOSE: 1.5, Kind.CARD: 1.5, Kind.OTHER: 1.5}
_PART_WEIGHTS = {Part.REST: 0.5, Part.BRICKS: 1.0, Part.CARD: 2.0}


def _batches(scenes: Sequence[Rendered], photos: Sequence[Picture], under: float) -> Iterator[list[Tensor]]:
    """The inputs and, for every second pixel, the share of each kind and the share that is new."""
    tops, cards = [cloths.any_cloth(photos) for _ in range(CLOTHS)], [card(photos, scenes) for _ in range(CARDS)]
    kept: deque[tuple[Tensor, Tensor, Tensor]] = deque(maxlen=KEPT)
    while True:
        for _ in range(FRESH if kept else 10 * BATCH):
            scene, gone = random.sample(scenes, 2)
            seen, kinds, new = map(torch.from_numpy, example(scene, random.choice(tops), cards, gone, under))
            shares = functional.avg_pool2d(functional.one_hot(kinds.long(), len(Kind)).permute(2, 0, 1).float(), 2)
            kept.append((seen, shares, functional.avg_pool2d(new[None].float(), 2)[0]))
        yield [torch.stack(each) for each in zip(*random.sample(kept, BATCH), strict=True)]


def _by_thing(said: Tensor, things: Tensor) -> Tensor:
    """The loss with each plane of `things` counted about once, whatever the size of what it marks."""
    wrong = -(things * said.log_softmax(1)).sum((2, 3))
    return (wrong / (things.sum((2, 3)) + 60)).sum(1).mean()


def make_sorter(work: Path, out: Path, seed: int, photos: Sequence[Picture], effort: float = 1) -> None:
    scenes = rendered(work, seed, math.ceil(effort * SORTER_SCENES), SORTER)
    seed_all(seed)
    batches, network = _batches(scenes, photos, under=0), UNet((16, 32, 48, 64), len(Kind) + 1)
    weights = torch.tensor([_KIND_WEIGHTS[kind] for kind in Kind])

    def losses(forward: Forward) -> Losses:
        seen, shares, new = next(batches)
        said, things = forward(seen), 1.1 - shares[:, Kind.TABLE]
        return {
            "kind": functional.cross_entropy(said[:, :-1], shares, weights),
            "thing": 0.6 * _by_thing(said[:, :-1], shares * new[:, None]),  # the camera asks about what is new
            "new": functional.binary_cross_entropy_with_logits(said[:, -1], new, things),
        }

    fit(network, losses, steps=math.ceil(effort * SORTER_STEPS), checkpoint=work / "sorter.pt")
    export(network, out / sorter.MODEL.name, (PLANES, sorter.SIDE, sorter.SIDE))


def make_masker(work: Path, out: Path, seed: int, photos: Sequence[Picture], effort: float = 1) -> None:
    scenes = rendered(work, seed, math.ceil(effort * MASKER_SCENES), MASKER)
    seed_all(seed)
    batches, network = _batches(scenes, photos, under=0.45), UNet((16, 32, 48, 64, 64), len(Part))
    weights = torch.tensor([_PART_WEIGHTS[part] for part in Part])

    def losses(forward: Forward) -> Losses:
        seen, kinds, new = next(batches)
        bricks, cards = kinds[:, Kind.MODEL] + kinds[:, Kind.LOOSE], kinds[:, Kind.CARD] * new
        said, shares = forward(seen), torch.stack([1 - bricks - cards, bricks, cards], 1)
        return {
            "part": functional.cross_entropy(said, shares, weights),
            "thing": 0.3 * _by_thing(said, shares),  # a sliver of card counts too
        }

    fit(network, losses, steps=math.ceil(effort * MASKER_STEPS), checkpoint=work / "masker.pt")
    # OpenCV runs it at any size all the same, and version 4 cannot load it with free sizes.
    export(network, out / masker.MODEL.name, (PLANES, MASKER.side, MASKER.side))
