"""What every estimator shares: checked input, and one seed for the whole fit."""

from dataclasses import KW_ONLY, dataclass
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClusterMixin
from sklearn.utils import check_random_state
from sklearn.utils.validation import check_is_fitted, validate_data

from wacbench.methods.docstrings import with_inherited_entries
from wacbench.methods.settings import Count, check_settings


# A dataclass, so that a method lists each of its settings once.
@dataclass(eq=False, repr=False)
class Clusterer(ClusterMixin, BaseEstimator):
    """The base of every method.

    Parameters
    ----------
    n_clusters
        The number of clusters, K.
    random_state
        An int, a RandomState or None. One seed covers the whole fit.

    Attributes
    ----------
    labels_
        Each training row's cluster.
    fit_facts_
        A dict: the steps taken, and why the fit stopped.
    n_features_in_
        The number of features seen in `fit`.
    feature_names_in_
        Their names, if `X` had any.
    """

    n_clusters: Count = 10
    _: KW_ONLY
    random_state: Any = None

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if cls.__module__.startswith("wacbench."):
            cls.__doc__ = with_inherited_entries(cls)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "labels_")

    def _planned_steps(self, n_rows: int) -> int:
        """The most that the method's own stages can take."""
        return 0

    def _pretraining(self) -> Any:
        """Of the shared auto-encoder, if it starts from one."""
        return None

    def _state(self) -> dict[str, NDArray[Any]]:
        """All that predictions need. The names are a part of the saved models' format."""
        raise NotImplementedError

    def _restore(self, state: dict[str, NDArray[Any]]) -> None:
        raise NotImplementedError

    def _fewest_rows(self) -> int:
        return 2 if isinstance(self.n_clusters, str) else max(2, self.n_clusters)

    def _training_rows(self, X: Any) -> Any:
        check_settings(self)
        X = validate_data(self, X, accept_sparse="csr", dtype=np.float32)
        if X.shape[0] < self._fewest_rows():
            raise ValueError(
                f"n_samples={X.shape[0]} is too few rows for n_clusters={self.n_clusters}"
            )
        return X

    def _new_rows(self, X: Any) -> Any:
        check_is_fitted(self)
        return validate_data(self, X, accept_sparse="csr", dtype=np.float32, reset=False)

    def _seed(self) -> int:
        generator = check_random_state(self.random_state)
        if isinstance(self.random_state, Integral):
            return int(self.random_state)
        return int(generator.randint(2**31))
