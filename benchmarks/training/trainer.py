"""Seeds, fits and exports a network. Every recipe uses this one trainer."""

import random
import time
import warnings
from collections import defaultdict
from collections.abc import Callable, Mapping
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn

from benchmarks.training.resume import resume

Losses = Mapping[str, Tensor]
Forward = Callable[[Tensor], Tensor]

HALF_PRECISION = bool(torch.cpu.get_capabilities().get("avx512_bf16"))  # elsewhere it is far slower
WARM_UP_STEPS = 50
REPORT_STEPS = 250


def seed_all(seed: int) -> None:
    """One thread, because the order of a sum changes its last bits."""
    random.seed(seed)
    np.random.seed(seed)
    torch.manual_seed(seed)
    cv2.setRNGSeed(seed)
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)


def layer(inputs: int, outputs: int, stride: int = 1, kernel: int = 3, dilation: int = 1) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, dilation * (kernel - 1) // 2, dilation, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Muon(torch.optim.Optimizer):
    """Momentum made orthogonal (Keller Jordan, 2024). PyTorch's own takes no convolutions."""

    def __init__(self, weights: list[nn.Parameter], decay: float) -> None:
        super().__init__(weights, {"lr": 0.0, "decay": decay})

    @torch.no_grad()
    def step(self) -> None:
        (group,) = self.param_groups
        for weights in group["params"]:
            momentum = self.state[weights].setdefault("momentum", torch.zeros_like(weights)).lerp_(weights.grad, 0.07)
            change = _orthogonal(weights.grad.lerp(momentum, 0.93).flatten(1))
            size = 0.2 * max(change.shape) ** 0.5  # that of Adam's steps, so that one rate suits both
            weights.mul_(1 - group["lr"] * group["decay"]).sub_(change.reshape(weights.shape), alpha=group["lr"] * size)


def _orthogonal(matrix: Tensor) -> Tensor:
    if len(matrix) > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    matrix = (matrix / (matrix.norm() + 1e-12)).to(torch.bfloat16 if HALF_PRECISION else torch.float32)
    for _ in range(4):  # Newton-Schulz steps
        gram = matrix @ matrix.T
        matrix = torch.addmm(matrix, torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315), matrix, beta=3.4445)
    return matrix


@torch.no_grad()
def _some_inputs(network: nn.Module, losses: Callable[[Forward], Losses]) -> Tensor:
    batches = []

    def forward(inputs: Tensor) -> Tensor:
        batches.append(inputs)
        return network(inputs)

    for _ in range(6):
        losses(forward)
    return torch.cat(batches)


def fit(
    network: nn.Module,
    losses: Callable[[Forward], Losses],
    *,
    steps: int,
    rate: float = 4e-3,
    decay: float = 0.05,
    checkpoint: Path | None = None,
    begun: Path | None = None,
) -> None:
    """`losses(forward)` draws a fresh batch, passes its inputs through `forward` and returns the losses by name.

    The first and the last layer learn with AdamW, and those between with Muon, which needs far fewer steps. The weights
    are written to `checkpoint` at every report. `begun` is an exported network of the same layers, to be fine-tuned.
    """
    if begun:
        resume(network, begun, _some_inputs(network, losses))
    network.train().to(memory_format=torch.channels_last)
    inner = [weights for weights in network.parameters() if weights.ndim > 1][1:-1]
    others = [weights for weights in network.parameters() if all(weights is not one for one in inner)]
    optimisers = [torch.optim.AdamW(others, weight_decay=0.01, fused=True), Muon(inner, decay)]

    def forward(inputs: Tensor) -> Tensor:
        with torch.autocast("cpu", torch.bfloat16, enabled=HALF_PRECISION):
            return network(inputs.contiguous(memory_format=torch.channels_last)).float()

    recent, start = defaultdict(list), time.process_time()
    for step in range(1, steps + 1):
        parts = losses(forward)
        network.zero_grad()
        sum(parts.values()).backward()
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = rate * min(step / WARM_UP_STEPS, 1, 1.4 * (1 - (step - 1) / steps))
            optimiser.step()
        for name, part in parts.items():
            recent[name].append(part.item())
        if step % REPORT_STEPS == 0 or step == steps:
            means = ", ".join(f"{name} {np.mean(values):.3f}" for name, values in recent.items())
            print(f"step {step} of {steps}: {means}; {time.process_time() - start:.0f} s", flush=True)
            recent.clear()
            if checkpoint:
                torch.save(network.state_dict(), checkpoint)
    network.eval()


def export(network: nn.Module, path: Path, shape: tuple[int, int, int], *, any_size: bool = False) -> None:
    """Writes ONNX for OpenCV. `shape` is the planes, height and width of one input."""
    path.parent.mkdir(parents=True, exist_ok=True)
    free = {"pixels": {2: "height", 3: "width"}, "answer": {2: "rows", 3: "columns"}} if any_size else None
    names = {"input_names": ["pixels"], "output_names": ["answer"]}
    network.eval().to(memory_format=torch.contiguous_format)
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):  # Bookworm's OpenCV needs the old opset
        example = (torch.zeros(1, *shape),)
        torch.onnx.export(network, example, path, dynamo=False, opset_version=11, dynamic_axes=free, **names)
