"""Clusters that were made elsewhere, as an estimator. Each column of their file is one run."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from wacbench.datasets.shuffling import shuffled
from wacbench.errors import WacbenchError, naming
from wacbench.locations import cache_folder
from wacbench.results.clusters import NOISE
from wacbench.storage import Format, digest, read_arrays, write_arrays

IMPORTED = Format("imported predictions", 1)


@dataclass
class ImportedPredictions:
    # The digest that `import_predictions` gave.
    clusters: str = ""

    def fit_predict(self, X: Any) -> Any:
        return shuffled(read_arrays(_path(self.clusters), IMPORTED)[0]["clusters"])


def import_predictions(
    path: Path, n_rows: int, noise: int | str, ids: list[str] | None
) -> list[str]:
    """Copies each run into the cache, and returns their digests."""
    from wacbench.datasets.own.labels import read_label_file  # slow to import

    columns, digests = list(read_label_file(path, n_rows, ids=ids).columns.values()), []
    # Beside columns of numbers, one of words is a remark.
    for texts in [c for c in columns if any(re.fullmatch(r"-?\d+", t) for t in set(c))] or columns:
        names, clusters = np.unique(texts, return_inverse=True)
        with naming(path):
            if any(re.fullmatch(r"-?\d*[.,]\d+(e.?\d+)?", name) for name in names):
                raise WacbenchError("it holds fractions, where each row needs one cluster")
        arrays = {"clusters": np.where(texts == str(noise), NOISE, clusters).astype(np.int32)}
        digests.append(digest(None, arrays))
        write_arrays(_path(digests[-1]), IMPORTED, arrays, {})
    return digests


def _path(name: str) -> Path:
    return cache_folder() / "imported" / f"{name}.safetensors"
