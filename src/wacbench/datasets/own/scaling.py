"""How a user's features are scaled before any method sees them."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import scipy.sparse
from numpy.typing import NDArray

from wacbench.datasets.own.contents import Contents
from wacbench.datasets.own.options import Scale
from wacbench.errors import WacbenchError


@dataclass(frozen=True)
class Scaling:
    """(x - shift) / divisor, column by column."""

    name: str
    shift: NDArray[Any]
    divisor: NDArray[Any]

    def apply(self, X: Any) -> Any:
        """In float32. Sparse rows stay sparse, unless they are shifted."""
        from sklearn.preprocessing import normalize  # slow to import

        X = normalize(X, "l1") if self.name == "log-counts" else X
        damped = _sublinear if self.name == "tf-idf" else np.asarray
        if scipy.sparse.issparse(X) and not self.shift.any():
            X = X.copy()
            X.data = damped(X.data) / self.divisor[X.indices]
        else:
            X = (damped(X.toarray() if scipy.sparse.issparse(X) else X) - self.shift) / self.divisor
        if self.name == "log-counts":
            X = X.log1p() if scipy.sparse.issparse(X) else np.log1p(X)
        elif self.name in ("unit-rows", "tf-idf"):
            # As for Reuters: a mean square of 1, which is what the networks' start expects.
            X = normalize(X) * np.sqrt(X.shape[1])
        if abs(X).max() > np.finfo(np.float32).max:
            raise WacbenchError("its values are too large for float32: see --scale")
        return X.astype(np.float32)


def _varies(X: NDArray[Any], axis: int | None) -> Any:
    """By more than rounding. The bound is that of scikit-learn's scaler."""
    return X.std(axis) > len(X) * np.finfo(float).eps * np.abs(X.mean(axis))


def _are_counts(X: Any) -> bool:
    return bool(X.min() >= 0 and not ((X.data if scipy.sparse.issparse(X) else X) % 1).any())


def _sublinear(counts: NDArray[Any]) -> NDArray[Any]:
    return np.where(counts > 1, 1 + np.log(np.maximum(counts, 1)), counts)


def fit_scaling(contents: Contents, name: Scale) -> Scaling:
    X, sparse = contents.features, scipy.sparse.issparse(contents.features)
    embeddings = contents.embeddings if name == "auto" and not sparse else []
    if [len(columns) for columns in embeddings] == [X.shape[1]]:
        name = "centre"
    elif name == "auto":
        name = "max-abs" if sparse else "min-max" if contents.image_shape else "standard"
        name = "tf-idf" if contents.texts else name
        are_counts = name in ("max-abs", "standard") and _are_counts(X)
        if are_counts and contents.single_cell:
            name = "log-counts"
            contents.notes.append(
                "it holds raw counts, so they are divided by library size, and logged"
            )
        elif are_counts and X.shape[1] >= 20 and X.max() > 1:
            small, large = np.percentile(np.asarray(X.sum(axis=1)), [10, 90])
            if large > 2 * small:
                contents.notes.append(
                    "it may hold counts, and its rows' sums differ widely. For cells, give --scale "
                    "log-counts; for words, --scale tf-idf"
                )
    if name in ("tf-idf", "log-counts") and X.min() < 0:
        raise WacbenchError(f"--scale {name} is for counts, and it has negative values")
    if sparse and name in ("standard", "min-max", "centre"):
        raise WacbenchError(f"--scale {name} would make it dense: use max-abs, unit-rows or none")
    # An image's pixels share one scale.
    axis = None if contents.image_shape else 0
    shift, divisor = np.zeros(X.shape[1]), np.ones(X.shape[1])
    if name == "standard":
        shift[:], divisor[:] = X.mean(axis), X.std(axis) * _varies(X, axis)
        for columns in embeddings:
            divisor[columns] = np.sqrt(np.mean(divisor[columns] ** 2))
    elif name == "log-counts":
        # Every row gets the median library size, as in Scanpy.
        divisor[:] = 1 / max(np.median(np.asarray(X.sum(axis=1))), 1)
    elif name == "centre":
        shift[:], divisor[:] = X.mean(axis), np.sqrt(np.mean(X.var(axis)))
    elif name == "tf-idf":
        # scikit-learn's smooth idf.
        documents = np.asarray((X > 0).sum(axis=0)).ravel()
        divisor[:] = 1 / (1 + np.log((1 + X.shape[0]) / (1 + documents)))
    elif name == "min-max":
        shift[:], divisor[:] = X.min(axis), np.ptp(X, axis) * _varies(X, axis)
    elif name == "max-abs":
        divisor[:] = abs(X).max(axis).toarray().ravel() if sparse else abs(X).max(axis)
    if not np.isfinite(divisor).all():
        raise WacbenchError("its values are too large to be scaled")
    return Scaling(name, shift, np.where(divisor > 0, divisor, 1))
