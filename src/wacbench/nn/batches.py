"""Which rows each step sees: a function of the seed and the step, so it needs no checkpoint."""

import math
from typing import Literal

import numpy as np
import torch
from torch import Tensor

Order = Literal["shuffled", "stored", "uniform"]


def steps_per_epoch(n_rows: int, batch_size: int) -> int:
    return math.ceil(n_rows / batch_size)


class Batches:
    """All batches have one size: the last of an epoch is filled up from that epoch's first."""

    def __init__(
        self, n_rows: int, batch_size: int, order: Order, seed: int, device: torch.device
    ) -> None:
        self._n_rows, self._order, self._seed, self._device = n_rows, order, seed, device
        self._shape = steps_per_epoch(n_rows, batch_size), min(batch_size, n_rows)
        self._epoch, self._table = 0, self._table_of(0)

    def __getitem__(self, step: int) -> Tensor:
        epoch, position = divmod(step, self._shape[0])
        if epoch != self._epoch:
            self._epoch, self._table = epoch, self._table_of(epoch)
        return self._table[position]

    def _table_of(self, epoch: int) -> Tensor:
        generator = np.random.default_rng([self._seed, epoch])
        if self._order == "uniform":
            table = generator.integers(self._n_rows, size=self._shape)
        elif self._order == "shuffled":
            table = np.resize(generator.permutation(self._n_rows), self._shape)
        else:
            table = np.resize(np.arange(self._n_rows), self._shape)
        return torch.from_numpy(table).to(self._device)
