"""k-means on the raw features."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import sklearn.cluster
from numpy.typing import NDArray
from sklearn.metrics import pairwise_distances_argmin

from wacbench.methods.base import Clusterer
from wacbench.methods.settings import Count

# Elkan's algorithm takes Lloyd's steps, up to rounding, but skips most distances. Its bounds, K for
# each row, pay off only on large data with far more columns than clusters.
ELKAN_VALUES = 4_000_000


@dataclass(kw_only=True, eq=False, repr=False)
class KMeans(Clusterer):
    """scikit-learn's k-means: the lowest inertia of `starts` runs from k-means++ seeds.

    Parameters
    ----------
    starts
        How many runs.

    Attributes
    ----------
    cluster_centers_
        The centres, of shape (n_clusters, n_features).
    """

    starts: Count = 20

    def fit(self, X: Any, y: None = None) -> Self:
        X = self._training_rows(X)
        is_large = isinstance(X, np.ndarray) and X.size >= ELKAN_VALUES
        algorithm = "elkan" if is_large and 1 < self.n_clusters <= X.shape[1] / 10 else "lloyd"
        kmeans = sklearn.cluster.KMeans(
            self.n_clusters, n_init=self.starts, random_state=self._seed(), algorithm=algorithm
        )
        self.cluster_centers_ = kmeans.fit(X).cluster_centers_
        self.labels_ = kmeans.labels_
        converged = kmeans.n_iter_ < kmeans.max_iter
        self.fit_facts_ = {
            "steps": int(kmeans.n_iter_),
            "stopped_because": "converged" if converged else "step cap",
        }
        return self

    def predict(self, X: Any) -> NDArray[Any]:
        X = self._new_rows(X)
        clusters: NDArray[Any] = pairwise_distances_argmin(X, self.cluster_centers_)
        return clusters

    def _state(self) -> dict[str, NDArray[Any]]:
        return {"centres": self.cluster_centers_}

    def _restore(self, state: dict[str, NDArray[Any]]) -> None:
        self.cluster_centers_ = state["centres"]
