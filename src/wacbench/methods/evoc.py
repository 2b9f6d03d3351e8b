"""EVoC, Embedding Vector Oriented Clustering: from McInnes's package evoc."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wacbench.methods.classical import ClassicalClusterer
from wacbench.methods.reaching_k import with_k_clusters
from wacbench.methods.settings import Count, Share
from wacbench.nn.devices import threads_kept

# Of its embedding. That starts from so many principal components, so narrower rows get zeros.
MOST_DIMENSIONS = 15


@dataclass(kw_only=True, eq=False, repr=False)
class EVoC(ClassicalClusterer):
    """Dense regions in an embedding of the graph of cosine neighbours. Each noise row then joins
    its nearest clustered one. It is meant for pretrained features.

    Parameters
    ----------
    neighbours
        A row's links in the graph.
    noise_level
        From 0, which clusters as many rows as it can, to 1, which keeps only the surest.
    density_neighbours
        The density at a row comes from its distance to this neighbour.
    embedding_epochs
        The length of the embedding's training.
    """

    cosine: bool = True
    neighbours: Count = 15
    noise_level: Share = 0.5
    density_neighbours: Count = 5
    embedding_epochs: Count = 50

    def _cluster(self, points: NDArray[Any], seed: int) -> NDArray[Any]:
        with threads_kept():
            import evoc

            # Nested parallel loops abort under the only threads of Numba that survive a fork.
            evoc.float_nndescent.ENABLE_NESTED_PARALLELISM = False
            clusterer = evoc.EVoC(
                approx_n_clusters=self.n_clusters,
                n_neighbors=min(self.neighbours, len(points) - 1),
                noise_level=self.noise_level,
                min_samples=min(self.density_neighbours, len(points) - 1),
                n_epochs=self.embedding_epochs,
                random_state=seed,
            )
            rows = self._directions(points)
            padding = max(0, MOST_DIMENSIONS - rows.shape[1])
            clusters = clusterer.fit_predict(np.pad(rows, [(0, 0), (0, padding)]))
        return with_k_clusters(points, [clusters], self.n_clusters)

    def _directions(self, points: NDArray[Any]) -> NDArray[Any]:
        """EVoC sees only directions. Unless those are asked for, the rows get one more column, so
        large that the angles between them are nearly in proportion to their distances."""
        if self.cosine:
            return points
        centred = points - points.mean(axis=0)
        height = 3 * np.sqrt(np.square(centred).sum(axis=1).mean()) or 1
        return np.column_stack([centred, np.full(len(points), height, points.dtype)])
