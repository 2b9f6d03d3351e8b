"""How a method that takes no K, or that leaves noise, is brought to K clusters without labels."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.metrics import pairwise_distances_argmin

NOISE = -1
SEARCH_STEPS = 10


def count_of(clusters: NDArray[Any]) -> int:
    return len(np.unique(clusters[clusters > NOISE]))


def bisected(
    cluster: Callable[[float], NDArray[Any]], n_clusters: int, fewest: float, most: float
) -> list[NDArray[Any]]:
    """The partitions that are met while a setting is bisected, on a logarithmic scale, for K.

    The setting gives the fewest clusters at `fewest`, and the most at `most`.
    """
    tried = []
    for _ in range(SEARCH_STEPS):
        middle = (fewest * most) ** 0.5
        tried.append(cluster(middle))
        count = count_of(tried[-1])
        if count == n_clusters:
            break
        fewest, most = (fewest, middle) if count > n_clusters else (middle, most)
    return tried


def with_k_clusters(
    points: NDArray[Any], partitions: Sequence[NDArray[Any]], n_clusters: int
) -> NDArray[Any]:
    """Takes the partition with the fewest clusters from K up, or else the one with the most.

    Its K largest clusters stay. Every other row joins its nearest row in one of those.
    """
    enough = [partition for partition in partitions if count_of(partition) >= n_clusters]
    chosen = min(enough, key=count_of) if enough else max(partitions, key=count_of)
    names, sizes = np.unique(chosen[chosen > NOISE], return_counts=True)
    if not len(names):
        return np.zeros(len(points), int)
    largest = np.sort(names[np.argsort(-sizes, kind="stable")[:n_clusters]])
    kept, clusters = np.isin(chosen, largest), np.searchsorted(largest, chosen)
    if not kept.all():
        # In float32, distances far from the origin are lost to cancellation.
        nearest = pairwise_distances_argmin(points[~kept].astype(float), points[kept].astype(float))
        clusters[~kept] = clusters[kept][nearest]
    return np.asarray(clusters)
