"""FINCH: Sarfraz, Sharma and Stiefelhagen (2019), from its authors' finch-clust."""

import io
from contextlib import redirect_stdout
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from wacbench.methods.classical import ClassicalClusterer
from wacbench.methods.settings import Count


@dataclass(kw_only=True, eq=False, repr=False)
class FINCH(ClassicalClusterer):
    """Links each row to its nearest, and then each group's mean to its nearest, until K are left.

    Parameters
    ----------
    distance
        "cosine", which its authors advise, "euclidean" or "manhattan".
    early_exit
        Whether to drop the links between groups that are longer than every link between rows.
    """

    sample_rows: Count = 10_000
    distance: Literal["cosine", "euclidean", "manhattan"] = "cosine"
    early_exit: bool = True

    def _cluster(self, points: NDArray[Any], seed: int) -> NDArray[Any]:
        import finch

        # It prints a line where its first partition has under K clusters, which the run's status
        # says too.
        with redirect_stdout(io.StringIO()):
            *_, clusters = finch.FINCH(
                points,
                req_clust=self.n_clusters,
                distance=self.distance,
                ensure_early_exit=self.early_exit,
                random_state=seed,
            )
        return np.asarray(clusters)
