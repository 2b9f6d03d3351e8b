"""DEC: Xie, Girshick and Farhadi (2016), Unsupervised Deep Embedding for Clustering Analysis."""

from collections.abc import Iterator
from dataclasses import dataclass

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from wacbench.methods.initial_centres import CentresOnCodes
from wacbench.methods.settings import Count, Positive, Share, Steps
from wacbench.nn.autoencoder import MLP, AutoEncoder
from wacbench.nn.loop import Trainer
from wacbench.nn.optimisers import SGD, Optimiser
from wacbench.nn.rows import Rows, in_blocks
from wacbench.nn.stage import Check, Stage, Update
from wacbench.nn.stopping import StableAssignments


@dataclass(kw_only=True, eq=False, repr=False)
class DEC(CentresOnCodes):
    """Pulls the codes towards k-means centres by training on its own sharpened assignments.

    Parameters
    ----------
    rate
        The learning rate after pretraining.
    kernel_width
        The distance at which Student's kernel has fallen to half. Where the centres lie closer
        together than that, the assignments are nearly flat, and training merges clusters.
    refresh_every
        Steps between two new targets, and between two checks.
    tolerance
        Stop once under this share of the rows changed cluster between two checks.
    max_steps
        The most steps after pretraining.
    """

    rate: Positive = 0.01
    kernel_width: Positive = 1.0
    refresh_every: Count = 160
    tolerance: Share = 0.001
    max_steps: Steps = 3200

    def _start(
        self, autoencoder: AutoEncoder, codes: Tensor, trainer: Trainer
    ) -> tuple[nn.Module, Tensor]:
        centres = self._first_centres(codes, trainer)
        model = self._model(autoencoder, centres, len(codes))
        return model, in_blocks(lambda block: torch.cdist(block, centres).argmin(dim=1), codes)

    def _stages(self, model: "DECModel", rows: Rows, codes: Tensor) -> Iterator[Stage]:
        def refresh(step: int) -> str | None:
            soft = rows.map(model).exp()
            model.target.copy_(sharpened(soft))
            return model.stable.forward(step, soft.argmax(dim=1))

        yield Stage(
            name="cluster",
            state=model,
            steps=self.max_steps,
            batch_size=self.batch_size,
            order="stored",
            batch=lambda index: (rows[index], model.target[index]),
            updates=[Update(model.loss, self._optimiser(model))],
            check=Check(self.refresh_every, refresh),
        )

    def _model(self, autoencoder: AutoEncoder, centres: Tensor, n_rows: int) -> "DECModel":
        return DECModel(autoencoder.encoder, centres, n_rows, self.tolerance, self.kernel_width)

    def _optimiser(self, model: "DECModel") -> Optimiser:
        return SGD((model.parameters(), self.rate), momentum=0.9)

    def _planned_steps(self, n_rows: int) -> int:
        return self.max_steps


class DECModel(nn.Module):
    target: Tensor

    def __init__(
        self, encoder: MLP, centres: Tensor, n_rows: int, tolerance: float, kernel_width: float
    ) -> None:
        super().__init__()
        self.encoder, self.kernel_width = encoder, kernel_width
        self.centres = nn.Parameter(centres)
        self.stable = StableAssignments(n_rows, tolerance)
        self.register_buffer("target", torch.zeros(n_rows, len(centres)))

    def forward(self, x: Tensor) -> Tensor:
        return self.log_kernel(self.encoder(x))

    def log_kernel(self, codes: Tensor) -> Tensor:
        """ln q: Student's t kernel with one degree of freedom, normalised over the centres."""
        squares = (codes[:, None] - self.centres).square().sum(dim=2)
        return F.log_softmax(-(squares / self.kernel_width**2).log1p(), dim=1)

    def loss(self, batch: tuple[Tensor, Tensor]) -> Tensor:
        x, target = batch
        return F.kl_div(self(x), target, reduction="batchmean")


def sharpened(soft: Tensor) -> Tensor:
    """The target p from q (N, K). The cluster frequencies are over all rows, never a batch."""
    weights = soft.square() / soft.sum(dim=0)
    return weights / weights.sum(dim=1, keepdim=True)
