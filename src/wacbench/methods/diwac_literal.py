"""DiWaC with its Algorithm 4 followed to the letter (Harchaoui 2020, section 3.4)."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

from wacbench.methods.diwac import DiWaC, DiWaCModel, Objective, objective


@dataclass(kw_only=True, eq=False, repr=False)
class DiWaCLiteral(DiWaC):
    """DiWaC with the proportions held outside the gradient, as a running mean.

    A constant offset in one critic then rewards sending every row to that cluster,
    and the running mean may be too slow to cancel it.
    """

    def _core_objective(self, model: DiWaCModel) -> Objective:
        running = RunningObjective(model.mixture.proportions().detach())
        # As a part of the model, the running mean is in every checkpoint.
        model.add_module("running", running)
        return running


class RunningObjective(nn.Module):
    proportions: Tensor
    steps: Tensor

    def __init__(self, proportions: Tensor) -> None:
        super().__init__()
        self.register_buffer("proportions", proportions)  # line 3
        self.register_buffer("steps", proportions.new_zeros(()))  # line 4

    def forward(self, memberships: Tensor, critic_values: Tensor) -> Tensor:
        value = objective(memberships, self.proportions, critic_values)  # line 11
        with torch.no_grad():
            self.steps.add_(1)  # line 6
            lag = memberships.mean(dim=0) - self.proportions
            self.proportions.add_(lag / (self.steps + 1))  # line 12
        return value
