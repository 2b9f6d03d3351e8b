"""Networks whose training passes may run in bfloat16."""

from contextlib import AbstractContextManager, nullcontext
from typing import Any

import torch
from torch import Tensor, nn


class Reducible(nn.Module):
    # Only the products of a training pass. Weights, losses and predictions stay in float32.
    trains_in_bfloat16 = False

    def products(self, x: Tensor) -> AbstractContextManager[Any]:
        if not (self.training and self.trains_in_bfloat16):
            return nullcontext()
        # A CUDA graph cannot hold autocast's cache.
        return torch.autocast(x.device.type, torch.bfloat16, cache_enabled=False)


class Stack(Reducible, nn.Sequential):
    def forward(self, x: Tensor) -> Tensor:
        with self.products(x):
            x = nn.Sequential.forward(self, x)
        return x.float()


class Conv(nn.Conv2d):
    """Puts the channels last in memory, where a processor's convolutions are fastest."""

    def forward(self, x: Tensor) -> Tensor:
        return super().forward(x).contiguous(memory_format=torch.channels_last)


def train_in_bfloat16(model: nn.Module, enabled: bool) -> None:
    for module in model.modules():
        if isinstance(module, Reducible):
            module.trains_in_bfloat16 = enabled
