"""Finds features that are the labels under another name or coding."""

import shlex
from collections.abc import Sequence
from typing import Any

import numpy as np
import scipy.sparse
from numpy.typing import NDArray

from wacbench.datasets.own.contents import listed
from wacbench.datasets.own.table import name_key
from wacbench.errors import WacbenchError


def check_for_leaks(
    values: Any, names: Sequence[str], labels: NDArray[Any], kept: Sequence[str]
) -> list[str]:
    """Refuses columns that have one value in each class, and together tell all classes apart.

    That holds for a copy, for any recoding and for one-hot columns. Where they tell only some
    classes apart, the result is a note. `kept` are the columns that the user vouches for.
    """
    classes = np.unique(labels[labels >= 0])
    if np.sum(labels >= 0) < 2 * len(classes):
        return []
    vouched = {name_key(name) for name in kept}
    fixed = np.flatnonzero([name_key(name) not in vouched for name in names])
    codes = np.empty((0, len(fixed)))
    for label in classes:
        if not len(fixed):
            return []
        low, high = _range(values[labels == label][:, fixed])
        # A class without any value has NaN for both.
        constant = ~(low < high)
        fixed, codes = fixed[constant], np.vstack([codes, low])[:, constant]
    codes = np.nan_to_num(codes, nan=np.inf)
    telling = (codes != codes[0]).any(axis=0)
    if not telling.any():
        return []
    suspects = [names[position] for position in fixed[telling]]
    shown = listed([*map(repr, suspects)])
    if len(np.unique(codes[:, telling], axis=0)) < len(classes):
        return [f"the class alone decides the value of {shown} (see --ignore-columns)"]
    flag_value = ",".join(suspects) if len(suspects) <= 20 else "NAMES"
    raise WacbenchError(
        f"the labels can be read from {shown}, with one value for each class. If that is a copy "
        f"of them, give --ignore-columns {shlex.quote(flag_value)}; if it is a measurement, "
        f"--keep-columns {shlex.quote(flag_value)}"
    )


def _range(rows: Any) -> tuple[NDArray[Any], NDArray[Any]]:
    """Of each column, without its gaps."""
    if scipy.sparse.issparse(rows):
        return rows.nanmin(axis=0).toarray().ravel(), rows.nanmax(axis=0).toarray().ravel()
    return np.fmin.reduce(rows), np.fmax.reduce(rows)
