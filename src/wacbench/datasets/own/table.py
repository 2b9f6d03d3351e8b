"""A table's columns as its file has them, before any is taken for features, labels or ids."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from wacbench.errors import WacbenchError, unknown_name

TEXT = pa.large_string()
# What pandas and R call an index that had no heading.
INDEX_NAME = re.compile(r"|Unnamed: \d+(\.\d+)?|__index_level_\d+__|\.\.\.1")
ID_NAME = re.compile(
    r"(?i:(.*[\W_])?(id|no|nr)\.?|(row[\W_]?)?(idx|index)|key|row|id[\W_].*|#)|.*[a-z]I[dD]"
)


@dataclass(frozen=True)
class Table:
    # Without a header, the numbers from 1. The first columns without a heading are "".
    names: list[str]
    # Arrow arrays, in which a gap is null. Those of a text file all hold text.
    columns: list[Any]
    named: bool = True
    # Each row's line, in a text file.
    lines: NDArray[Any] | None = None
    notes: list[str] = field(default_factory=list)
    # Why the first row may be a header after all. The caller must settle that, or refuse.
    doubt: str | None = None
    # The columns that the format itself says are an index.
    index: Sequence[str] = ()
    # The decimal mark, where the format fixes it, and the one that goes with the separator.
    decimal: str | None = None
    usual_decimal: str = "."

    @property
    def n_rows(self) -> int:
        return len(self.columns[0]) if self.columns else 0

    def is_index(self, position: int) -> bool:
        name = self.names[position]
        return name in self.index or bool(INDEX_NAME.fullmatch(name))

    def has(self, name: str) -> bool:
        return name_key(name) in self._positions

    def find(self, wanted: str) -> int:
        """By its name, in any letter case; or "first" or "last"."""
        found = self._positions.get(name_key(wanted), [])
        found = [position for position in found if self.names[position] == wanted] or found
        if len(found) > 1:
            raise WacbenchError(f"{len(found)} columns are named {wanted!r}")
        if found:
            return found[0]
        if wanted in ("last", "-1"):
            return len(self.names) - 1
        if wanted == "1" and not self.names[0]:
            return 0
        if wanted != "first":
            raise WacbenchError(unknown_name("column", wanted, self.names))
        if not self.is_index(0) or len(self.names) == 1:
            return 0
        if len(set(cells := as_texts(self.columns[0]))) == len(cells):
            return 1
        if all(cell.isdigit() for cell in cells if cell):
            raise WacbenchError(
                "its first column has no heading, and may be an index. In place of `first`, give "
                f"{self.names[0] or 1} for that column, or {self.names[1]!r} for the next"
            )
        return 0

    def select(self, positions: Iterable[int]) -> "Table":
        chosen = list(positions)
        names, columns = [self.names[n] for n in chosen], [self.columns[n] for n in chosen]
        return replace(self, names=names, columns=columns)

    def without(self, positions: Iterable[int]) -> "Table":
        return self.select(sorted(set(range(len(self.names))) - set(positions)))

    def below_header(self, row: int = 0) -> "Table":
        """With that row as its header."""
        names = [column[row].as_py() or "" for column in self.columns]
        lines = None if self.lines is None else self.lines[row + 1 :]
        columns = [column[row + 1 :] for column in self.columns]
        return replace(self, names=names, columns=columns, named=True, lines=lines, doubt=None)

    @cached_property
    def _positions(self) -> dict[str, list[int]]:
        positions: dict[str, list[int]] = {}
        for position, name in enumerate(self.names):
            positions.setdefault(name_key(name), []).append(position)
        return positions


def name_key(name: str) -> str:
    """Equal for names that differ only in letter case, or in what joins their words."""
    name = unicodedata.normalize("NFC", name.lstrip("#") or name)
    return re.sub(r"(?<=.)[\s_.-]+", " ", name.strip()).strip().casefold()


def numbered(count: int) -> list[str]:
    return [str(n + 1) for n in range(count)]


def table_of_frame(frame: pd.DataFrame) -> Table:
    """Its index comes first, unless that only counts the rows."""
    index = []
    if frame.index.name is not None or not isinstance(frame.index, pd.RangeIndex):
        index = [str(name or "") for name in frame.index.names]
        frame = frame.reset_index(names=index, allow_duplicates=True)
    columns = [as_column(values) for _, values in frame.items()]
    return Table([str(name).strip() for name in frame.columns], columns, index=index)


def as_column(values: Any) -> Any:
    """From a NumPy array or a pandas series."""
    if isinstance(values, np.ndarray) and values.dtype.kind in "biuf":
        # Arrow takes only this machine's byte order.
        values = values.astype(float if values.dtype.kind == "f" else values.dtype.name, copy=False)
    try:
        column = pa.array(values, from_pandas=True)
    except pa.ArrowException:
        column = pa.array(map(_as_text, values), TEXT)
    column = column.combine_chunks() if isinstance(column, pa.ChunkedArray) else column
    if column.type not in (pa.string(), TEXT):
        return column
    column = pc.utf8_trim_whitespace(column.cast(TEXT))
    return pc.if_else(pc.equal(column, ""), None, column)


def as_texts(column: Any) -> NDArray[Any]:
    """A gap is None."""
    if column.type == TEXT:
        return np.asarray(column.to_numpy(zero_copy_only=False))
    return np.array([_as_text(value) for value in column.to_pylist()], object)


def _as_text(value: Any) -> str | None:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if value is None or value != value:
        return None
    return (
        value.decode(errors="replace") if isinstance(value, bytes) else str(value)
    ).strip() or None


def matching(cells: Any, pattern: str) -> NDArray[Any]:
    """For each cell of text, whether all of it matches, in any letter case."""
    found = pc.match_substring_regex(cells, f"(?is)^(?:{pattern})$").fill_null(False)
    return np.asarray(found.to_numpy(zero_copy_only=False))


def counts_rows(ids: Sequence[str | None]) -> bool:
    return any(all(value == str(n) for n, value in enumerate(ids, first)) for first in (0, 1))
