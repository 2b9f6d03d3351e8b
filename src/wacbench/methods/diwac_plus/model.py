"""What a fitted DiWaC+ holds, and how it labels a row."""

from typing import Any

import torch
import torch.nn.functional as F
from numpy.typing import NDArray
from torch import Tensor, nn

from wacbench.methods.diwac_plus.embedding import Embedding
from wacbench.nn.autoencoder import MLP
from wacbench.nn.neighbours import nearest

# Points have length 1, which is too small an input for freshly drawn weights.
NETWORK_GAIN = 6.0
HIDDEN, RATE, VOTERS = 256, 2e-3, 5


class NearestPoints(nn.Module):
    """Follows borders of any shape: the nearest points vote, by their inverse squared distance."""

    points: Tensor
    clusters: Tensor

    def __init__(self, points: Tensor, clusters: Tensor, n_clusters: int) -> None:
        super().__init__()
        self.n_clusters = n_clusters
        self.register_buffer("points", points)
        self.register_buffer("clusters", clusters)

    def forward(self, points: Tensor) -> Tensor:
        """ln tau: (B, width) -> (B, K)"""
        distances, voters = nearest(points, self.points, min(VOTERS, len(self.points)))
        weights = (-2 * (distances + 1e-9).log()).softmax(dim=1)
        votes = F.one_hot(self.clusters[voters], self.n_clusters) * weights[..., None]
        return votes.sum(dim=1).clamp(min=1e-30).log()


class Predictor(nn.Module):
    def __init__(self, embedding: Embedding, network: MLP | NearestPoints) -> None:
        super().__init__()
        self.embedding, self.network = embedding, network

    def forward(self, x: Tensor) -> Tensor:
        """ln tau: (B, D) -> (B, K)"""
        return self.from_points(self.embedding(x))

    def from_points(self, points: Tensor) -> Tensor:
        if isinstance(self.network, NearestPoints):
            return self.network.forward(points)
        return self.network.forward(NETWORK_GAIN * points).log_softmax(dim=1)


def network_for(state: dict[str, NDArray[Any]], n_clusters: int) -> MLP | NearestPoints:
    """One of the sizes that a saved model has."""
    if (points := state.get("model/network.points")) is not None:
        clusters = torch.tensor(state["model/network.clusters"])
        return NearestPoints(torch.tensor(points), clusters, n_clusters)
    widths: list[int] = []
    while (weights := state.get(f"model/network.layers.{len(widths)}.weight")) is not None:
        widths.append(weights.shape[1])
    return MLP((*widths, n_clusters))
