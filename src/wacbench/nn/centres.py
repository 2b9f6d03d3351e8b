"""k-means on what a network makes of the rows."""

from typing import Any

import sklearn.cluster
import torch
from numpy.typing import NDArray
from torch import Tensor


def kmeans_centres(
    points: Tensor, n_clusters: int, starts: int, seed: int
) -> dict[str, NDArray[Any]]:
    kmeans = sklearn.cluster.KMeans(n_clusters, n_init=starts, random_state=seed)
    return {"centres": kmeans.fit(points.cpu().numpy()).cluster_centers_}


def closeness(features: Tensor, centres: Tensor) -> Tensor:
    """(B, d), (K, d) -> (B, K), highest for the nearest centre."""
    return -torch.cdist(features, centres, compute_mode="donot_use_mm_for_euclid_dist")
