"""Mixtures, for groups that overlap and leave no gap. EM starts from other partitions.

Each mixture takes rows and memberships (N, K), and gives the mean log-likelihood and the
memberships after EM.
"""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import logsumexp
from sklearn.mixture import GaussianMixture

FEWEST_COMPONENTS, EM_STEPS, FULL_EM_ROWS = 10, 30, 4000
# Added to each variance, as a share of the start's variance within clusters.
VARIANCE_FLOOR = 0.01
# The same for all of a table's columns and ranks, which are many and nearly collinear, and the
# share of its own variance that is added for a column in which all rows tie.
TABLE_FLOOR, TIE_FLOOR = 0.3, 0.75
# A text's weights, of length 1, count as this many words. More would hold EM at its start.
WORD_WEIGHT = 2.0
# Of each word in each cluster, as a share of the mean weight there.
WORD_FLOOR = 0.05

Fit = tuple[float, NDArray[Any]]
Mixture = Callable[[Any, NDArray[Any]], Fit]


def likeliest(
    mixture: Mixture, rows: Any, starts: Iterable[NDArray[Any]], n_clusters: int
) -> NDArray[Any]:
    fits = (mixture(rows, np.eye(n_clusters)[start]) for start in starts)
    return np.asarray(max(fits, key=lambda fit: fit[0])[1].argmax(axis=1))


def leading_components(points: NDArray[Any], n_clusters: int) -> NDArray[Any]:
    """Enough to tell K means apart, and few enough to estimate a covariance."""
    affordable = max(2, len(points) // (3 * n_clusters), n_clusters - 1)
    count = min(max(n_clusters, FEWEST_COMPONENTS), affordable)
    points = points - points.mean(axis=0, dtype=float)
    axes = np.linalg.eigh(points.T @ points).eigenvectors[:, ::-1]
    return np.asarray(points @ axes[:, :count])


def tied_gaussians(
    points: NDArray[Any], tau: NDArray[Any], steps: int = EM_STEPS, floors: Any = None
) -> Fit:
    """One covariance, so linear borders. A step costs N D K, where scikit-learn's is N D² K."""
    points = points - points.mean(axis=0, dtype=float)
    total = points.T @ points / len(points)
    if floors is None:
        floors = VARIANCE_FLOOR * _variance_within(points, tau)
    for _ in range(steps):
        shares, means = _shares_and_means(points, tau)
        covariance = total - (means.T * shares) @ means + floors * np.eye(len(total))
        slopes = np.linalg.solve(covariance, means.T)
        evidence, tau = _posteriors(points @ slopes - (means.T * slopes).sum(axis=0) / 2, shares)
    shared = np.linalg.solve(covariance, total).trace() + np.linalg.slogdet(covariance)[1]
    return evidence - (shared + len(total) * np.log(2 * np.pi)) / 2, tau


def table_gaussians(columns: NDArray[Any], tau: NDArray[Any]) -> Fit:
    """Tied Gaussians for columns of any sort. A column of few values gets a higher floor, or EM
    would end by splitting the rows on that column alone."""
    shares = (np.unique(column, return_counts=True)[1] / len(column) for column in columns.T)
    chances_of_a_tie = np.array([share @ share for share in shares])
    floors = TIE_FLOOR * chances_of_a_tie * columns.var(axis=0)
    floors += TABLE_FLOOR * _variance_within(columns, tau)
    return tied_gaussians(columns, tau, floors=floors)


def full_gaussians(points: NDArray[Any], tau: NDArray[Any]) -> Fit:
    (shares, means), variance = _shares_and_means(points, tau), _variance_within(points, tau)
    mixture = GaussianMixture(
        len(means),
        reg_covar=VARIANCE_FLOOR * variance,
        max_iter=EM_STEPS,
        init_params="random_from_data",
        weights_init=shares,
        means_init=means,
        precisions_init=np.stack([np.eye(points.shape[1]) / variance] * len(means)),
        random_state=0,
    )
    mixture.fit(points[:: -(-len(points) // max(FULL_EM_ROWS, 4 * len(means)))])
    return mixture.lower_bound_, mixture.predict_proba(points)


def multinomials(words: Any, tau: NDArray[Any], steps: int = EM_STEPS) -> Fit:
    """For sparse rows of length 1, without negative weights."""
    floor = WORD_FLOOR * words.sum() / (words.shape[1] * tau.shape[1]) + 1e-12
    for _ in range(steps):
        counts = words.T @ tau + floor
        densities = WORD_WEIGHT * (words @ np.log(counts / counts.sum(axis=0)))
        evidence, tau = _posteriors(densities, tau.mean(axis=0) + 1e-9)
    return evidence, tau


def _posteriors(log_densities: NDArray[Any], shares: NDArray[Any]) -> Fit:
    joint = log_densities + np.log(shares)
    evidence = logsumexp(joint, axis=1, keepdims=True)
    return float(evidence.mean()), np.exp(joint - evidence)


def _shares_and_means(points: NDArray[Any], tau: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    sizes = tau.sum(axis=0) + 1e-9
    return sizes / sizes.sum(), tau.T @ points / sizes[:, None]


def _variance_within(points: NDArray[Any], tau: NDArray[Any]) -> float:
    return float(np.square(points - tau @ _shares_and_means(points, tau)[1]).mean()) + 1e-9
