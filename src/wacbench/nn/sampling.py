"""Random subsets of rows, for fits that cannot take them all."""

import numpy as np
from numpy.typing import NDArray


def subsample(n_rows: int, limit: int, seed: int) -> slice | NDArray[np.int64]:
    """An index of all rows, or of `limit` random ones."""
    if n_rows <= limit:
        return slice(None)
    return np.sort(np.random.default_rng(seed).choice(n_rows, limit, replace=False))
