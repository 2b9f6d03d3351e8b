"""DCN: Yang, Fu, Sidiropoulos and Hong (2017), Towards K-means-friendly Spaces."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from wacbench.methods.initial_centres import CentresOnCodes
from wacbench.methods.settings import Positive, Steps
from wacbench.nn.autoencoder import AutoEncoder
from wacbench.nn.centres import closeness
from wacbench.nn.loop import Trainer
from wacbench.nn.optimisers import Adam
from wacbench.nn.rows import Rows, in_blocks
from wacbench.nn.stage import Stage, Update

# A centre starts as the mean of so many rows, so that the first batches cannot throw it.
START_COUNT = 100.0


@dataclass(kw_only=True, eq=False, repr=False)
class DCN(CentresOnCodes):
    """An auto-encoder whose codes are pulled to their nearest centres, which follow them online.

    Parameters
    ----------
    clustering_weight
        The paper's lambda: half of it weighs a code's squared distance to its centre.
    rate
        Adam's rate after pretraining.
    max_steps
        The steps after pretraining.
    """

    _probabilistic = False

    clustering_weight: Positive = 1.0
    rate: Positive = 1e-4
    max_steps: Steps = 2800

    def _start(
        self, autoencoder: AutoEncoder, codes: Tensor, trainer: Trainer
    ) -> tuple[nn.Module, Tensor]:
        centres = self._first_centres(codes, trainer)
        start = in_blocks(partial(closeness, centres=centres), codes).argmax(dim=1)
        return DCNModel(autoencoder, centres, self.clustering_weight), start

    def _stages(self, model: "DCNModel", rows: Rows, codes: Tensor) -> Iterator[Stage]:
        yield Stage(
            name="cluster",
            state=model,
            steps=self.max_steps,
            batch_size=self.batch_size,
            batch=rows.__getitem__,
            updates=[Update(model.loss, Adam((model.parameters(), self.rate)))],
        )

    def _planned_steps(self, n_rows: int) -> int:
        return self.max_steps


class DCNModel(nn.Module):
    centres: Tensor
    counts: Tensor

    def __init__(self, autoencoder: AutoEncoder, centres: Tensor, weight: float) -> None:
        super().__init__()
        self.autoencoder, self.weight = autoencoder, weight
        self.register_buffer("centres", centres)
        self.register_buffer("counts", centres.new_full((len(centres), 1), START_COUNT))

    def forward(self, x: Tensor) -> Tensor:
        return closeness(self.autoencoder.encoder(x), self.centres)

    def loss(self, x: Tensor) -> Tensor:
        """It also moves each centre, to the mean of all the codes that it has been given."""
        codes = self.autoencoder.encoder(x)
        with torch.no_grad():
            nearest = closeness(codes, self.centres).argmax(dim=1)
            members = torch.eye(len(self.centres), device=x.device)[nearest]
            targets = self.centres[nearest]
            self.counts.add_(members.sum(dim=0)[:, None])
            self.centres.add_(members.T @ (codes - targets) / self.counts)
        error = F.mse_loss(self.autoencoder.decoder(codes), x, reduction="sum")
        return (error + self.weight / 2 * F.mse_loss(codes, targets, reduction="sum")) / len(x)
