"""Labels and clusters, as users write them: text or numbers, in a column or in a file."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from wacbench.datasets.own.columns import ID_NAME, counts_rows
from wacbench.datasets.own.contents import listed, place
from wacbench.datasets.own.delimited import missing_marks
from wacbench.datasets.own.joining import joined
from wacbench.datasets.own.layout import MISSING, NUMBER, SEPARATORS, Row, rows_of, same_name
from wacbench.datasets.own.options import check_file, format_of, opened, reading
from wacbench.errors import WacbenchError, naming

ROW_NAMES = ("", "row", "id", "index")
NO_CLASS = re.compile(
    r"-1|-9+|noise|outliers?|unknown|unlabell?ed|unassigned|unclassified|n/?a|nan|none",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class LabelFile:
    # By heading, and in the order of the data's rows.
    columns: dict[str, NDArray[Any]]
    joined_by_id: bool = False
    # The heading of ids that the data has nothing to match with.
    unmatched: str | None = None


def as_texts(
    values: NDArray[Any],
    lines: NDArray[Any] | None = None,
    marks: Sequence[str] = ("",),
    unlabelled: str | None = None,
) -> NDArray[Any]:
    """One spelling for each label: 1, 1.0, 1E+00 and " 1" are the same.

    A missing one is an error, unless `unlabelled` is a spelling of that, such as NA.
    """

    def spelt(value: Any) -> str:
        text = value.decode() if isinstance(value, bytes) else str(value)
        text = unicodedata.normalize("NFC", " ".join(text.split()))
        # 01 and 3E1 may be names.
        respelt = NUMBER.fullmatch(text) and re.fullmatch(r"[^,]*(\.|[eE][+-]|[^ -~])[^,]*", text)
        return str(int(float(text))) if respelt and float(text).is_integer() else text

    if values.ndim == 2 and 1 in values.shape:
        values = values.ravel()
    elif _is_one_hot(values):
        values = values.argmax(axis=1)
    if values.ndim != 1:
        raise WacbenchError(f"its labels have the shape {values.shape}, not one for each row")
    codes, distinct = pd.factorize(values)
    # A missing value has the code -1.
    texts = np.array([*map(spelt, distinct), ""])[codes]
    if unlabelled in MISSING:
        return np.where(np.isin(texts, marks), unlabelled, texts)
    if len(missing := np.flatnonzero(np.isin(texts, marks))):
        places = listed([place(row, lines) for row in missing[:5]], len(missing))
        raise WacbenchError(
            f"the label is missing in {places}. For rows without a class, give --unlabelled=NA"
        )
    return np.asarray(texts)


def _is_one_hot(values: NDArray[Any]) -> bool:
    if values.ndim != 2 or values.dtype.kind not in "biuf":
        return False
    return bool(np.isin(values, (0, 1)).all() and (values.sum(axis=1) == 1).all())


def warnings_about(class_names: list[str]) -> list[str]:
    counts = Counter(name.casefold() for name in class_names)
    alike = [repr(name) for name in class_names if counts[name.casefold()] > 1]
    notes = [f"classes that differ only in letter case: {listed(alike)}"] if alike else []
    # Where the labels are -1 and 1, both are classes.
    for name in (name for name in class_names if NO_CLASS.fullmatch(name) and len(counts) > 2):
        notes.append(f"{name!r} is a class. If it marks rows without one, give --unlabelled={name}")
    return notes


def read_label_file(
    path: Path,
    n_rows: int,
    encoding: str = "utf-8-sig",
    ids: Sequence[str] | None = None,
    unlabelled: str | None = None,
) -> LabelFile:
    """Joined with the data's `ids`, if the file has them too, and otherwise by position."""
    with naming(path), reading(encoding):
        check_file(path)
        if format_of(path) == "npy":
            array = np.load(path, allow_pickle=False)
            if array.shape[:1] != (n_rows,):
                raise WacbenchError(f"its shape is {array.shape}, but the data has {n_rows:,} rows")
            parts = [array] if _is_one_hot(array) else array.reshape(n_rows, -1).T
            return LabelFile(
                {str(n): as_texts(part, unlabelled=unlabelled) for n, part in enumerate(parts, 1)}
            )
        if format_of(path) not in (None, "delimited"):
            raise WacbenchError("labels and clusters are read from text or .npy. Save it as CSV")

        rows = _text_rows(path, encoding)
        by_id = joined(rows, ids) if ids else None
        header, body = by_id or _by_position(rows, n_rows)
        width = len(body[0].cells)
        names = header.cells if header else [str(n + 1) for n in range(width)]
        names = ([""] * width + names)[-width:]
        lines = np.array([row.line for row in body])
        columns = np.array([row.cells for row in body], dtype=object).T
        marks = missing_marks(path, encoding, columns.ravel())
        labels = {
            name if names.count(name) == 1 else f"{name} {number + 1}": as_texts(
                column, lines, marks, unlabelled
            )
            for number, (name, column) in enumerate(zip(names, columns, strict=True))
            if any(column) and len(set(column)) < n_rows
            if width == 1 or number > 0 or not any(same_name(name, known) for known in ROW_NAMES)
        }
        if not labels:
            raise WacbenchError("it has no column of labels: each is empty, or names the rows")
        unmatched = None if by_id else _id_heading(names, columns)
        if unmatched is not None and ids and not counts_rows(ids):
            raise WacbenchError(
                f"its ids, such as {columns[names.index(unmatched), 0]!r}, are not the data's, "
                f"such as {ids[0]!r}. Name the data's ids with --id-column, or remove this "
                "file's to match by position"
            )
        return LabelFile(labels, by_id is not None, unmatched)


