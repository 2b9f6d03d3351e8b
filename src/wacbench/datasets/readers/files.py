"""Data sets in the formats of users' files, through the same readers."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import scipy.sparse

from wacbench.datasets.own.contents import Contents
from wacbench.datasets.own.formats import read_contents
from wacbench.datasets.own.options import FileOptions, Scale
from wacbench.datasets.own.scaling import fit_scaling
from wacbench.datasets.own.text import TERMS, commonest_terms, word_counts


def read(
    paths: Sequence[Path],
    scale: Scale,
    file_format: str | None = None,
    labels_last: bool = False,
    largest_classes: int | None = None,
    image_shape: tuple[int, int] | None = None,
    column_major: bool = False,
    **options: Any,
) -> tuple[Any, ...]:
    """The files' rows follow one another. With `labels_last`, the last file holds the labels."""

    def contents(path: Path) -> Contents:
        return read_contents(path, FileOptions(**options), None, file_format)

    parts = [contents(path) for path in (paths[:-1] if labels_last else paths)]
    if labels_last:
        # An array of labels may hold names.
        last = paths[-1]
        labels = np.ravel(np.load(last) if last.suffix == ".npy" else contents(last).features)
    else:
        labels = np.concatenate([np.ravel(np.asarray(part.labels, float)) for part in parts])
    X = parts[0].features if len(parts) == 1 else np.concatenate([p.features for p in parts])
    if parts[0].texts:
        # The bundled texts are English, so other scripts in them are strays or faults of encoding.
        X = word_counts(parts[0].texts, None, by_script=False)[0]
    if largest_classes:
        classes, sizes = np.unique(labels, return_counts=True)
        kept = np.isin(labels, classes[np.argsort(-sizes, kind="stable")[:largest_classes]])
        X, labels = X[kept], labels[kept]
    if scale in ("tf-idf", "unit-rows"):
        X = scipy.sparse.csr_matrix(X)[:, commonest_terms(X, TERMS)]
    if column_major and image_shape:
        X = X.reshape(-1, *image_shape[::-1]).transpose(0, 2, 1).reshape(len(X), -1)
    features = fit_scaling(Contents(X, image_shape=image_shape), scale).apply(X)
    return features, np.unique(labels, return_inverse=True)[1], parts[0].texts
