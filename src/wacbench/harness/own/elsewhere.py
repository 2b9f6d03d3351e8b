"""Clusters that were made elsewhere. Each column of their file is one run."""

import re
from pathlib import Path

import numpy as np

from wacbench.errors import WacbenchError, naming
from wacbench.harness.cards import MethodCard
from wacbench.harness.clusters import NOISE, Clusters


def read_elsewhere(card: MethodCard, dataset: str, n_rows: int) -> list[Clusters]:
    from wacbench.datasets.own.labels import read_label_columns  # slow to import

    file = card.predictions if isinstance(card.predictions, str) else card.predictions.get(dataset)
    if file is None:
        return []
    path = Path(card.folder, Path(file).expanduser())
    runs = []
    columns = list(read_label_columns(path, n_rows).values())
    # Beside columns of numbers, one of words is a remark.
    for texts in [c for c in columns if any(re.fullmatch(r"-?\d+", t) for t in set(c))] or columns:
        names, clusters = np.unique(texts, return_inverse=True)
        with naming(path):
            if any(re.fullmatch(r"-?\d*[.,]\d+(e.?\d+)?", name) for name in names):
                raise WacbenchError("it holds fractions, where each row needs one cluster")
        runs.append(np.where(texts == str(card.noise), NOISE, clusters).astype(np.int32))
    if not runs:
        raise WacbenchError(f"{path}: it has no column of clusters")
    return runs
