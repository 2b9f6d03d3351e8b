"""The paper's statements about exact transport, each computed and none trained."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans

from wacbench.jobs.steps import JobInput, JobOutput
from wacbench.transport import (
    euclidean_costs,
    one_versus_one,
    one_versus_rest,
    separation,
    transport_cost,
)

POINTS_PER_GAUSSIAN = 200
SCALES = (1e-3, 1e3)


def check(given: JobInput, rows: int) -> JobOutput:
    random = np.random.default_rng(given.seed)
    X = given.X[random.choice(given.X.shape[0], rows, replace=False)].astype(np.float64)
    costs, facts = euclidean_costs(X), outlier_example(random)
    facts |= {"rest_over_one": [], "scale_error": [], "kmeans_error": []}
    for k in range(2, 7):
        kmeans = KMeans(k, n_init=1, tol=0, random_state=given.seed).fit(X)
        facts["kmeans_error"].append(abs(_to_centroids(X, kmeans) / (kmeans.inertia_ / rows) - 1))
        for clusters in (kmeans.labels_, random.integers(k, size=rows)):
            value = separation(X, clusters)
            facts["rest_over_one"].append(value / one_versus_one(costs, clusters))
            facts["scale_error"] += [
                abs(separation(c * X, clusters) / (c * value) - 1) for c in SCALES
            ]
    return JobOutput(facts)


def outlier_example(random: np.random.Generator) -> dict[str, Any]:
    """Eq. 22 to 30. A few weighted points stand for each Gaussian, with sigma as its deviation."""
    centres = np.repeat([[0.0, 0], [9, 0]], POINTS_PER_GAUSSIAN, axis=0)
    points = np.vstack([centres + 1e-3 * random.standard_normal(centres.shape), [-100, 0]])
    masses = np.append(np.repeat([1e4, 2e4], POINTS_PER_GAUSSIAN) / POINTS_PER_GAUSSIAN, 1)
    found = {}
    for name, clusters in {"good": points[:, 0] > 5, "bad": points[:, 0] < -5}.items():
        shares, distances = one_versus_rest(cdist(points, points), clusters, masses)
        found[f"unnormalised/{name}"] = float(distances.mean())
        found[f"normalised/{name}"] = float(np.sum(shares * (1 - shares) * distances))
    return found


def _to_centroids(X: NDArray[Any], kmeans: KMeans) -> float:
    """The background chapter's Eq. 25: from the rows to the centroids, weighted by their sizes."""
    sizes = np.bincount(kmeans.labels_).astype(np.float64)
    return transport_cost(cdist(X, kmeans.cluster_centers_, "sqeuclidean"), target=sizes)
