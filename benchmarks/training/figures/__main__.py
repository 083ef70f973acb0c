"""Trains the network in `vision/figures/feet.onnx`. It sees made-up scenes only, never a benchmark's pictures.

pip install torch onnx
python -m benchmarks.training.figures draw SCENES --batches 30
python -m benchmarks.training.figures fit SCENES vision/figures/feet.onnx --steps 20000
"""

import argparse
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from benchmarks.training.figures.scenes import Director
from benchmarks.training.figures.stage import PIPS, SIDE

SCENES_A_FILE, BATCH = 1000, 32
SPOT = 0.45  # the radius of a figure's mark in the first answer, in pips
PX_PER_PIP, CROP = SIDE // 2 // PIPS, 64  # lessons are cut from the scenes at random, to this many pixels
DARK = 12  # added before taking logarithms, so that noise in the dark stays small
ANSWERS = 11  # mark, dx, dy, spread, cos and sin of twice the heading, lift, lying, small, floor, figure


def layer(inputs: int, outputs: int, stride: int = 1) -> nn.Sequential:
    return nn.Sequential(nn.Conv2d(inputs, outputs, 3, stride, 1, bias=False), nn.BatchNorm2d(outputs), nn.ReLU(True))


class Feet(nn.Module):
    """Takes the picture now, its change since before and the lean of upright things. Answers for each 4x4 pixels."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(layer(8, 16, 2), layer(16, 32), layer(32, 48, 2), layer(48, 48))
        self.down = layer(48, 64, 2)
        self.wide = nn.ModuleList([layer(64, 64), layer(64, 64), layer(64, 64)])
        self.up = nn.Conv2d(64, 48, 1)
        self.head = nn.Sequential(layer(48, 48), nn.Conv2d(48, ANSWERS, 1))
        self.head[-1].bias.data[0] = -4

    def forward(self, inputs: Tensor) -> Tensor:
        fine = self.fine(inputs)
        wide = self.down(fine)
        for step in self.wide:
            wide = wide + step(wide)
        return self.head(fine + functional.interpolate(self.up(wide), scale_factor=2.0))


def draw(folder: Path, batches: int) -> None:
    folder.mkdir(exist_ok=True)
    first = len(list(folder.glob("*.npz")))
    director = Director(first)
    for number in range(first, first + batches):
        columns = zip(*(director.scene() for _ in range(SCENES_A_FILE)), strict=True)
        np.savez(folder / f"{number:03}.npz", *map(np.array, columns))


def centres(count: int) -> Tensor:
    """The middles of a lesson's pixels or cells, in pips from its own."""
    return ((torch.arange(count) + 0.5) / count - 0.5) * CROP / PX_PER_PIP


