"""k-means on a UMAP: McInnes, Healy and Melville (2018), from its authors' umap-learn."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from sklearn.cluster import KMeans

from wacbench.methods.classical import ClassicalClusterer
from wacbench.methods.settings import Count
from wacbench.methods.umap_embedding import umap_embedding


@dataclass(kw_only=True, eq=False, repr=False)
class UMAPKMeans(ClassicalClusterer):
    """k-means on a UMAP of the rows.

    Parameters
    ----------
    neighbours
        UMAP's number of neighbours.
    dimensions
        Of the UMAP.
    umap_epochs
        UMAP's length. None is its own choice.
    kmeans_starts
        k-means' restarts. The lowest inertia is kept.

    Attributes
    ----------
    places_
        The UMAP of the rows that were clustered.
    """

    neighbours: Count = 15
    dimensions: Count = 5
    umap_epochs: Count | None = None
    kmeans_starts: Count = 20

    def transform(self, X: Any) -> NDArray[Any]:
        """Each row takes the place in the UMAP of the nearest one that was mapped."""
        X = self._new_rows(X)
        if not len(self.places_):
            raise ValueError("this model was saved without its UMAP: fit it again")
        return np.asarray(self.places_[self._nearest(X)])

    def _cluster(self, points: NDArray[Any], seed: int) -> NDArray[Any]:
        dimensions = min(self.dimensions, len(points) - 2)
        options = dimensions, self.neighbours, self.umap_epochs, seed
        kmeans = KMeans(self.n_clusters, n_init=self.kmeans_starts, random_state=seed)
        self.places_ = umap_embedding(torch.tensor(points), *options)
        return np.asarray(kmeans.fit_predict(self.places_))

    def _state(self) -> dict[str, NDArray[Any]]:
        return super()._state() | {"places": self.places_}

    def _restore(self, state: dict[str, NDArray[Any]]) -> None:
        super()._restore(state)
        self.places_ = state.get("places", np.empty((0, 0)))
