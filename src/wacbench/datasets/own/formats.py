"""One reader for each format of users' files. Sizes are checked before values are loaded."""

import csv
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pandas as pd
import scipy.io
import scipy.io.arff
import scipy.sparse

from wacbench.datasets.own import arrays
from wacbench.datasets.own.arrays import Wanted
from wacbench.datasets.own.columns import as_ids, find_column, from_frame
from wacbench.datasets.own.contents import Contents
from wacbench.datasets.own.delimited import read_frame, read_head
from wacbench.datasets.own.images import from_folder
from wacbench.datasets.own.layout import find_layout
from wacbench.datasets.own.options import (
    COMPRESSIONS,
    SUFFIXES,
    FileOptions,
    check_file,
    check_size,
    format_of,
    opened,
    reading,
)
from wacbench.datasets.own.sentences import LINE, holds_sentences, read_sentences
from wacbench.errors import WacbenchError, naming


def read_contents(
    path: Path, options: FileOptions, wanted: Wanted = None, file_format: str | None = None
) -> Contents:
    """`wanted` names the feature columns, where a fitted model has already chosen them."""
    file_format = file_format or format_of(path) or ""
    with naming(path), reading(options.encoding):
        check_file(path)
        if options.transpose and file_format in ("h5ad", "images"):
            raise WacbenchError("its format says what the rows are: leave --transpose out")
        contents = READERS[file_format](path, options, wanted)
        if 0 in contents.features.shape:
            raise WacbenchError(f"it has no values: its shape is {contents.features.shape}")
        contents.check_finite()
    return contents


def read_new_rows(path: Path, options: FileOptions, columns: Wanted, n_features: int) -> Contents:
    """For a fitted model: its columns by name where both have names, or else by position."""
    contents = read_contents(path, options, columns)
    if format_of(path) == "svmlight" and contents.features.shape[1] < n_features:
        # The format does not say how many columns follow the last one in use.
        contents.features.resize(contents.features.shape[0], n_features)
    if (found := contents.features.shape[1]) != n_features:
        notes = "".join(f"; {note}" for note in contents.notes)
        raise WacbenchError(
            f"{path} has {found} features, and the model takes {n_features}{notes}. "
            "See --ignore-columns"
        )
    return contents


def _delimited(path: Path, options: FileOptions, wanted: Wanted) -> Contents:
    head = read_head(path, options.encoding)
    if holds_sentences(path, head, options):
        frame, notes = read_sentences(path, options)
        named, options = True, options.model_copy(update={"text_column": LINE})
    else:
        layout = find_layout(head, options)
        frame, notes = read_frame(path, layout, options)
        marks = {"decimal": layout.decimal, "thousands": layout.thousands}
        named, options = layout.names is not None, options.model_copy(update=marks)
    wanted = wanted if named or options.text_column else None
    contents = from_frame(frame, options, frame.index.to_numpy(), named, wanted)
    contents.notes[:0] = notes
    return contents


def _parquet(path: Path, options: FileOptions, wanted: Wanted) -> Contents:
    import pyarrow.parquet

    file = pyarrow.parquet.ParquetFile(path)
    check_size(file.metadata.num_rows, file.metadata.num_columns)
    frame = file.read().to_pandas()
    index = frame.index
    frame = frame.reset_index(
        list({options.label_column, options.id_column} & {*index.names} - {None})
    )
    contents = from_frame(frame, options, wanted=wanted)
    has_ids = not (isinstance(index, pd.RangeIndex) or options.id_column or options.transpose)
    if has_ids and index.is_unique:
        contents.ids = as_ids(index)
    return contents


