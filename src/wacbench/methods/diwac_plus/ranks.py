"""A table's columns as ranks, which no heavy tail or rare value can stretch."""

import torch
from torch import Tensor, nn

QUANTILES = 256


class WithRanks(nn.Module):
    """The columns, and beside them their ranks. Both halves have the same total variance."""

    quantiles: Tensor
    gains: Tensor

    def __init__(self, n_columns: int) -> None:
        super().__init__()
        self.register_buffer("quantiles", torch.zeros(n_columns, QUANTILES))
        self.register_buffer("gains", torch.ones(n_columns))

    def forward(self, x: Tensor) -> Tensor:
        """(B, D) -> (B, 2 D)"""
        return torch.cat([x, self.ranks(x)], dim=1)

    def ranks(self, x: Tensor) -> Tensor:
        """Equal values share their middle rank."""
        columns = x.T.contiguous()
        below = torch.searchsorted(self.quantiles, columns)
        up_to = torch.searchsorted(self.quantiles, columns, right=True)
        return (below + up_to).T * self.gains

    def fit(self, x: Tensor) -> None:
        """Ranks are not standardised, so a column that mostly has one value counts for little.
        They keep their column's scale, so the weights that a user gave the columns hold."""
        positions = (torch.arange(QUANTILES, device=x.device) + 0.5) * len(x) / QUANTILES
        self.quantiles = x.sort(dim=0).values[positions.long()].T.contiguous()
        self.gains = x.std(dim=0)
        ratio = x.var(dim=0).sum() / self.ranks(x).var(dim=0).sum()
        self.gains = self.gains * ratio.sqrt().nan_to_num(0.0, 0.0)