def cropped(pair: Tensor, facts: Tensor, shares: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    spare = pair.shape[1] - CROP
    x, y = torch.randint(spare + 1, (2,)).tolist()
    shift = torch.tensor([x - spare / 2, y - spare / 2, 0, 0, 0, 0, 0]) / PX_PER_PIP
    shares = functional.interpolate(shares, scale_factor=4.0)[..., y : y + CROP, x : x + CROP]
    return pair[:, y : y + CROP, x : x + CROP], facts - shift, functional.avg_pool2d(shares, 4)


def lesson(scenes: list[Tensor]) -> tuple[Tensor, Tensor, Tensor]:
    """A batch: inputs, figures and shares. Scenes are run backwards, mirrored, recoloured and made noisy."""
    pictures, facts, shares, cameras = scenes
    chosen, now = torch.randint(len(pictures), (BATCH,)), torch.randint(2, (BATCH,))
    before = torch.where(torch.rand(BATCH) < 0.15, now, 1 - now)
    pair = torch.cat([pictures[chosen, now], pictures[chosen, before]], 3).float()
    facts, shares = facts[chosen, now], shares[chosen, now].permute(0, 3, 1, 2) / 255
    if torch.rand(1) < 0.5:
        pair, shares = pair.flip(2), shares.flip(3)
        facts = facts * torch.tensor([-1, 1, -1, 1, 1, 1, 1])
    pair, facts, shares = cropped(pair, facts, shares)
    mixing = torch.eye(3) + 0.06 * torch.randn(BATCH, 1, 3, 3)
    mixing[: BATCH // 8] = mixing[: BATCH // 8, :, torch.randperm(3)]
    pair = (pair.reshape(BATCH, 1, -1, 3) @ mixing).view(pair.shape)
    grain = torch.randn(4, *pair.shape[1:]).repeat(BATCH // 4, 1, 1, 1)
    pair = torch.log((pair + grain * 4 * torch.rand(BATCH, 1, 1, 1) ** 2).clamp(0, 255) + DARK)
    shift = 0.03 * torch.randn(BATCH, 1, 1, 3)
    first, change = pair[..., :3], pair[..., :3] - pair[..., 3:] + shift
    along = centres(CROP)
    lean, height = cameras[chosen].T[:, :, None, None]
    leans = torch.stack(torch.broadcast_tensors(along / height, along[:, None] / height - lean), 3)
    inputs = torch.cat([first - first.mean((1, 2, 3), keepdim=True), change, 2 * leans], 3)
    return inputs.permute(0, 3, 1, 2), facts, shares


def losses(answers: Tensor, facts: Tensor, shares: Tensor) -> dict[str, Tensor]:
    along = centres(CROP // 4)
    x, y, _, _, _, small, visible = facts.permute(2, 0, 1)[..., None, None]
    shows = visible > torch.where(small > 0, 60, 200)  # pixels of the drawing; a hidden figure cannot be found
    distance, nearest = ((x - along) ** 2 + (y - along[:, None]) ** 2 + 1e3 * ~shows).min(1)
    mark = torch.exp(-distance / (2 * SPOT**2))
    batch, row, column = torch.nonzero(mark > 0.1, as_tuple=True)
    weight = mark[batch, row, column] / mark.sum()
    said, truth = answers[batch, :, row, column], facts[batch, nearest[batch, row, column]]
    miss = (said[:, 1:3] - truth[:, :2] + torch.stack([along[column], along[row]], 1)).norm(dim=1)
    heading = torch.stack([torch.cos(2 * truth[:, 2]), torch.sin(2 * truth[:, 2])], 1)
    entropy = functional.binary_cross_entropy_with_logits
    return {
        "mark": 60 * entropy(answers[:, 0], mark),
        "place": 3 * weight @ miss,
        "spread": 0.1 * weight @ (miss.detach() * torch.exp(-said[:, 3]) + said[:, 3]),
        "heading": 0.6 * weight @ ((said[:, 4:6] - heading) ** 2).sum(1),
        "lift": 1.5 * weight @ functional.smooth_l1_loss(said[:, 6], truth[:, 3], reduction="none", beta=0.5),
        "kind": weight @ entropy(said[:, 7:9], truth[:, 4:6], reduction="none").sum(1),
        "shares": 4 * entropy(answers[:, 9:], shares),
    }


def fit(folder: Path, model: Path, steps: int, rate: float) -> None:
    """Goes on from the weights that an earlier run left in the folder, if there are any."""
    files = [np.load(path) for path in sorted(folder.glob("*.npz"))]
    scenes = [torch.from_numpy(np.concatenate([file[name] for file in files])) for name in files[0].files]
    net, weights = Feet().to(memory_format=torch.channels_last), folder / "weights.pt"
    if weights.exists():
        net.load_state_dict(torch.load(weights))
    optimiser = torch.optim.AdamW(net.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, steps, pct_start=0.08, anneal_strategy="linear")
    recent: dict[str, float] = {}
    for step in range(1, steps + 1):
        inputs, facts, shares = lesson(scenes)
        with torch.autocast("cpu", torch.bfloat16):
            answers = net(inputs)
        parts = losses(answers.float(), facts, shares)
        optimiser.zero_grad()
        sum(parts.values()).backward()
        nn.utils.clip_grad_norm_(net.parameters(), 5)
        optimiser.step()
        schedule.step()
        recent = {name: 0.98 * recent.get(name, 0) + 0.02 * part.item() for name, part in parts.items()}
        if step % 250 == 0 or step == steps:
            print(step, *(f"{name} {value:.3f}" for name, value in recent.items()), flush=True)
            torch.save(net.state_dict(), weights)
            torch.onnx.export(net, (inputs[:1],), model, opset_version=11, dynamo=False)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("job", choices=["draw", "fit"])
    parser.add_argument("scenes", type=Path, help="the folder for the drawn scenes")
    parser.add_argument("model", type=Path, nargs="?", default=Path("feet.onnx"))
    parser.add_argument("--batches", type=int, default=30, help=f"how many times {SCENES_A_FILE} scenes to draw")
    parser.add_argument("--steps", type=int, default=20000)
    parser.add_argument("--rate", type=float, default=0.005)
    options = parser.parse_args()
    cv2.setNumThreads(1)
    if options.job == "draw":
        draw(options.scenes, options.batches)
    else:
        fit(options.scenes, options.model, options.steps, options.rate)


if __name__ == "__main__":
    main()