def _by_position(rows: list[Row], n_rows: int) -> tuple[Row | None, list[Row]]:
    """The data's number of rows tells whether there is a header."""
    header, body = rows[:-n_rows], rows[-n_rows:]
    if len(body) < n_rows or _is_miscounted(header, body):
        raise WacbenchError(
            f"it has {len(rows):,} lines, but the data has {n_rows:,} rows. "
            "It needs one line for each, below any header"
        )
    width = len(body[0].cells)
    if ragged := [row.line for row in body if len(row.cells) != width]:
        raise WacbenchError(f"line {ragged[0]} does not have {width} fields")
    return header[-1] if header else None, body


def _id_heading(names: list[str], columns: NDArray[Any]) -> str | None:
    """Of a column that is the first or is named like an id, and does more than count the rows."""
    for position, (name, column) in enumerate(zip(names, columns, strict=True)):
        if (position == 0 or ID_NAME.fullmatch(name)) and len(set(column)) == len(column):
            are_scores = any(NUMBER.fullmatch(cell) and not cell.isdigit() for cell in column)
            if not (are_scores or counts_rows(column)):
                return name
    return None


def _text_rows(path: Path, encoding: str) -> list[Row]:
    with opened(path, encoding=encoding, newline="") as file:
        lines = file.readlines()

    def splits(separator: str) -> bool:
        rows = list(islice(rows_of(lines, separator), 50))
        # Unquoted spaces are a part of a label, as in "T cell", unless they follow ids, or all
        # else is numbers.
        plain = (
            separator != " "
            or len({row.cells[0] for row in rows}) == len(rows)
            or all(
                line.startswith('"') or not any(map(str.isalpha, line.replace("e+", "")))
                for line in lines[3:50] or lines[1:]
            )
        )
        # Titles and a footer are not split.
        lower = rows[len(rows) // 2 :]
        return plain and all(len(row.cells) > 1 for row in lower[:-1] or lower)

    return list(rows_of(lines, next(filter(splits, SEPARATORS), "\t")))


def _is_miscounted(header: list[Row], body: list[Row]) -> bool:
    """A label too many must not pass for a header, nor a header for a missing label."""
    last_cells = [next(filter(None, reversed(row.cells))) for row in header + body]
    above, (first, *rest) = last_cells[: len(header)], last_cells[len(header) :]
    if not header:
        return first not in rest and not NUMBER.fullmatch(first)
    # pandas heads unnamed columns with 0, 1, 2, ...
    if above[-1] == str(header[-1].filled - 1):
        above.pop()
    return any(cell in (first, *rest) or NUMBER.fullmatch(cell) for cell in above)
