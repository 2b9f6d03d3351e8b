"""From a user's file and options to scaled features, labels and a card that describes them."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import scipy.sparse
from numpy.typing import NDArray

from wacbench.datasets.card import UNLABELLED, DatasetCard, Kind
from wacbench.datasets.own import labels as label_files
from wacbench.datasets.own.categories import as_categories
from wacbench.datasets.own.contents import Contents, listed
from wacbench.datasets.own.encoding import Encoding, fit_encoding
from wacbench.datasets.own.formats import read_contents
from wacbench.datasets.own.joining import DataRows
from wacbench.datasets.own.leaks import check_for_leaks
from wacbench.datasets.own.limits import MAX_CLUSTERS
from wacbench.datasets.own.options import FileOptions
from wacbench.datasets.own.scaling import Scaling
from wacbench.errors import WacbenchError, naming


@dataclass(frozen=True)
class OwnData:
    features: Any
    labels: NDArray[Any] | None
    card: DatasetCard
    scaling: Scaling
    encoding: Encoding
    # What a model finds in new rows by name. None where it goes by position.
    columns: list[str] | None
    # Of all the file's rows.
    ids: list[str] | None
    texts: list[str] | None
    # The clustered rows as they were read. `contents.kept` says which of the file's they are.
    contents: Contents


def load(path: Path, options: FileOptions) -> OwnData:
    # With a labels file, the label column is one of that file's.
    of_features = options.model_copy(update={"label_column": None}) if options.labels else options
    whole = read_contents(path, of_features)
    contents = whole.without_dropped()
    texts = _from_labels_file(Path(options.labels), whole, options) if options.labels else None
    with naming(path):
        texts = texts if options.labels else _from_own_labels(whole, options)
        labels, class_names = _classes(texts, options, contents.notes)
        if labels is not None and contents.names and not contents.texts:
            values = contents.coded()[0]
            contents.notes += check_for_leaks(values, contents.names, labels, options.keep_columns)
        n_clusters, n_rows = options.clusters or len(class_names), contents.features.shape[0]
        if n_clusters > n_rows:
            raise WacbenchError(f"{n_clusters} clusters are more than its {n_rows} rows")
        scaling, encoding = fit_encoding(contents, options)
        features = encoding.features(scaling, contents.features, contents.categories)

    card = DatasetCard(
        title=path.name,
        kind=_kind(features, contents),
        shape=features.shape,
        image_shape=contents.image_shape,
        channels=contents.channels,
        n_classes=n_clusters,
        class_names=class_names,
        labelled=labels is not None,
        notes=[
            f"scaling: {scaling.name}",
            *encoding.notes,
            *contents.notes,
            *contents.remedies,
        ],
        reader="own",
        category="raw text" if contents.texts else None,
    )
    by_name = contents.named or contents.categories
    columns = contents.names if by_name and contents.names else None
    return OwnData(
        features, labels, card, scaling, encoding, columns, whole.ids, contents.texts, contents
    )


def _from_labels_file(path: Path, contents: Contents, options: FileOptions) -> NDArray[Any]:
    rows = DataRows(contents.kept, contents.ids, options.by_position, contents.features.shape[1])
    labels, name, by_id = label_files.read_labels(path, rows, options)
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
    labels, n_rows = label_files.by_row(contents.labels), contents.features.shape[0]
    if labels.shape != (n_rows,):
        raise WacbenchError(
            f"it has {n_rows:,} rows but {' x '.join(map(str, labels.shape))} labels. Each row "
            "needs one. If the items lie along the last axis, give --transpose"
        )
    kept = np.flatnonzero(contents.kept)
    return label_files.without_gaps(labels, kept, contents.lines, options.unlabelled)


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
        *others, mark = as_categories(np.append(texts, options.unlabelled))
        labelled = np.array(others, object) != mark
        notes.append(f"{np.sum(~labelled):,} rows are unlabelled, and are not scored")
    labels = np.full(n_rows, UNLABELLED)
    classes = as_categories(texts[labelled])
    labels[labelled], names = pd.factorize(classes, sort=True)
    if (respelt := classes != texts[labelled]).any():
        pairs = sorted(set(zip(texts[labelled][respelt], classes[respelt], strict=True)))
        notes.append(f"one class each: {listed([f'{a!r} and {b!r}' for a, b in pairs])}")
    if not 2 <= len(names) <= min(MAX_CLUSTERS, n_rows - 1):
        raise WacbenchError(
            f"its labels have {len(names):,} distinct values in {n_rows:,} rows. There must be "
            f"from 2 to {MAX_CLUSTERS:,} classes, and fewer than rows: is this the right column?"
        )
    notes += label_files.warnings_about(names, np.bincount(labels[labelled]))
    return labels, names.tolist()


def _kind(features: Any, contents: Contents) -> Kind:
    if scipy.sparse.issparse(features):
        return "text"
    in_range = features.min() >= 0 and features.max() <= 1
    return "images" if contents.image_shape and in_range else "dense"
