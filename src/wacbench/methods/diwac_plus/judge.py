"""Chooses among the proposals, by Wasserstein separation in a diffusion metric and by agreement.

Call two rows close when random walks reach them from the same places. In that metric, the best
linear critic of cluster k brings Eq. 42's term to the standard deviation, over the rows, of the
chance that a walk from the row ends in k. So no critic is trained. docs/diwac-plus.md derives this.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np
import scipy.sparse
from numpy.typing import NDArray
from scipy.stats import entropy
from sklearn.metrics import adjusted_rand_score

from wacbench.methods.diwac_plus.kinds import Recipe
from wacbench.methods.diwac_plus.proposals import Proposal
from wacbench.methods.diwac_plus.views import View

# Added to the leak, so that of two nearly perfect cuts neither wins by far.
LEAK_FLOOR = 0.01
# Taken from the score of a proposal that was fitted to the very links that judge it.
HANDICAP = 0.3
# Agreement counts in full where the sizes have this share of the greatest entropy.
EVEN_ENOUGH = 0.5


@dataclass(frozen=True)
class Judge:
    recipe: Recipe
    n_clusters: int
    # For each view, one step of its walk.
    steps: Sequence[Any]

    def best(self, proposals: Sequence[Proposal]) -> int:
        scores = np.array([self.tightness(proposal.clusters) for proposal in proposals])
        scores -= HANDICAP * np.array([proposal.follows_links for proposal in proposals])
        if self.recipe.agreement:
            partitions = [proposal.clusters for proposal in proposals]
            evenness = [self._evenness(clusters) for clusters in partitions]
            scores += self.recipe.agreement * agreements(partitions) * evenness
        return int(scores.argmax())

    def accepts(self, polished: NDArray[Any], winner: NDArray[Any]) -> bool:
        """A mixture's borders are flat, and must not spoil clusters that gaps set apart."""
        return self.tightness(polished) > self.tightness(winner) - HANDICAP

    def tightness(self, clusters: NDArray[Any]) -> float:
        """Over all views. The nearer a separation is to 1, the more a rise in it counts."""
        leaks = np.array([1 - self.separation(step, clusters) for step in self.steps])
        return float(-np.log(leaks.clip(min=0) + LEAK_FLOOR).mean())

    def separation(self, step: Any, clusters: NDArray[Any]) -> float:
        """It is 1 for equal clusters that no walk leaves.

        Such a cluster earns (size (1 - size)) ^ balance. That is Eq. 42 at a balance of 0.5, and at
        0 a small cluster earns as much as a large one.
        """
        chances = self.chances(step, clusters)
        sizes, equal_size = chances.mean(axis=0), 1 / max(self.n_clusters, 2)
        variances = np.maximum(sizes * (1 - sizes), 1e-12)
        weights = (variances / (equal_size * (1 - equal_size))) ** self.recipe.balance
        return float(np.mean(weights * np.sqrt(chances.var(axis=0) / variances)))

    def chances(self, step: Any, clusters: NDArray[Any]) -> NDArray[Any]:
        """(N, K): that a walk from each row ends in each cluster."""
        chances = np.eye(self.n_clusters)[clusters]
        for _ in range(self.recipe.walk_length):
            chances = step @ chances
        return np.asarray(chances)

    def _evenness(self, clusters: NDArray[Any]) -> float:
        """Many proposers set the same few outliers apart, and their agreement on that is cheap."""
        even_enough = EVEN_ENOUGH * np.log(max(self.n_clusters, 2))
        return min(1.0, float(entropy(np.bincount(clusters)) / even_enough))


def walk(view: View) -> Any:
    """(N, N), sparse: one step. Half of the time it tries a random link, and otherwise stays.

    A link far longer than the usual longest is seldom taken, so that gaps between shapes count.
    """
    n, k = view.links.shape
    usual = np.median(view.lengths[:, -1]) + 1e-12
    taken = 1 / (1 + (view.lengths.astype(float) / usual) ** 4) / (2 * k)
    moves = scipy.sparse.csr_array(
        (taken.ravel(), view.links.ravel(), np.arange(n + 1) * k), (n, n)
    )
    return moves + scipy.sparse.diags_array(1 - taken.sum(axis=1))


def agreements(partitions: Sequence[NDArray[Any]]) -> NDArray[Any]:
    """Each partition's mean ARI with all of them."""
    table = np.eye(len(partitions))
    for a, b in combinations(range(len(partitions)), 2):
        table[a, b] = table[b, a] = adjusted_rand_score(partitions[a], partitions[b])
    return np.asarray(table.mean(axis=1))
