"""torch's fused Adam and SGD, with their state in plain tensors.

torch.optim's classes import torch's compiler, which costs every job about two seconds,
and create their state lazily. Its functional forms do neither.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.optim.adam import adam
from torch.optim.sgd import sgd


@dataclass(frozen=True)
class Factors:
    """What a schedule multiplies the rates and SGD's momentum by."""

    rate: float = 1.0
    momentum: float = 1.0


class Optimiser(ABC):
    """Each group is some parameters and their learning rate."""

    def __init__(self, *groups: tuple[Iterable[nn.Parameter], float]) -> None:
        self.parameters: list[Tensor] = []
        self.state: dict[str, list[Tensor]] = {}
        self._groups: list[tuple[slice, float]] = []
        for parameters, rate in groups:
            start = len(self.parameters)
            self.parameters.extend(parameters)
            self._groups.append((slice(start, len(self.parameters)), rate))

    def descend(self, loss: Tensor, factors: Factors) -> None:
        # The fused kernels pair elements by their place in memory.
        gradients = [g.contiguous() for g in torch.autograd.grad(loss, self.parameters)]
        with torch.no_grad():
            for group, rate in self._groups:
                self._move(group, gradients[group], rate * factors.rate, factors.momentum)

    @abstractmethod
    def _move(self, group: slice, gradients: list[Tensor], rate: float, ramp: float) -> None: ...


class Adam(Optimiser):
    def __init__(
        self,
        *groups: tuple[Iterable[nn.Parameter], float],
        eps: float = 1e-8,
        betas: tuple[float, float] = (0.9, 0.999),
    ) -> None:
        super().__init__(*groups)
        self._eps, self._betas = eps, betas
        self.state = {
            "mean": [torch.zeros_like(p) for p in self.parameters],
            "square": [torch.zeros_like(p) for p in self.parameters],
            "steps": [torch.zeros((), device=p.device) for p in self.parameters],
        }

    def _move(self, group: slice, gradients: list[Tensor], rate: float, ramp: float) -> None:
        mean, square, steps = (self.state[name][group] for name in ("mean", "square", "steps"))
        adam(
            self.parameters[group], gradients, mean, square, [], steps,
            lr=rate, beta1=self._betas[0], beta2=self._betas[1], eps=self._eps,
            weight_decay=0.0, amsgrad=False, maximize=False, fused=True,
        )  # fmt: skip


class SGD(Optimiser):
    def __init__(self, *groups: tuple[Iterable[nn.Parameter], float], momentum: float) -> None:
        super().__init__(*groups)
        self._momentum = momentum
        self.state = {"velocity": [torch.zeros_like(p) for p in self.parameters]}

    def _move(self, group: slice, gradients: list[Tensor], rate: float, ramp: float) -> None:
        sgd(
            self.parameters[group], gradients, list(self.state["velocity"][group]),
            lr=rate, momentum=self._momentum * ramp,
            weight_decay=0.0, dampening=0.0, nesterov=False, maximize=False, fused=True,
        )  # fmt: skip
