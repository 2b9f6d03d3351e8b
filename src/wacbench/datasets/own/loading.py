"""From a user's file and options to scaled features, labels and a card that describes them."""

import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import scipy.sparse
from numpy.typing import NDArray

from wacbench.datasets.card import UNLABELLED, DatasetCard, Kind
from wacbench.datasets.own import labels as label_files
from wacbench.datasets.own.contents import Contents
from wacbench.datasets.own.formats import read_contents
from wacbench.datasets.own.joining import DataRows, RowCountError
from wacbench.datasets.own.leaks import check_for_leaks
from wacbench.datasets.own.limits import MAX_CLUSTERS
from wacbench.datasets.own.options import FileOptions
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
    texts = _from_labels_file(Path(options.labels), contents, options) if options.labels else None
    with naming(path):
        texts = texts if options.labels else _from_own_labels(contents, options)
        labels, class_names = _classes(texts, options, contents.notes)
        if labels is not None and contents.columns and not contents.texts:
            contents.notes += check_for_leaks(
                contents.features, contents.columns, labels, options.keep_columns
            )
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
    columns = contents.columns if contents.named else None
    return OwnData(features, labels, card, scaling, columns, contents.ids, contents.texts, values)


def _from_labels_file(path: Path, contents: Contents, options: FileOptions) -> NDArray[Any]:
    n_rows, n_columns = contents.features.shape
    rows = DataRows(np.full(n_rows, True), contents.ids, options.by_position)
    try:
        labels, name, by_id = label_files.read_labels(path, rows, options)
    except WacbenchError as error:
        with suppress(WacbenchError):
            if isinstance(error.__cause__, RowCountError):
                label_files.read_labels(path, DataRows(np.full(n_columns, True)), options)
                error = WacbenchError(f"{error}. They fit the data's columns: see --transpose")
        raise error from None
    is_settled = by_id or options.by_position or options.id_column
    if not (is_settled or _has_one_order(contents)):
        raise WacbenchError(
            f"{path}: the images' names have one order as text and another as numbers. Add a "
            "column with each image's name, or give --by-position for their order as text"
        )
    how = "joined by id" if by_id else "matched by position"
    contents.notes.append(f"its labels are the column {name!r} of their file, {how}")
    return labels


def _from_own_labels(contents: Contents, options: FileOptions) -> NDArray[Any] | None:
    if contents.labels is None:
        return None
    labels, (n_rows, n_columns) = (
        label_files.one_for_each_row(contents.labels),
        contents.features.shape,
    )
    if len(labels) != n_rows:
        hint = ". They fit its columns: see --transpose" if len(labels) == n_columns else ""
        if contents.image_shape:
            hint = ". If the images lie along its last axis, give --transpose"
        raise WacbenchError(f"it has {n_rows:,} rows but {len(labels):,} labels{hint}")
    return label_files.without_gaps(labels, np.arange(n_rows), contents.lines, options.unlabelled)


def _has_one_order(contents: Contents) -> bool:
    """Images' names may have one order as text and another as numbers, as 10.png and 2.png do."""
    if not (contents.image_shape and contents.ids):
        return True
    padded = [re.sub(r"\d+", lambda digits: digits[0].zfill(20), name) for name in contents.ids]
    return padded == sorted(padded, key=Path)


def _classes(
    texts: NDArray[Any] | None, options: FileOptions, notes: list[str]
) -> tuple[NDArray[Any] | None, list[str]]:
    if texts is None:
        if options.clusters is None:
            advice = "name its labels with --label-column or --labels, or give --clusters K"
            raise WacbenchError("; ".join([advice, *notes]))
        return None, []
    n_rows = len(texts)
    labelled = np.full(n_rows, True)
    if options.unlabelled is not None:
        mark = label_files.spelt_alike(np.array([options.unlabelled]))[0] or ""
        labelled = texts != mark
        notes.append(f"{np.sum(~labelled):,} rows are unlabelled, and are not scored")
    labels = np.full(n_rows, UNLABELLED)
    labels[labelled], names = pd.factorize(texts[labelled], sort=True)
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
