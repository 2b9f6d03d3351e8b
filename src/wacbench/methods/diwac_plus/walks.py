"""Random walks on a graph of neighbours, and Wasserstein separation in their diffusion metric.

Two walks leave one random row, and end at a and b. Call two rows close when walks reach them from
the same places. In that metric, the best linear critic of cluster k brings Eq. 42's term to
sqrt(cov(tau_k(a), tau_k(b))), so no critic has to be trained. docs/diwac-plus.md derives this.
"""

from typing import Any

import numpy as np
import torch
import torch.nn.functional as F
from numpy.typing import NDArray
from torch import Tensor, nn

from wacbench.nn.neighbours import nearest

# Keeps the root's slope finite for an empty cluster.
COVARIANCE_FLOOR = 1e-5


def separation(memberships: Tensor) -> Tensor:
    """(2, B, K, ...) at the two ends of B pairs of walks -> (...)"""
    together = (memberships[0] * memberships[1]).mean(dim=0)
    covariances = together - memberships.mean(dim=(0, 1)).square()
    return (covariances.clamp(min=0) + COVARIANCE_FLOOR).sqrt().sum(dim=0)


def separation_terms(inside: NDArray[Any], sizes: NDArray[Any], balance: float) -> NDArray[Any]:
    """Of clusters in which both walks end with the chance `inside`, and one with `sizes`.

    A cluster that no walk leaves earns (size (1 - size)) ^ `balance`. That is Eq. 42 at 0.5, and
    at 0 a small cluster earns as much as a large one.
    """
    variances = np.maximum(sizes * (1 - sizes), 1e-12)
    terms: NDArray[Any] = np.sqrt(np.maximum(inside - sizes**2, 0)) * variances ** (balance - 0.5)
    return terms


def nearest_others(points: Tensor, count: int) -> Tensor:
    return nearest(points, points, count + 1)[1][:, 1:]


class Graph(nn.Module):
    """Some of the rows, as points, each linked to its nearest others.

    At each step, a walk is as likely to stay as to follow one of its point's links.
    """

    points: Tensor
    links: Tensor

    def __init__(self, n_points: int, width: int, neighbours: int) -> None:
        super().__init__()
        self.register_buffer("points", torch.zeros(n_points, width))
        self.register_buffer("links", torch.zeros(n_points, neighbours, dtype=torch.long))

    def ends(self, starts: Tensor, length: int) -> Tensor:
        """(B,) -> (2 B, width): where a first walk from each start ends, and then a second."""
        places = starts.repeat(2)
        for _ in range(length):
            turns = torch.randint_like(places, self.links.shape[1])
            places = places.where(torch.randint_like(places, 2) == 0, self.links[places, turns])
        return self.points[places]

    def joint(self, pieces: Tensor, n_pieces: int, length: int) -> Tensor:
        """(n_pieces, n_pieces): the exact chance that a pair of walks ends in each two pieces."""
        reached = F.one_hot(pieces, n_pieces).float()
        for _ in range(length):
            reached = (reached + F.embedding_bag(self.links, reached, mode="mean")) / 2
        return reached.double().T @ reached.double() / len(reached)
