"""Matches the rows of a file of labels or clusters with the data's rows, by their ids."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import PurePosixPath

from wacbench.datasets.own.columns import counts_rows
from wacbench.datasets.own.contents import listed
from wacbench.datasets.own.layout import Row, usual
from wacbench.errors import WacbenchError


def _loosely(value: str) -> str:
    """Another program may have changed the letter case, made 007 into 7, or 7 into 7.0."""
    return re.sub(r"^0*(\d+?)(\.0+)?$", r"\1", value.casefold().replace("\\", "/"))


def _file_name(value: str) -> str:
    """An image may be listed without its folder or its ending."""
    path = PurePosixPath(_loosely(value))
    return _loosely(path.stem if path.suffix[1:].isalpha() else path.name)


SPELLINGS: tuple[Callable[[str], str], ...] = (str, _loosely, _file_name)


def joined(rows: Sequence[Row], ids: Sequence[str]) -> tuple[Row | None, list[Row]] | None:
    """The header, and a row for each id. None where no column has any of the ids."""
    width = usual(len(row.cells) for row in rows)
    table = [row for row in rows if len(row.cells) == width > 1]
    absent: list[str] | None = None
    for spelt in SPELLINGS:
        wanted = [spelt(value) for value in ids]
        if len(known := set(wanted)) < len(ids):
            break
        for position in range(width):
            cells = [row.cells[position] for row in table]
            if 2 * len(set(cells)) <= len(cells):
                continue
            keys = [spelt(cell) for cell in cells]
            found = {key: row for key, row in zip(keys, table, strict=True) if key in known}
            only_counts = (
                counts_rows(keys) or counts_rows(keys[1:]) or counts_rows(keys[-len(ids) :])
            )
            if not found or (only_counts and (counts_rows(wanted) or len(found) < len(ids))):
                continue
            if len(found) < len(ids):
                missing = [v for v, key in zip(ids, wanted, strict=True) if key not in found]
                absent = min(absent or missing, missing, key=len)
                continue
            # The first row may be pandas' header 0, 1, 2, ...
            if twice := [k for k, count in Counter(keys[1:]).items() if count > 1 and k in known]:
                raise WacbenchError(f"it has the id {twice[0]!r} more than once")
            header = _header(rows, min(row.line for row in found.values()), width)
            named = header and len(header.cells) == width and header.cells[position]
            if only_counts and not named and len(table) <= len(ids) + 1:
                raise WacbenchError(
                    "its unnamed column may number its lines or hold the data's ids, which are in "
                    "another order. Name it id to match by it, or remove it to match by position"
                )
            return header, [found[key] for key in wanted]
    if absent:
        lacking = listed([*map(repr, absent)])
        raise WacbenchError(f"it has some of the data's ids, but not {lacking} (see --id-column)")
    return None


def _header(rows: Sequence[Row], first_line: int, width: int) -> Row | None:
    """Titles may stand above it, and rows that the data lacks below it."""
    above = [row for row in rows if row.line < first_line]
    wide = [row for row in above if row.filled >= max(2, width - 1) or not row.cells[0]]
    return next(iter(wide or above[::-1]), None)
