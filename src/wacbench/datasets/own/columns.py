"""Sorts a table's columns into features, labels, ids and those that are left out."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import compress
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from wacbench.datasets.card import WORD_COUNTS
from wacbench.datasets.own.categories import as_categories, holds_categories
from wacbench.datasets.own.contents import Contents, listed, place
from wacbench.datasets.own.numerals import holds_numbers, read_numbers
from wacbench.datasets.own.options import FileOptions
from wacbench.datasets.own.table import (
    ID_NAME,
    TEXT,
    Table,
    as_texts,
    counts_rows,
    name_key,
    numbered,
)
from wacbench.datasets.own.text import word_counts
from wacbench.datasets.own.vectors import spread
from wacbench.errors import WacbenchError

Wanted = Sequence[str] | None

LABEL_NAME = re.compile(r"(.*[\W_])?(label|class|target|cluster|type|category)s?", re.IGNORECASE)
CODE_NAME = re.compile(r"(.*[\W_])?(zip|(zip|post|postal)?code)", re.IGNORECASE)
EMBEDDING_NAME = re.compile(
    r"(.*[\W_])?(pca?|umap|t[\W_]?sne|emb|embeddings?|latent)[\W_]?", re.IGNORECASE
)
NUMBERS, CATEGORIES = "numbers", "categories"
# Fewer rows could be in order, or all differ, by chance.
ROWS_TO_TELL = 12


def from_table(table: Table, options: FileOptions, wanted: Wanted = None) -> Contents:
    """`wanted` are a model's columns, which are taken in its order, whatever they look like.

    Where the model or the table has no names, it gets all columns of numbers.
    """
    if table.doubt:
        raise WacbenchError(table.doubt)
    if not table.n_rows:
        raise WacbenchError("it has no values")
    notes, ignored = list(table.notes), options.ignore_columns
    if table.lines is not None and not table.named:
        notes.append("it has no header, so its columns are numbered from 1 (see --header)")
    if options.transpose:
        # A name may be one of the file's columns, or else one of its rows.
        of_file = [name for name in ignored if table.named and table.has(name)]
        table = _transposed(table.without(map(table.find, of_file)), notes)
        ignored = [name for name in ignored if name not in of_file]
    contents = Contents(None, lines=table.lines, notes=notes)
    taken = [table.find(name) for name in ignored]
    if options.label_column is not None:
        taken.append(position := table.find(options.label_column))
        contents.labels = as_texts(table.columns[position])
        if name_key(table.names[position]) != name_key(options.label_column):
            notes.append(f"its labels are {_called(table.names[position], 'the column ')}")
    if options.id_column is not None:
        taken.append(position := table.find(options.id_column))
        contents.ids = as_ids(table.columns[position])
    if options.text_column is not None:
        position = table.find(options.text_column)
        others = table.without([*taken, position])
        named = [n for n in range(len(others.names)) if _names_rows(others, n)]
        contents.ids = contents.ids or _ids_among(others.select(named))
        contents.texts = [text or "" for text in as_texts(table.columns[position])]
        contents.features, contents.columns = word_counts(contents.texts, wanted or None)
        notes.append(f"{WORD_COUNTS} {len(contents.columns):,} words")
        if others.names:
            unused = listed([*map(_called, others.names)], shown=20)
            notes.append(f"left out beside the text: {unused} (--id-column names the rows)")
        return contents
    if wanted and not (table.named or options.category_columns):
        wanted = []
    _add_features(contents, table.without(taken), options, wanted)
    return contents


def as_ids(column: Any) -> list[str]:
    return [text or "" for text in as_texts(column)]


def _add_features(contents: Contents, table: Table, options: FileOptions, wanted: Wanted) -> None:
    table, vectors = spread(table)
    chosen = [table.find(name) for name in wanted or options.keep_columns]
    if wanted:
        # The file may spell the model's names otherwise.
        spelt = dict(zip(chosen, wanted, strict=True))
        table = replace(table, names=[spelt.get(n, name) for n, name in enumerate(table.names)])
    roles = _roles(table, set(chosen), options, is_fitted=wanted is not None)
    numeric = [n for n in chosen if roles[n] == NUMBERS] if wanted else _having(roles, NUMBERS)
    values, notes = read_numbers(table, numeric, options)
    if (counting := _are_consecutive(values) & ~np.isin(numeric, chosen)).any():
        for position in compress(numeric, counting):
            roles[position] = "an id"
        numeric, values = _having(roles, NUMBERS), values[:, ~counting]
    categories = _having(roles, CATEGORIES)
    names = [table.names[position] for position in numeric + categories]
    if twice := [name for name, count in Counter(names).items() if count > 1]:
        raise WacbenchError(f"several columns are named {twice[0]!r}")
    if numeric and table.lines is not None:
        _refuse_totals(values, table.lines)

    contents.features, contents.columns, contents.named = values, names[: len(numeric)], table.named
    contents.embeddings = _embeddings(contents.columns, vectors)
    for position in categories:
        contents.categories[table.names[position]] = as_categories(
            as_texts(table.columns[position])
        )
    contents.notes += notes + _doubts(contents, {table.names[position] for position in chosen})
    left_out = [n for n, role in enumerate(roles) if role not in (NUMBERS, CATEGORIES)]
    for why in dict.fromkeys(roles[position] for position in left_out):
        which = listed([_called(table.names[n]) for n in _having(roles, why)], shown=20)
        contents.notes.append(f"left out as {why}: {which}")
    contents.ids = contents.ids or _ids_among(table.select(left_out))
    if not names:
        advice = "for raw text, give --text-column NAME, or --text-column line for whole lines"
        problem = f"it has no column of numbers or categories ({advice})"
        raise WacbenchError("; ".join([problem, *contents.notes]))


def _roles(table: Table, chosen: set[int], options: FileOptions, is_fitted: bool) -> list[str]:
    """For each column: NUMBERS, CATEGORIES, or why it is left out."""
    declared = {table.find(name) for name in options.category_columns}
    roles = []
    for position, column in enumerate(table.columns):
        if position in declared:
            if column.null_count == len(column) and not is_fitted:
                raise WacbenchError(f"the column {table.names[position]!r} is empty")
            roles.append(CATEGORIES)
        elif position in chosen:
            is_text = column.null_count < len(column) and not holds_numbers(column)
            roles.append(CATEGORIES if is_text and not is_fitted else NUMBERS)
        else:
            role = _role(table, position)
            roles.append("text" if role == CATEGORIES and is_fitted else role)
    return roles


def _having(roles: Sequence[str], role: str) -> list[int]:
    return [position for position, found in enumerate(roles) if found == role]


def _called(name: str, prefix: str = "") -> str:
    return f"{prefix}{name!r}" if name else "the unnamed column"


def _names_rows(table: Table, position: int) -> bool:
    return table.is_index(position) or bool(ID_NAME.fullmatch(table.names[position]))


def _role(table: Table, position: int) -> str:
    column = table.columns[position]
    if column.null_count == len(column):
        return "empty"
    if table.is_index(position) and (position == 0 or table.names[position] in table.index):
        return "an index"
    if not holds_numbers(column):
        if _names_rows(table, position):
            return "an id"
        return CATEGORIES if holds_categories(column) else "text"
    if not _names_rows(table, position):
        return NUMBERS
    texts = set(as_texts(column)) - {None}
    if any(re.search(r"[.,]\d*[1-9]", text) for text in texts):
        return NUMBERS
    # One id given twice does not make the ids a measurement.
    nearly_all_differ = len(texts) >= 0.9 * (len(column) - column.null_count)
    return "an id" if nearly_all_differ or table.is_index(position) else NUMBERS


def _ids_among(table: Table) -> list[str] | None:
    """One named like an id comes first, even if it repeats. One that counts the rows comes last."""
    ranked = []
    for position, column in enumerate(table.columns):
        ids, is_named = as_ids(column), _names_rows(table, position)
        n_distinct = len(set(ids) - {""})
        if n_distinct == len(ids) or (is_named and n_distinct >= 0.9 * len(ids)):
            ranked.append(((counts_rows(ids), not is_named, n_distinct < len(ids)), ids))
    return min(ranked, key=lambda pair: pair[0])[1] if ranked else None


def _transposed(table: Table, notes: list[str]) -> Table:
    """The header becomes the ids, and a first column that is no feature becomes the header."""
    first, headings = table.columns[0], None
    if not holds_numbers(first) or (table.named and _is_numbering(table)):
        headings, table = as_ids(first), table.without([0])
    words = [table.names[n] for n, column in enumerate(table.columns) if not holds_numbers(column)]
    # Where most columns hold words, those are the rows' categories.
    if 0 < 2 * len(words) < len(table.names):
        raise WacbenchError(
            f"each column would be a row, but there is text in {listed([*map(repr, words)])}. "
            "Name every column that is no item in --ignore-columns. It has "
            f"{listed(table.names, shown=12)}"
        )
    has_text = words or any(column.type == TEXT for column in table.columns)
    common = TEXT if has_text else pa.float64()
    flat = pa.concat_arrays([column.cast(common, safe=False) for column in table.columns])
    columns = [flat.take(np.arange(n, len(flat), table.n_rows)) for n in range(table.n_rows)]
    names = headings or numbered(table.n_rows)
    if table.named:
        rows = listed([*map(repr, table.names)], shown=20)
        notes.append(f"its rows are {rows} (see --ignore-columns)")
        names, columns = ["", *names], [pa.array(table.names, TEXT), *columns]
    return replace(table, names=names, columns=columns, named=bool(headings), lines=None, index=())


def _is_numbering(table: Table) -> bool:
    texts = as_ids(table.columns[0])
    are_whole = all(map(str.isdigit, texts))
    counts_up = are_whole and _are_consecutive(np.array(texts, float)[:, None])[0]
    return bool(counts_up or _role(table, 0) != NUMBERS)


def _are_consecutive(values: NDArray[Any]) -> Any:
    """For each column: whether it holds consecutive whole numbers, in any order."""
    if len(values) < ROWS_TO_TELL:
        return np.full(values.shape[1], False)
    # Only the few with the right range are sorted.
    found = values.max(axis=0) == values.min(axis=0) + len(values) - 1
    found &= np.isfinite(values[0]) & (values[0] == np.round(values[0]))
    found[found] = (np.diff(np.sort(values[:, found], axis=0), axis=0) == 1).all(axis=0)
    return found


def _refuse_totals(values: NDArray[Any], lines: NDArray[Any]) -> None:
    above, last = values[:-1], values[-1]
    filled = np.isfinite(last)
    are_sums = np.isclose(last, np.nansum(above, axis=0), rtol=1e-3, atol=0)[filled]
    # Zeros, and numbers that cancel, may add up by chance.
    are_sure = are_sums & (np.count_nonzero(above > 0, axis=0) == len(above))[filled]
    all_add_up = are_sums.all() and np.count_nonzero(last[filled]) > 1
    if len(above) > 4 and (all_add_up or 2 * are_sure.sum() > filled.sum()):
        raise WacbenchError(f"{place(len(above), lines)} is the total of those above: remove it")


def _embeddings(names: Sequence[str], vectors: Sequence[str]) -> list[list[int]]:
    """The entries of a column of vectors, and columns named like PC1, PC2 and so on."""
    by_stem: dict[str, list[int]] = {}
    for position, name in enumerate(names):
        stem = name.rstrip("0123456789")
        if stem != name and (stem[:-1] in vectors or EMBEDDING_NAME.fullmatch(stem)):
            by_stem.setdefault(stem, []).append(position)
    return [positions for positions in by_stem.values() if len(positions) > 1]


def _doubts(contents: Contents, settled: set[str]) -> list[str]:
    names: dict[str, list[str]] = {}
    for name, values in zip(contents.columns or (), contents.features.T, strict=True):
        if name not in settled and (doubt := _doubt(name, values)):
            names.setdefault(doubt, []).append(repr(name))
    for name in contents.categories:
        if name not in settled and LABEL_NAME.fullmatch(name):
            names.setdefault("is named like labels", []).append(repr(name))
    return [
        f"{'each of ' if len(which) > 1 else ''}{listed(which)} is a feature, but {doubt}"
        for doubt, which in names.items()
    ]


def _doubt(name: str, values: NDArray[Any]) -> str | None:
    if ID_NAME.fullmatch(name):
        return "is named like an id"
    if CODE_NAME.fullmatch(name):
        return "is named like a code (see --category-columns)"
    # A look at the first rows settles most columns.
    for part in (values[:100], values):
        if (np.nan_to_num(part) % 1).any():
            return None
        if len(part) < ROWS_TO_TELL or len(np.unique(part)) < len(part):
            return "is named like labels" if LABEL_NAME.fullmatch(name) else None
    return "could be an id: its whole numbers all differ"
