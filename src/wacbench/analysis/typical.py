"""Chooses a few rows to stand for a cluster."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.metrics import euclidean_distances
from sklearn.utils.extmath import row_norms


def typical_rows(X: Any, flaws: NDArray[Any], count: int) -> list[int]:
    """Greedy k-medoids: each next row most lowers the rows' total distance to a chosen one.

    The rows nearest to the mean would all be alike, and hide that a cluster mixes two kinds. A
    row with fewer `flaws` goes before any with more, and no two chosen rows are equal.
    """
    X = X.astype(float)
    distances = euclidean_distances(X)
    # Rounding leaves a little between equal rows.
    distances[distances < 1e-6 * row_norms(X).max()] = 0
    chosen: list[int] = []
    to_nearest = np.full(len(distances), np.inf)
    while len(chosen) < count and to_nearest.any():
        # In single precision, totals that differ only by rounding are equal, and the first wins.
        totals = np.minimum(distances, to_nearest).sum(axis=1).astype(np.float32)
        best = np.lexsort((totals, flaws, to_nearest == 0))[0]
        chosen.append(int(best))
        to_nearest = np.minimum(to_nearest, distances[best])
    return chosen
