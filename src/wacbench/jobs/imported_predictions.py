"""Clusters that were made elsewhere, as an estimator. Each column of their file is one run."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from wacbench.datasets.card import DatasetCard
from wacbench.datasets.shuffling import shuffled
from wacbench.datasets.store import Prepared
from wacbench.locations import cache_folder
from wacbench.results.clusters import NOISE
from wacbench.storage import Format, digest, read_arrays, write_arrays

IMPORTED = Format("imported predictions", 1)
NEGATIVE = re.compile(r"-0*[1-9]\d*")


@dataclass
class ImportedPredictions:
    # The digest that `import_predictions` gave.
    clusters: str = ""

    def fit_predict(self, X: Any) -> Any:
        return shuffled(read_arrays(_path(self.clusters), IMPORTED)[0]["clusters"])


def import_predictions(
    path: Path, data: DatasetCard, prepared: Prepared, columns: Sequence[str], noise: int | str
) -> list[str]:
    """Copies each run into the cache, and returns their digests. Negative numbers are noise too."""
    from wacbench.datasets.own.joining import DataRows  # slow to import
    from wacbench.datasets.own.labels import read_clusters

    rows = DataRows(np.full(data.shape[0], True))
    if data.reader == "own":
        own = prepared.source or prepared
        rows = DataRows(own.kept(), own.ids(), data.options["by_position"])
    digests = []
    for texts in read_clusters(path, rows, columns):
        names, clusters = np.unique(texts.astype(str), return_inverse=True)
        is_noise = np.array(
            [name == str(noise) or bool(NEGATIVE.fullmatch(name)) for name in names]
        )
        arrays = {"clusters": np.where(is_noise[clusters], NOISE, clusters).astype(np.int32)}
        digests.append(digest(None, arrays))
        write_arrays(_path(digests[-1]), IMPORTED, arrays, {})
    return digests


def _path(name: str) -> Path:
    return cache_folder() / "imported" / f"{name}.safetensors"
