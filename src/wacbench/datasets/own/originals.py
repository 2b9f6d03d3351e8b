"""A data set's rows as its file has them, for describing clusters in the user's own terms."""

import json
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from wacbench.datasets.shuffling import in_source_order
from wacbench.datasets.store import FEATURES, ORIGINALS, Prepared
from wacbench.storage import read_arrays


@dataclass(frozen=True)
class Originals:
    """One entry for each clustered row, in the source's order, as a run's predictions are."""

    # The feature columns under their own names, or numbered from 1. Numbers are in their own
    # units, categories are text, and gaps are missing. None for images, texts and sparse data.
    table: pd.DataFrame | None
    texts: list[str] | None
    # The names of a user's columns, or of the words that are counted. None if it has none.
    columns: list[str] | None
    row_names: list[str] | None
    # Each row's position in the file, from 0. Rows that were dropped for their gaps are absent.
    file_rows: NDArray[Any]
    n_file_rows: int


def originals(prepared: Prepared) -> Originals:
    """Pretrained features have those of the data that was embedded. Bundled data has only texts."""
    prepared = prepared.source or prepared
    features = read_arrays(prepared.features_path, FEATURES)[0]
    texts = None
    if "texts" in features:
        shuffled_texts = np.array(json.loads(features["texts"].tobytes()), object)
        texts = in_source_order(shuffled_texts).tolist()
    arrays: dict[str, Any] = {}
    facts: dict[str, Any] = {}
    if prepared.originals_path.exists():
        arrays, facts = read_arrays(prepared.originals_path, ORIGINALS)
    kept = prepared.kept()
    file_rows, ids = np.flatnonzero(kept), prepared.ids()
    return Originals(
        table=_table(arrays["values"], facts) if "values" in arrays else None,
        texts=texts,
        columns=facts.get("columns") or None,
        row_names=ids and [ids[row] for row in file_rows],
        file_rows=file_rows,
        n_file_rows=len(kept),
    )


def _table(values: NDArray[Any], facts: dict[str, Any]) -> pd.DataFrame:
    """A category is stored as its position among its column's categories."""
    names = facts["columns"] or [str(n + 1) for n in range(values.shape[1])]
    # Genes may share a name.
    earlier = pd.Series(names).groupby(names).cumcount()
    names = [f"{name} ({n + 1})" if n else name for name, n in zip(names, earlier, strict=True)]
    table = pd.DataFrame(values, columns=names)
    for name, categories in facts["categories"].items():
        table[name] = table[name].map(dict(enumerate(categories))).astype(object)
    return table
