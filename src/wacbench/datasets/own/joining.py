"""Matches the rows of a file of labels or clusters with the data's: by id, or else by position."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wacbench.datasets.own.columns import LABEL_NAME, as_ids
from wacbench.datasets.own.contents import listed
from wacbench.datasets.own.layout import is_number
from wacbench.datasets.own.table import ID_NAME, INDEX_NAME, Table, counts_rows
from wacbench.errors import WacbenchError

# The most lines of titles and headings that can stand above a single column of words.
MAX_HEADINGS = 5
# Headings that do not say whether a column holds ids or numbers the lines.
LINE_NUMBERS = re.compile(f"{INDEX_NAME.pattern}|row|index", re.IGNORECASE)


@dataclass(frozen=True)
class DataRows:
    """The rows of the data's file."""

    # For each: whether it is clustered.
    kept: NDArray[Any]
    ids: Sequence[str] | None = None
    by_position: bool = False
    n_columns: int | None = None


@dataclass(frozen=True)
class Match:
    # Without its ids.
    table: Table
    # For each clustered row of the data, its row in the table.
    rows: NDArray[Any]
    by_id: bool


def _loosely(value: str) -> str:
    """Another program may have changed the letter case, made 007 into 7, or 7 into 7.0."""
    return re.sub(r"^0*(\d+?)(\.0+)?$", r"\1", value.casefold().replace("\\", "/"))


def _file_name(value: str) -> str:
    """An image may be listed without its folder or its ending."""
    path = PurePosixPath(_loosely(value))
    return _loosely(path.stem if path.suffix[1:].isalpha() else path.name)


SPELLINGS: tuple[Callable[[str], str], ...] = (str, _loosely, _file_name)


def matched(table: Table, data: DataRows) -> Match:
    """By position only where the table has no ids, or ids that merely count its rows."""
    known = set(data.ids or ())
    keys = {
        position: cells
        for position, cells in enumerate(map(as_ids, table.columns))
        if len(table.columns) > 1 and _may_be_ids(table, position, cells, known)
    }
    if len(keys) == len(table.columns):
        raise WacbenchError("it has no column of labels: each one names the rows")
    may_join = keys and not data.by_position
    if may_join and data.ids and (found := _by_id(table, keys, data.ids, data.kept)):
        return found
    table = _with_rows(table, len(data.kept), data.n_columns)
    for position, cells in keys.items():
        cells = cells[-table.n_rows :]
        if not data.by_position and not counts_rows(cells):
            theirs = f"the data's are like {data.ids[0]!r}" if data.ids else "the data has none"
            raise WacbenchError(
                f"it has ids such as {cells[0]!r}, and {theirs}. Name the data's ids with "
                f"--id-column. If the rows are in the same order, remove the column "
                f"{table.names[position] or '1'!r}, or for your own data give --by-position"
            )
    return Match(table.without(keys), np.flatnonzero(data.kept), by_id=False)


def _may_be_ids(table: Table, position: int, cells: Sequence[str], known: set[str]) -> bool:
    """Nearly all differ; or most do, and the heading or the data's ids show what they are."""
    name, distinct = table.names[position], set(cells[1:])
    share = len(distinct) / max(len(cells) - 1, 1)
    if table.is_index(position) or ID_NAME.fullmatch(name):
        return share > 0.5 or name.lower() == "id"
    if any(is_number(cell) and not _loosely(cell).isdigit() for cell in distinct):
        # Fractions are scores.
        return False
    return share > (0.5 if distinct <= known and not all(map(is_number, distinct)) else 0.9)


def _by_id(
    table: Table, keys: dict[int, list[str]], ids: Sequence[str], kept: NDArray[Any]
) -> Match | None:
    """None where no column has any of the ids, or one only counts the lines."""
    needed: list[int] = np.flatnonzero(kept).tolist()
    absent: list[str] = []
    for spelt in SPELLINGS:
        wanted = [spelt(value) for value in ids]
        if len(known := set(wanted)) < len(set(ids)):
            break
        for position, cells in keys.items():
            headed, found = table, [spelt(cell) for cell in cells]
            # A first row in doubt is the header if the ids are complete without it.
            if table.doubt and (found[0] not in known or found[0] in found[1:]):
                headed, found = table.below_header(), found[1:]
            if found == wanted:
                return Match(headed.without(keys), np.array(needed), by_id=True)
            row_of = {key: row for row, key in enumerate(found)}
            missing = [ids[row] for row in needed if wanted[row] not in row_of]
            is_unnamed = not headed.named or LINE_NUMBERS.fullmatch(headed.names[position])
            may_count = len(found) <= len(ids) and counts_rows(found)
            only_counts = missing and may_count and (is_unnamed or counts_rows(wanted))
            if only_counts or len(missing) == len(needed):
                continue
            if missing:
                absent = min(absent or missing, missing, key=len)
                continue
            _refuse_repeats(wanted, found, ids)
            if may_count and is_unnamed:
                raise WacbenchError(
                    "a column of it may number its lines or hold the data's ids, which are in "
                    "another order. Name it id to match by it, or give --by-position"
                )
            rows = np.array([row_of[wanted[row]] for row in needed])
            return Match(headed.without(keys), rows, by_id=True)
    if absent:
        lacking = listed([*map(repr, absent)])
        raise WacbenchError(
            f"it has some of the data's ids, but not {lacking} (see --id-column and --by-position)"
        )
    return None


def _refuse_repeats(wanted: Sequence[str], found: Sequence[str], ids: Sequence[str]) -> None:
    as_written = dict(zip(wanted, ids, strict=True))
    for whose, keys in (("the data", wanted), ("it", found)):
        for key, count in Counter(keys).items():
            if count > 1 and key in as_written:
                raise WacbenchError(
                    f"{whose} has the id {as_written[key]!r} more than once. Make the ids "
                    "distinct, or name others with --id-column"
                )


def _with_rows(table: Table, n_rows: int, n_columns: int | None) -> Table:
    """The data's count of rows settles a header that is in doubt, and any titles above it."""
    if table.doubt:
        last = as_ids(table.columns[-1])
        surplus = last[: max(table.n_rows - n_rows, 0)][:MAX_HEADINGS]
        if surplus and all(last.count(cell) == 1 and not is_number(cell) for cell in surplus):
            table = table.below_header(len(surplus) - 1)
        elif len(surplus) == 1 or LABEL_NAME.fullmatch(last[0]):
            table = table.below_header()
    if table.n_rows == n_rows:
        return table
    below = " below its header" if table.named else ""
    hint = ". They fit the data's columns: see --transpose" if table.n_rows == n_columns else ""
    raise WacbenchError(
        f"it has {table.n_rows:,} rows{below}, but the data has {n_rows:,} rows{hint}"
    )
