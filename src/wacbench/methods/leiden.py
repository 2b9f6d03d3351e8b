"""Leiden: Traag, Waltman and van Eck (2019), as igraph has it."""

import random
from dataclasses import dataclass
from typing import Any

import numpy as np
import scipy.sparse
from numpy.typing import NDArray
from sklearn.neighbors import kneighbors_graph

from wacbench.methods.classical import ClassicalClusterer
from wacbench.methods.reaching_k import NOISE, bisected, with_k_clusters
from wacbench.methods.settings import Count, Share


@dataclass(kw_only=True, eq=False, repr=False)
class Leiden(ClassicalClusterer):
    """Communities in a graph of nearest neighbours, at a resolution that gives K of them.

    Parameters
    ----------
    neighbours
        A row's links in the graph.
    least_share
        A community with under this share of an average cluster's rows is merged into another,
        before they are counted.
    """

    neighbours: Count = 15
    least_share: Share = 0.25

    def _cluster(self, points: NDArray[Any], seed: int) -> NDArray[Any]:
        links = self._links(points)
        least_size = self.least_share * len(points) / self.n_clusters

        def large_communities(resolution: float) -> NDArray[Any]:
            return without_small(communities(links, resolution, seed), links, least_size)

        tried = bisected(large_communities, self.n_clusters, fewest=1e-4, most=100)
        return with_k_clusters(points, tried, self.n_clusters)

    def _links(self, points: NDArray[Any]) -> NDArray[Any]:
        """(number of links, 2): each pair of rows of which one is the other's neighbour, once."""
        graph = kneighbors_graph(points, min(self.neighbours, len(points) - 1))
        return np.transpose(scipy.sparse.triu(graph + graph.T, format="csr").nonzero())


def communities(links: NDArray[Any], resolution: float, seed: int) -> NDArray[Any]:
    import igraph

    igraph.set_random_number_generator(random.Random(seed))
    try:
        graph = igraph.Graph(edges=links)
        found = graph.community_leiden("modularity", resolution=resolution, n_iterations=5)
    finally:
        igraph.set_random_number_generator(random)
    return np.array(found.membership)


def without_small(groups: NDArray[Any], links: NDArray[Any], least_size: float) -> NDArray[Any]:
    """The smallest group joins the one that has the most links to it for its size, until none is
    under `least_size`. One without a link to another becomes noise."""
    sizes = np.bincount(groups).astype(float)
    between, becomes = np.zeros((len(sizes), len(sizes)), np.float32), np.arange(len(sizes))
    np.add.at(between, tuple(groups[links].T), 1)
    between += between.T
    # A group that is gone gets an infinite size.
    while sizes[small := sizes.argmin()] < least_size:
        between[small, small] = 0
        closeness = between[small] / sizes
        target = closeness.argmax() if closeness.any() else NOISE
        if target != NOISE:
            between[target] += between[small]
            between[:, target] += between[:, small]
            sizes[target] += sizes[small]
        becomes[becomes == small], sizes[small] = target, np.inf
    return np.asarray(becomes[groups])
