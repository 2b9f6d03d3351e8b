"""Many linear clusterings that maximise the separation side by side, and their pooled votes."""

from typing import Any

import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from wacbench.methods.diwac_plus.embedding import principal_axes
from wacbench.nn.linear import affine, times_transposed_anywhere
from wacbench.nn.rows import BLOCK_ROWS

# The length of a head's weights, Adam's rate, and the steps of a walk.
SHARPNESS, RATE, WALK_LENGTH = 22.0, 0.1, 4
# The principal components of the votes that k-means reads: for each cluster, and at most.
VOTE_COMPONENTS, MOST_COMPONENTS = 4, 200
# Clusters times heads. Hundreds of clusters get fewer heads, so that they fit in memory.
MOST_VOTES = 12_800
# Keeps the root's slope finite for an empty cluster.
COVARIANCE_FLOOR = 1e-5


class Heads(nn.Module):
    """Linear softmax heads whose weights have a fixed length, so that none draws a fine border."""

    def __init__(self, width: int, n_clusters: int, n_heads: int) -> None:
        super().__init__()
        n_heads = min(n_heads, max(1, MOST_VOTES // n_clusters))
        self.directions = nn.Parameter(torch.randn(n_clusters, n_heads, width) / 2)
        self.biases = nn.Parameter(torch.zeros(n_clusters, n_heads))

    def forward(self, points: Tensor) -> Tensor:
        """tau: (B, width) -> (B, K, heads)"""
        # A softmax ignores what the clusters' weights have in common, so it must not count.
        weights = self.directions - self.directions.mean(dim=0)
        lengths = (weights.square().sum(dim=2, keepdim=True).mean(dim=0) + 1e-12).sqrt()
        weights = SHARPNESS * weights / lengths
        logits = affine(points, weights.flatten(0, 1), 2 * self.biases.flatten())
        return logits.view(-1, *self.biases.shape).softmax(dim=1)

    def votes(self, points: Tensor) -> NDArray[Any]:
        """The principal components of all the heads' memberships of each point, side by side."""

        def memberships(part: Tensor) -> Tensor:
            return self.forward(part).flatten(1)

        parts = points.split(BLOCK_ROWS)
        components = min(VOTE_COMPONENTS * len(self.biases), MOST_COMPONENTS)
        axes = principal_axes(memberships, parts, components)[1]
        votes = [times_transposed_anywhere(memberships(part), axes.T) for part in parts]
        return torch.cat(votes).cpu().numpy()


def ends_of_walks(links: Tensor, starts: Tensor) -> Tensor:
    """(B,) -> (2 B,): where a first walk from each start ends, and then a second.

    At each step, a walk is as likely to stay as to follow one of its row's links.
    """
    rows = starts.repeat(2)
    for _ in range(WALK_LENGTH):
        turns = torch.randint_like(rows, links.shape[1])
        rows = rows.where(torch.randint_like(rows, 2) == 0, links[rows, turns])
    return rows


def sampled_separation(memberships: Tensor) -> Tensor:
    """(2, B, K, ...) at the two ends of B pairs of walks -> (...): Eq. 42, as in judge.py."""
    together = (memberships[0] * memberships[1]).mean(dim=0)
    covariances = together - memberships.mean(dim=(0, 1)).square()
    return (covariances.clamp(min=0) + COVARIANCE_FLOOR).sqrt().sum(dim=0)
