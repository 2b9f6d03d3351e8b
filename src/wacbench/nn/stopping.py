"""The label-free stopping rule that DEC, DiWaC and GeWaC share."""

import torch
from torch import Tensor, nn


class StableAssignments(nn.Module):
    """Stops once fewer than `tolerance` of the rows changed cluster between two checks."""

    previous: Tensor

    def __init__(self, n_rows: int, tolerance: float) -> None:
        super().__init__()
        self.tolerance = tolerance
        self.register_buffer("previous", torch.zeros(n_rows, dtype=torch.long))

    def forward(self, step: int, assignments: Tensor) -> str | None:
        changed = int((assignments != self.previous).sum()) / len(assignments)
        self.previous.copy_(assignments)
        if step > 0 and changed < self.tolerance:
            return "assignments stable"
        return None
