"""HDBSCAN: Campello, Moulavi and Sander (2013), as scikit-learn has it."""

from dataclasses import dataclass
from functools import cache, partial
from typing import Any, Literal

import numpy as np
import sklearn.cluster
from numpy.typing import NDArray

from wacbench.methods.classical import ClassicalClusterer
from wacbench.methods.reaching_k import bisected, count_of, with_k_clusters
from wacbench.methods.settings import Count


@dataclass(kw_only=True, eq=False, repr=False)
class HDBSCAN(ClassicalClusterer):
    """Dense regions. A least size of a cluster is sought that gives K of them, and each noise row
    then joins its nearest clustered one.

    Parameters
    ----------
    neighbours
        The density at a row comes from its distance to this neighbour.
    selection
        Which of the tree's clusters are taken: its "leaves", or those with the most "excess" of
        mass. Where that does not give K, the leaves are tried too.
    """

    sample_rows: Count = 10_000
    neighbours: Count = 5
    selection: Literal["excess", "leaves"] = "excess"

    def _cluster(self, points: NDArray[Any], seed: int) -> NDArray[Any]:
        options = {"min_samples": min(self.neighbours, len(points)), "copy": True}
        # Trees are no help in many dimensions.
        algorithm = "brute" if points.shape[1] > 20 else "auto"

        @cache
        def regions(selection: str, least_size: int) -> NDArray[Any]:
            hdbscan = sklearn.cluster.HDBSCAN(
                least_size, algorithm=algorithm, cluster_selection_method=selection, **options
            )
            return np.asarray(hdbscan.fit_predict(points.astype(float)))

        def search(selection: str) -> list[NDArray[Any]]:
            at_size, largest = partial(regions, selection), max(2, len(points) / self.n_clusters)
            return bisected(lambda size: at_size(round(size)), self.n_clusters, largest, most=2)

        tried = search("eom") if self.selection == "excess" else []
        if self.n_clusters not in map(count_of, tried):
            tried += search("leaf")
        return with_k_clusters(points, tried, self.n_clusters)
