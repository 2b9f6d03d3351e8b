"""GeWaC: Harchaoui (2020), Wasserstein Clustering, section 2."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

import torch
from numpy.typing import NDArray
from sklearn.utils import check_random_state
from sklearn.utils.validation import check_is_fitted
from torch import Tensor, nn

from wacbench.methods.ae_gmm import AEGMM
from wacbench.methods.settings import Count, Positive, Share, Steps, Widths
from wacbench.nn.autoencoder import AutoEncoder
from wacbench.nn.critic import Critics
from wacbench.nn.loop import Trainer
from wacbench.nn.mixture import BoundedMixture
from wacbench.nn.optimisers import Adam
from wacbench.nn.rows import Rows
from wacbench.nn.stage import Check, Stage, Update
from wacbench.nn.stopping import StableAssignments


@dataclass(kw_only=True, eq=False, repr=False)
class GeWaC(AEGMM):
    """Starts from AE+GMM, then trains the mixture and decoder as a Wasserstein GAN's generator.

    One step is a round of Algorithm 1: `critic_steps` for the critic, then one for the rest.

    Parameters
    ----------
    proportions
        "fixed" at the start's, or "learned".
    critic_steps
        The critic's steps in a round.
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

    proportions: Literal["fixed", "learned"] = "fixed"
    critic_hidden: Widths = (256, 256)
    critic_steps: Count = 5
    warmup_steps: Steps = 1000
    warmup_rate: Positive = 1e-3
    rate: Positive = 1e-5
    critic_rate: Positive = 1e-3
    check_every: Count = 300
    tolerance: Share = 0.001
    max_steps: Steps = 600

    def sample(self, cluster: int, n_samples: int = 1, random_state: Any = None) -> NDArray[Any]:
        """New rows from one cluster, in the units of the training data."""
        check_is_fitted(self)
        if cluster not in range(self.n_clusters):
            raise ValueError(f"cluster must be from 0 to {self.n_clusters - 1}, not {cluster!r}")
        model = self.model_
        assert isinstance(model, GeWaCModel)
        noise = check_random_state(random_state).standard_normal((1, n_samples, self.code_size))
        with torch.no_grad():
            codes = model.mixture.reparameterise(torch.tensor(noise).to(model.mixture.means))[
                cluster
            ]
            return (model.autoencoder.decoder.forward(codes) / self.input_scale).cpu().numpy()

    def _start(
        self, autoencoder: AutoEncoder, codes: Tensor, trainer: Trainer
    ) -> tuple[nn.Module, Tensor]:
        em = self._em_mixture(codes, trainer)
        mixture = BoundedMixture(em, codes)
        mixture.logits.requires_grad_(self.proportions == "learned")
        critic = Critics(autoencoder.widths[0] + self.code_size, self.critic_hidden, 1)
        stable = StableAssignments(len(codes), self.tolerance)
        return GeWaCModel(autoencoder, mixture, critic, stable), em(codes).argmax(dim=1)

    def _stages(self, model: "GeWaCModel", rows: Rows, codes: Tensor) -> Iterator[Stage]:
        # Step 3 (Eq. 14). Only the critic learns, so the codes are still the start's.
        yield Stage(
            name="warm-up",
            moves_clusters=False,
            state=model,
            steps=self.warmup_steps,
            batch_size=self.batch_size,
            batch=lambda index: joined(rows[index], codes[index]),
            updates=[
                Update(model.critic_loss, Adam((model.critic.parameters(), self.warmup_rate)))
            ],
        )

        # Step 4 (Eq. 15). The encoder stands still during a round's critic steps,
        # so one pass through it serves the whole round.
        def encoded(index: Tensor) -> Tensor:
            x = rows[index]
            return joined(x, model.autoencoder.encoder(x))

        mixture = [p for p in model.mixture.parameters() if p.requires_grad]
        critic_adam = Adam((model.critic.parameters(), self.critic_rate))
        generator_adam = Adam((model.autoencoder.parameters(), self.rate), (mixture, self.rate))
        yield Stage(
            name="core",
            state=model,
            steps=self.max_steps,
            batch_size=self.batch_size,
            batch=encoded,
            updates=[
                Update(model.critic_loss, critic_adam, repeats=self.critic_steps, name="critic"),
                Update(model.generator_loss, generator_adam, name="generator"),
            ],
            check=Check(
                self.check_every, lambda step: model.stable(step, rows.map(model).argmax(1))
            ),
        )

    def _planned_steps(self, n_rows: int) -> int:
        return self.warmup_steps + self.max_steps


class GeWaCModel(nn.Module):
    def __init__(
        self,
        autoencoder: AutoEncoder,
        mixture: BoundedMixture,
        critic: Critics,
        stable: StableAssignments,
    ) -> None:
        super().__init__()
        self.autoencoder, self.mixture = autoencoder, mixture
        self.critic, self.stable = critic, stable

    def forward(self, x: Tensor) -> Tensor:
        """Eq. 6, in logs."""
        return self.mixture.forward(self.autoencoder.encoder(x))

    def critic_loss(self, real: Tensor) -> Tensor:
        """Algorithm 2."""
        with torch.no_grad():
            generated = self.generate(len(real))
        return -self.distance(real.detach(), generated)

    def generator_loss(self, real: Tensor) -> Tensor:
        """Algorithm 3."""
        return self.distance(real, self.generate(len(real)))

    def generate(self, n_rows: int) -> Tensor:
        """Eq. 8: equally many rows from each cluster, cluster after cluster."""
        n_clusters, code_size = self.mixture.means.shape
        shape = n_clusters, math.ceil(n_rows / n_clusters), code_size
        noise = torch.randn(shape, device=self.mixture.means.device)
        codes = self.mixture.reparameterise(noise).flatten(0, 1)
        return joined(self.autoencoder.decoder(codes), codes)

    def distance(self, real: Tensor, generated: Tensor) -> Tensor:
        """Eq. 9: the critic's mean on real rows, less its means on the clusters, weighted by pi."""
        values = self.critic.forward(torch.cat([real, generated]))
        proportions = self.mixture.proportions()
        by_cluster = values[len(real) :].view(len(proportions), -1).mean(dim=1)
        return values[: len(real)].mean() - (proportions * by_cluster).sum()


def joined(x: Tensor, codes: Tensor) -> Tensor:
    """The concatenation trick (section 2.2): the critic sees each row beside its code."""
    return torch.cat([x, codes], dim=1)
