"""Fixed features of images, which a small shift or a thicker stroke barely changes."""

import math

import torch
import torch.nn.functional as F
from torch import Tensor, nn

DIRECTIONS = 8


class Edges(nn.Module):
    """How strong the edges of each direction are, around each cell of a grid over the image."""

    filters: Tensor
    down: Tensor
    across: Tensor

    def __init__(self, shape: tuple[int, int], cells: int) -> None:
        super().__init__()
        self.shape = shape
        sobel = torch.outer(torch.tensor([1.0, 2, 1]), torch.tensor([-1.0, 0, 1]))
        angles = torch.arange(DIRECTIONS).view(-1, 1, 1, 1) * 2 * math.pi / DIRECTIONS
        self.register_buffer("filters", angles.cos() * sobel + angles.sin() * sobel.T)
        self.register_buffer("down", _pooling(shape[0], cells))
        self.register_buffer("across", _pooling(shape[1], cells))
        self.n_features = DIRECTIONS * self.down.shape[1] * self.across.shape[1]

    def forward(self, x: Tensor) -> Tensor:
        """(B, height * width) -> (B, n_features)"""
        padded = F.pad(x.view(-1, 1, *self.shape), (1, 1, 1, 1), mode="replicate")
        slopes = F.conv2d(padded, self.filters)
        # Only the two directions nearest to a pixel's own keep a share of it.
        floor = math.cos(2 * math.pi / DIRECTIONS) * slopes.amax(dim=1, keepdim=True)
        return (self.down.T @ ((slopes - floor).relu_() @ self.across)).flatten(1).sqrt()


def _pooling(side: int, cells: int) -> Tensor:
    """(pixels, cells): Gaussian weights, half a cell wide. A cell spans two pixels or more."""
    cells = min(cells, side // 2)
    positions = (torch.arange(side) + 0.5) * cells / side - 0.5
    return torch.exp(-2 * (positions[:, None] - torch.arange(cells)).square())
