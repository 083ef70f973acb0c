"""Makes `sorter.onnx` from nothing."""

import math
import pickle
import random
from collections import deque
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from benchmarks.training.builds.examples import card, example
from benchmarks.training.builds.scenes import Rendered, render_scene
from benchmarks.training.dice import cloths
from benchmarks.training.trainer import Forward, Losses, export, fit, layer, seed_all
from brickref.vision.facts import Picture
from brickref.vision.models.sorter import MODEL, PLANES, SIDE, Kind

SCENES, SCENES_A_FILE = 4250, 250
CLOTHS = CARDS = 800
STEPS, BATCH = 6500, 16
FRESH, KEPT = 6, 2000  # examples that are made at each step, and those that a batch is drawn from
_WEIGHTS = {Kind.TABLE: 0.5, Kind.MODEL: 1.5, Kind.LOOSE: 1.5, Kind.CARD: 1.5, Kind.OTHER: 1.5}


class Sorter(nn.Module):
    """A U-Net that answers for every second pixel. Its lowest layers see the whole picture."""

    def __init__(self) -> None:
        super().__init__()
        self.down = nn.ModuleList(
            [
                nn.Sequential(layer(PLANES, 16, stride=2, kernel=4), layer(16, 16)),
                nn.Sequential(layer(16, 32, stride=2), layer(32, 32)),
                nn.Sequential(layer(32, 48, stride=2), layer(48, 48)),
                nn.Sequential(layer(48, 64, stride=2), layer(64, 64), layer(64, 64)),
            ]
        )
        self.narrow = nn.ModuleList(layer(wide, narrow, kernel=1) for wide, narrow in ((64, 48), (48, 32), (32, 16)))
        self.up = nn.ModuleList(layer(width, width) for width in (48, 32, 16))
        self.answer = nn.Conv2d(16, len(Kind) + 1, 1)

    def forward(self, seen: Tensor) -> Tensor:
        levels = []
        for down in self.down:
            levels.append(seen := down(seen))
        for narrow, up, beside in zip(self.narrow, self.up, levels[-2::-1], strict=True):
            seen = up(functional.interpolate(narrow(seen), scale_factor=2) + beside)
        return self.answer(seen)


def rendered(work: Path, seed: int, count: int) -> list[Rendered]:
    """Those that the folder lacks are rendered first, and kept there."""
    work.mkdir(parents=True, exist_ok=True)
    scenes = []
    for number in range(math.ceil(count / SCENES_A_FILE)):
        if not (file := work / f"{seed}-{number:03}.pickle").exists():
            seed_all(1000 * seed + number)
            rng, unfinished = np.random.default_rng([seed, number]), file.with_suffix(".part")
            unfinished.write_bytes(pickle.dumps([render_scene(rng) for _ in range(SCENES_A_FILE)]))
            unfinished.replace(file)
        scenes += pickle.loads(file.read_bytes())
    return scenes


def _by_thing(said: Tensor, shares: Tensor, new: Tensor) -> Tensor:
    """The loss with each new thing counted about once, whatever its size. Those are what the camera asks about."""
    things = shares * new[:, None]
    wrong = -(things * said.log_softmax(1)).sum((2, 3))
    return 0.6 * (wrong / (things.sum((2, 3)) + 60)).sum(1).mean()


def make(work: Path, out: Path, seed: int, photos: Sequence[Picture], effort: float = 1) -> None:
    """`photos` serve as table tops, and as the pictures on cards."""
    scenes = rendered(work, seed, math.ceil(effort * SCENES))
    seed_all(seed)
    tops, cards = [cloths.any_cloth(photos) for _ in range(CLOTHS)], [card(photos, scenes) for _ in range(CARDS)]
    kept: deque[tuple[Tensor, Tensor, Tensor]] = deque(maxlen=KEPT)
    network, weights = Sorter(), torch.tensor([_WEIGHTS[kind] for kind in Kind])

    def losses(forward: Forward) -> Losses:
        for _ in range(FRESH if kept else 10 * BATCH):
            scene, gone = random.sample(scenes, 2)
            seen, kinds, new = map(torch.from_numpy, example(scene, random.choice(tops), cards, gone))
            shares = functional.avg_pool2d(functional.one_hot(kinds.long(), len(Kind)).permute(2, 0, 1).float(), 2)
            kept.append((seen, shares, functional.avg_pool2d(new[None].float(), 2)[0]))
        seen, shares, new = map(torch.stack, zip(*random.sample(kept, BATCH), strict=True))
        said, things = forward(seen), 1.1 - shares[:, Kind.TABLE]
        return {
            "kind": functional.cross_entropy(said[:, :-1], shares, weights),
            "thing": _by_thing(said[:, :-1], shares, new),
            "new": functional.binary_cross_entropy_with_logits(said[:, -1], new, things),
        }

    fit(network, losses, steps=math.ceil(effort * STEPS), checkpoint=work / "sorter.pt")
    export(network, out / MODEL.name, (PLANES, SIDE, SIDE))
