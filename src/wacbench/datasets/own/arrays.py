"""The readers of arrays and sparse matrices. Sizes are checked before values are loaded."""

import math
import re
import zipfile
from collections.abc import Callable, Mapping, Sequence
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import scipy.io
import scipy.sparse
from numpy.typing import NDArray

from wacbench.datasets.own import limits
from wacbench.datasets.own.columns import EMBEDDING_NAME, Wanted, as_ids, from_table
from wacbench.datasets.own.contents import Contents
from wacbench.datasets.own.files import opened, scanned
from wacbench.datasets.own.images import from_images
from wacbench.datasets.own.options import FileOptions
from wacbench.datasets.own.table import Table, as_column, as_texts, numbered, table_of_frame
from wacbench.errors import WacbenchError, naming, unknown_name

FEATURE_KEYS = ("x", "data", "features", "fea", "arr_0")
LABEL_KEYS = ("y", "labels", "label", "target", "gnd", "arr_1")


class Header(NamedTuple):
    """What a file says of an array that is not loaded yet."""

    shape: Sequence[int]
    dtype: np.dtype[Any]
    is_sparse: bool = False

    def check_as_features(self, transpose: bool) -> None:
        if self.dtype.kind not in "biuf":
            raise WacbenchError(f"its values are of type {self.dtype}, and must be real numbers")
        if len(self.shape) not in (1, 2, 3, 4):
            raise WacbenchError(f"its shape is {self.shape}, and not that of rows or of images")
        limits.check_size(self.shape, transpose, 0 if self.is_sparse else None)

    def check_as_labels(self) -> None:
        # MATLAB has no vectors, only rows and columns.
        limits.check_size([length for length in self.shape if length != 1])
        size = math.prod(self.shape) * self.dtype.itemsize
        limits.check(size, limits.MAX_FILE_BYTES, "bytes unpacked")


def npy_header(file: Any) -> Header:
    formats = np.lib.format
    version = formats.read_magic(file)
    read = formats.read_array_header_1_0 if version == (1, 0) else formats.read_array_header_2_0
    shape, _, dtype = read(file)
    return Header(shape, dtype)


def table_of_array(array: NDArray[Any]) -> Table:
    columns = [as_column(column) for column in np.ascontiguousarray(np.atleast_2d(array.T))]
    return Table(numbered(len(columns)), columns, named=False)


def read_npy(path: Path, options: FileOptions) -> Contents:
    with path.open("rb") as file:
        npy_header(file).check_as_features(options.transpose)
    return _from_array(np.load(path, allow_pickle=False), options)


def read_npz(path: Path, options: FileOptions) -> Contents:
    with zipfile.ZipFile(path) as packed, np.load(path, allow_pickle=False) as archive:
        headers = {}
        for member in packed.namelist():
            with packed.open(member) as file:
                if member.endswith(".npy"):
                    headers[member.removesuffix(".npy")] = npy_header(file)
        if not {"format", "shape", "data"} <= headers.keys():
            return _from_named_arrays(headers, archive.__getitem__, options)
        largest = max(math.prod(header.shape) for header in headers.values())
        limits.check(largest, limits.MAX_VALUES, "values")
        limits.check_size(archive["shape"], options.transpose, 0)
        return _from_array(scipy.sparse.load_npz(path), options)


def read_mat(path: Path, options: FileOptions) -> Contents:
    import h5py

    if h5py.is_hdf5(path):
        return read_hdf5(path, options, column_major=True)
    try:
        variables = scipy.io.whosmat(path)
    except (NotImplementedError, scipy.io.matlab.MatReadError) as error:
        raise WacbenchError(f"it cannot be read ({error}). Save it with MATLAB's -v7") from error
    headers = {
        name: Header(
            shape,
            np.dtype(object if kind in ("cell", "char", "struct") else float),
            kind == "sparse",
        )
        for name, shape, kind in variables
    }

    def load(name: str) -> Any:
        is_cell = headers[name].dtype == object
        return scipy.io.loadmat(path, variable_names=[name], spmatrix=False, squeeze_me=is_cell)[
            name
        ]

    return _from_named_arrays(headers, load, options)


