"""A column of vectors becomes a column for each of their entries, or is refused."""

import re
from dataclasses import replace
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wacbench.datasets.own.contents import place
from wacbench.datasets.own.limits import check_size
from wacbench.datasets.own.numerals import NUMBER, PLAIN_NUMBER
from wacbench.datasets.own.table import TEXT, Table, matching
from wacbench.errors import WacbenchError

# As Python and R print lists, tuples, arrays and tensors; bare decimals; or many whole numbers.
ENTRY = r"([-+.\d][-+.\de]*|nan|[\w.]+\([-+.\de]+\)|'[-+.\de]+')"
VECTOR = (
    rf"(\w+\(?)?[\[({{]+\s*{ENTRY}(\]|[\s,;]+{ENTRY}.*)"
    r"|(-?\d+[\s,;|]+)*-?\d+\.\d+(e.?\d+)?([\s,;|]+-?\d+)+\.[-+.\de\s,;|]*"
    r"|-?\d+([\s,;|]+-?\d+){5,}"
)
# What pandas calls a bin.
INTERVAL = r"\([^,]+,[^,]+\]|\[[^,(]+,[^,(]+\)"
WRAPPING = r"(dtype|device|grad_fn)=[^,)]*|\b[a-z][\w.]*\(|[\[\](){},;|']"


def spread(table: Table) -> tuple[Table, list[str]]:
    """The entries come after the other columns. Also returns the names of the vectors' columns."""
    found = [n for n, column in enumerate(table.columns) if _holds_vectors(column)]
    others = table.without(found)
    names, columns = others.names, others.columns
    for position in found:
        name = table.names[position]
        entries = _entries(table, position, len(columns))
        names = names + [f"{name} {n}" for n in range(len(entries))]
        columns = columns + entries
    return replace(table, names=names, columns=columns), [table.names[n] for n in found]


def further_entries(cell: str) -> int:
    """After the first, if the cell is a vector."""
    if not re.fullmatch(VECTOR, cell, re.IGNORECASE | re.DOTALL):
        return 0
    return len(re.sub(WRAPPING, " ", cell).split()) - 1


def _holds_vectors(column: Any) -> bool:
    if column.type != TEXT:
        inner = column.type
        while pa.types.is_list(inner):
            inner = inner.value_type
        return inner != column.type and bool(pa.types.is_primitive(inner))
    cells = column.drop_null()
    # The first cells settle columns of numbers, which counts where there are tens of thousands.
    if all(re.fullmatch(PLAIN_NUMBER, cell) for cell in cells[:5].to_pylist()):
        return False
    return bool(2 * np.sum(matching(cells, VECTOR) & ~matching(cells, INTERVAL)) > len(cells))


def _entries(table: Table, position: int, n_others: int) -> list[Any]:
    """A missing vector has a gap in each."""

    def refusal(row: Any, cause: str) -> WacbenchError:
        return WacbenchError(
            f"the vector in {place(int(row), table.lines)}, column {table.names[position]!r} "
            f"{cause}. Save the vectors whole, or see --ignore-columns"
        )

    column = table.columns[position]
    rows, vectors = np.flatnonzero(np.asarray(column.is_valid())), column.drop_null()
    if column.type == TEXT:
        check_size((table.n_rows, n_others + len(_split(vectors[:1])[0])))
        if (shortened := matching(vectors, r".*\.\.\..*|.*[\[({].*[^\])}]")).any():
            raise refusal(rows[shortened.argmax()], "was shortened with ... or cut off")
        vectors = _split(vectors)
    lengths, flat = np.asarray(pc.list_value_length(vectors)), vectors.flatten()
    if (lengths != lengths[0]).any():
        odd = (lengths != lengths[0]).argmax()
        raise refusal(rows[odd], f"has {lengths[odd]} entries, and the first has {lengths[0]}")
    if pa.types.is_list(flat.type):
        raise refusal(rows[0], "holds further vectors")
    if flat.type == TEXT and not (valid := matching(flat, f"{NUMBER}|nan")).all():
        bad = valid.argmin()
        raise refusal(rows[bad // lengths[0]], f"has {flat[bad].as_py()!r}, which is not a number")
    check_size((table.n_rows, n_others + lengths[0]))
    values = np.full((lengths[0], table.n_rows), np.nan)
    floats = flat.cast(pa.float64(), safe=False).to_numpy(zero_copy_only=False)
    values[:, rows] = floats.reshape(len(rows), -1).T
    return [pa.array(entry, from_pandas=True) for entry in values]


def _split(texts: Any) -> Any:
    bare = pc.utf8_trim_whitespace(pc.replace_substring_regex(texts, WRAPPING, " "))
    return pc.utf8_split_whitespace(bare)
