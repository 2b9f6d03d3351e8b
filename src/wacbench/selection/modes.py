"""Counts the peaks of the data's density that chance cannot explain.

Splitting a cluster never lowers DiWaC's objective, but it cannot create a peak. A peak counts if it
rises far enough above every pass that joins it to a higher one, on a graph of neighbours.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.neighbors import NearestNeighbors


def count_modes(X: Any) -> int:
    n_rows = X.shape[0]
    k = min(n_rows - 1, round(2.5 * n_rows ** (1 / 3)))
    distances, neighbours = NearestNeighbors(n_neighbors=k).fit(X).kneighbors()
    # A log-density from k neighbours has a standard error of 1 / sqrt(k). A peak and a pass may
    # each be the most extreme of about n / k independent estimates.
    threshold = 2 * math.sqrt(2 * math.log(n_rows / k) / k)
    return int(np.sum(prominences(_log_density(distances), neighbours) > threshold))


def _log_density(distances: NDArray[Any]) -> NDArray[Any]:
    """Up to a constant, in the dimension that the neighbours' distances suggest."""
    if not distances.any():
        return np.zeros(len(distances))
    logs = np.log(np.maximum(distances, distances[distances > 0].min()))
    spread = np.mean(logs[:, -1:] - logs[:, :-1])
    density: NDArray[Any] = -logs[:, -1] / spread if spread else np.zeros(len(distances))
    return density


def prominences(heights: NDArray[Any], neighbours: NDArray[Any]) -> NDArray[Any]:
    """How far one must descend from each row before the graph leads to a higher one."""
    rows = np.repeat(np.arange(len(heights)), neighbours.shape[1])
    edges = np.column_stack([rows, neighbours.ravel()])
    passes = heights[edges].min(axis=1)
    peak_of, found = list(range(len(heights))), np.full(len(heights), np.inf)

    def peak(row: int) -> int:
        while peak_of[row] != row:
            peak_of[row] = peak_of[peak_of[row]]
            row = peak_of[row]
        return row

    for edge in np.argsort(-passes, kind="stable"):
        lower, higher = sorted(map(peak, edges[edge].tolist()), key=heights.__getitem__)
        if lower != higher:
            peak_of[lower], found[lower] = higher, heights[lower] - passes[edge]
    return found
