"""k-means on the raw features."""

from dataclasses import dataclass
from typing import Any, Self

import sklearn.cluster
from numpy.typing import NDArray

from wacbench.methods.base import Clusterer
from wacbench.methods.settings import Count


@dataclass(kw_only=True, eq=False, repr=False)
class KMeans(Clusterer):
    """scikit-learn's k-means: the lowest inertia of `starts` runs from k-means++ seeds."""

    starts: Count = 20

    def fit(self, X: Any, y: None = None) -> Self:
        X = self._training_rows(X)
        kmeans = sklearn.cluster.KMeans(
            self.n_clusters, n_init=self.starts, random_state=self._seed()
        )
        self.kmeans_ = kmeans.fit(X)
        self.labels_ = kmeans.labels_
        converged = kmeans.n_iter_ < kmeans.max_iter
        self.fit_facts_ = {
            "steps": int(kmeans.n_iter_),
            "stopped_because": "converged" if converged else "step cap",
        }
        return self

    def predict(self, X: Any) -> NDArray[Any]:
        X = self._new_rows(X)
        clusters: NDArray[Any] = self.kmeans_.predict(X)
        return clusters
