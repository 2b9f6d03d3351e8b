"""A diagonal Gaussian mixture on the raw features."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import scipy.sparse
from numpy.typing import NDArray
from sklearn.mixture import GaussianMixture
from sklearn.utils import gen_batches

from wacbench.methods.base import Clusterer
from wacbench.methods.settings import Count, Positive
from wacbench.nn.em import EM, EMStart
from wacbench.nn.sampling import subsample

BLOCK_ROWS = 2048
FITTED = ("weights_", "means_", "covariances_", "precisions_cholesky_")


@dataclass(kw_only=True, eq=False, repr=False)
class GMM(Clusterer):
    """A diagonal mixture, fitted by EM. It needs dense rows, and so fits a sample.

    Parameters
    ----------
    em_start
        "best-kmeans" runs EM once, from the best of `em_starts` k-means fits. "likeliest" keeps
        the best of `em_starts` EM fits.
    em_starts
        How many starts.
    em_rows
        EM fits at most so many random rows.
    variance_floor
        Added to every variance.

    Attributes
    ----------
    mixture_
        scikit-learn's fitted GaussianMixture.
    """

    em_start: EMStart = "best-kmeans"
    em_starts: Count = 10
    em_rows: Count = 20_000
    variance_floor: Positive = 1e-3

    def fit(self, X: Any, y: None = None) -> Self:
        X, seed = self._training_rows(X), self._seed()
        sample = _dense(X[subsample(X.shape[0], self.em_rows, seed)])
        em = EM(self.n_clusters, "diag", self.em_starts, self.em_start, self.variance_floor)
        self.mixture_ = em.fit(sample, seed)
        self.labels_ = self._posterior(X).argmax(axis=1)
        self.fit_facts_ = {
            "steps": int(self.mixture_.n_iter_),
            "stopped_because": "converged" if self.mixture_.converged_ else "step cap",
            "em_rows": len(sample),
        }
        return self

    def predict_proba(self, X: Any) -> NDArray[Any]:
        return self._posterior(self._new_rows(X))

    def predict(self, X: Any) -> NDArray[Any]:
        clusters: NDArray[Any] = self.predict_proba(X).argmax(axis=1)
        return clusters

    def _state(self) -> dict[str, NDArray[Any]]:
        return {name: getattr(self.mixture_, name) for name in FITTED}

    def _restore(self, state: dict[str, NDArray[Any]]) -> None:
        self.mixture_ = GaussianMixture(self.n_clusters, covariance_type="diag")
        vars(self.mixture_).update(state)

    def _posterior(self, X: Any) -> NDArray[Any]:
        blocks = gen_batches(X.shape[0], BLOCK_ROWS)
        return np.concatenate([self.mixture_.predict_proba(_dense(X[block])) for block in blocks])


def _dense(X: Any) -> Any:
    X = X.astype(np.float64)
    return X.toarray() if scipy.sparse.issparse(X) else X
