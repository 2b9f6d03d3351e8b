"""How a user's file is to be read, and how large it may be."""

import bz2
import gzip
import io
import lzma
import os
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from wacbench.datasets.card import dataset_names
from wacbench.errors import WacbenchError
from wacbench.yaml_files import Names, Strict

MAX_ROWS = 2_000_000
MAX_COLUMNS = 50_000
MAX_VALUES = 500_000_000
MAX_CLUSTERS = 1000
MAX_FILE_BYTES = 8 * 10**9

SUFFIXES = {
    **dict.fromkeys([".csv", ".tsv", ".tab", ".txt", ".dat", ".data"], "delimited"),
    **dict.fromkeys([".parquet", ".pq"], "parquet"),
    **dict.fromkeys([".svm", ".svmlight", ".libsvm"], "svmlight"),
    ".npy": "npy",
    ".npz": "npz",
    ".mtx": "mtx",
    ".h5ad": "h5ad",
    ".mat": "mat",
    **dict.fromkeys([".h5", ".hdf5"], "hdf5"),
    ".arff": "arff",
    ".xlsx": "xlsx",
    **dict.fromkeys([".rda", ".rdata"], "rdata"),
}
TEXT_FORMATS = ("delimited", "mtx", "svmlight", "arff")
IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".bmp", ".gif", ".tif", ".tiff", ".webp", ".pgm", ".ppm")

Scale = Literal[
    "auto", "standard", "min-max", "max-abs", "unit-rows", "tf-idf", "log-counts", "centre", "none"
]


def _as_text(value: Any) -> Any:
    return str(value) if isinstance(value, int) else value


class FileOptions(Strict):
    label_column: Annotated[str, BeforeValidator(_as_text)] | None = None
    # A file of its own, with one label for each row.
    labels: str | None = None
    clusters: int | None = Field(default=None, ge=2, le=MAX_CLUSTERS)
    scale: Scale = "auto"
    # Raw text, to be clustered by its words.
    text_column: Annotated[str, BeforeValidator(_as_text)] | None = None
    # In a file of named arrays: the one with the features.
    array: str | None = None
    # The label of rows that have none. They are clustered, but neither scored nor counted in K.
    unlabelled: Annotated[str, BeforeValidator(_as_text)] | None = None
    id_column: Annotated[str, BeforeValidator(_as_text)] | None = None
    # Whether an array of three or four axes holds images.
    images: bool | None = None
    transpose: bool = False
    ignore_columns: Names = []
    keep_columns: Names = []
    header: bool | None = None
    decimal: Literal[".", ","] | None = None
    thousands: Literal[".", ",", " ", "'"] | None = None
    encoding: str = "utf-8-sig"


def format_of(path: str | Path) -> str | None:
    # A folder that happens to have a bundled data set's name does not replace it.
    if Path(path).expanduser().is_dir() and str(path) not in dataset_names():
        return "images"
    found = SUFFIXES.get(ending_of(path))
    return (
        None if Path(path).suffix.lower() in COMPRESSIONS and found not in TEXT_FORMATS else found
    )


def ending_of(path: str | Path) -> str:
    """Before that of its compression."""
    path = Path(str(path).lower())
    return (path.with_suffix("") if path.suffix in COMPRESSIONS else path).suffix


def _open_zip(path: Path, mode: str, **options: Any) -> IO[Any]:
    with zipfile.ZipFile(path) as archive:
        names = [n for n in archive.namelist() if n[-1] != "/" and Path(n).name[0] != "."]
        if len(names) != 1:
            raise WacbenchError(f"it holds {len(names)} files, and must hold one")
        member = archive.open(names[0])
    return member if mode == "rb" else io.TextIOWrapper(member, **options)


COMPRESSIONS: dict[str, Callable[..., Any]] = {
    ".gz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
    ".zip": _open_zip,
}


def opened(path: Path, mode: str = "rt", **options: Any) -> IO[Any]:
    file: IO[Any] = COMPRESSIONS.get(path.suffix.lower(), open)(path, mode, **options)
    return file


@contextmanager
def reading(encoding: str) -> Iterator[None]:
    """Turns what the libraries raise for a damaged file into a message."""
    try:
        yield
    except UnicodeError as error:
        raise WacbenchError(
            f"it is not {encoding.removesuffix('-sig')} text ({error}). Save it as UTF-8, or name "
            "its encoding, as in --encoding cp1252 or --encoding utf-16"
        ) from error
    except (
        ValueError,
        LookupError,
        EOFError,
        OSError,
        lzma.LZMAError,
        zipfile.BadZipFile,
        zlib.error,
    ) as error:
        raise WacbenchError(f"it cannot be read: {error}") from error


def visible_files(folder: Path) -> list[Path]:
    """Through links too. Hidden files, such as a Mac's ._ copies, are left out."""
    found: list[Path] = []
    for parent, folders, names in os.walk(folder, followlinks=True):
        # A link to a folder above it would never end.
        above = [path.resolve() for path in (Path(parent), *Path(parent).parents)]
        folders[:] = [n for n in folders if n[0] != "." and Path(parent, n).resolve() not in above]
        found += [Path(parent, name) for name in names if name[0] != "."]
    return sorted(found)


def image_files(folder: Path) -> list[Path]:
    return [path for path in visible_files(folder) if path.suffix.lower() in IMAGE_SUFFIXES]


def check_file(path: Path) -> None:
    if path.is_dir():
        if not image_files(path):
            raise WacbenchError(f"it is a folder, and holds no image ({', '.join(IMAGE_SUFFIXES)})")
        return
    if not path.is_file():
        raise WacbenchError("there is no such file")
    if not (size := path.stat().st_size):
        raise WacbenchError("it is empty")
    if size > MAX_FILE_BYTES:
        raise WacbenchError(f"it has {size:,} bytes, and the limit is {MAX_FILE_BYTES:,}")


def check_size(n_rows: int, n_columns: int, n_values: int | None = None) -> None:
    """`n_values` is for sparse data, where only the stored ones count."""
    values = n_rows * n_columns if n_values is None else n_values
    for count, limit, what in (
        (n_rows, MAX_ROWS, "rows"),
        (n_columns, MAX_COLUMNS, "columns"),
        (values, MAX_VALUES, "values"),
    ):
        if count > limit:
            raise WacbenchError(f"it has {count:,} {what}, and the limit is {limit:,}")
