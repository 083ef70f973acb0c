"""Loads an exported network back into PyTorch, so that it can be fine-tuned."""

from pathlib import Path

import onnx
import torch
from torch import Tensor, nn

WEIGHT_SIZE = 0.08  # typical of a trained layer; batch norm hides a layer's scale, but the learning rate depends on it


@torch.no_grad()
def resume(network: nn.Module, path: Path, inputs: Tensor) -> None:
    """Makes the network give the answers of the ONNX file. Outputs that it has beyond the file's start at zero.

    Export folds each batch norm into the convolution before it. They are parted again by their effect on the `inputs`.
    """
    graph = onnx.load(path).graph
    stored = {tensor.name: torch.tensor(onnx.numpy_helper.to_array(tensor)) for tensor in graph.initializer}
    nodes = ([stored[name] for name in node.input if name in stored] for node in graph.node)
    saved = (tensors for tensors in nodes if tensors)
    flowing, folded = inputs, (torch.ones(0), torch.zeros(0))
    for part in (part for part in network.eval().modules() if not any(part.children())):
        match part:
            case nn.Conv2d(bias=None):
                weight, bias = next(saved)
                scale = weight.square().mean((1, 2, 3)).sqrt() / WEIGHT_SIZE + 1e-12
                part.weight.copy_(weight / scale[:, None, None, None])
                folded = scale, bias
            case nn.BatchNorm2d():
                (scale, bias), (variance, mean) = folded, torch.var_mean(flowing, (0, 2, 3))
                _fill(part, scale * (variance + part.eps).sqrt(), scale * mean + bias, mean, variance)
            case nn.BatchNorm1d():
                _fill(part, *next(saved))
            case nn.Linear(bias=None):
                part.weight.copy_(next(saved)[0].T)
            case nn.Linear() | nn.Conv2d():
                for own, tensor in zip(part.parameters(), next(saved), strict=True):
                    own.zero_()[: len(tensor)] = tensor
        flowing = part(flowing)


def _fill(norm: nn.BatchNorm1d | nn.BatchNorm2d, *tensors: Tensor) -> None:
    for own, tensor in zip((norm.weight, norm.bias, norm.running_mean, norm.running_var), tensors, strict=True):
        own.copy_(tensor)
