"""k-means on what a network makes of the rows."""

from collections.abc import Callable
from typing import Any

import sklearn.cluster
import torch
from numpy.typing import NDArray
from torch import Tensor

from wacbench.nn.rows import Rows


def fit_kmeans(
    features: Callable[[Tensor], Tensor],
    rows: Rows,
    n_clusters: int,
    starts: int,
    row_limit: int,
    seed: int,
) -> dict[str, NDArray[Any]]:
    """On at most `row_limit` random rows."""
    sample = rows.map(features, rows.sample(row_limit, seed))
    if not sample.isfinite().all():
        raise FloatingPointError("non-finite features")
    return kmeans_centres(sample, n_clusters, starts, seed)


def kmeans_centres(
    points: Tensor, n_clusters: int, starts: int, seed: int
) -> dict[str, NDArray[Any]]:
    kmeans = sklearn.cluster.KMeans(n_clusters, n_init=starts, random_state=seed)
    return {"centres": kmeans.fit(points.cpu().numpy()).cluster_centers_}


def closeness(features: Tensor, centres: Tensor) -> Tensor:
    """(B, d), (K, d) -> (B, K), highest for the nearest centre."""
    return -torch.cdist(features, centres, compute_mode="donot_use_mm_for_euclid_dist")
