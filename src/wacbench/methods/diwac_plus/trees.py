"""Cuts of a minimum spanning tree, which follow thin shapes and find small, distant groups."""

from typing import Any

import numpy as np
import scipy.sparse
from numpy.typing import NDArray
from scipy.cluster.hierarchy import DisjointSet
from scipy.sparse.csgraph import connected_components

# Of an edge's own length, added so that it decides between edges of the same reach.
TIE_BREAK = 0.01


def spanning_tree(points: NDArray[Any], radii: NDArray[Any]) -> NDArray[Any]:
    """(N - 1, 2): its edges, the shortest first, by Prim's algorithm.

    An edge is at least as long as the radius at either end. With radii of 0 that is single
    linkage, and with each point's distance to a neighbour it is HDBSCAN's mutual reachability.
    """
    n, columns = len(points), np.ascontiguousarray(points.T)
    lengths, parents, outside = np.full(n, np.inf), np.zeros(n, int), np.ones(n, bool)
    edges, newest = [], 0
    for _ in range(n - 1):
        outside[newest], lengths[newest] = False, np.inf
        distances = np.sqrt(np.square(columns - columns[:, newest, None]).sum(axis=0))
        reach = np.maximum(distances, radii.clip(min=radii[newest])) + TIE_BREAK * distances
        nearer = outside & (reach < lengths)
        lengths[nearer], parents[nearer] = reach[nearer], newest
        newest = int(lengths.argmin())
        edges.append((lengths[newest], newest, parents[newest]))
    return np.array([edge[1:] for edge in sorted(edges)])


def cuts(edges: NDArray[Any], n_clusters: int, least_sizes: list[float]) -> list[NDArray[Any]]:
    """For each least size, the clusters that remain without the K - 1 longest edges that join two
    groups of that size. Where too few edges do, the size is lowered."""
    n = len(edges) + 1
    groups, smaller = DisjointSet(range(n)), np.zeros(n - 1)
    for number, (a, b) in enumerate(edges.tolist()):
        smaller[number] = min(groups.subset_size(a), groups.subset_size(b))
        groups.merge(a, b)
    attainable = np.sort(smaller)[::-1][: n_clusters - 1].min(initial=n)
    found = []
    for size in least_sizes:
        longest_first = np.flatnonzero(smaller >= min(size, attainable))[::-1]
        kept = np.delete(edges, longest_first[: n_clusters - 1], axis=0)
        forest = scipy.sparse.coo_array((np.ones(len(kept)), kept.T), (n, n))
        found.append(connected_components(forest, directed=False)[1])
    return found
