"""The dense auto-encoder that the deep methods share."""

from collections.abc import Sequence
from contextlib import nullcontext
from functools import partial
from itertools import islice, pairwise
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from wacbench.nn.linear import Linear
from wacbench.nn.rows import Rows


class MLP(nn.Module):
    """Linear layers, with ReLU after each but the last."""

    def __init__(self, widths: Sequence[int]) -> None:
        super().__init__()
        self.layers = nn.ModuleList(Linear(*pair) for pair in pairwise(widths))
        # Only the products of a training pass. Weights, losses and predictions stay in float32.
        self.trains_in_bfloat16 = False

    def forward(self, x: Tensor, depth: int | None = None) -> Tensor:
        """The output or, given a `depth`, the activations after that many layers."""
        reduced = self.training and self.trains_in_bfloat16
        # A CUDA graph cannot hold autocast's cache.
        autocast = partial(torch.autocast, x.device.type, torch.bfloat16, cache_enabled=False)
        with autocast() if reduced else nullcontext():
            for number, layer in enumerate(islice(self.layers, depth), start=1):
                x = layer(x)
                if number < len(self.layers):
                    x = x.relu_()
        return x.float()


class AutoEncoder(nn.Module):
    """D-hidden-code, with a mirrored decoder and untied weights."""

    def __init__(self, n_features: int, hidden: Sequence[int], code_size: int) -> None:
        super().__init__()
        self.widths = (n_features, *hidden, code_size)
        self.encoder = MLP(self.widths)
        self.decoder = MLP(self.widths[::-1])

    def encode(self, X: Any) -> NDArray[Any]:
        """The codes of dense or sparse rows."""
        rows = Rows(X.astype(np.float32, copy=False), next(self.parameters()).device)
        return rows.map(self.encoder).cpu().numpy()

    def train_in_bfloat16(self, enabled: bool) -> None:
        self.encoder.trains_in_bfloat16 = self.decoder.trains_in_bfloat16 = enabled
