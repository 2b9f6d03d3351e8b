"""The readers of arrays and sparse matrices. Sizes are checked before values are loaded."""

import math
import re
import zipfile
from collections.abc import Callable, Sequence
from io import BytesIO
from pathlib import Path
from typing import Any, NoReturn

import numpy as np
import pandas as pd
import scipy.io
import scipy.io.arff
import scipy.sparse
from numpy.typing import NDArray

from wacbench.datasets.own.columns import as_ids, find_column, from_frame
from wacbench.datasets.own.contents import Contents
from wacbench.datasets.own.images import from_images
from wacbench.datasets.own.options import FileOptions, check_size, opened
from wacbench.errors import WacbenchError, unknown_name

Wanted = Sequence[str] | None

FEATURE_KEYS = ("x", "data", "features", "fea", "arr_0")
LABEL_KEYS = ("y", "labels", "label", "target", "gnd", "arr_1")


def read_npy(path: Path, options: FileOptions, wanted: Wanted) -> Contents:
    with path.open("rb") as file:
        _check_header(file, options)
    return _from_array(np.load(path, allow_pickle=False), options)


def read_npz(path: Path, options: FileOptions, wanted: Wanted) -> Contents:
    with zipfile.ZipFile(path) as packed, np.load(path, allow_pickle=False) as archive:
        keys = {key.lower(): key for key in archive.files}
        if {"format", "shape", "data"} <= keys.keys():
            # A stored value takes at most eight bytes.
            _check_shape(archive["shape"], options, packed.getinfo("data.npy").file_size // 8)
            return _from_sparse(scipy.sparse.load_npz(path), options)

        def load(name: str) -> Any:
            with packed.open(f"{name}.npy") as file:
                _check_header(file, options)
            return archive[name]

        return _from_named_arrays(archive.files, load, archive.__getitem__, options)


def read_mat(path: Path, options: FileOptions, wanted: Wanted) -> Contents:
    import h5py

    if h5py.is_hdf5(path):
        return read_hdf5(path, options, wanted, column_major=True)
    try:
        variables = {name: (shape, kind) for name, shape, kind in scipy.io.whosmat(path)}
    except (NotImplementedError, scipy.io.matlab.MatReadError) as error:
        raise WacbenchError(f"it cannot be read ({error}). Save it with MATLAB's -v7") from error

    def load(name: str) -> Any:
        shape, kind = variables[name]
        if kind in ("cell", "char", "struct"):
            raise WacbenchError(f"{name!r} is a {kind} array, and must hold real numbers")
        _check_shape(shape, options, 0 if kind == "sparse" else None)
        return scipy.io.loadmat(path, variable_names=[name], spmatrix=False)[name]

    def load_labels(name: str) -> Any:
        # MATLAB has no vectors, only rows and columns.
        return scipy.io.loadmat(path, variable_names=[name], squeeze_me=True)[name]

    return _from_named_arrays(list(variables), load, load_labels, options)


def read_hdf5(
    path: Path, options: FileOptions, wanted: Wanted, column_major: bool = False
) -> Contents:
    """MATLAB's version 7.3 is HDF5 with the axes reversed."""
    import h5py

    with h5py.File(path) as file:
        names: list[str] = []
        file.visititems(lambda n, item: names.append(n) if isinstance(item, h5py.Dataset) else None)

        def values(name: str) -> Any:
            return file[name][()].T if column_major else file[name][()]

        def load(name: str) -> Any:
            if file[name].dtype.kind not in "biuf":
                raise WacbenchError(f"{name!r} is of type {file[name].dtype}, not real numbers")
            _check_shape(file[name].shape[:: -1 if column_major else 1], options)
            return values(name)

        return _from_named_arrays(names, load, values, options)


def array_name(names: list[str], options: FileOptions) -> str:
    if options.array:
        return _named(options.array, names) or _unknown(options.array, names)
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


def _unknown(wanted: str, names: list[str]) -> NoReturn:
    raise WacbenchError(unknown_name("array", wanted, names))


def _from_named_arrays(
    names: list[str],
    load: Callable[[str], Any],
    load_vector: Callable[[str], Any],
    options: FileOptions,
) -> Contents:
    array = load(name := array_name(names, options))
    if array.ndim == 1 and len(names) > 1 and not options.array:
        raise WacbenchError(
            f"{name!r} has one axis. Name the features with --array: it holds {', '.join(names)}"
        )
    asked, id_key = _named(options.label_column, names), _named(options.id_column, names)
    group = "".join(name.rpartition("/")[:2])
    beside = (_named(group + key, names) for key in LABEL_KEYS)
    label_key = asked or next((key for key in beside if key not in (None, name)), None)
    if label_key is None and not re.fullmatch(r"|first|last|-?\d+", options.label_column or ""):
        _unknown(options.label_column or "", names)
    taken = {"label_column": label_key, "id_column": id_key}
    rest = options.model_copy(update={option: None for option, key in taken.items() if key})
    contents = (_from_sparse if scipy.sparse.issparse(array) else _from_array)(array, rest)
    if label_key:
        contents.labels = load_vector(label_key)
    if id_key:
        contents.ids = as_ids(np.ravel(load_vector(id_key)).tolist())
        if len(contents.ids) != (n_rows := contents.features.shape[0]):
            raise WacbenchError(f"it has {n_rows:,} rows but {len(contents.ids):,} ids")
    if len(names) > 1 and not options.array:
        contents.notes.append(f"its features are the array {name!r}")
    if label_key and not asked:
        contents.notes.append(f"its labels are the array {label_key!r}")
    return contents


def read_mtx(path: Path, options: FileOptions, wanted: Wanted) -> Contents:
    with opened(path, "rb") as file:
        n_rows, n_columns, n_values = scipy.io.mminfo(BytesIO(file.read(1 << 20)))[:3]
        _check_shape((n_rows, n_columns), options, n_values)
        file.seek(0)
        matrix = scipy.io.mmread(file, spmatrix=False)
    return (_from_sparse if scipy.sparse.issparse(matrix) else _from_array)(matrix, options)


def read_svmlight(path: Path, options: FileOptions, wanted: Wanted) -> Contents:
    from sklearn.datasets import load_svmlight_file

    with opened(path, "rb") as file:
        check_size(sum(1 for _ in file), 1)
        file.seek(0)
        # Guessing the base would shift the columns of a file that lacks the first of them.
        matrix, labels = load_svmlight_file(file, zero_based=True)
    contents = _from_sparse(matrix, options.model_copy(update={"label_column": None}))
    # The format demands a label, so unlabelled data has a constant one.
    contents.labels = labels if len(set(labels)) > 1 else None
    return contents


def read_h5ad(path: Path, options: FileOptions, wanted: Wanted) -> Contents:
    try:
        import anndata
    except ImportError as error:
        raise WacbenchError("h5ad needs the anndata package: pip install anndata") from error

    backed = anndata.read_h5ad(path, backed="r")
    try:
        # Files that hold only an embedding have no X.
        arrays = {**({"X": backed.X} if "X" in backed.file else {}), **backed.layers, **backed.obsm}
        if (chosen := options.array or "X") not in arrays:
            raise WacbenchError(f"{unknown_name('array', chosen, arrays)} (see --array)")
        matrix, names = arrays[chosen], [str(name) for name in backed.var_names]
        n_values = getattr(matrix, "nnz", None)
        if isinstance(matrix, anndata.abc.CSRDataset | anndata.abc.CSCDataset):
            n_values = len(backed.file["X/data"])
        check_size(matrix.shape[0], matrix.shape[1], n_values)
        matrix = matrix[:] if chosen == "X" else matrix
        is_sparse = scipy.sparse.issparse(matrix)
        if chosen in backed.obsm:
            names = [f"{chosen} {n + 1}" for n in range(matrix.shape[1])]
    finally:
        backed.file.close()
    if wanted and list(wanted) != names:
        positions = {name: position for position, name in enumerate(names)}
        order = [positions[n] if n in positions else find_column(n, names) for n in wanted]
    else:
        ignored = {find_column(name, names) for name in options.ignore_columns}
        order = [position for position in range(len(names)) if position not in ignored]
    matrix = (scipy.sparse.csr_matrix if is_sparse else np.asarray)(matrix)[:, order]
    contents = Contents(matrix.astype(float), [names[position] for position in order])
    contents.ids, contents.single_cell = [str(name) for name in backed.obs_names], True
    obs, headings = backed.obs, [str(name) for name in backed.obs]
    if options.label_column is not None:
        contents.labels = obs.iloc[:, find_column(options.label_column, headings)].to_numpy()
    if options.id_column not in (None, obs.index.name):
        contents.ids = as_ids(obs.iloc[:, find_column(options.id_column, headings)])
    return contents


def _check_header(file: Any, options: FileOptions) -> None:
    version = np.lib.format.read_magic(file)
    formats = np.lib.format
    read = formats.read_array_header_1_0 if version == (1, 0) else formats.read_array_header_2_0
    shape, _, dtype = read(file)
    if dtype.kind not in "biuf":
        raise WacbenchError(f"its values are of type {dtype}, and must be real numbers")
    _check_shape(shape, options)


def _check_shape(shape: Sequence[int], options: FileOptions, n_values: int | None = None) -> None:
    if len(shape) not in (1, 2, 3, 4):
        raise WacbenchError(f"its shape is {shape}, and not that of rows or of images")
    n_rows, *others = shape[::-1] if options.transpose else shape
    check_size(n_rows, math.prod(others), n_values)


def _from_array(array: NDArray[Any], options: FileOptions) -> Contents:
    if array.ndim > 2:
        _refuse_columns(options)
        return from_images(np.moveaxis(array, -1, 0) if options.transpose else array, options)
    frame = pd.DataFrame(array)
    frame.columns = pd.Index([str(number + 1) for number in range(frame.shape[1])])
    return from_frame(frame, options, named=False)


def _from_sparse(matrix: Any, options: FileOptions) -> Contents:
    _refuse_columns(options)
    matrix = matrix.T if options.transpose else matrix
    check_size(matrix.shape[0], matrix.shape[1], matrix.nnz)
    if matrix.dtype.kind == "c":
        raise WacbenchError("its values are complex, and must be real numbers")
    matrix = scipy.sparse.csr_matrix(matrix, dtype=float)
    matrix.check_format()
    matrix.sum_duplicates()
    return Contents(matrix)


def _refuse_columns(options: FileOptions) -> None:
    if options.label_column is not None or options.ignore_columns:
        raise WacbenchError("its columns have no names. Give its labels as a file, with --labels")
