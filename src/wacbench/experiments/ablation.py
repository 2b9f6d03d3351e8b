"""DiWaC+ with another objective, for the ablation. Its other parts are removed by settings."""

from collections.abc import Callable
from dataclasses import dataclass

import torch
from torch import Tensor

from wacbench.methods.diwac_plus import DiWaCPlus

# Of the proportions' entropy against the agreement.
BALANCE_WEIGHT = 2.0


@dataclass(kw_only=True, eq=False, repr=False)
class WithoutWasserstein(DiWaCPlus):
    """The usual loss on neighbours: the two ends should agree, and the clusters be equal."""

    def _loss(self, memberships: Callable[[Tensor], Tensor], ends: Tensor) -> Tensor:
        tau = memberships(ends).unflatten(0, (2, -1))
        agreement = ((tau[0] * tau[1]).sum(dim=1) + 1e-8).log().mean(dim=0)
        shares = tau.mean(dim=(0, 1))
        entropy = -(shares * (shares + 1e-8).log()).sum(dim=0)
        loss: Tensor = -(agreement + BALANCE_WEIGHT * entropy).mean()
        return loss


@dataclass(kw_only=True, eq=False, repr=False)
class WithEuclideanMetric(DiWaCPlus):
    """Eq. 42 with the best linear critics of the points themselves."""

    def _loss(self, memberships: Callable[[Tensor], Tensor], ends: Tensor) -> Tensor:
        tau = memberships(ends)
        shifts = torch.tensordot(tau - tau.mean(dim=0), ends, dims=([0], [0])) / len(ends)
        loss: Tensor = -torch.linalg.vector_norm(shifts, dim=-1).sum(dim=0).mean()
        return loss
