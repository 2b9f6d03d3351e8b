"""VaDE: Jiang et al. (2017), Variational Deep Embedding."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from wacbench.methods.deep import DeepClusterer
from wacbench.methods.settings import Count, Positive, Share, Steps
from wacbench.nn.autoencoder import AutoEncoder
from wacbench.nn.batches import steps_per_epoch
from wacbench.nn.centres import kmeans_centres
from wacbench.nn.em import EM, EMStart
from wacbench.nn.linear import Linear
from wacbench.nn.loop import Trainer
from wacbench.nn.optimisers import Adam, Factors
from wacbench.nn.pretraining import Reconstruction, reconstruction_error
from wacbench.nn.rows import Rows, in_blocks
from wacbench.nn.stage import Stage, Update

# Keeps every variance, and its inverse, far from float32's overflow.
LOG_VARIANCE_BOUND = 20.0


@dataclass(kw_only=True, eq=False, repr=False)
class VaDE(DeepClusterer):
    """A variational auto-encoder whose prior is a diagonal Gaussian mixture.

    Parameters
    ----------
    reconstruction
        "squared" or "cross-entropy".
    reconstruction_weight
        Its weight in the loss.
    variance_start
        The log-variance head starts "narrow" or "random".
    mixture_start
        The prior starts from "em", or from "kmeans" with unit variances.
    em_start
        "best-kmeans" runs EM once, from the best of `em_starts` k-means fits. "likeliest" keeps
        the best of `em_starts` EM fits.
    em_starts
        How many starts.
    em_rows
        EM fits at most so many random rows.
    variance_floor
        Added to every variance.
    epochs
        The length of training after pretraining.
    rate
        Adam's rate for the networks.
    mixture_rate
        Adam's rate for the prior.
    ramp_steps
        Both rates rise from zero over so many steps.
    decay
        The rates' factor.
    decay_every
        Epochs between two decays.
    decay_floor
        The rates stop falling at this share.
    """

    batch_size: Count = 100
    pretrain_batch_size: Count | None = 256
    reconstruction: Reconstruction = "squared"
    reconstruction_weight: Positive = 1.0
    variance_start: Literal["narrow", "random"] = "narrow"
    mixture_start: Literal["em", "kmeans"] = "em"
    em_start: EMStart = "best-kmeans"
    em_starts: Count = 10
    em_rows: Count = 20_000
    variance_floor: Positive = 1e-3
    epochs: Steps = 12
    rate: Positive = 5e-4
    mixture_rate: Positive = 2e-3
    ramp_steps: Steps = 0
    decay: Share = 0.9
    decay_every: Count = 10
    decay_floor: Share = 0.1

    def _start(
        self, autoencoder: AutoEncoder, codes: Tensor, trainer: Trainer
    ) -> tuple[nn.Module, Tensor]:
        def fit_kmeans(seed: int) -> dict[str, NDArray[Any]]:
            centres = kmeans_centres(codes, self.n_clusters, self.em_starts, seed)["centres"]
            return {"means": centres, "covariances": np.ones_like(centres)}

        em = EM(self.n_clusters, "diag", self.em_starts, self.em_start, self.variance_floor)
        fit_em = partial(em.parameters, codes, self.em_rows)
        fit = fit_em if self.mixture_start == "em" else fit_kmeans
        start = trainer.cached_fit(self.mixture_start, fit)
        prior = Prior(start["means"], start["covariances"]).to(codes.device)
        model = VaDEModel(autoencoder, prior, self.reconstruction, self.reconstruction_weight)
        with torch.no_grad():
            if self.variance_start == "narrow":
                # A random head draws z with a spread of about 1, whatever the codes' scale.
                # Unlearning that can wreck the pretrained codes, so start at a tenth of theirs.
                model.log_variance.weight.zero_()
                model.log_variance.bias.copy_((codes.var(dim=0).mean() / 100).log())
            return model, in_blocks(prior, codes).argmax(dim=1)

    def _stages(self, model: "VaDEModel", rows: Rows, codes: Tensor) -> Iterator[Stage]:
        period = self.decay_every * steps_per_epoch(len(rows), self.batch_size)
        networks = [*model.autoencoder.parameters(), *model.log_variance.parameters()]
        adam = Adam((networks, self.rate), (model.prior.parameters(), self.mixture_rate), eps=1e-4)

        def schedule(step: int) -> Factors:
            # Adam's first steps move every weight by the full rate. At 2e-3 that throws the
            # pretrained codes out of the mixture, and clusters merge.
            ramp = min(1.0, (step + 1) / max(self.ramp_steps, 1))
            return Factors(ramp * max(self.decay ** (step // period), self.decay_floor))

        yield Stage(
            name="cluster",
            state=model,
            steps=self._planned_steps(len(rows)),
            batch_size=self.batch_size,
            batch=rows.__getitem__,
            updates=[Update(model.loss, adam)],
            schedule=schedule,
        )

    def _planned_steps(self, n_rows: int) -> int:
        return self.epochs * steps_per_epoch(n_rows, self.batch_size)

    def _reconstruction(self) -> Reconstruction:
        return self.reconstruction


class Prior(nn.Module):
    """The proportions start uniform, whatever EM found."""

    def __init__(self, means: NDArray[Any], variances: NDArray[Any]) -> None:
        super().__init__()
        self.logits = nn.Parameter(torch.zeros(len(means)))
        self.means = nn.Parameter(torch.tensor(means).float().contiguous())
        self.log_variances = nn.Parameter(torch.tensor(variances).log().float().contiguous())

    def forward(self, codes: Tensor) -> Tensor:
        """ln gamma: (B, d) -> (B, K)"""
        return (self.logits - self.cross_entropy(codes)).log_softmax(dim=1)

    def cross_entropy(self, mean: Tensor, variance: Tensor | None = None) -> Tensor:
        """-E[ln N(z; component)] up to a constant, for z of this mean and variance: (B, K)."""
        squares = (mean[:, None] - self.means).square()
        if variance is not None:
            squares = squares + variance[:, None]
        log_variances = _bounded(self.log_variances)
        return (log_variances + squares * (-log_variances).exp()).sum(dim=2) / 2


class VaDEModel(nn.Module):
    def __init__(
        self, autoencoder: AutoEncoder, prior: Prior, reconstruction: Reconstruction, weight: float
    ) -> None:
        super().__init__()
        self.autoencoder, self.prior = autoencoder, prior
        self.reconstruction: Reconstruction = reconstruction
        self.weight = weight
        # The encoder's last layer is the head for the mean; this one sits beside it.
        self.log_variance = Linear(autoencoder.widths[-2], autoencoder.widths[-1])

    def forward(self, x: Tensor) -> Tensor:
        return self.prior.forward(self.autoencoder.encoder(x))

    def loss(self, x: Tensor) -> Tensor:
        """The negative evidence lower bound, from one draw of z."""
        encoder = self.autoencoder.encoder
        hidden = encoder(x, len(encoder.layers) - 1)
        mean, log_variance = encoder.layers[-1](hidden), _bounded(self.log_variance(hidden))
        z = mean + (log_variance / 2).exp() * torch.randn_like(mean)

        error = x.shape[1] * reconstruction_error(
            self.autoencoder.decoder(z), x, self.reconstruction
        )
        log_gamma = self.prior.forward(z)
        log_ratio = log_gamma - self.prior.logits.log_softmax(dim=0)
        mismatch = log_gamma.exp() * (
            self.prior.cross_entropy(mean, log_variance.exp()) + log_ratio
        )
        entropy = (1 + log_variance).sum(dim=1) / 2
        return self.weight * error + (mismatch.sum(dim=1) - entropy).mean()


def _bounded(log_variance: Tensor) -> Tensor:
    return log_variance.clamp(-LOG_VARIANCE_BOUND, LOG_VARIANCE_BOUND)
