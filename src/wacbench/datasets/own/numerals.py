"""From columns of text to numbers. All of a file's numbers have one decimal mark."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import compress
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from wacbench.datasets.own.contents import place
from wacbench.datasets.own.options import FileOptions
from wacbench.datasets.own.table import TEXT, Table, matching
from wacbench.errors import WacbenchError

EXCEL_ERRORS = ("#N/A", "#DIV/0!", "#VALUE!", "#NUM!", "#REF!")
MISSING = ("", "?", "NA", "N/A", "n/a", "NaN", "nan", "NAN", "null", "NULL", "<NA>", *EXCEL_ERRORS)
OTHER_MARK = {".": ",", ",": "."}
MINUS = "\u2212"
# Apostrophes and spaces, which can only stand between thousands.
GROUPING = "'\u2019 \u00a0\u2009\u202f"

NUMBER = r"[+-]?((\d+\.?\d*|\.\d+)(e[+-]?\d+)?|inf(inity)?)"
PLAIN_NUMBER = r"-?\d+(\.\d*|,\d+)?([eE][+-]?\d+)?"
DATE = r"(\d{4}-\d\d?-\d\d?|\d\d?-\w+-\d{2,4}|\d+/\d\d?/\d+|\d\d?\.\d\d?\.\d{2,4}|\d\d?:\d\d)\b.*"
# With a unit or a foreign mark too. Such a column is read or refused, and never left out.
LIKE_NUMBER = (
    rf"[-+{MINUS}(<>]?[$€£]?\s?[.,]?\d+(,\d\d)*([.,{GROUPING}]\d{{3}})*([.,]\d*)?"
    r"(e[-+]?\d+)?\s?[%$€£)]?"
    r"|[-+]?inf(inity)?|true|false"
)
EITHER_MARK = r"[+-]?[1-9]\d{0,2}[.,]\d{3}"


def holds_numbers(column: Any) -> bool:
    """Whether it is of a numeric type, or half of its cells or its values look like numbers."""
    if column.type != TEXT:
        kinds = pa.types.is_integer, pa.types.is_floating, pa.types.is_boolean, pa.types.is_decimal
        return any(is_kind(column.type) for is_kind in kinds)
    # The first cells settle most columns, which counts where there are tens of thousands.
    if all(re.fullmatch(PLAIN_NUMBER, cell or "") for cell in column[:20].to_pylist()):
        return True
    counted = pc.value_counts(without_marks(column).drop_null())
    values, counts = counted.field("values"), np.asarray(counted.field("counts"))
    alike = matching(values, LIKE_NUMBER) & ~matching(values, DATE)
    return bool(alike.any() and max(alike.mean(), np.average(alike, weights=counts)) >= 0.5)


def read_numbers(
    table: Table, positions: Sequence[int], options: FileOptions
) -> tuple[NDArray[Any], list[str]]:
    """Those columns, as (rows, columns) with NaN for gaps; and notes."""
    values = np.empty((len(positions), table.n_rows))
    notes: list[str] = []
    is_written = [table.columns[position].type == TEXT for position in positions]
    for at, position in enumerate(positions):
        if not is_written[at]:
            values[at] = _as_floats(table.columns[position])
    if any(is_written):
        parsed, notes = _parsed(table.select(compress(positions, is_written)), options)
        values[is_written] = parsed.reshape(-1, table.n_rows)
    return values.T, notes


def _parsed(table: Table, options: FileOptions) -> tuple[NDArray[Any], list[str]]:
    """One column after the other."""
    written = pa.chunked_array(table.columns)
    decimal = options.decimal or OTHER_MARK.get(options.thousands or "") or table.decimal
    decimal = decimal or _decimal_mark(written, table)
    if decimal == options.thousands:
        raise WacbenchError("--decimal and --thousands must differ")
    if decimal == ".":
        with suppress(pa.ArrowInvalid):
            return _as_floats(written), []

    cells = pc.utf8_lower(without_marks(written))
    for old, new in ((MINUS, "-"), ("true", "1"), ("false", "0")):
        cells = pc.replace_substring(cells, old, new)
    between = f"[{OTHER_MARK[decimal]}{GROUPING}]"
    grouped = matching(cells, rf"[+-]?[1-9]\d{{0,2}}({between}\d{{3}})+([{decimal}]\d+)?")
    notes = []
    if grouped.any():
        cells = pc.if_else(grouped, pc.replace_substring_regex(cells, between, ""), cells)
        example = written[grouped.argmax()].as_py()
        notes.append(f"numbers such as {example} have a mark between thousands")
    is_number = matching(cells, NUMBER.replace(r"\.", f"[{decimal}]"))
    if len(bad := np.flatnonzero(~is_number & np.asarray(cells.is_valid()))):
        raise WacbenchError(
            f"{_cell(table, bad[0])}, which is not a number. Correct it, or see --decimal, "
            "--thousands, --header, --category-columns and --ignore-columns"
        )
    return _as_floats(pc.replace_substring(cells, decimal, ".")), notes


def _decimal_mark(cells: Any, table: Table) -> str:
    """The mark that some number shows to be decimal, as 2.5 does, and 1,250,000."""
    marks = [mark for mark in ".," if pc.any(pc.match_substring(cells, mark)).as_py()]
    if not marks:
        return "."
    unclear, shown = matching(cells, EITHER_MARK), {}
    for mark, other in OTHER_MARK.items():
        pattern = rf"[^{mark}]*[{mark}]\d+(e.?\d+)?|.?\d+([{other}]\d{{3}}){{2,}}"
        if (clear := matching(cells, pattern) & ~unclear).any():
            shown[mark] = clear.argmax()
    if len(shown) > 1:
        raise WacbenchError(
            f"{_cell(table, shown[','])}, and {_cell(table, shown['.'])}. Save it with one decimal "
            "mark, or see --ignore-columns"
        )
    if shown or not unclear.any():
        return next(iter(shown), ".")
    # Where all of a column's numbers have the mark, the two readings differ only by a factor.
    by_column = unclear.reshape(len(table.columns), -1)
    unmarked = matching(cells, r"[+-]?[1-9]\d*").reshape(by_column.shape)
    mixed = by_column & unmarked.any(axis=1, keepdims=True)
    if marks == [table.usual_decimal] and not mixed.any():
        return table.usual_decimal
    first = (mixed if mixed.any() else unclear).argmax()
    mark = cells[first].as_py()[-4]
    raise WacbenchError(
        f"{_cell(table, first)}, where the {'comma' if mark == ',' else 'point'} may mark decimals "
        f"or thousands. Give --decimal {mark} or --thousands {mark}"
    )


def _cell(table: Table, position: Any) -> str:
    column, row = divmod(int(position), table.n_rows)
    text = table.columns[column][row].as_py()
    return f"{place(row, table.lines)}, column {table.names[column]!r} has {text[:60]!r}"


def without_marks(cells: Any) -> Any:
    """With gaps in place of NA and the like. Among numbers, those are gaps even in quotes."""
    return pc.if_else(pc.is_in(cells, pa.array(MISSING, TEXT)), None, cells)


def _as_floats(column: Any) -> NDArray[Any]:
    return np.asarray(column.cast(pa.float64(), safe=False).to_numpy(zero_copy_only=False))
