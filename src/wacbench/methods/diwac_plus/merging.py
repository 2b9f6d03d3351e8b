"""Merges small pieces of a data set into the K clusters of the highest separation."""

from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wacbench.methods.diwac_plus.walks import separation_terms

_terms = partial(separation_terms, balance=0.5)
STARTS, SWEEPS = 64, 8
# Starts times pieces times clusters. Hundreds of clusters get fewer starts.
MOST_MEMBERSHIPS = 2_000_000


def merged(joint: NDArray[Any], n_clusters: int, seed: int) -> NDArray[Any]:
    """A cluster for each piece, from the chances that a pair of walks ends in each two pieces.

    From many random starts at once, each piece in turn moves to the cluster that gains most.
    """
    generator, one_hot, shares = np.random.default_rng(seed), np.eye(n_clusters), joint.sum(axis=1)
    starts = min(STARTS, max(1, MOST_MEMBERSHIPS // (len(joint) * n_clusters)))
    members = one_hot[generator.integers(n_clusters, size=(starts, len(joint)))]
    inside, sizes = (members * (joint @ members)).sum(axis=1), shares @ members
    for piece in np.concatenate([generator.permutation(len(joint)) for _ in range(SWEEPS)]):
        old = members[:, piece].copy()
        members[:, piece] = 0
        brought = 2 * joint[piece] @ members + joint[piece, piece]
        inside, sizes = inside - old * brought, sizes - old * shares[piece]
        gains = _terms(inside + brought, sizes + shares[piece]) - _terms(inside, sizes)
        members[:, piece] = new = one_hot[gains.argmax(axis=1)]
        inside, sizes = inside + new * brought, sizes + new * shares[piece]
    clusters: NDArray[Any] = members[_terms(inside, sizes).sum(axis=1).argmax()].argmax(axis=1)
    return clusters
