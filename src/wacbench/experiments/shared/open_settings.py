"""DiWaC and GeWaC with settings for what the paper leaves open. The defaults change nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from wacbench.methods.diwac import DiWaC, DiWaCModel, centred_objective
from wacbench.methods.diwac_literal import DiWaCLiteral
from wacbench.methods.gewac import GeWaC, GeWaCModel
from wacbench.methods.settings import Positive
from wacbench.nn.autoencoder import AutoEncoder
from wacbench.nn.critic import Critics
from wacbench.nn.loop import Trainer
from wacbench.nn.optimisers import Adam
from wacbench.nn.rows import Rows
from wacbench.nn.stage import Stage

Activation = Literal["relu", "groupsort"]


class SortingCritics(Critics):
    """GroupSort with groups of two. It only permutes, so it keeps the gradient's length."""

    def __init__(self, n_features: int, hidden: Sequence[int], n_critics: int) -> None:
        if any(width % 2 for width in hidden):
            raise ValueError(f"GroupSort needs even widths, not {list(hidden)}")
        super().__init__(n_features, hidden, n_critics)

    def forward(self, x: Tensor) -> Tensor:
        for layer in self.trunk:
            first, second = layer(x).chunk(2, dim=1)
            x = torch.cat([first.maximum(second), first.minimum(second)], dim=1)
        return F.linear(x, F.normalize(self.heads.weight, dim=1), self.heads.bias)


class SeparateCritics(nn.ModuleList):
    def forward(self, x: Tensor) -> Tensor:
        return torch.cat([critic(x) for critic in self], dim=1)


CRITICS: dict[str, type[Critics]] = {"relu": Critics, "groupsort": SortingCritics}


@dataclass(kw_only=True, eq=False, repr=False)
class OpenDiWaC(DiWaC):
    critic_activation: Activation = "relu"
    separate_critics: bool = False
    # "codes" move with the encoder, which can then gain by inflating them.
    critic_input: Literal["data", "start-codes", "codes"] = "data"

    def critic_rows(self, x: Tensor, start_codes: Tensor, codes: Tensor) -> Tensor:
        return {"data": x, "start-codes": start_codes, "codes": codes}[self.critic_input]

    def _start(
        self, autoencoder: AutoEncoder, codes: Tensor, trainer: Trainer
    ) -> tuple[nn.Module, Tensor]:
        model, start = super()._start(autoencoder, codes, trainer)
        width = autoencoder.widths[0 if self.critic_input == "data" else -1]
        kind = CRITICS[self.critic_activation]
        if self.separate_critics:
            critics = (kind(width, self.critic_hidden, 1) for _ in range(self.n_clusters))
            model.critics = SeparateCritics(critics)
        elif (self.critic_activation, self.critic_input) != ("relu", "data"):
            model.critics = kind(width, self.critic_hidden, self.n_clusters)
        return model, start

    def _stages(self, model: DiWaCModel, rows: Rows, codes: Tensor) -> Iterator[Stage]:
        def warmup_loss(index: Tensor) -> Tensor:
            with torch.no_grad():
                memberships = model.mixture(codes[index]).exp()
            return -centred_objective(memberships, model.critics(codes[index]))

        def core_loss(index: Tensor) -> Tensor:
            now = model.encoder(x := rows[index])
            values = model.critics(self.critic_rows(x, codes[index], now))
            return -objective(model.mixture(now).exp(), values)

        for stage in super()._stages(model, rows, codes):
            if self.critic_input == "data":
                yield stage
                continue
            objective = self._core_objective(model)
            update = replace(
                stage.updates[0], loss=core_loss if stage.name == "core" else warmup_loss
            )
            yield replace(stage, batch=lambda index: index, updates=[update])


@dataclass(kw_only=True, eq=False, repr=False)
class OpenDiWaCLiteral(OpenDiWaC, DiWaCLiteral):
    pass


@dataclass(kw_only=True, eq=False, repr=False)
class OpenGeWaC(GeWaC):
    # For learned proportions. By default they learn at `rate`.
    proportion_rate: Positive | None = None

    def _stages(self, model: GeWaCModel, rows: Rows, codes: Tensor) -> Iterator[Stage]:
        for stage in super()._stages(model, rows, codes):
            if stage.name != "core" or self.proportions == "fixed":
                yield stage
                continue
            logits = model.mixture.logits
            generator: list[Any] = [*model.autoencoder.parameters(), *model.mixture.parameters()]
            adam = Adam(
                ((p for p in generator if p is not logits), self.rate),
                ([logits], self.proportion_rate or self.rate),
            )
            critic_update, generator_update = stage.updates
            yield replace(stage, updates=[critic_update, replace(generator_update, optimiser=adam)])
