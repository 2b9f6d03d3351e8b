"""The clustering of the codes that DEC and its kin start from."""

from dataclasses import dataclass
from typing import Any, Literal, Self

import numpy as np
import torch
from numpy.typing import ArrayLike, NDArray
from torch import Tensor

from wacbench.methods.deep import DeepClusterer
from wacbench.methods.settings import Count
from wacbench.methods.spectral import Spectral
from wacbench.methods.ward import Ward
from wacbench.nn.autoencoder import AutoEncoder
from wacbench.nn.centres import kmeans_centres
from wacbench.nn.em import EM
from wacbench.nn.loop import Trainer
from wacbench.nn.monitor import Monitor

Init = Literal["kmeans", "gmm", "ward", "spectral"]

# Ward's memory grows with the square of the rows.
SAMPLE_ROWS = 10_000


@dataclass(kw_only=True, eq=False, repr=False)
class CentresOnCodes(DeepClusterer):
    """Refines a centre for each cluster. At the start, each row is with its nearest centre.

    Parameters
    ----------
    init
        Which clustering of the codes gives the first centres: "kmeans", or on at most 10,000
        random rows "gmm" (full covariances), "ward" or "spectral".
    kmeans_starts
        k-means' restarts. The lowest inertia is kept.
    """

    init: Init = "kmeans"
    kmeans_starts: Count = 20

    def fit(
        self,
        X: Any,
        y: None = None,
        *,
        autoencoder: AutoEncoder | None = None,
        monitor: Monitor | None = None,
        start: ArrayLike | None = None,
    ) -> Self:
        """`start`, a cluster for each row, replaces `init`. A negative one is left out."""
        self._given_start = None if start is None else np.asarray(start)
        try:
            return super().fit(X, autoencoder=autoencoder, monitor=monitor)
        finally:
            self._given_start = None

    def _check_rows(self, X: Any) -> None:
        super()._check_rows(X)
        if (start := getattr(self, "_given_start", None)) is None:
            return
        if start.shape != (X.shape[0],) or start.dtype.kind not in "iu":
            raise ValueError(f"start must hold a whole number for each of the {X.shape[0]} rows")
        if (count := len(np.unique(start[start >= 0]))) != self.n_clusters:
            raise ValueError(f"start has {count} clusters, and n_clusters is {self.n_clusters}")

    def _first_centres(self, codes: Tensor, trainer: Trainer) -> Tensor:
        def fit(seed: int) -> dict[str, NDArray[Any]]:
            if self._given_start is not None:
                return {"centres": cluster_means(codes.cpu().numpy(), self._given_start)}
            return initial_centres(codes, self.n_clusters, self.init, self.kmeans_starts, seed)

        # Saved models hold the centres under this name, whatever found them.
        return torch.tensor(trainer.cached_fit("kmeans", fit)["centres"], device=codes.device)


def initial_centres(
    codes: Tensor, n_clusters: int, init: Init, starts: int, seed: int
) -> dict[str, NDArray[Any]]:
    if init == "kmeans":
        return kmeans_centres(codes, n_clusters, starts, seed)
    if init == "gmm":
        # A fixed floor would drown codes that lie close together, and leave one centre.
        floor = 1e-3 * (float(codes.var(dim=0).mean()) or 1)
        em = EM(n_clusters, "full", starts, "best-kmeans", variance_floor=floor)
        return {"centres": em.parameters(codes, SAMPLE_ROWS, seed)["means"].astype(np.float32)}
    method, points = Ward if init == "ward" else Spectral, codes.cpu().numpy()
    clusters = method(n_clusters, sample_rows=SAMPLE_ROWS, random_state=seed).fit_predict(points)
    if len(centres := cluster_means(points, clusters)) < n_clusters:
        raise ValueError(f"init={init!r} found only {len(centres)} of {n_clusters} clusters")
    return {"centres": centres}


def cluster_means(points: NDArray[Any], clusters: NDArray[Any]) -> NDArray[Any]:
    names = np.unique(clusters[clusters >= 0])
    return np.stack([points[clusters == name].mean(axis=0) for name in names])
