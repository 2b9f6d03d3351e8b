"""Missing values. They are an error, unless the user chooses to drop their rows or impute them."""

from typing import Any

import numpy as np
import pandas as pd
import scipy.sparse
from numpy.typing import NDArray

from wacbench.datasets.own.contents import SHOWN, Contents, listed, place
from wacbench.datasets.own.options import Missing
from wacbench.errors import WacbenchError


def deal_with_gaps(contents: Contents, missing: Missing | None) -> NDArray[Any]:
    """For each row, whether it is kept. Notes what is done, and refuses infinite values."""
    rows, columns = _where(contents.features, np.isinf)
    if len(rows):
        places = _places(contents, rows, columns, "infinite")
        raise WacbenchError(f"{places}. Correct these values, or remove their rows")
    rows, columns = find_gaps(contents)
    complete = np.full(contents.features.shape[0], True)
    complete[rows] = False
    if len(rows):
        counted = zip(*np.unique(columns, return_counts=True), strict=True)
        where = listed([f"{count:,} in {_heading(contents, n)}" for n, count in counted], shown=10)
        share = f"{np.sum(~complete):,} of {len(complete):,} rows"
        if missing is None:
            raise WacbenchError(
                f"{_places(contents, rows, columns, 'missing')}. {share} have gaps: {where}. Give "
                "--missing drop to leave those rows out, --missing impute to fill in each column's "
                "median or commonest category, or --ignore-columns"
            )
        done = "are dropped" if missing == "drop" else "get the median or commonest category"
        contents.remedies.append(f"{share} {done} for their gaps: {where}")
    if empty := [row for row, text in enumerate(contents.texts or ()) if not text]:
        complete[empty] = False
        done = "are dropped" if missing == "drop" else "count no words (see --missing drop)"
        contents.remedies.append(f"{len(empty):,} rows have no text, and {done}")
    if missing != "drop":
        return np.full(len(complete), True)
    if not complete.any():
        raise WacbenchError(f"{contents.remedies[-1]}. See --missing impute and --ignore-columns")
    return complete


def find_gaps(contents: Contents) -> tuple[NDArray[Any], NDArray[Any]]:
    """Their rows, and their columns among `contents.names`."""
    rows, columns = _where(contents.features, np.isnan)
    for position, values in enumerate(contents.categories.values(), contents.features.shape[1]):
        gaps = np.flatnonzero(pd.isna(values))
        rows, columns = np.r_[rows, gaps], np.r_[columns, np.full(len(gaps), position)]
    return rows, columns


def _where(features: Any, test: Any) -> tuple[NDArray[Any], ...]:
    if not scipy.sparse.issparse(features):
        return np.nonzero(test(features))
    stored = features.tocoo()
    found = test(stored.data)
    return stored.row[found], stored.col[found]


def _heading(contents: Contents, column: int) -> str:
    name = contents.names[column] if contents.names else str(column + 1)
    return f"column {name!r}" if contents.names and contents.named else f"column {name}"


def _places(contents: Contents, rows: NDArray[Any], columns: NDArray[Any], state: str) -> str:
    first = np.argsort(rows, kind="stable")[:SHOWN]
    places = [
        f"{place(rows[n], contents.lines)}, {_heading(contents, columns[n])} is {state}"
        for n in first
    ]
    return listed(places, len(rows), "; ")