def _arff(path: Path, options: FileOptions, wanted: Wanted) -> Contents:
    with opened(path, encoding=options.encoding) as file:
        check_size(sum(1 for _ in file), 1)
        file.seek(0)
        if any(line.startswith("{") for line in file):
            raise WacbenchError("it is sparse ARFF, which is not read. Save it as svmlight or CSV")
        file.seek(0)
        try:
            frame = pd.DataFrame(scipy.io.arff.loadarff(file)[0])
        except (NotImplementedError, StopIteration, UnicodeEncodeError) as error:
            raise WacbenchError(
                "it is no ARFF file of numbers and nominal values in ASCII. Save it as CSV"
            ) from error
    check_size(*frame.shape)
    for name in frame.columns[(frame.dtypes == "object").to_numpy()]:
        frame[name] = frame[name].str.decode("utf-8").replace("?", None).astype("category")
    return from_frame(frame, options, wanted=wanted)


def _xlsx(path: Path, options: FileOptions, wanted: Wanted) -> Contents:
    """As the text that Excel would save, so that titles and headers are found the same way."""
    with pd.ExcelFile(path, engine="openpyxl") as book, TemporaryDirectory() as scratch:
        filled = [sheet for sheet in book.book.worksheets if (sheet.max_row or 2) > 1]
        sheets = [sheet.title for sheet in filled]
        tables = [sheet.title for sheet in filled if _has_numbers(sheet)] or sheets
        if options.array is None and len(tables) != 1:
            raise WacbenchError(
                f"name its sheet with --array: it has {', '.join(sheets) or 'none'}"
            )
        name = sheets[find_column(options.array, sheets)] if options.array else tables[0]
        check_size((book.book[name].max_row or 1) - 1, book.book[name].max_column or 1)
        cells = book.parse(name, header=None, dtype=object, keep_default_na=False)
        # The marks are those of numbers that are stored as text.
        mark = options.decimal or ("," if options.thousands == "." else ".")
        cells = cells.map(lambda v: str(v).replace(".", mark) if isinstance(v, float) else v)
        text = Path(scratch, "sheet.csv")
        cells.replace("nan", "").to_csv(text, header=False, index=False, quoting=csv.QUOTE_ALL)
        as_saved = {"decimal": mark, "encoding": "utf-8"}
        contents = _delimited(text, options.model_copy(update=as_saved), wanted)
    if len(sheets) > 1:
        contents.notes.insert(0, f"its sheet is {name!r} (see --array)")
    return contents


def _has_numbers(sheet: Any) -> bool:
    """In several rows, unlike a sheet of notes."""
    rows = sheet.iter_rows(max_row=50, values_only=True)
    return sum(any(isinstance(cell, int | float) for cell in row) for row in rows) > 1


def _rdata(path: Path, options: FileOptions, wanted: Wanted) -> Contents:
    """One data frame, or a list of them that have the same columns."""
    import rdata

    try:
        objects = rdata.read_rda(path)
    except NotImplementedError as error:
        raise WacbenchError(f"it cannot be read: {error}") from error
    found = objects[arrays.array_name(list(objects), options)]
    frames = list(found.values()) if isinstance(found, dict) else [found]
    if not all(isinstance(frame, pd.DataFrame) for frame in frames):
        raise WacbenchError("it must hold a data frame, or a list of them")
    frame = pd.concat(frames, ignore_index=True)
    check_size(*frame.shape)
    return from_frame(frame, options, wanted=wanted)


def _unknown(path: Path, options: FileOptions, wanted: Wanted) -> Contents:
    raise WacbenchError(
        f"its ending is not one of {', '.join(SUFFIXES)}. That of a text file may be followed by "
        f"{', '.join(COMPRESSIONS)}"
    )


READERS: dict[str, Callable[[Path, FileOptions, Wanted], Contents]] = {
    "delimited": _delimited,
    "parquet": _parquet,
    "npy": arrays.read_npy,
    "npz": arrays.read_npz,
    "mtx": arrays.read_mtx,
    "svmlight": arrays.read_svmlight,
    "h5ad": arrays.read_h5ad,
    "mat": arrays.read_mat,
    "hdf5": arrays.read_hdf5,
    "arff": _arff,
    "xlsx": _xlsx,
    "images": lambda path, options, wanted: from_folder(path, options),
    "rdata": _rdata,
    "": _unknown,
}
