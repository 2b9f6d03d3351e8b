"""A user's file's format, and the options that say how to read it."""

from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from wacbench.datasets.card import dataset_names
from wacbench.datasets.own.files import COMPRESSIONS
from wacbench.datasets.own.limits import MAX_CLUSTERS
from wacbench.yaml_files import Names, Strict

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

Scale = Literal[
    "auto", "standard", "min-max", "max-abs", "unit-rows", "tf-idf", "log-counts", "centre", "none"
]

Missing = Literal["drop", "impute"]


def _as_text(value: Any) -> Any:
    return str(value) if isinstance(value, int) else value


# A heading or a label, which YAML may have read as a number.
Name = Annotated[str, BeforeValidator(_as_text)]


class FileOptions(Strict):
    label_column: Name | None = None
    # A file of its own, with one label for each row.
    labels: str | None = None
    # Match labels and imported clusters with the rows by position, whatever ids they have.
    by_position: bool = False
    clusters: int | None = Field(default=None, ge=2, le=MAX_CLUSTERS)
    scale: Scale = "auto"
    # Raw text, to be clustered by its words.
    text_column: Name | None = None
    # In a file of named arrays: the one with the features.
    array: str | None = None
    # The label of rows that have none. They are clustered, but neither scored nor counted in K.
    unlabelled: Name | None = None
    id_column: Name | None = None
    # Whether an array of three or four axes holds images.
    images: bool | None = None
    transpose: bool = False
    ignore_columns: Names = []
    keep_columns: Names = []
    # Columns of numbers, or of any text, that are categories.
    category_columns: Names = []
    missing: Missing | None = None
    header: bool | None = None
    separator: Literal[",", ";", "|", "tab", "space"] | None = None
    # Whether double quotes enclose fields.
    quotes: bool | None = None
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
