"""Scores of a clustering against known classes. Equations are Harchaoui's (2020), section 4.1."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.optimize import linear_sum_assignment
from scipy.special import entr
from sklearn.metrics import adjusted_mutual_info_score, adjusted_rand_score

__all__ = ["accuracy", "ami", "ari", "nce", "nmi", "nmi_arithmetic", "purity"]


def accuracy(true_labels: ArrayLike, clusters: ArrayLike) -> float:
    """Share of rows that are right under the best one-to-one matching (Eq. 51, divided by N).

    With more clusters than classes, the rows of an unmatched cluster count as wrong.
    """
    counts = _contingency(true_labels, clusters)
    matched = linear_sum_assignment(counts, maximize=True)
    return float(counts[matched].sum() / counts.sum())


def nmi(true_labels: ArrayLike, clusters: ArrayLike) -> float:
    """Mutual information over the *joint* entropy (Eq. 52 to 54)."""
    of_clusters, of_classes, joint = _entropies(true_labels, clusters)
    return _share(of_clusters + of_classes - joint, joint, if_undefined=1.0)


def nmi_arithmetic(true_labels: ArrayLike, clusters: ArrayLike) -> float:
    """Mutual information over the mean of the two entropies, as most papers report it."""
    of_clusters, of_classes, joint = _entropies(true_labels, clusters)
    mean = (of_clusters + of_classes) / 2
    return _share(of_clusters + of_classes - joint, mean, if_undefined=1.0)


def nce(true_labels: ArrayLike, clusters: ArrayLike) -> float:
    """H(class | cluster) over the joint entropy; lower is better (Eq. 55, with its sign mended)."""
    of_clusters, _, joint = _entropies(true_labels, clusters)
    return _share(joint - of_clusters, joint, if_undefined=0.0)


def ari(true_labels: ArrayLike, clusters: ArrayLike) -> float:
    """Adjusted Rand index: agreement on pairs of rows, 0 by chance and 1 at best."""
    return float(adjusted_rand_score(*_checked(true_labels, clusters)))


def ami(true_labels: ArrayLike, clusters: ArrayLike) -> float:
    """`nmi_arithmetic`, adjusted so that it is 0 by chance and 1 at best."""
    pair = _checked(true_labels, clusters)
    return float(adjusted_mutual_info_score(*pair, average_method="arithmetic"))


def purity(true_labels: ArrayLike, clusters: ArrayLike) -> float:
    """Share of rows that are of their cluster's commonest class. More clusters raise it."""
    counts = _contingency(true_labels, clusters)
    return float(counts.max(axis=1).sum() / counts.sum())


def _checked(true_labels: ArrayLike, clusters: ArrayLike) -> tuple[NDArray[Any], NDArray[Any]]:
    """Both as numbers from 0."""
    truth, found = np.asarray(true_labels), np.asarray(clusters)
    if truth.ndim != 1 or truth.shape != found.shape or truth.size == 0:
        raise ValueError(
            "true_labels and clusters must be one-dimensional, non-empty and equally long; "
            f"got shapes {truth.shape} and {found.shape}"
        )
    return np.searchsorted(np.unique(truth), truth), np.searchsorted(np.unique(found), found)


def _contingency(true_labels: ArrayLike, clusters: ArrayLike) -> NDArray[np.int64]:
    """Counts of shape (clusters, classes)."""
    truth, found = _checked(true_labels, clusters)
    # scikit-learn's contingency_matrix would number both again, which is most of a score's time.
    counts = np.zeros((truth.max() + 1, found.max() + 1), np.int64)
    np.add.at(counts, (truth, found), 1)
    return counts.T


def _entropies(true_labels: ArrayLike, clusters: ArrayLike) -> list[float]:
    """Of the clusters, of the classes and of both together, in nats."""
    counts = _contingency(true_labels, clusters)
    return [
        float(entr(sizes / counts.sum()).sum())
        for sizes in (counts.sum(axis=1), counts.sum(axis=0), counts)
    ]


def _share(part: float, whole: float, *, if_undefined: float) -> float:
    return min(max(part / whole, 0.0), 1.0) if whole > 0 else if_undefined
