"""GAR: Kilinc and Uysal (2018), clustering through pseudo supervision and graph-based activity
regularisation."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from wacbench.methods.settings import Count, ImageShape, Positive, Steps
from wacbench.methods.standalone import KMeansOnFeatures, checked_image_shape
from wacbench.nn.batches import steps_per_epoch
from wacbench.nn.centres import closeness
from wacbench.nn.layers import Conv, FlattenMaps, Stack
from wacbench.nn.linear import Linear
from wacbench.nn.loop import Trainer
from wacbench.nn.optimisers import Adam
from wacbench.nn.rows import Rows
from wacbench.nn.stage import Stage, Update

VIEWS, OUTPUTS_PER_VIEW = 8, 20
AFFINITY_WEIGHT, BALANCE_WEIGHT = 0.1, 1.0


@dataclass(kw_only=True, eq=False, repr=False)
class GAR(KMeansOnFeatures):
    """Learns which turn or mirror an image was given, with 20 specialised outputs for each.

    The clusters are those of k-means on the layer below the outputs.

    Parameters
    ----------
    image_shape
        The images' height and width.
    channels
        Of the first convolution.
    dense_size
        The width of the layer that k-means reads.
    rate
        Adam's rate.
    size_weight
        The weight of the outputs' sum of squares over a batch. The authors' is 1e-6 at 400 rows.
    epochs
        The length of training.
    """

    _block_rows = 256

    image_shape: ImageShape | None = None
    channels: Count = 32
    dense_size: Count = 2048
    batch_size: Count = 128
    rate: Positive = 1e-3
    size_weight: Positive = 3.125e-6
    epochs: Steps = 6
    kmeans_rows: Count = 10_000

    def _check_rows(self, X: Any) -> None:
        checked_image_shape(self.image_shape, X.shape[1])

    def _model(self, n_rows: int) -> nn.Module:
        shape = checked_image_shape(self.image_shape, self.n_features_in_)
        return GARModel(shape, self.channels, self.dense_size, self.n_clusters)

    def _stages(self, model: "GARModel", rows: Rows, trainer: Trainer) -> Iterator[Stage]:
        loss = partial(model.loss, size_weight=self.size_weight)
        yield Stage(
            name="views",
            state=model,
            steps=self._planned_steps(len(rows)),
            batch_size=self.batch_size,
            batch=rows.__getitem__,
            updates=[Update(loss, Adam((model.parameters(), self.rate)))],
            after=lambda: self._fit_centres(model, rows, trainer),
        )

    def _planned_steps(self, n_rows: int) -> int:
        return self.epochs * steps_per_epoch(n_rows, self.batch_size)


class GARModel(nn.Module):
    centres: Tensor

    def __init__(self, shape: tuple[int, int], channels: int, dense: int, n_clusters: int) -> None:
        super().__init__()
        self.shape = shape
        self.trunk = Stack(
            *_block(1, channels, dropout=0.2),
            *_block(channels, 2 * channels, dropout=0.3),
            FlattenMaps(),
            Linear(2 * channels * (max(shape) // 4) ** 2, dense),
            nn.ReLU(),
        )
        self.head = Stack(nn.Dropout(0.5), Linear(dense, VIEWS * OUTPUTS_PER_VIEW))
        self.register_buffer("centres", torch.zeros(n_clusters, dense))

    def forward(self, x: Tensor) -> Tensor:
        return closeness(self.features(x), self.centres)

    def features(self, x: Tensor) -> Tensor:
        features: Tensor = self.trunk(self._squared(x))
        return features

    def loss(self, x: Tensor, size_weight: float) -> Tensor:
        views = torch.randint(VIEWS, (len(x),), device=x.device)
        outputs = self.head(self.trunk(viewed(self._squared(x), views)))
        return pseudo_supervised_loss(outputs.view(-1, VIEWS, OUTPUTS_PER_VIEW), views, size_weight)

    def _squared(self, x: Tensor) -> Tensor:
        """Images (B, 1, S, S), centred on black, since a quarter turn must keep their shape."""
        height, width = (max(self.shape) - side for side in self.shape)
        margins = width // 2, width - width // 2, height // 2, height - height // 2
        return F.pad(x.view(-1, 1, *self.shape), margins)


def _block(inputs: int, channels: int, dropout: float) -> list[nn.Module]:
    first, second = Conv(inputs, channels, 3, padding=1), Conv(channels, channels, 3, padding=1)
    for layer in (first, second):
        nn.init.xavier_uniform_(layer.weight)
        nn.init.zeros_(layer.get_parameter("bias"))
    # The last ReLU comes after the pooling, where it gives the same for a quarter of the work.
    return [first, nn.ReLU(inplace=True), second, nn.MaxPool2d(2), nn.ReLU(), nn.Dropout(dropout)]


def viewed(images: Tensor, views: Tensor) -> Tensor:
    """View v is v quarter turns, and from 4 on a mirroring after them."""
    turned = torch.stack([images.rot90(turns, (2, 3)) for turns in range(4)])
    return torch.cat([turned, turned.flip(4)])[views, torch.arange(len(views), device=views.device)]


def pseudo_supervised_loss(outputs: Tensor, views: Tensor, size_weight: float) -> Tensor:
    """`outputs` is (B, views, outputs per view), and one softmax spans both of the last."""
    activity = outputs.relu().transpose(0, 1)
    affinity = activity.mT @ activity
    energy = affinity.diagonal(dim1=1, dim2=2)
    balance = _off_diagonal_share(energy[:, :, None] * energy[:, None, :])
    return (
        F.cross_entropy(outputs.logsumexp(dim=2), views)
        + AFFINITY_WEIGHT * _off_diagonal_share(affinity)
        + BALANCE_WEIGHT * (1 - balance)
        + size_weight * outputs.square().sum()
    )


def _off_diagonal_share(matrices: Tensor) -> Tensor:
    """The mean off-diagonal entry over the mean diagonal one, averaged over the matrices."""
    trace = matrices.diagonal(dim1=1, dim2=2).sum(dim=1)
    others = matrices.sum(dim=(1, 2)) - trace
    return (others / ((matrices.shape[1] - 1) * trace + 1e-7)).mean()
