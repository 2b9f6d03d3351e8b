"""1-Lipschitz critics, for the Kantorovich-Rubinstein form of the Wasserstein distance."""

from collections.abc import Sequence
from itertools import pairwise

import torch.nn.functional as F
from torch import Tensor, nn
from torch.nn.utils.parametrizations import spectral_norm

from wacbench.nn.linear import Linear


class Critics(nn.Module):
    """A spectrally normalised ReLU trunk under one unit-length head per critic.

    Each output is 1-Lipschitz by itself. Normalising the heads as one matrix would bound
    them jointly, which is stricter than the duality asks.
    """

    def __init__(self, n_features: int, hidden: Sequence[int], n_critics: int) -> None:
        super().__init__()
        widths = (n_features, *hidden)
        self.trunk = nn.ModuleList(
            spectral_norm(Linear(inputs, outputs)) for inputs, outputs in pairwise(widths)
        )
        self.heads = Linear(widths[-1], n_critics)

    def forward(self, x: Tensor) -> Tensor:
        """(B, D) -> (B, critics)"""
        for layer in self.trunk:
            x = layer(x).relu_()
        return F.linear(x, F.normalize(self.heads.weight, dim=1), self.heads.bias)
