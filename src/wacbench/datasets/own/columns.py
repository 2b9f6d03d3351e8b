"""Sorts a data frame's columns into features, labels and those that must be left out."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from wacbench.datasets.card import WORD_COUNTS
from wacbench.datasets.own.contents import Contents, listed, place
from wacbench.datasets.own.layout import GROUPED, same_name
from wacbench.datasets.own.options import FileOptions
from wacbench.datasets.own.text import word_counts
from wacbench.errors import WacbenchError, unknown_name

INDEX_NAME = re.compile(r"|Unnamed: \d+(\.\d+)?|__index_level_\d+__|\.\.\.1")
ID_NAME = re.compile(
    r"(?i:(.*[\W_])?(id|no|nr)\.?|(row[\W_]?)?(idx|index)|key|row|id[\W_].*|#)|.*[a-z]I[dD]"
)
LABEL_NAME = re.compile(r"(.*[\W_])?(label|class|target|cluster|type|category)s?", re.IGNORECASE)
LIKE_NUMBER = re.compile(
    r"""\s* (?! \d\d?\.\d\d?\.\d\d )  # a date
    ( [-+\u2212(]? [$€£]? \s? [.,]? \d [\d.,'\s]* (e[-+]?\d+)? \s? [%$€£)]? | true | false ) \s*""",
    re.IGNORECASE | re.VERBOSE,
)
VECTOR = re.compile(r"\[[-+\d.e,\s]+\]", re.IGNORECASE)
# Fewer rows could be in order, or all differ, by chance.
ROWS_TO_TELL = 12


def find_column(wanted: str, names: Sequence[str]) -> int:
    """By its name, in any letter case; or "first" or "last"."""
    exact = [n for n, name in enumerate(names) if name == wanted]
    found = exact or [n for n, name in enumerate(names) if same_name(name, wanted)]
    if len(found) > 1:
        raise WacbenchError(f"{len(found)} columns are named {wanted!r}")
    if found:
        return found[0]
    if wanted in ("first", "last", "-1"):
        # Trailing separators make unnamed, empty columns.
        named = [n for n, name in enumerate(names) if name] or [0]
        return named[0 if wanted == "first" else -1]
    raise WacbenchError(unknown_name("column", wanted, names))


def from_frame(
    frame: pd.DataFrame,
    options: FileOptions,
    lines: NDArray[Any] | None = None,
    named: bool = True,
    wanted: Sequence[str] | None = None,
) -> Contents:
    """With `wanted`, the features are those columns, in that order, whatever they look like."""
    blank = frame.isna().all().to_numpy() & (frame.columns.astype(str) == "")
    frame = frame.loc[:, ~blank]
    if options.transpose:
        (frame, named), lines = _transposed(frame, named), None
        wanted = wanted if named else None
    frame = _with_vectors_spread(frame, options)
    names = [str(name).strip() for name in frame.columns]
    contents = Contents(None, lines=lines)
    ignored = {find_column(name, names) for name in options.ignore_columns}
    if options.label_column is not None:
        position = find_column(options.label_column, names)
        contents.labels = frame.iloc[:, position].to_numpy()
        ignored.add(position)
        if not same_name(names[position], options.label_column):
            contents.notes.append(f"its labels are the column {names[position]!r}")

    if options.id_column is not None:
        ignored.add(position := find_column(options.id_column, names))
        contents.ids = as_ids(frame.iloc[:, position])
    if options.text_column is not None:
        ignored.add(position := find_column(options.text_column, names))
        others = [n for n, name in enumerate(names) if n not in ignored and _names_ids(name)]
        _choose_ids(contents, frame, names, others)
        column = frame.iloc[:, position]
        contents.texts = column.fillna("").astype(str).tolist()
        contents.features, contents.columns = word_counts(contents.texts, wanted)
        contents.notes.append(f"{WORD_COUNTS} {len(contents.columns):,} words")
        return contents

    unique = {name: n for n, name in enumerate(names)} if len(set(names)) == len(names) else {}
    kept = [
        unique[n] if n in unique else find_column(n, names) for n in wanted or options.keep_columns
    ]
    features: dict[int, NDArray[Any]] = {}
    left_out: dict[str, list[int]] = {}
    plain, chosen = _plain_numbers(frame, names), set(kept)
    for position, name in enumerate(names):
        if position in ignored:
            continue
        is_settled = position in plain or position in chosen
        if not is_settled and (why := _why_no_feature(name, frame.iloc[:, position], position)):
            left_out.setdefault(why, []).append(position)
        elif not wanted or position in chosen:
            features[position] = (
                plain[position]
                if position in plain
                else _numbers(name, frame.iloc[:, position], lines, options)
            )
    contents.notes += _doubts([(names[n], v) for n, v in features.items() if n not in chosen])
    for why, positions in left_out.items():
        which = [repr(names[n]) if names[n] else "the unnamed column" for n in positions]
        contents.notes.append(f"left out as {why}: {listed(which)}")
    _choose_ids(contents, frame, names, sorted(chain(*left_out.values())))

    if not features:
        advice = "for raw text, give --text-column NAME, or --text-column line for whole lines"
        raise WacbenchError("; ".join([f"it has no column of numbers ({advice})", *contents.notes]))
    order = kept if wanted else list(features)
    contents.features = np.array([features[position] for position in order]).T
    contents.columns = [names[position] for position in order]
    if twice := [name for name, count in Counter(contents.columns).items() if count > 1]:
        raise WacbenchError(f"several columns are named {twice[0]!r}")
    if not named:
        contents.check_finite()
        contents.columns = None
    return contents


def as_ids(values: Any) -> list[str]:
    """An empty row in a file turns its whole numbers into floats."""
    return [
        value.decode()
        if isinstance(value, bytes)
        else str(int(value) if isinstance(value, float) and value.is_integer() else value).strip()
        for value in values
    ]


def _names_ids(name: str) -> bool:
    return bool(ID_NAME.fullmatch(name) or INDEX_NAME.fullmatch(name))


def _choose_ids(
    contents: Contents, frame: pd.DataFrame, names: Sequence[str], positions: Sequence[int]
) -> None:
    """One named like an id comes first, and numbers that only count the rows come last."""
    if contents.ids is not None:
        return
    filled = (n for n in positions if frame.iloc[:, n].notna().all())
    columns = ((n, as_ids(frame.iloc[:, n])) for n in filled)
    unique = {n: ids for n, ids in columns if len(set(ids)) == len(ids)}
    if unique:
        best = min(unique, key=lambda n: (counts_rows(unique[n]), not _names_ids(names[n])))
        contents.ids = unique[best]


def counts_rows(ids: Sequence[str]) -> bool:
    return any(all(value == str(n) for n, value in enumerate(ids, first)) for first in (0, 1))


def _transposed(frame: pd.DataFrame, named: bool) -> tuple[pd.DataFrame, bool]:
    """The header becomes the ids, and a first column that is no feature becomes the header."""
    has_names = named or _is_text(frame.iloc[:, 0])
    if has_names := has_names and bool(_why_no_feature(str(frame.columns[0]), frame.iloc[:, 0], 0)):
        headings, frame = as_ids(frame.iloc[:, 0]), frame.iloc[:, 1:]
    else:
        headings = [str(n + 1) for n in range(len(frame))]
    turned = frame.T.set_axis(headings, axis=1)
    return turned.reset_index(names="") if named else turned, has_names


def _with_vectors_spread(frame: pd.DataFrame, options: FileOptions) -> pd.DataFrame:
    """A column of equally long vectors becomes a column for each of their entries."""
    named = [options.label_column, options.text_column, options.id_column, *options.ignore_columns]
    for name in frame.select_dtypes(exclude="number").columns.unique():
        cells = frame[name]
        if cells.ndim > 1 or any(same_name(str(name), other) for other in named if other):
            continue
        vectors = cells.dropna().tolist()
        if all(isinstance(text, str) and VECTOR.fullmatch(text) for text in vectors):
            # As pandas writes a list or an array into a text file.
            vectors = [np.array(text[1:-1].replace(",", " ").split(), float) for text in vectors]
        if vectors and isinstance(vectors[0], np.ndarray) and vectors[0].dtype.kind in "biuf":
            if len(vectors) < len(cells) or len({np.shape(vector) for vector in vectors}) > 1:
                raise WacbenchError(
                    f"the vectors in column {name!r} differ in length: see --ignore-columns"
                )
            spread = pd.DataFrame(np.stack(vectors), frame.index).add_prefix(f"{name} ")
            frame = pd.concat([frame.drop(columns=name), spread], axis=1)
    return frame


def _plain_numbers(frame: pd.DataFrame, names: Sequence[str]) -> dict[int, NDArray[Any]]:
    """The columns that are features beyond doubt. Found all at once, since a look at each of tens
    of thousands takes half a minute."""
    positions = [
        position
        for position, (name, kind) in enumerate(zip(names, frame.dtypes, strict=True))
        if isinstance(kind, np.dtype) and kind.kind in "biuf"
        if not _names_ids(name)
    ]
    values = frame.iloc[:, positions].to_numpy(float)
    doubtful = np.isnan(values).all(axis=0) | _are_consecutive(values)
    return {position: values[:, n] for n, position in enumerate(positions) if not doubtful[n]}


def _why_no_feature(name: str, column: "pd.Series[Any]", position: int) -> str | None:
    if column.isna().all():
        return "empty"
    if position == 0 and INDEX_NAME.fullmatch(name):
        return "an index"
    if _is_text(column):
        return "text"
    values = pd.to_numeric(column, errors="coerce").to_numpy(float, na_value=np.nan)
    if not _are_whole(values):
        return None
    named = ID_NAME.fullmatch(name) and len(np.unique(values)) == len(values)
    counts_up = _are_consecutive(values[:, None])[0]
    return "an id" if counts_up or named or INDEX_NAME.fullmatch(name) else None


def _are_consecutive(values: NDArray[Any]) -> Any:
    """For each column."""
    if len(values) < ROWS_TO_TELL:
        return np.full(values.shape[1], False)
    # Only the few with the right range are sorted.
    found = values.max(axis=0) == values.min(axis=0) + len(values) - 1
    found &= np.isfinite(values[0])
    found[found] = (np.diff(np.sort(values[:, found], axis=0), axis=0) == 1).all(axis=0)
    return found


def _is_text(column: "pd.Series[Any]") -> bool:
    if column.dtype.kind in "biuf":
        return False
    if isinstance(column.dtype, pd.CategoricalDtype) or column.dtype.kind in "mM":
        return True
    # Numbers with a unit or a foreign mark are not text. They are refused later, by their place.
    texts = column.dropna().astype(str)
    return bool(np.mean([LIKE_NUMBER.fullmatch(text) is not None for text in texts]) < 0.5)


def _numbers(
    name: str, column: "pd.Series[Any]", lines: NDArray[Any] | None, options: FileOptions
) -> NDArray[Any]:
    is_numeric = column.dtype.kind in "biuf"
    spelt = column if is_numeric else column.map(partial(_respelt, options), na_action="ignore")
    values = pd.to_numeric(spelt, errors="coerce").to_numpy(float, na_value=np.nan)
    if len(bad := np.flatnonzero(np.isnan(values) & column.notna().to_numpy())):
        raise WacbenchError(
            f"{place(int(bad[0]), lines)}, column {name!r} has {column.iloc[bad[0]]!r}, which is "
            "not a number. Correct it, or see --decimal, --thousands, --header and --ignore-columns"
        )
    return np.asarray(values)


def _respelt(options: FileOptions, value: Any) -> Any:
    """As Python spells numbers. pandas would drop a thousands mark anywhere, and make 3.5 35."""
    if not isinstance(value, str):
        return value
    text = " ".join(value.split()).replace("\u2212", "-")
    if (grouped := GROUPED.fullmatch(text)) and grouped["mark"] == options.thousands:
        text = text.replace(str(options.thousands), "")
    if options.decimal == ",":
        text = text.translate(str.maketrans(",.", ".,"))
    return {"true": "1", "false": "0"}.get(text.lower(), text)


def _are_whole(values: NDArray[Any]) -> bool:
    return bool(np.isfinite(values).all() and (values == np.round(values)).all())


def _doubts(columns: Sequence[tuple[str, NDArray[Any]]]) -> list[str]:
    names: dict[str, list[str]] = {}
    for name, values in columns:
        if doubt := _doubt(name, values):
            names.setdefault(doubt, []).append(repr(name))
    return [
        f"{'each of ' * (len(which) > 1)}{listed(which)} is a feature, but {doubt}"
        for doubt, which in names.items()
    ]


def _doubt(name: str, values: NDArray[Any]) -> str | None:
    if ID_NAME.fullmatch(name):
        return "is named like an id"
    # A look at the first rows settles most columns.
    for part in (values[:100], values):
        if not _are_whole(part):
            return None
        if len(part) < ROWS_TO_TELL or len(np.unique(part)) < len(part):
            break
    else:
        return "could be an id: its whole numbers all differ"
    return "is named like labels" if LABEL_NAME.fullmatch(name) else None
