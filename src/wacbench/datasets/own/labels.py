"""Labels and clusters, as users write them: text or numbers, in a column or in a file."""

import re
from collections.abc import Sequence
from itertools import compress
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from wacbench.datasets.own.arrays import npy_header, table_of_array
from wacbench.datasets.own.categories import spelt_alike
from wacbench.datasets.own.contents import listed, place
from wacbench.datasets.own.files import check_file, reading
from wacbench.datasets.own.joining import DataRows, matched
from wacbench.datasets.own.numerals import MISSING
from wacbench.datasets.own.options import FileOptions, format_of
from wacbench.datasets.own.table import Table, as_texts
from wacbench.datasets.own.table_formats import TABLE_READERS
from wacbench.errors import WacbenchError, naming

NO_CLASS = re.compile(
    r"-1|-9+|noise|outliers?|unknown|unlabell?ed|unassigned|unclassified|n/?a|nan|none",
    re.IGNORECASE,
)


def by_row(labels: NDArray[Any]) -> NDArray[Any]:
    """A single row or column, or one-hot rows, become a vector."""
    if labels.ndim not in (1, 2):
        raise WacbenchError(f"its labels have the shape {labels.shape}, not one for each row")
    if labels.ndim == 1 or 1 in labels.shape:
        return labels.ravel()
    are_bits = labels.dtype.kind in "biuf" and np.isin(labels, (0, 1)).all()
    return labels.argmax(axis=1) if are_bits and (labels.sum(axis=1) == 1).all() else labels


def without_gaps(
    labels: NDArray[Any], rows: NDArray[Any], lines: NDArray[Any] | None, unlabelled: str | None
) -> NDArray[Any]:
    """Those rows' labels, as text. A gap is an error, unless `unlabelled` is NA or the like."""
    texts = spelt_alike(labels[rows])
    gaps = pd.isna(texts)
    if gaps.any() and unlabelled not in MISSING:
        places = listed([place(row, lines) for row in rows[gaps][:5]], gaps.sum())
        raise WacbenchError(
            f"the label is missing in {places}. For rows without a class, give --unlabelled=NA"
        )
    texts[gaps] = unlabelled
    return texts


def warnings_about(names: Sequence[str], sizes: NDArray[Any]) -> list[str]:
    # Where the labels are -1 and 1, both are classes.
    notes = [
        f"{name!r} is a class. If it marks rows without one, give --unlabelled={name}"
        for name in names
        if NO_CLASS.fullmatch(name) and len(names) > 2
    ]
    if lone := [repr(name) for name in compress(names, sizes == 1)]:
        notes.append(f"classes of one row, which may be headings or slips: {listed(lone)}")
    return notes


def read_labels(path: Path, data: DataRows, options: FileOptions) -> tuple[NDArray[Any], str, bool]:
    """One for each clustered row; their column's name; and whether they were joined by id."""
    asked = options.label_column
    with naming(path), reading(options.encoding):
        found = matched(_read(path, options.encoding, [asked] if asked else []), data)
        table, position = found.table, 0
        if len(table.names) > 1:
            if asked is None:
                names = listed(table.names)
                raise WacbenchError(f"name one of its columns with --label-column: {names}")
            position = table.find(asked)
        cells = as_texts(table.columns[position])
        labels = without_gaps(cells, found.rows, table.lines, options.unlabelled)
    return labels, table.names[position], found.by_id


def read_clusters(path: Path, data: DataRows, asked: Sequence[str] = ()) -> list[NDArray[Any]]:
    """For each run, a cluster's name for each clustered row. `asked` are the runs' columns."""
    with naming(path), reading("utf-8"):
        found = matched(_read(path, "utf-8-sig", asked), data)
        table = found.table
        if asked:
            table = table.select(map(table.find, asked))
        elif len({re.sub(r"\d+", "", name) for name in table.names}) > 1:
            # Several columns are runs only if their headings count them, as V1 and V2 do.
            names = listed([*map(repr, table.names)], shown=12)
            raise WacbenchError(
                f"which of its columns hold clusters: {names}? Remove the others, or name the "
                "file in a card with `predictions: FILE` and `columns: [NAME]`"
            )
        runs = [spelt_alike(as_texts(column)[found.rows]) for column in table.columns]
        for name, clusters in zip(table.names, runs, strict=True):
            if (gaps := pd.isna(clusters)).any():
                where = place(found.rows[gaps][0], table.lines)
                raise WacbenchError(f"{where}, column {name!r} has no cluster. Write -1 for noise")
            if any(re.fullmatch(r"-?\d*[.,]\d+(e.?\d+)?", text) for text in set(clusters)):
                raise WacbenchError(
                    f"column {name!r} holds fractions, where each row needs one cluster"
                )
    return runs


def _read(path: Path, encoding: str, asked: Sequence[str]) -> Table:
    check_file(path)
    file_format = format_of(path) or "delimited"
    if file_format == "npy":
        with path.open("rb") as file:
            npy_header(file).check_as_labels()
        return table_of_array(by_row(np.load(path, allow_pickle=False)))
    if file_format not in TABLE_READERS:
        raise WacbenchError("labels and clusters are read from a table or .npy. Save it as CSV")
    return TABLE_READERS[file_format](path, FileOptions(encoding=encoding), asked)
