"""TURTLE: Gadetsky, Jiang and Brbić (2024), Let Go of Your Labels with Unsupervised Transfer."""

from collections.abc import Iterator
from dataclasses import dataclass

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from wacbench.methods.settings import Count, Positive, Steps
from wacbench.methods.standalone import StandaloneClusterer
from wacbench.nn.loop import Trainer
from wacbench.nn.optimisers import Adam
from wacbench.nn.rows import Rows
from wacbench.nn.stage import Stage, Update


@dataclass(kw_only=True, eq=False, repr=False)
class TURTLE(StandaloneClusterer):
    """Seeks the balanced labelling that a linear classifier learns with the widest margin.

    It is meant for pretrained features.

    Parameters
    ----------
    balance_weight
        The paper's gamma, the weight of the clusters' entropy.
    inner_steps
        The classifier's steps in a round.
    inner_rate
        Adam's rate for the classifier.
    rate
        Adam's rate for the labelling.
    max_steps
        The number of rounds.
    """

    batch_size: Count = 1000
    balance_weight: Positive = 10.0
    inner_steps: Count = 10
    inner_rate: Positive = 1e-3
    rate: Positive = 1e-2
    max_steps: Steps = 1000

    def _model(self, n_rows: int) -> nn.Module:
        return TURTLEModel(self.n_features_in_, self.n_clusters, self.balance_weight)

    def _stages(self, model: "TURTLEModel", rows: Rows, trainer: Trainer) -> Iterator[Stage]:
        def batch(index: Tensor) -> tuple[Tensor, Tensor]:
            x = rows[index]
            return x, model(x).exp()

        inner = Adam((model.classifier.parameters(), self.inner_rate))
        outer = Adam(([model.directions, model.lengths, model.bias], self.rate))
        yield Stage(
            name="rounds",
            state=model,
            steps=self.max_steps,
            batch_size=self.batch_size,
            batch=batch,
            updates=[
                Update(model.inner_loss, inner, self.inner_steps, name="classifier"),
                Update(model.loss, outer, name="labelling"),
            ],
        )

    def _planned_steps(self, n_rows: int) -> int:
        return self.max_steps


class TURTLEModel(nn.Module):
    def __init__(self, n_features: int, n_clusters: int, balance_weight: float) -> None:
        super().__init__()
        self.classifier, self.balance_weight = nn.Linear(n_features, n_clusters), balance_weight
        # The labelling is linear too, with weight normalisation.
        start = nn.Linear(n_features, n_clusters).requires_grad_(False)
        self.directions, self.bias = nn.Parameter(start.weight.data), nn.Parameter(start.bias.data)
        self.lengths = nn.Parameter(start.weight.norm(dim=1, keepdim=True))

    def forward(self, x: Tensor) -> Tensor:
        weight = self.lengths * F.normalize(self.directions)
        return F.linear(x, weight, self.bias).log_softmax(dim=1)

    def inner_loss(self, batch: tuple[Tensor, Tensor]) -> Tensor:
        x, labels = batch
        return F.cross_entropy(self.classifier(x), labels.detach())

    def loss(self, batch: tuple[Tensor, Tensor]) -> Tensor:
        """No gradient flows through the classifier's training."""
        x, labels = batch
        shares = labels.mean(dim=0)
        entropy = -(shares * shares.clamp(min=torch.finfo(x.dtype).tiny).log()).sum()
        return F.cross_entropy(self.classifier(x).detach(), labels) - self.balance_weight * entropy
