"""The layers of the sorter and the masker."""

from collections.abc import Sequence
from itertools import pairwise

from torch import Tensor, nn
from torch.nn import functional

from benchmarks.training.trainer import layer
from brickref.vision.models.sorter import PLANES


class UNet(nn.Module):
    """Answers for every second pixel. It has a level for each width, and the last sees the whole picture."""

    def __init__(self, widths: Sequence[int], answers: int) -> None:
        super().__init__()
        first = nn.Sequential(layer(PLANES, widths[0], stride=2, kernel=4), layer(widths[0], widths[0]))
        lower = [nn.Sequential(layer(narrow, wide, stride=2), layer(wide, wide)) for narrow, wide in pairwise(widths)]
        lower[-1].append(layer(widths[-1], widths[-1]))
        self.down = nn.ModuleList([first, *lower])
        self.narrow = nn.ModuleList(layer(wide, narrow, kernel=1) for wide, narrow in pairwise(widths[::-1]))
        self.up = nn.ModuleList(layer(width, width) for width in widths[-2::-1])
        self.answer = nn.Conv2d(widths[0], answers, 1)

    def forward(self, seen: Tensor) -> Tensor:
        levels = []
        for down in self.down:
            levels.append(seen := down(seen))
        for narrow, up, beside in zip(self.narrow, self.up, levels[-2::-1], strict=True):
            seen = up(functional.interpolate(narrow(seen), scale_factor=2) + beside)
        return self.answer(seen)
