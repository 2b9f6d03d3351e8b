"""Exact Wasserstein distances between clusters. Equations are Harchaoui's (2020)."""

from itertools import combinations
from typing import Any, Literal

import numpy as np
import ot
from numpy.typing import ArrayLike, NDArray
from sklearn.metrics import pairwise_distances
from sklearn.utils import check_array

__all__ = ["separation"]

Solver = Literal["exact", "sinkhorn"]

MAX_ROWS = 20_000
# As a share of the mean cost, so that Sinkhorn's answer scales with the data.
REGULARISATION = 0.01


def separation(
    X: Any,
    clusters: ArrayLike,
    *,
    method: Solver = "exact",
    max_rows: int = 3000,
    random_state: int = 0,
) -> float:
    """Eq. 21: the sum over clusters of pi (1 - pi) W(cluster, rest), under the Euclidean cost.

    Of more than `max_rows` rows, it takes a random sample, which depends on `random_state` and
    not on the clusters. Between samples W is biased upwards, strongly so in high dimension:
    compare partitions only at one size. Sinkhorn's plan costs a little more than the exact one.
    """
    if method not in ("exact", "sinkhorn"):
        raise ValueError(f"method must be 'exact' or 'sinkhorn', not {method!r}")
    if not 2 <= max_rows <= MAX_ROWS:
        raise ValueError(f"max_rows must be from 2 to {MAX_ROWS:,}, not {max_rows!r}")
    X, clusters = check_array(X, accept_sparse="csr"), np.asarray(clusters)
    if clusters.shape != X.shape[:1]:
        raise ValueError(f"X has {X.shape[0]} rows, but clusters has the shape {clusters.shape}")
    if len(clusters) > max_rows:
        sample = np.random.default_rng(random_state).choice(len(clusters), max_rows, replace=False)
        X, clusters = X[sample], clusters[sample]
    shares, distances = one_versus_rest(euclidean_costs(X), clusters, method=method)
    return float(np.sum(shares * (1 - shares) * distances))


def euclidean_costs(X: Any) -> NDArray[Any]:
    X = X.astype(np.float64)
    # Distances come from dot products, which lose digits far from the origin.
    return np.asarray(pairwise_distances(X - X.mean(axis=0) if isinstance(X, np.ndarray) else X))


def one_versus_rest(
    costs: NDArray[Any],
    clusters: NDArray[Any],
    masses: NDArray[Any] | None = None,
    method: Solver = "exact",
) -> tuple[NDArray[Any], NDArray[Any]]:
    """Each cluster's share of the mass, and its distance to all the others together."""
    masses = np.ones(len(clusters)) if masses is None else masses
    members = [clusters == name for name in np.unique(clusters)]
    shares = np.array([masses[member].sum() for member in members]) / masses.sum()
    if len(members) == 1:
        return shares, np.zeros(1)
    return shares, np.array(
        [transport_cost(costs[np.ix_(m, ~m)], masses[m], masses[~m], method) for m in members]
    )


def one_versus_one(costs: NDArray[Any], clusters: NDArray[Any]) -> float:
    """Eq. 31."""
    members = [clusters == name for name in np.unique(clusters)]
    return sum(
        2 * a.mean() * b.mean() * transport_cost(costs[np.ix_(a, b)])
        for a, b in combinations(members, 2)
    )


def transport_cost(
    costs: NDArray[Any],
    source: NDArray[Any] | None = None,
    target: NDArray[Any] | None = None,
    method: Solver = "exact",
) -> float:
    """The least mean cost of moving one set of masses onto another. By default they are equal."""
    source = np.ones(costs.shape[0]) if source is None else source
    target = np.ones(costs.shape[1]) if target is None else target
    # The solvers' tolerances are absolute.
    if not (unit := costs.mean()):
        return 0.0
    problem = source / source.sum(), target / target.sum(), costs / unit
    if method == "exact":
        return float(unit * ot.emd2(*problem, numItermax=10**9))
    # Far outliers would underflow the plain iteration, which is much the quicker.
    variant = "sinkhorn" if costs.max() < 500 * REGULARISATION * unit else "sinkhorn_log"
    options = {"method": variant, "numItermax": 10_000, "stopThr": 1e-6}
    return float(unit * ot.sinkhorn2(*problem, REGULARISATION, **options))
