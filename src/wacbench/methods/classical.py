"""Base class for clusterers without `predict`. It clusters a sample, and gives each other row its
nearest neighbour's cluster."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import scipy.sparse
from numpy.typing import NDArray
from sklearn.decomposition import PCA, TruncatedSVD
from sklearn.metrics import pairwise_distances_argmin
from sklearn.preprocessing import normalize

from wacbench.methods.base import Clusterer
from wacbench.methods.settings import Count
from wacbench.nn.sampling import subsample


@dataclass(kw_only=True, eq=False, repr=False)
class ClassicalClusterer(Clusterer):
    """A subclass supplies `_cluster`. Any other row joins the nearest one that was clustered.

    Parameters
    ----------
    sample_rows
        At most so many random rows are clustered, which bounds time and memory.
    components
        Wider rows are cut to so many principal components.
    cosine
        Compare directions, as for text: no centring, and rows of length 1 after the cut.

    Attributes
    ----------
    axes_
        The components, or an empty array if the rows were not cut.
    points_
        The rows that were clustered, after the cut.
    clusters_
        Their clusters.
    """

    sample_rows: Count = 20_000
    components: Count = 100
    cosine: bool = False

    def fit(self, X: Any, y: None = None) -> Self:
        X, seed = self._training_rows(X), self._seed()
        sample = X[subsample(X.shape[0], max(self.sample_rows, self.n_clusters), seed)]
        self.axes_ = np.empty((0, X.shape[1]), np.float32)
        if min(sample.shape) > self.components:
            reduction = TruncatedSVD if self.cosine else PCA
            solver = {"algorithm" if self.cosine else "svd_solver": "arpack"}
            found = reduction(self.components, random_state=seed, **solver).fit(sample)
            self.axes_ = np.ascontiguousarray(found.components_, np.float32)
        self.points_ = self._reduced(sample)
        self.clusters_ = np.asarray(self._cluster(self.points_, seed), np.int64)
        self.labels_ = self.clusters_[self._nearest(X)]
        self.fit_facts_ = {"stopped_because": "converged", "sample_rows": len(self.points_)}
        return self

    def predict(self, X: Any) -> NDArray[Any]:
        nearest = self._nearest(self._new_rows(X))
        return np.asarray(self.clusters_[nearest])

    def _cluster(self, points: NDArray[Any], seed: int) -> NDArray[Any]:
        raise NotImplementedError

    def _reduced(self, X: Any) -> NDArray[Any]:
        # Centring would move all rows alike, and so change no distance.
        X = X @ self.axes_.T if len(self.axes_) else X.toarray() if scipy.sparse.issparse(X) else X
        return np.ascontiguousarray(normalize(X) if self.cosine else X)

    def _nearest(self, X: Any) -> NDArray[Any]:
        """For each row, the number of the nearest point."""
        # In float32, distances far from the origin are lost to cancellation.
        nearest = pairwise_distances_argmin(
            self._reduced(X).astype(float), self.points_.astype(float)
        )
        return np.asarray(nearest)

    def _state(self) -> dict[str, NDArray[Any]]:
        return {"axes": self.axes_, "points": self.points_, "clusters": self.clusters_}

    def _restore(self, state: dict[str, NDArray[Any]]) -> None:
        self.axes_, self.points_, self.clusters_ = state["axes"], state["points"], state["clusters"]
