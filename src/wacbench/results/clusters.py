"""The form in which any method's answer is stored."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Clusters = NDArray[np.int32]

# A row that the method put in no cluster.
NOISE = -1


def on_host(values: Any) -> NDArray[Any]:
    """From a tensor on any device, or anything that NumPy takes."""
    if hasattr(values, "detach"):
        values = values.detach().cpu()
        # NumPy has no bfloat16.
        values = values.double() if values.is_floating_point() else values
    return np.asarray(values.cpu() if hasattr(values, "cpu") else values)


def as_clusters(answer: Any, n_rows: int, demand: str = "fit_predict must return") -> Clusters:
    """From whole numbers or from names. Any negative number means noise."""
    values = on_host(answer)
    if values.shape not in ((n_rows,), (n_rows, 1)):
        raise ValueError(
            f"{demand} one cluster for each of the {n_rows} rows, "
            f"not {type(answer).__name__} of shape {values.shape}"
        )
    values = values.ravel()
    if values.dtype.kind == "O":
        values = np.array(values.tolist())
    if values.dtype.kind in "US":
        return np.unique(values, return_inverse=True)[1].astype(np.int32)
    if values.dtype.kind not in "biuf" or not np.isfinite(values).all() or (values % 1).any():
        raise ValueError(f"{demand} whole numbers or names")
    numbers = values if values.max() < n_rows else np.unique(values, return_inverse=True)[1]
    return np.where(values < 0, NOISE, numbers.astype(np.int32)).astype(np.int32)
