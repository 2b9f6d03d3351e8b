"""Each method's recommended partition of a data set. No label or score enters the choice."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wacbench.analysis.numbering import Numbering
from wacbench.datasets.shuffling import shuffled
from wacbench.metrics import ari
from wacbench.results.clusters import NOISE, Clusters
from wacbench.results.record import Result

# Seeds are compared on a fixed sample of so many rows.
COMPARED_ROWS = 10_000


@dataclass(frozen=True)
class Partition:
    """One method's runs on one data set. Rows are in the source's order."""

    method: str
    # The recommended run's.
    seed: int
    # By seed, under the numbers that all the data set's runs share.
    runs: dict[int, Clusters]
    # By seed, under the numbers that the method gave.
    stored: dict[int, Clusters]

    @property
    def clusters(self) -> Clusters:
        return self.runs[self.seed]

    def agreement(self) -> NDArray[Any] | None:
        """For each row, the share of the other seeds that give it the same cluster."""
        others = [run == self.clusters for seed, run in self.runs.items() if seed != self.seed]
        return np.mean(others, axis=0) if others else None

    def own_numbers(self, seed: int) -> dict[int, int]:
        """From each cluster's shared number to the one that the method gave it."""
        numbers, rows = np.unique(self.runs[seed], return_index=True)
        return dict(zip(numbers.tolist(), self.stored[seed][rows].tolist(), strict=True))


def recommended_partitions(runs: Iterable[Result]) -> list[Partition]:
    """Of one data set's runs, for each method that has clusters, in the runs' order.

    Each method is numbered after those before it, and its seeds after its recommended run.
    """
    stored: dict[str, dict[int, Clusters]] = defaultdict(dict)
    asked = {}
    for run in runs:
        if run.arrays:
            stored[run.job.method][run.job.seed] = run.arrays["clusters"]
            asked[run.job.method] = run.job.n_clusters
    if not stored:
        return []
    seeds = {method: recommended_seed(stored[method], asked[method]) for method in stored}
    chosen = {method: stored[method][seed] for method, seed in seeds.items()}
    n_rows = len(next(iter(chosen.values())))
    of_methods, partitions = Numbering(n_rows), {}
    # With the fewest clusters first, a finer partition can take up all of a coarser one's numbers.
    for method in sorted(stored, key=lambda name: max(asked[name], _in_use(chosen[name]))):
        recommended = of_methods.renumbered(chosen[method], asked[method])
        of_methods.add(recommended)
        of_seeds = Numbering(n_rows)
        of_seeds.add(recommended)
        renumbered = {
            seed: of_seeds.renumbered(clusters, max(asked[method], int(recommended.max()) + 1))
            for seed, clusters in stored[method].items()
        }
        partitions[method] = Partition(method, seeds[method], renumbered, stored[method])
    return [partitions[method] for method in stored]


def recommended_seed(runs: Mapping[int, Clusters], n_clusters: int) -> int:
    """The seed with the highest mean adjusted Rand index with the others, and the lowest of equals.

    Runs with fewer than `n_clusters` in use take no part, unless all are so. A run's status would
    not serve for that, since the labels have a say in it.
    """
    whole = [seed for seed, clusters in runs.items() if _in_use(clusters) >= n_clusters]
    samples = {seed: shuffled(runs[seed])[:COMPARED_ROWS] for seed in sorted(whole or runs)}
    totals = dict.fromkeys(samples, 0.0)
    for first, second in combinations(samples, 2):
        index = ari(samples[first], samples[second])
        totals[first] += index
        totals[second] += index
    return max(totals, key=lambda seed: round(totals[seed], 9))


def _in_use(clusters: Clusters) -> int:
    return int(np.count_nonzero(np.bincount(clusters[clusters != NOISE])))
