"""Spectral clustering: Shi and Malik (2000), as scikit-learn has it."""

import warnings
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray
from sklearn.cluster import KMeans, SpectralClustering
from sklearn.preprocessing import normalize

from wacbench.methods.classical import ClassicalClusterer
from wacbench.methods.settings import Count


@dataclass(kw_only=True, eq=False, repr=False)
class Spectral(ClassicalClusterer):
    """k-means on the first eigenvectors of a graph of the rows.

    Parameters
    ----------
    affinity
        The graph links each row to its nearest "neighbours", or to all rows by their "cosine",
        which suits text.
    neighbours
        A row's links. None is a fifth of an average cluster's rows, but from 8 to 50.
    """

    affinity: Literal["neighbours", "cosine"] = "neighbours"
    neighbours: Count | None = 10

    def _cluster(self, points: NDArray[Any], seed: int) -> NDArray[Any]:
        if self.affinity == "cosine":
            kmeans = KMeans(self.n_clusters, n_init=10, random_state=seed)
            return np.asarray(kmeans.fit_predict(cosine_embedding(points, self.n_clusters)))
        neighbours = self.neighbours or int(np.clip(len(points) / (5 * self.n_clusters), 8, 50))
        spectral = SpectralClustering(
            self.n_clusters,
            affinity="nearest_neighbors",
            n_neighbors=min(neighbours, len(points)),
            # ARPACK factorises the Laplacian, which fills in on a large graph in many dimensions.
            eigen_solver="lobpcg" if len(points) > 5000 and points.shape[1] > 3 else "arpack",
            random_state=seed,
        )
        with warnings.catch_warnings():
            # Well-parted clusters are what makes a graph fall apart.
            warnings.filterwarnings("ignore", "Graph is not fully connected")
            return np.asarray(spectral.fit_predict(points.astype(float)))


def cosine_embedding(points: NDArray[Any], dimensions: int) -> NDArray[Any]:
    """The first eigenvectors of D^-1/2 A D^-1/2, with rows of length 1 (Ng, Jordan and Weiss 2001).

    A holds the cosines of all pairs, and D their sums by row. For unit rows X, A is X X', so these
    are the left singular vectors of D^-1/2 X, and A is never formed.
    """
    unit = normalize(points.astype(float))
    # A degree is at least a row's cosine with itself, unless other cosines are negative.
    degrees = np.maximum(unit @ unit.sum(axis=0), 1)
    vectors = np.linalg.svd(unit / np.sqrt(degrees)[:, None], full_matrices=False).U
    return np.asarray(normalize(vectors[:, :dimensions]))
