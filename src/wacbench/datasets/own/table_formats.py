"""The one reader of tables, for data, labels and imported clusters: a function for each format."""

import bz2
import csv
import gzip
import lzma
import re
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import Any

from wacbench.datasets.own import limits
from wacbench.datasets.own.arrays import array_name
from wacbench.datasets.own.delimited import (
    HEAD_ROWS,
    LITERAL,
    as_table,
    check_lines,
    read_delimited,
)
from wacbench.datasets.own.files import opened
from wacbench.datasets.own.layout import Layout, Row, find_layout
from wacbench.datasets.own.numerals import EXCEL_ERRORS, MISSING
from wacbench.datasets.own.options import FileOptions
from wacbench.datasets.own.table import Table, name_key, table_of_frame
from wacbench.errors import WacbenchError, unknown_name

ATTRIBUTE = re.compile(r"""@attribute\s+('[^']*'|"[^"]*"|[^\s{]+)\s*(.*)""", re.IGNORECASE)
# R compresses a file without saying so in its name. These are their first bytes.
R_COMPRESSIONS: dict[bytes, Any] = {b"\x1f\x8b": gzip.open, b"BZ": bz2.open, b"\xfd7": lzma.open}


def _parquet(path: Path, options: FileOptions, asked: Sequence[str]) -> Table:
    import pyarrow.parquet

    file = pyarrow.parquet.ParquetFile(path)
    facts = file.metadata
    groups = [facts.row_group(n) for n in range(facts.num_row_groups)]
    # Each entry of a vector counts.
    n_values = sum(g.column(n).num_values for g in groups for n in range(facts.num_columns))
    limits.check_size((facts.num_rows, n_values // max(facts.num_rows, 1)), options.transpose)
    limits.check(sum(g.total_byte_size for g in groups), limits.MAX_FILE_BYTES, "bytes unpacked")
    return table_of_frame(file.read().to_pandas())


def _arff(path: Path, options: FileOptions, asked: Sequence[str]) -> Table:
    """SciPy's reader would drop a row's surplus fields."""
    # Its columns are not known yet, and take a line each.
    check_lines(path, options, first_line=limits.MAX_COLUMNS, width=1)
    with opened(path, encoding=options.encoding) as file:
        stripped = enumerate(map(str.strip, file), 1)
        lines = ((n, line) for n, line in stripped if line and not line.startswith("%"))
        attributes, first = [], 0
        for number, line in lines:
            if line.lower().startswith("@data"):
                first = number + 1
                break
            if found := ATTRIBUTE.match(line):
                attributes.append((found[1].strip("'\""), found[2]))
        if not (attributes and first):
            raise WacbenchError("it is no ARFF file: it lacks @attribute or @data")
        layout = Layout(first, len(attributes), len(attributes), [name for name, _ in attributes])
        check_lines(path, options, first, layout.width)
        table = as_table((Row(n, _arff_fields(line)) for n, line in lines), layout)
    for position, (name, kind) in enumerate(attributes):
        if kind.startswith("{"):
            declared = _arff_fields(kind[1:].rpartition("}")[0].replace("\t", " ").strip())
            column = table.columns[position] = table.columns[position].dictionary_encode()
            if others := {*column.dictionary.to_pylist()} - {
                v.strip(LITERAL + " ") for v in declared
            }:
                raise WacbenchError(f"{name!r} has {min(others)!r}, which its @attribute lacks")
    return replace(table, decimal=".")


def _arff_fields(line: str) -> list[str]:
    if line.startswith("{"):
        raise WacbenchError("it is sparse ARFF, which is not read. Save it as svmlight or CSV")
    quote = found[0] if (found := re.search("['\"]", line)) else '"'
    separator = "," if "," in line else "\t"
    rows = csv.reader(
        [line], delimiter=separator, quotechar=quote, escapechar="\\", skipinitialspace=True
    )
    # Only ? is a gap.
    return [LITERAL + cell if cell in MISSING[2:] else cell for cell in next(rows)]


def _xlsx(path: Path, options: FileOptions, asked: Sequence[str]) -> Table:
    """As the text that Excel would save, so that titles and headers are found the same way."""
    import openpyxl

    with zipfile.ZipFile(path) as packed:
        size = sum(member.file_size for member in packed.infolist())
    limits.check(size, limits.MAX_FILE_BYTES, "bytes unpacked")
    # This is the mark of numbers that are stored as text.
    mark = options.decimal or ("," if options.thousands == "." else ".")
    with closing(openpyxl.load_workbook(path, read_only=True, data_only=True)) as book:
        sheet = _sheet(book.worksheets, options.array)
        rows, width = [], 0
        for line, values in _filled_rows(sheet):
            width = max(width, len(values))
            limits.check_size((line - 1, width), options.transpose)
            rows.append(Row(line, [_as_saved(value, mark) for value in values]))
    padded = (Row(line, cells + [""] * (width - len(cells))) for line, cells in rows)
    head = list(islice(padded, HEAD_ROWS))
    plain = [Row(line, [cell.lstrip(LITERAL) for cell in cells]) for line, cells in head]
    layout = find_layout(plain, options.header, asked)
    table = as_table((row for row in chain(head, padded) if row.line >= layout.first_line), layout)
    if len(book.worksheets) > 1:
        table.notes.insert(0, f"its sheet is {sheet.title!r} (see --array)")
    return replace(table, decimal=mark)


def _filled_rows(sheet: Any) -> Iterator[tuple[int, Sequence[Any]]]:
    """Each up to its last value. A sheet's own record of its size counts formatted cells too."""
    sheet.reset_dimensions()
    for line, values in enumerate(sheet.iter_rows(values_only=True), 1):
        if ends := [n for n, v in enumerate(values, 1) if v is not None and str(v).strip()]:
            yield line, values[: ends[-1]]


def _as_saved(value: Any, mark: str) -> str:
    if isinstance(value, float):
        return str(value).replace(".", mark)
    text = "" if value is None else str(value).strip()
    return LITERAL + text if text in MISSING and text not in ("", "nan", *EXCEL_ERRORS) else text


def _sheet(sheets: Sequence[Any], wanted: str | None) -> Any:
    """The one that is asked for, or the only one with numbers in several rows."""
    if wanted:
        for sheet in sheets:
            if name_key(sheet.title) == name_key(wanted):
                return sheet
        raise WacbenchError(unknown_name("sheet", wanted, [sheet.title for sheet in sheets]))
    filled, with_numbers = [], []
    for sheet in sheets:
        if len(rows := [values for _, values in islice(_filled_rows(sheet), 50)]) > 1:
            filled.append(sheet)
        if sum(any(isinstance(value, int | float) for value in row) for row in rows) > 1:
            with_numbers.append(sheet)
    if len(tables := with_numbers or filled or sheets) != 1:
        titles = ", ".join(sheet.title for sheet in tables)
        raise WacbenchError(f"name its sheet with --array: it has {titles or 'none'}")
    return tables[0]


def _rdata(path: Path, options: FileOptions, asked: Sequence[str]) -> Table:
    """One data frame, or a list of them that have the same columns."""
    import pandas as pd
    import rdata

    with path.open("rb") as file:
        unpacking = R_COMPRESSIONS.get(file.read(2), open)
    with unpacking(path, "rb") as file:
        size = len(file.read(limits.MAX_R_BYTES + 1))
    limits.check(size, limits.MAX_R_BYTES, "bytes or more unpacked")
    objects = rdata.read_rda(path)
    found = objects[array_name(list(objects), options)]
    frames = list(found.values()) if isinstance(found, dict) else [found]
    if not all(isinstance(frame, pd.DataFrame) for frame in frames):
        raise WacbenchError("it must hold a data frame, or a list of them")
    frame = pd.concat(frames, ignore_index=len(frames) > 1)
    limits.check_size(frame.shape, options.transpose)
    return table_of_frame(frame)


# Each takes the names of columns that the table should have, which show where its header is.
TABLE_READERS: dict[str, Callable[[Path, FileOptions, Sequence[str]], Table]] = {
    "delimited": read_delimited,
    "parquet": _parquet,
    "arff": _arff,
    "xlsx": _xlsx,
    "rdata": _rdata,
}
