"""Many cheap clusterings trained side by side, and the groups of rows that they agree on."""

import torch
from torch import Tensor, nn

from wacbench.methods.diwac_plus.embedding import principal_axes
from wacbench.nn.centres import closeness, kmeans_centres
from wacbench.nn.linear import affine, times_transposed_anywhere
from wacbench.nn.rows import BLOCK_ROWS

# The principal components of the votes that k-means reads: for each cluster, and at most.
VOTE_COMPONENTS, MOST_COMPONENTS = 4, 200
# Clusters times heads. Hundreds of clusters get fewer heads, so that they fit in memory.
MOST_VOTES = 12_800


class Heads(nn.Module):
    """Linear softmax heads whose weights have a fixed length, so that none draws a fine border."""

    def __init__(self, width: int, n_clusters: int, n_heads: int, sharpness: float) -> None:
        super().__init__()
        self.sharpness = sharpness
        n_heads = min(n_heads, max(1, MOST_VOTES // n_clusters))
        self.directions = nn.Parameter(torch.randn(n_clusters, n_heads, width) / 2)
        self.biases = nn.Parameter(torch.zeros(n_clusters, n_heads))

    def forward(self, points: Tensor) -> Tensor:
        """tau: (B, width) -> (B, K, heads)"""
        # A softmax ignores what the clusters' weights have in common, so it must not count.
        weights = self.directions - self.directions.mean(dim=0)
        lengths = (weights.square().sum(dim=2, keepdim=True).mean(dim=0) + 1e-12).sqrt()
        weights = self.sharpness * weights / lengths
        logits = affine(points, weights.flatten(0, 1), 2 * self.biases.flatten())
        return logits.view(-1, *self.biases.shape).softmax(dim=1)

    def pieces(self, points: Tensor, count: int, starts: int, seed: int) -> Tensor:
        """k-means on the votes, which are all the heads' memberships of a point side by side."""

        def votes(part: Tensor) -> Tensor:
            return self.forward(part).flatten(1)

        parts = points.split(BLOCK_ROWS)
        components = min(VOTE_COMPONENTS * len(self.biases), MOST_COMPONENTS)
        axes = principal_axes(votes, parts, components)[1]
        places = torch.cat([times_transposed_anywhere(votes(part), axes.T) for part in parts])
        centres = kmeans_centres(places, count, starts, seed)["centres"]
        return closeness(places, torch.tensor(centres, device=places.device)).argmax(dim=1)
