"""How large a user's file may be."""

import math
from collections.abc import Sequence

from wacbench.errors import WacbenchError

MAX_ROWS = 2_000_000
MAX_COLUMNS = 50_000
MAX_VALUES = 500_000_000
MAX_CLUSTERS = 1000
MAX_FILE_BYTES = 8 * 10**9
# These three are held in memory whole, several times over, before anything can be counted.
MAX_LINE = 20_000_000
MAX_PIXELS = 64_000_000
MAX_R_BYTES = 400_000_000


def check(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise WacbenchError(f"it has {count:,} {what}, and the limit is {limit:,}")


def check_text(n_rows: int, n_values: int, n_bytes: int, share: float) -> None:
    """The counts are those of that share of a file, from its start."""
    how = "by an estimate from its start" if share < 1 else "or more"
    check(int(n_rows / share), MAX_ROWS, f"lines {how}")
    check(int(n_values / share), MAX_VALUES, f"values {how}")
    check(int(n_bytes / share), MAX_FILE_BYTES, f"bytes unpacked {how}")


def check_size(shape: Sequence[int], transpose: bool = False, n_stored: int | None = None) -> None:
    """`n_stored` is for sparse data, where only the stored values count."""
    n_rows, *others = (shape[::-1] if transpose else shape) if len(shape) else [1]
    check(n_rows, MAX_ROWS, "rows")
    check(n_columns := math.prod(map(int, others)), MAX_COLUMNS, "columns")
    check(n_rows * n_columns if n_stored is None else n_stored, MAX_VALUES, "values")
