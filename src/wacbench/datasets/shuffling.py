"""The one fixed permutation of rows. A source's order can give its labels away, as HHAR's does."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def shuffled(rows: Any) -> Any:
    return rows[_permutation(rows.shape[0])]


def in_source_order(values: NDArray[Any]) -> NDArray[Any]:
    restored = np.empty_like(values)
    restored[_permutation(len(values))] = values
    return restored


def _permutation(n_rows: int) -> NDArray[Any]:
    # RandomState's stream is frozen across NumPy releases; Generator's is not.
    return np.random.RandomState(0).permutation(n_rows)
