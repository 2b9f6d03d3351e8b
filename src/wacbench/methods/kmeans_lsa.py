"""k-means on the rows' first components. On text, that is latent semantic analysis."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.cluster import KMeans

from wacbench.methods.classical import ClassicalClusterer
from wacbench.methods.settings import Count


@dataclass(kw_only=True, eq=False, repr=False)
class LSAKMeans(ClassicalClusterer):
    """k-means after the cut to `components`. Give `cosine=True` for text.

    Parameters
    ----------
    starts
        How many runs of k-means. The lowest inertia is kept.
    """

    starts: Count = 20

    def _cluster(self, points: NDArray[Any], seed: int) -> NDArray[Any]:
        kmeans = KMeans(self.n_clusters, n_init=self.starts, random_state=seed)
        return np.asarray(kmeans.fit_predict(points))