def read_hdf5(path: Path, options: FileOptions, column_major: bool = False) -> Contents:
    """MATLAB's version 7.3 is HDF5 with the axes reversed."""
    import h5py

    headers = {}

    def note(name: str, item: Any) -> None:
        if isinstance(item, h5py.Dataset):
            headers[name] = Header((item.shape or ())[:: -1 if column_major else 1], item.dtype)

    with h5py.File(path) as file:
        file.visititems(note)
        return _from_named_arrays(
            headers, lambda name: file[name][()].T if column_major else file[name][()], options
        )


def array_name(names: list[str], options: FileOptions) -> str:
    if options.array:
        if not (found := _named(options.array, names)):
            raise WacbenchError(unknown_name("array", options.array, names))
        return found
    asked = [_named(name, names) for name in (options.label_column, options.id_column)]
    others = [name for name in names if name not in asked]
    known = [name for key in FEATURE_KEYS for name in others if name.lower() == key]
    if len(others) > 1:
        others = [name for name in others if name.rpartition("/")[2].lower() not in LABEL_KEYS]
    if not known and len(others) != 1:
        raise WacbenchError(f"name the features X, or give --array: it holds {', '.join(names)}")
    return (known or others)[0]


def _named(wanted: str | None, names: list[str]) -> str | None:
    """In any letter case, and with or without the slash of HDF5's root."""
    wanted = (wanted or "").lstrip("/")
    return wanted if wanted in names else {n.lower(): n for n in names}.get(wanted.lower())


def _from_named_arrays(
    headers: Mapping[str, Header], load: Callable[[str], Any], options: FileOptions
) -> Contents:
    name = array_name(names := list(headers), options)
    if len(headers[name].shape) == 1 and len(names) > 1 and not options.array:
        raise WacbenchError(
            f"{name!r} has one axis. Name the features with --array: it holds {', '.join(names)}"
        )
    asked, id_key = _named(options.label_column, names), _named(options.id_column, names)
    group, slash, short_name = name.rpartition("/")
    beside = (_named(group + slash + key, names) for key in LABEL_KEYS)
    label_key = asked or next((key for key in beside if key not in (None, name)), None)
    if label_key is None and not re.fullmatch(r"|first|last|-?\d+", options.label_column or ""):
        raise WacbenchError(unknown_name("array", options.label_column, names))
    with naming(f"the array {name!r}"):
        headers[name].check_as_features(options.transpose)
    for key in filter(None, (label_key, id_key)):
        with naming(f"the array {key!r}"):
            headers[key].check_as_labels()

    taken = {"label_column": label_key, "id_column": id_key}
    rest = options.model_copy(update={option: None for option, key in taken.items() if key})
    contents = _from_array(load(name), rest)
    if label_key:
        labels = load(label_key)
        contents.labels = labels.toarray() if scipy.sparse.issparse(labels) else np.asarray(labels)
    if id_key:
        contents.ids = as_ids(as_column(np.ravel(load(id_key))))
        if len(contents.ids) != (n_rows := contents.features.shape[0]):
            raise WacbenchError(f"it has {n_rows:,} rows but {len(contents.ids):,} ids")
    if EMBEDDING_NAME.fullmatch(short_name):
        contents.embeddings = [list(range(contents.features.shape[1]))]
    if len(names) > 1 and not options.array:
        contents.notes.append(f"its features are the array {name!r}")
    if label_key and not asked:
        contents.notes.append(f"its labels are the array {label_key!r}")
    return contents


def read_mtx(path: Path, options: FileOptions) -> Contents:
    with opened(path, "rb") as file:
        n_rows, n_columns, n_values = scipy.io.mminfo(BytesIO(file.read(1 << 20)))[:3]
        limits.check_size((n_rows, n_columns), options.transpose, n_values)
        file.seek(0)
        return _from_array(scipy.io.mmread(file, spmatrix=False), options)


