"""Diffusion coordinates, in which Eq. 42 is maximised by turns: the critics, then the clusters."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import scipy.sparse
from numpy.typing import NDArray
from sklearn.cluster import kmeans_plusplus
from sklearn.preprocessing import normalize

MOST_PASSES, MOST_DEGREE, MOST_TURNS = 20, 100, 30
# A pass multiplies the slowest modes by about e to this power, against the others.
PASS_GAIN = 6
# Rates below this count as 0: the graph has fallen apart there.
RATE_FLOOR = 1e-6


@dataclass(frozen=True)
class Modes:
    """A walk's slowest modes, without the constant one."""

    # (M,), ascending: one less each eigenvalue.
    rates: NDArray[Any]
    # (N, M), each of mean 0 and variance 1 under `mass`.
    vectors: NDArray[Any]
    # (N,): where a long walk ends.
    mass: NDArray[Any]

    def coordinates(self, n_clusters: int, time: float) -> NDArray[Any]:
        """After `time` lifetimes of the slowest mode that K clusters have no room for.

        A walk so sized crosses a cluster, whatever the number of rows and their dimension.
        """
        count = modes_for(n_clusters)
        rates = self.rates[:count]
        decay = np.exp(-time * rates / (rates[:n_clusters][-1] + RATE_FLOOR))
        return np.asarray(self.vectors[:, :count] * decay, np.float32)

    def clusters(self, n_clusters: int, time: float, starts: int, seed: int) -> NDArray[Any]:
        """The highest separation from so many starts."""
        points, generator = self.coordinates(n_clusters, time), np.random.RandomState(seed)
        directions = normalize(points)
        critics = (
            kmeans_plusplus(directions, n_clusters, random_state=generator)[0]
            for _ in range(starts)
        )
        found = (by_turns(points, self.mass, first) for first in critics)
        return max(found, key=lambda pair: pair[0])[1]


def modes_for(n_clusters: int) -> int:
    return 2 * n_clusters + 8


def slowest_modes(links: NDArray[Any], count: int, seed: int) -> Modes:
    """Of a walk that may follow each link either way, by Chebyshev-filtered subspace iteration.

    Lanczos' method would lose the repeated eigenvalues of a graph that has fallen apart.
    """
    n, k = links.shape
    edges = scipy.sparse.csr_array((np.ones(n * k), links.ravel(), np.arange(n + 1) * k), (n, n))
    edges = edges + edges.T
    degrees = edges.sum(axis=1)
    scale = scipy.sparse.diags_array(degrees**-0.5)
    step, mass = (scale @ edges @ scale).tocsr(), degrees / degrees.sum()
    constant = np.sqrt(mass)[:, None]
    basis, rates = np.random.default_rng(seed).normal(size=(n, min(count, n - 1))), np.array(2.0)
    for _ in range(MOST_PASSES):
        basis = np.linalg.qr(np.hstack([constant, basis])).Q[:, 1:]
        stepped, before = step @ basis, rates
        values, turns = np.linalg.eigh(basis.T @ stepped)
        rates, vectors = 1 - values[::-1], basis @ turns[:, ::-1]
        if np.allclose(rates, before, rtol=0.03, atol=RATE_FLOOR / 10):
            break
        basis = _filtered(step, basis, stepped, damped_below=max(values[0], -0.5))
    return Modes(rates.clip(min=0), vectors / constant, mass)


def _filtered(
    step: Any, basis: NDArray[Any], stepped: NDArray[Any], damped_below: float
) -> NDArray[Any]:
    middle, radius = (damped_below - 1) / 2, (damped_below + 1) / 2
    growth = np.arccosh(max((1 - middle) / radius, 1 + RATE_FLOOR))
    last, current = basis, (stepped - middle * basis) / radius
    for _ in range(min(int(PASS_GAIN / growth), MOST_DEGREE)):
        last, current = current, (step @ current - middle * current) * (2 / radius) - last
    return np.asarray(current)


def by_turns(
    points: NDArray[Any], mass: NDArray[Any], critics: NDArray[Any]
) -> tuple[float, NDArray[Any]]:
    """The separation and its clusters. A linear critic is a direction, and no turn lowers Eq. 42:
    each row joins the critic that values it most, and each critic turns to its cluster's mean."""
    n, weights, clusters = len(points), mass.astype(points.dtype), None
    for _ in range(MOST_TURNS):
        before, clusters = clusters, (points @ critics.T).argmax(axis=1)
        members = scipy.sparse.csc_array((weights, clusters, np.arange(n + 1)), (len(critics), n))
        shifts = members @ points
        lengths = np.linalg.norm(shifts, axis=1, keepdims=True)
        critics = shifts / lengths.clip(min=1e-30)
        if before is not None and np.array_equal(before, clusters):
            break
    assert clusters is not None
    return float(lengths.sum()), clusters
