"""From a user's file and options to scaled features, labels and a card that describes them."""

import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import scipy.sparse
from numpy.typing import NDArray

from wacbench.datasets.card import UNLABELLED, DatasetCard, Kind
from wacbench.datasets.own import labels as label_files
from wacbench.datasets.own.columns import find_column
from wacbench.datasets.own.contents import Contents, listed
from wacbench.datasets.own.formats import read_contents
from wacbench.datasets.own.layout import same_name
from wacbench.datasets.own.options import MAX_CLUSTERS, FileOptions
from wacbench.datasets.own.scaling import Scaling, fit_scaling
from wacbench.errors import WacbenchError, naming


@dataclass(frozen=True)
class OwnData:
    features: Any
    labels: NDArray[Any] | None
    card: DatasetCard
    scaling: Scaling
    columns: list[str] | None
    ids: list[str] | None
    texts: list[str] | None
    # A table's features before scaling.
    values: NDArray[Any] | None


def load(path: Path, options: FileOptions) -> OwnData:
    # With a labels file, the label column is one of that file's.
    of_features = options.model_copy(update={"label_column": None}) if options.labels else options
    contents = read_contents(path, of_features)
    n_rows, n_columns = contents.features.shape
    if options.labels:
        contents.labels = _from_labels_file(Path(options.labels), contents, options)

    with naming(path):
        labels, class_names = _classes(contents, options)
        n_clusters = options.clusters or len(class_names)
        if n_clusters > n_rows:
            raise WacbenchError(f"{n_clusters} clusters are more than its {n_rows} rows")
        scaling = fit_scaling(contents, options.scale)
        features = scaling.apply(contents.features)

    card = DatasetCard(
        title=path.name,
        kind=_kind(features, contents),
        shape=(n_rows, n_columns),
        image_shape=contents.image_shape,
        channels=contents.channels,
        n_classes=n_clusters,
        class_names=class_names,
        labelled=labels is not None,
        notes=[
            f"scaling: {scaling.name}",
            *contents.notes,
            *label_files.warnings_about(class_names),
        ],
        reader="own",
        category="raw text" if contents.texts else None,
    )
    is_table = not (scipy.sparse.issparse(features) or contents.image_shape)
    values = contents.features if is_table else None
    return OwnData(
        features, labels, card, scaling, contents.columns, contents.ids, contents.texts, values
    )


def _from_labels_file(path: Path, contents: Contents, options: FileOptions) -> NDArray[Any]:
    n_rows, n_columns = contents.features.shape
    try:
        file = label_files.read_label_file(
            path, n_rows, options.encoding, contents.ids, options.unlabelled
        )
    except WacbenchError as error:
        with suppress(WacbenchError):
            if n_columns != n_rows and label_files.read_label_file(
                path, n_columns, options.encoding
            ):
                error = WacbenchError(f"{error}. They fit the data's columns: see --transpose")
        raise error from None
    # A column with one value is a remark.
    names = [name for name, texts in file.columns.items() if len(set(texts)) > 1] or [*file.columns]
    with naming(path):
        if not file.joined_by_id:
            _check_positions(file.unmatched, contents, options)
        if len(names) > 1 and options.label_column is None:
            raise WacbenchError(f"name one of its columns with --label-column: {listed(names)}")
        name = names[find_column(options.label_column or "", names) if len(names) > 1 else 0]
    how = "joined by id" if file.joined_by_id else "matched by position"
    if file.unmatched is not None:
        how += ", since the data lacks that file's ids (see --id-column)"
    contents.notes.append(f"its labels are the column {name!r} of their file, {how}")
    return file.columns[name]


def _check_positions(unmatched: str | None, contents: Contents, options: FileOptions) -> None:
    """Refuses to match labels by position where that is likely to be wrong."""
    for name in [*(contents.columns or ()), *options.ignore_columns]:
        if unmatched and same_name(name, unmatched) and not contents.texts:
            raise WacbenchError(
                f"the data has {name!r} too. To join by it, give --id-column {name}"
            )
    if contents.image_shape and contents.ids and not options.id_column:
        padded = [re.sub(r"\d+", lambda digits: digits[0].zfill(20), name) for name in contents.ids]
        if padded != sorted(padded, key=Path):
            raise WacbenchError(
                "the images' names have one order as text and another as numbers. Add a column "
                "with each image's name"
            )


def _classes(contents: Contents, options: FileOptions) -> tuple[NDArray[Any] | None, list[str]]:
    if contents.labels is None:
        if options.clusters is None:
            advice = "name its labels with --label-column or --labels, or give --clusters K"
            raise WacbenchError("; ".join([advice, *contents.notes]))
        return None, []
    texts = label_files.as_texts(contents.labels, contents.lines, unlabelled=options.unlabelled)
    if len(texts) != (n_rows := contents.features.shape[0]):
        hint = ". They fit its columns: see --transpose" * (
            len(texts) == contents.features.shape[1]
        )
        hint += ". If the images lie along its last axis, give --transpose" * bool(
            contents.image_shape
        )
        raise WacbenchError(f"it has {n_rows:,} rows but {len(texts):,} labels{hint}")
    labelled = np.full(n_rows, True)
    if options.unlabelled is not None:
        labelled = texts != label_files.as_texts(np.array([options.unlabelled]), marks=())[0]
        contents.notes.append(f"{np.sum(~labelled):,} rows are unlabelled, and are not scored")
    names, labels = np.unique(texts[labelled]), np.full(n_rows, UNLABELLED)
    labels[labelled] = np.searchsorted(names, texts[labelled])
    if not 2 <= len(names) <= min(MAX_CLUSTERS, n_rows - 1):
        raise WacbenchError(
            f"its labels have {len(names):,} distinct values in {n_rows:,} rows. There must be "
            f"from 2 to {MAX_CLUSTERS:,} classes, and fewer than rows: is this the right column?"
        )
    return labels, names.tolist()


def _kind(features: Any, contents: Contents) -> Kind:
    if scipy.sparse.issparse(features):
        return "text"
    in_range = features.min() >= 0 and features.max() <= 1
    return "images" if contents.image_shape and in_range else "dense"