def read_svmlight(path: Path, options: FileOptions) -> Contents:
    from sklearn.datasets import load_svmlight_file

    for piece, n_lines in scanned(path, "latin-1", width=None):
        # A line's last index is its largest.
        ends = (line.partition("#")[0].rpartition(":")[0][-20:] for line in piece.split("\n"))
        last = max(
            (int(found[1]) for end in ends if (found := re.search(r"\s(\d+)$", end))), default=0
        )
        limits.check_size((n_lines, last + 1), options.transpose, 0)
    with opened(path, "rb") as file:
        # Guessing the base would shift the columns of a file that lacks the first of them.
        matrix, labels = load_svmlight_file(file, zero_based=True)
    contents = _from_array(matrix, options.model_copy(update={"label_column": None}))
    # The format demands a label, so unlabelled data has a constant one.
    contents.labels = labels if len(set(labels)) > 1 else None
    return contents


def read_h5ad(path: Path, options: FileOptions, wanted: Wanted) -> Contents:
    import h5py

    try:
        from anndata.io import read_elem
    except ImportError as error:
        raise WacbenchError("h5ad needs the anndata package: pip install anndata") from error

    with h5py.File(path) as file:
        # Files that hold only an embedding have no X.
        places = {"X": "X"} if "X" in file else {}
        places |= {name: f"{at}/{name}" for at in ("layers", "obsm") for name in file.get(at, ())}
        if (chosen := options.array or "X") not in places:
            raise WacbenchError(f"{unknown_name('array', chosen, places)} (see --array)")
        stored, is_embedding = file[places[chosen]], places[chosen].startswith("obsm")
        if isinstance(stored, h5py.Dataset):
            limits.check_size(stored.shape)
        elif "shape" in stored.attrs:
            limits.check_size(stored.attrs["shape"], n_stored=len(stored["data"]))
        obs = file["obs"]
        limits.check_size([len(obs[obs.attrs["_index"]] if "_index" in obs.attrs else obs)])
        matrix, obs = read_elem(stored), read_elem(obs)
        genes = () if is_embedding else read_elem(file["var"]).index
    names = [*map(str, genes)] or [f"{chosen} {n}" for n in numbered(matrix.shape[1])]
    contents = _with_columns(matrix, names, options, wanted)
    contents.ids, contents.single_cell = [*map(str, obs.index)], not is_embedding
    if is_embedding:
        contents.embeddings = [list(range(contents.features.shape[1]))]
    cells = table_of_frame(obs)
    if options.label_column is not None:
        contents.labels = as_texts(cells.columns[cells.find(options.label_column)])
    if options.id_column is not None and options.id_column != obs.index.name:
        contents.ids = as_ids(cells.columns[cells.find(options.id_column)])
    return contents


def _from_array(array: Any, options: FileOptions) -> Contents:
    if array.dtype.kind == "c":
        raise WacbenchError("its values are complex, and must be real numbers")
    is_sparse = scipy.sparse.issparse(array)
    names_columns = options.label_column is not None or (options.ignore_columns and not is_sparse)
    if names_columns and (is_sparse or array.ndim > 2):
        raise WacbenchError("its columns have no names. Give its labels as a file, with --labels")
    if array.ndim > 2:
        return from_images(np.moveaxis(array, -1, 0) if options.transpose else array, options)
    array = array.T if options.transpose else array
    if not is_sparse:
        return from_table(table_of_array(array), options.model_copy(update={"transpose": False}))
    limits.check_size(array.shape, n_stored=array.nnz)
    contents = _with_columns(array, numbered(array.shape[1]), options, None)
    contents.named = False
    return contents


def _with_columns(matrix: Any, names: list[str], options: FileOptions, wanted: Wanted) -> Contents:
    """A matrix whose columns are all features, unless the user or a model says otherwise."""
    if scipy.sparse.issparse(matrix):
        matrix = scipy.sparse.csr_matrix(matrix, dtype=float)
        matrix.check_format()
        matrix.sum_duplicates()
    else:
        matrix = np.asarray(matrix, float)
    find = Table(names, []).find
    if wanted and list(wanted) != names:
        order = [find(name) for name in wanted]
    else:
        order = sorted(set(range(len(names))) - set(map(find, options.ignore_columns)))
    if order != list(range(len(names))):
        matrix = matrix[:, order]
    return Contents(matrix, [names[position] for position in order])
