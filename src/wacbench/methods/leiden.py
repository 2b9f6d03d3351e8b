"""Leiden: Traag, Waltman and van Eck (2019), as igraph has it."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.neighbors import kneighbors_graph

from wacbench.methods.classical import ClassicalClusterer
from wacbench.methods.settings import Count


@dataclass(kw_only=True, eq=False, repr=False)
class Leiden(ClassicalClusterer):
    """Communities in a graph of nearest neighbours, at the resolution that gives the nearest to K.

    Parameters
    ----------
    neighbours
        A row's links in the graph.
    """

    neighbours: Count = 15

    def _cluster(self, points: NDArray[Any], seed: int) -> NDArray[Any]:
        return self._nearest_to_k(self._communities(points, seed), 1e-4, 100)

    def _communities(self, points: NDArray[Any], seed: int) -> Callable[[float], NDArray[Any]]:
        """At any resolution."""
        import igraph

        links = kneighbors_graph(points, min(self.neighbours, len(points) - 1))
        graph = igraph.Graph(len(points), np.transpose(links.nonzero()).tolist()).simplify()

        def cluster(resolution: float) -> NDArray[Any]:
            igraph.set_random_number_generator(random.Random(seed))
            try:
                found = graph.community_leiden("modularity", resolution=resolution, n_iterations=5)
            finally:
                igraph.set_random_number_generator(random)
            return np.array(found.membership)

        return cluster
