"""Gives clusters of the same rows the same number, in different partitions. It needs no labels."""

from typing import Any

import numpy as np
import scipy.sparse
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment

from wacbench.datasets.own.limits import MAX_CLUSTERS
from wacbench.results.clusters import NOISE, Clusters


class Numbering:
    """Counts how often each row has had each number, in the partitions that were added."""

    def __init__(self, n_rows: int) -> None:
        self._votes = scipy.sparse.csr_matrix((n_rows, MAX_CLUSTERS))

    def add(self, clusters: Clusters) -> None:
        self._votes += _one_hot(clusters)

    def renumbered(self, clusters: Clusters, n_clusters: int) -> Clusters:
        """The same partition, under the numbers that most rows have had before.

        The numbers stay below `n_clusters`, or below the count of clusters if that is higher. Where
        the rows do not decide, a cluster keeps its number. Noise stays noise.
        """
        found, sizes = np.unique(clusters[clusters != NOISE], return_counts=True)
        largest_first = found[np.argsort(-sizes, kind="stable")]
        # The matching takes cubic time, so clusters beyond the limit are numbered by their size.
        matched = largest_first[:MAX_CLUSTERS]
        n_numbers = min(max(n_clusters, len(found)), MAX_CLUSTERS)
        ranks = _replaced(clusters, largest_first, np.arange(len(found)))
        overlap = (_one_hot(ranks).T @ self._votes)[: len(matched), :n_numbers].toarray()
        # All of these together weigh less than one row.
        keeps_its_number = (matched[:, None] == np.arange(n_numbers)) / (n_numbers + 1)
        numbers = np.arange(len(found))
        numbers[: len(matched)] = linear_sum_assignment(overlap + keeps_its_number, True)[1]
        return _replaced(clusters, largest_first, numbers)


def largest_groups(groups: NDArray[Any], limit: int) -> list[int]:
    """The numbers of at most so many clusters or classes, in order, with noise or no label last."""
    numbers, sizes = np.unique(groups, return_counts=True)
    largest = numbers[np.argsort(-sizes, kind="stable")[:limit]].tolist()
    return sorted(largest, key=lambda number: (number < 0, number))


def _replaced(clusters: Clusters, old: NDArray[Any], new: NDArray[Any]) -> Clusters:
    # The last entry is that of noise, which is -1.
    lookup = np.full(clusters.max() + 2, NOISE, np.int32)
    lookup[old] = new
    return lookup[clusters]


def _one_hot(clusters: Clusters) -> Any:
    rows = np.flatnonzero((clusters != NOISE) & (clusters < MAX_CLUSTERS))
    entries = np.ones(len(rows)), (rows, clusters[rows])
    return scipy.sparse.csr_matrix(entries, shape=(len(clusters), MAX_CLUSTERS))
