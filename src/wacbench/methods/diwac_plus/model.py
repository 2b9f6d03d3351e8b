"""What a fitted DiWaC+ holds, and how it labels a row."""

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from wacbench.methods.diwac_plus.embedding import Embedding
from wacbench.methods.diwac_plus.heads import Heads
from wacbench.methods.diwac_plus.walks import Graph
from wacbench.nn.autoencoder import MLP
from wacbench.nn.neighbours import nearest

# Points have length 1, which is too small an input for freshly drawn weights.
NETWORK_GAIN = 6.0
VOTERS = 5


class NearestPoints(nn.Module):
    """Follows borders of any shape: the nearest points vote, by their inverse squared distance."""

    points: Tensor
    clusters: Tensor

    def __init__(self, n_points: int, width: int, n_clusters: int) -> None:
        super().__init__()
        self.n_clusters = n_clusters
        self.register_buffer("points", torch.zeros(n_points, width))
        self.register_buffer("clusters", torch.zeros(n_points, dtype=torch.long))

    def forward(self, points: Tensor) -> Tensor:
        """ln tau: (B, width) -> (B, K)"""
        distances, voters = nearest(points, self.points, min(VOTERS, len(self.points)))
        weights = (-2 * (distances + 1e-9).log()).softmax(dim=1)
        votes = F.one_hot(self.clusters[voters], self.n_clusters) * weights[..., None]
        return votes.sum(dim=1).clamp(min=1e-30).log()


class DiWaCPlusModel(nn.Module):
    target: Tensor

    def __init__(
        self, embedding: Embedding, graph: Graph, heads: Heads, network: MLP | NearestPoints
    ) -> None:
        super().__init__()
        self.embedding, self.graph, self.heads, self.network = embedding, graph, heads, network
        self.register_buffer("target", torch.zeros(len(graph.points), dtype=torch.long))

    def forward(self, x: Tensor) -> Tensor:
        """ln tau: (B, D) -> (B, K)"""
        return self.from_points(self.embedding(x))

    def from_points(self, points: Tensor) -> Tensor:
        if isinstance(self.network, NearestPoints):
            return self.network.forward(points)
        return self.network.forward(NETWORK_GAIN * points).log_softmax(dim=1)
