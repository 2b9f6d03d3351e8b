"""DiWaC: Harchaoui (2020), Wasserstein Clustering, section 3."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import torch
from torch import Tensor, nn

from wacbench.methods.ae_gmm import AEGMM
from wacbench.methods.settings import Count, Positive, Share, Steps, Widths
from wacbench.nn.autoencoder import MLP, AutoEncoder
from wacbench.nn.critic import Critics
from wacbench.nn.loop import Trainer
from wacbench.nn.mixture import BoundedMixture
from wacbench.nn.optimisers import Adam
from wacbench.nn.rows import Rows
from wacbench.nn.stage import Check, Stage, Update
from wacbench.nn.stopping import StableAssignments

Objective = Callable[[Tensor, Tensor], Tensor]


@dataclass(kw_only=True, eq=False, repr=False)
class DiWaC(AEGMM):
    """Starts from AE+GMM, then maximises each cluster's Wasserstein distance to the rest.

    Parameters
    ----------
    critic_hidden
        The widths of the critics' hidden layers.
    warmup_steps
        The length of the stage in which only the critics learn.
    warmup_rate
        Adam's rate in that stage.
    rate
        Adam's rate for the networks and the mixture, in the last stage.
    critic_rate
        The critics' rate in the last stage.
    check_every
        Steps between two checks of the assignments.
    tolerance
        Stop once under this share of the rows changed cluster between two checks.
    max_steps
        The most steps of the last stage.
    """

    critic_hidden: Widths = (256, 256)
    warmup_steps: Steps = 1000
    warmup_rate: Positive = 1e-3
    rate: Positive = 1e-5
    critic_rate: Positive = 1e-5
    check_every: Count = 500
    tolerance: Share = 0.001
    max_steps: Steps = 2000

    def _start(
        self, autoencoder: AutoEncoder, codes: Tensor, trainer: Trainer
    ) -> tuple[nn.Module, Tensor]:
        em = self._em_mixture(codes, trainer)
        model = DiWaCModel(
            autoencoder.encoder,
            BoundedMixture(em, codes),
            Critics(autoencoder.widths[0], self.critic_hidden, self.n_clusters),
            StableAssignments(len(codes), self.tolerance),
        )
        return model, em(codes).argmax(dim=1)

    def _stages(self, model: "DiWaCModel", rows: Rows, codes: Tensor) -> Iterator[Stage]:
        stage = partial(Stage, batch_size=self.batch_size, order="uniform")

        # Step 3 (Eq. 46). Only the critics learn, so the memberships are computed once.
        with torch.no_grad():
            memberships = model.mixture(codes).exp()

        def warmup_loss(index: Tensor) -> Tensor:
            return -centred_objective(memberships[index], model.critics(rows[index]))

        yield stage(
            name="warm-up",
            moves_clusters=False,
            state=model.critics,
            steps=self.warmup_steps,
            batch=lambda index: index,
            updates=[Update(warmup_loss, Adam((model.critics.parameters(), self.warmup_rate)))],
        )

        # Step 4 (Eq. 47): one ascent for the encoder, the mixture and the critics together.
        objective = self._core_objective(model)
        adam = Adam(
            (model.encoder.parameters(), self.rate),
            (model.mixture.parameters(), self.rate),
            (model.critics.parameters(), self.critic_rate),
        )
        yield stage(
            name="core",
            state=model,
            steps=self.max_steps,
            batch=rows.__getitem__,
            updates=[Update(lambda x: -objective(model(x).exp(), model.critics(x)), adam)],
            check=Check(
                self.check_every, lambda step: model.stable(step, rows.map(model).argmax(1))
            ),
        )

    def _core_objective(self, model: "DiWaCModel") -> Objective:
        return centred_objective

    def _planned_steps(self, n_rows: int) -> int:
        return self.warmup_steps + self.max_steps


class DiWaCModel(nn.Module):
    def __init__(
        self, encoder: MLP, mixture: BoundedMixture, critics: Critics, stable: StableAssignments
    ) -> None:
        super().__init__()
        self.encoder, self.mixture, self.critics, self.stable = encoder, mixture, critics, stable

    def forward(self, x: Tensor) -> Tensor:
        """ln tau: (B, D) -> (B, K)"""
        return self.mixture.forward(self.encoder(x))


def objective(memberships: Tensor, proportions: Tensor, critic_values: Tensor) -> Tensor:
    """Eq. 42: E[sum_k (tau_k - pi_k) C_k]. Shapes (B, K), (K,) and (B, K)."""
    return ((memberships - proportions) * critic_values).sum(dim=1).mean()


def centred_objective(memberships: Tensor, critic_values: Tensor) -> Tensor:
    """Eq. 42 with pi = E[tau] inside the gradient, so that a critic's offset pays nothing."""
    return objective(memberships, memberships.mean(dim=0), critic_values)
