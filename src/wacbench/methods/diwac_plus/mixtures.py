"""Mixtures, for groups that overlap and leave no gap. EM starts from other partitions."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import logsumexp
from sklearn.mixture import GaussianMixture

FEWEST_COMPONENTS, EM_STEPS, EM_ROWS = 10, 30, 4000
# Added to each variance, as a share of the start's variance within clusters.
VARIANCE_FLOOR = 0.01
# A text's weights, of length 1, count as this many words. More would hold EM at its start.
WORD_WEIGHT = 1.5
# Of each word in each cluster, as a share of the mean weight there.
WORD_FLOOR = 0.05


def leading(points: NDArray[Any], n_clusters: int) -> NDArray[Any]:
    """Enough components to tell K means apart, and few enough to estimate a covariance."""
    affordable = max(2, len(points) // (3 * n_clusters), n_clusters - 1)
    return points[:, : min(max(n_clusters, FEWEST_COMPONENTS), affordable)].astype(float)


def gaussian_clusters(
    points: NDArray[Any],
    starts: Sequence[NDArray[Any]],
    n_clusters: int,
    covariance: str,
) -> NDArray[Any]:
    """Of the likeliest fit."""
    fits = (_gaussians(points, start, n_clusters, covariance) for start in starts)
    return np.asarray(max(fits, key=lambda fit: fit.lower_bound_).predict(points))


def _gaussians(points: NDArray[Any], start: NDArray[Any], n_clusters: int, covariance: str) -> Any:
    members = np.eye(n_clusters)[start]
    sizes = members.sum(axis=0).clip(min=1)
    means = members.T @ points / sizes[:, None]
    variance = np.square(points - means[start]).mean() + 1e-9
    precision = np.eye(points.shape[1]) / variance
    mixture = GaussianMixture(
        n_clusters,
        covariance_type=covariance,
        reg_covar=VARIANCE_FLOOR * variance,
        max_iter=EM_STEPS,
        init_params="random_from_data",
        weights_init=sizes / sizes.sum(),
        means_init=means,
        precisions_init=precision if covariance == "tied" else np.stack([precision] * n_clusters),
        random_state=0,
    )
    return mixture.fit(points[:: -(-len(points) // max(EM_ROWS, 4 * n_clusters))])


def multinomial_clusters(
    words: Any, starts: Sequence[NDArray[Any]], n_clusters: int
) -> NDArray[Any]:
    """Of the likeliest fit to sparse rows of length 1, without negative weights."""
    fits = (multinomials(words, np.eye(n_clusters)[start]) for start in starts)
    return np.asarray(max(fits, key=lambda fit: fit[0])[1].argmax(axis=1))


def multinomials(
    words: Any, tau: NDArray[Any], steps: int = EM_STEPS
) -> tuple[float, NDArray[Any]]:
    """The mean log-likelihood and the memberships (N, K), after EM from these memberships."""
    floor = WORD_FLOOR * words.sum() / (words.shape[1] * tau.shape[1]) + 1e-12
    for _ in range(steps):
        counts = words.T @ tau + floor
        joint = WORD_WEIGHT * (words @ np.log(counts / counts.sum(axis=0)))
        joint += np.log(tau.mean(axis=0) + 1e-9)
        evidence = logsumexp(joint, axis=1, keepdims=True)
        tau = np.exp(joint - evidence)
    return float(evidence.mean()), tau
