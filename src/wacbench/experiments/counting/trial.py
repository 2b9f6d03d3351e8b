"""Rules for an unknown K, each with the partition that it picks.

The usual rules get the rows and the features on which DiWaC+ chooses K, edges included.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.cluster import HDBSCAN, KMeans
from sklearn.decomposition import PCA
from sklearn.metrics import pairwise_distances, pairwise_distances_argmin, silhouette_score
from sklearn.mixture import GaussianMixture

from wacbench.datasets.shuffling import in_source_order
from wacbench.jobs.steps import JobInput, JobOutput
from wacbench.methods import Leiden, Spectral
from wacbench.methods.diwac_plus.counting import STARTS, candidates
from wacbench.methods.diwac_plus.diffusion import modes_for, slowest_modes
from wacbench.methods.leiden import communities

MIXTURE_COMPONENTS = 10
# HDBSCAN's least cluster, as a share of the rows. Its default of 5 rows gives hundreds of clusters.
LEAST_SHARE = 0.01

Array = NDArray[Any]


def pick(given: JobInput, rule: str) -> JobOutput:
    estimator = given.estimator.set_params(n_clusters="auto" if rule == "auto" else 2)
    if rule == "auto":
        clusters = estimator.fit_predict(given.X)
    else:
        rows, trainer = estimator._prepare(given.X, None)
        coordinates, sample, links = estimator._counting_graph(rows, trainer)
        everywhere = rows.map(coordinates).cpu().numpy().astype(float)
        points = everywhere[sample.cpu().numpy()]
        found = RULES[rule](points, links, given.seed)
        # Noise, like any row outside the sample, joins its nearest clustered row.
        kept = found >= min(0, found.max())
        clusters = found[kept].clip(min=0)[pairwise_distances_argmin(everywhere, points[kept])]
    facts = {"clusters_in_use": len(set(clusters))}
    return JobOutput(facts, {"clusters": in_source_order(clusters)})


def _silhouette(points: Array, links: Array, seed: int) -> Array:
    distances = pairwise_distances(points.astype(np.float32))
    partitions: list[Array] = [
        KMeans(k, n_init=STARTS, random_state=seed).fit_predict(points)
        for k in candidates(len(points))
    ]
    return max(partitions, key=lambda c: silhouette_score(distances, c, metric="precomputed"))


def _bic(points: Array, links: Array, seed: int) -> Array:
    points = PCA(min(MIXTURE_COMPONENTS, *points.shape), random_state=seed).fit_transform(points)
    points = points / points[:, 0].std()
    fits = (GaussianMixture(k, random_state=seed).fit(points) for k in candidates(len(points)))
    return np.asarray(min(fits, key=lambda fit: fit.bic(points)).predict(points))


def _eigengap(points: Array, links: Array, seed: int) -> Array:
    counts = candidates(len(points))
    gaps = np.diff(slowest_modes(links, modes_for(counts[-1]), seed).rates)
    count = counts[int(gaps[: len(counts)].argmax())]
    spectral = Spectral(count, components=points.shape[1], random_state=seed)
    return np.asarray(spectral.fit_predict(points))


def _hdbscan(points: Array, links: Array, seed: int) -> Array:
    least = max(5, round(LEAST_SHARE * len(points)))
    return np.asarray(HDBSCAN(least, 5, algorithm="brute", copy=True).fit_predict(points))


def _leiden(points: Array, links: Array, seed: int) -> Array:
    return communities(Leiden()._links(points), 1.0, seed)


RULES: dict[str, Callable[[Array, Array, int], Array]] = {
    "silhouette": _silhouette,
    "bic": _bic,
    "eigengap": _eigengap,
    "hdbscan": _hdbscan,
    "leiden": _leiden,
}
