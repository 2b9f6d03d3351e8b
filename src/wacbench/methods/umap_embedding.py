"""UMAP with exact neighbours, for the two methods that cluster in it."""

import logging
import sys
import warnings
from typing import Any

import numpy as np
from numpy.typing import NDArray
from torch import Tensor

from wacbench.nn.devices import threads_kept
from wacbench.nn.neighbours import nearest

log = logging.getLogger(__name__)


def umap_embedding(
    points: Tensor, dimensions: int, neighbours: int, epochs: int | None, seed: int
) -> NDArray[Any]:
    k = min(neighbours, len(points) - 1)
    distances, indices = (found.cpu().numpy() for found in nearest(points, points, k))
    # UMAP looks for each row's nearest other row among the distances above 0.
    distances[indices == np.arange(len(points))[:, None]] = 0
    if "umap" not in sys.modules:
        log.warning("compiling UMAP, which takes a minute or two, once in each process")
    with warnings.catch_warnings(), threads_kept():
        # These are about parts of UMAP that we do not use.
        warnings.filterwarnings("ignore", "Tensorflow not installed|precomputed_knn\\[2\\]")
        from umap import UMAP

        umap = UMAP(
            n_components=dimensions,
            n_neighbors=k,
            min_dist=0.0,
            # The algorithm that N2D's authors used, whatever a later default is.
            compatibility_layout=True,
            n_epochs=epochs,
            precomputed_knn=(indices.astype(np.int32), distances),
            force_approximation_algorithm=True,
            # UMAP hands its seed on as a signed 32-bit number.
            random_state=seed >> 1,
            n_jobs=1,
        )
        return np.ascontiguousarray(umap.fit_transform(points.cpu().numpy()))
