"""Makes `studs.onnx` from nothing. It sees drawn surfaces alone, and is scored on kinds that it has not seen."""

import math
import random
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from benchmarks.training.dice.luck import chance
from benchmarks.training.studs.examples import RIGHT_GRID, WRONG_GRIDS, Views
from benchmarks.training.studs.patterns import LEARNT, LEFT_OUT, Painter, baseplate
from benchmarks.training.trainer import Forward, Losses, export, fit, layer, seed_all
from brickref.vision.plate.grid import SURELY_STUDS
from brickref.vision.plate.judge import MODEL, PLANES, SIDE

PLATES, OTHERS, SHOTS = 10_000, 17_000, 2  # surfaces, and examples from each
SCORED = 100  # surfaces of each kind
STEPS, BATCH = 8000, 128
# What is hardest to tell from studs is drawn more often.
_WEIGHTS = {"rings": 3, "dots": 2, "motifs": 2, "abstract": 2, "pegboard": 2, "bumps": 4, "letters": 3}


def make(work: Path, out: Path, seed: int, effort: float = 1) -> None:
    """`effort` scales the number of examples and of steps. Examples that an earlier run left are kept."""
    if not (path := work / f"examples-{seed}-{effort}.pt").exists():
        seed_all(seed)
        work.mkdir(parents=True, exist_ok=True)
        torch.save(_training_set(effort), path)
    plates, others = torch.load(path)
    seed_all(seed + 1)
    network = nn.Sequential(
        *(layer(PLANES, 24), layer(24, 32, stride=2), layer(32, 32), layer(32, 48, stride=2)),
        *(nn.Conv2d(48, 48, SIDE // 4), nn.ReLU(), nn.Conv2d(48, 1, 1)),
    )
    truth = (torch.arange(BATCH) < BATCH // 2).float()

    def losses(forward: Forward) -> Losses:
        batch = torch.cat([examples[torch.randint(len(examples), (BATCH // 2,))] for examples in (plates, others)])
        said = forward(_mirrored(batch.float())).flatten()
        return {"studs": nn.functional.binary_cross_entropy_with_logits(said, 0.002 + 0.996 * truth)}

    fit(network, losses, steps=math.ceil(effort * STEPS))
    export(network, out / MODEL.name, (PLANES, SIDE, SIDE))
    seed_all(seed + 2)
    for name, painter in {"baseplate": baseplate, **LEFT_OUT}.items():
        with torch.no_grad():
            chances = network(_examples([painter] * math.ceil(effort * SCORED)).float()).sigmoid()
        print(f"{name}: {(chances > SURELY_STUDS).sum()} of {len(chances)} taken for studs")


def _training_set(effort: float) -> tuple[Tensor, Tensor]:
    weights = [_WEIGHTS.get(name, 1) for name in LEARNT]
    others = _examples(random.choices(list(LEARNT.values()), weights, k=math.ceil(effort * OTHERS)))
    misfitted = _examples([baseplate] * math.ceil(effort * OTHERS / 25), wrong_grid=True)
    return _examples([baseplate] * math.ceil(effort * PLATES)), torch.cat([others, misfitted])


def _examples(painters: list[Painter], *, wrong_grid: bool = False) -> Tensor:
    planes = []
    for painter in painters:
        wrong = wrong_grid or (painter is not baseplate and chance(0.3))
        views = Views(painter(), random.choice(WRONG_GRIDS) if wrong else RIGHT_GRID)
        planes += [views.average_cell().planes().astype(np.float16) for _ in range(SHOTS)]
    return torch.from_numpy(np.array(planes))


def _mirrored(batch: Tensor) -> Tensor:
    """Turned or mirrored at random, with the planes that have a direction changed to match."""
    for axis, change in ((3, 3), (2, 4)):
        if chance(0.5):
            batch = batch.flip(axis)
            batch[:, change] *= -1
    return batch[:, [0, 1, 2, 4, 3, 5, 6, 7, 9, 8, 10, 11]].transpose(2, 3) if chance(0.5) else batch
