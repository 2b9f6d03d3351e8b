"""Reads a user's data by its format. Sizes are checked before values are loaded."""

from collections.abc import Callable
from pathlib import Path

from wacbench.datasets.own import arrays
from wacbench.datasets.own.columns import Wanted, from_table
from wacbench.datasets.own.contents import Contents
from wacbench.datasets.own.files import COMPRESSIONS, check_file, reading
from wacbench.datasets.own.gaps import deal_with_gaps
from wacbench.datasets.own.images import from_folder
from wacbench.datasets.own.options import SUFFIXES, FileOptions, format_of
from wacbench.datasets.own.sentences import LINE, holds_sentences, read_sentences
from wacbench.datasets.own.table_formats import TABLE_READERS
from wacbench.errors import WacbenchError, naming

ARRAY_READERS: dict[str, Callable[[Path, FileOptions], Contents]] = {
    "npy": arrays.read_npy,
    "npz": arrays.read_npz,
    "mtx": arrays.read_mtx,
    "svmlight": arrays.read_svmlight,
    "mat": arrays.read_mat,
    "hdf5": arrays.read_hdf5,
    "images": from_folder,
}


def read_contents(
    path: Path, options: FileOptions, wanted: Wanted = None, file_format: str | None = None
) -> Contents:
    """`wanted` names the feature columns, where a fitted model has already chosen them."""
    with naming(path), reading(options.encoding):
        check_file(path)
        contents = _read(path, options, wanted, file_format or format_of(path))
        if options.category_columns and not contents.categories:
            raise WacbenchError("--category-columns is for the columns of a table")
        if 0 in contents.features.shape and not contents.categories:
            raise WacbenchError(f"it has no values: its shape is {contents.features.shape}")
        contents.kept = deal_with_gaps(contents, options.missing)
    return contents


def _read(path: Path, options: FileOptions, wanted: Wanted, file_format: str | None) -> Contents:
    if options.transpose and file_format in ("h5ad", "images"):
        raise WacbenchError("its format says what the rows are: leave --transpose out")
    if file_format == "h5ad":
        return arrays.read_h5ad(path, options, wanted)
    if file_format in ARRAY_READERS:
        return ARRAY_READERS[file_format](path, options)
    if file_format == "delimited" and holds_sentences(path, options):
        as_lines = options.model_copy(update={"text_column": LINE})
        return from_table(read_sentences(path, options), as_lines, wanted)
    if file_format not in TABLE_READERS:
        raise WacbenchError(
            f"its ending is not one of {', '.join(SUFFIXES)}. That of a text file may be followed "
            f"by {', '.join(COMPRESSIONS)}"
        )
    asked = [options.label_column, options.text_column, options.id_column, *options.ignore_columns]
    if not options.text_column:
        asked += [*(wanted or ()), *options.category_columns]
    # The names of a transposed table's columns begin its rows.
    headings = [] if options.transpose else [name for name in asked if name]
    return from_table(TABLE_READERS[file_format](path, options, headings), options, wanted)
