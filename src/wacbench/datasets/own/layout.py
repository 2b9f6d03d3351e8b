"""Where a table begins among the first rows of its file, and whether it has a header."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Any, NamedTuple

import numpy as np

from wacbench.datasets.own.numerals import DATE, LIKE_NUMBER, MISSING, PLAIN_NUMBER
from wacbench.datasets.own.table import name_key
from wacbench.datasets.own.vectors import VECTOR
from wacbench.errors import WacbenchError

# What a heading is not.
is_value = re.compile(f"{LIKE_NUMBER}|{DATE}|{VECTOR}", re.IGNORECASE | re.DOTALL).fullmatch
is_number = re.compile(PLAIN_NUMBER).fullmatch
# Above plain numbers, these are headings all the same: days, times, percentiles and pairs.
_may_head_numbers = re.compile(rf"{DATE}|.*%|\(.*,.*\)").fullmatch


class Row(NamedTuple):
    # The line on which it begins, from 1.
    line: int
    cells: list[str]


@dataclass(frozen=True)
class Layout:
    first_line: int
    width: int
    # A row may end after this many fields, since only trailing separators follow.
    needed: int
    # None without a header.
    names: list[str] | None
    titles: Sequence[int] = ()
    # Why the first row may be a header after all.
    doubt: str | None = None


class Sample:
    """The first rows, and what their lower half shows of each column."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self.rows, self.width = rows, usual(len(row.cells) for row in rows)
        even = [row.cells for row in rows if len(row.cells) == self.width]
        lower = list(zip(*even[len(even) // 2 :], strict=True))
        self.used = [n for n, column in enumerate(lower) if any(column)]
        self.plain = {n for n in self.used if _mostly(is_number, lower[n])}
        self.numeric = [n for n in self.used if n in self.plain or _mostly(is_value, lower[n])]
        texts = {n: Counter(cells[n] for cells in even) for n in {*self.used} - {*self.numeric}}
        # For each column of recurring words: how often each occurs.
        self.counts = {n: found for n, found in texts.items() if 2 * len(found) <= len(even) + 2}

    def is_complete(self, row: Row) -> bool:
        """Whether it fills every column, but for that of an index."""
        fits = len(row.cells) > max(self.used, default=0) and not any(row.cells[self.width :])
        return fits and all(row.cells[n] for n in self.used[1:] or self.used)

    def words_and_values(self, row: Row) -> tuple[int, int]:
        """How many of each it has in the columns of numbers."""
        cells = {n: row.cells[n] for n in self.numeric if n < len(row.cells)}
        values = [
            bool(is_value(cell)) and not (n in self.plain and _may_head_numbers(cell))
            for n, cell in cells.items()
            if cell not in MISSING
        ]
        return values.count(False), values.count(True)

    def recurs(self, row: Row) -> bool:
        """Whether one of its words stands in other rows too."""
        cells = dict(enumerate(row.cells))
        return any(cells.get(n) and counts[cells[n]] > 1 for n, counts in self.counts.items())

    def may_be_headings(self, row: Row) -> bool:
        words, values = self.words_and_values(row)
        if words > max(values, 1):
            return True
        is_blank = not any(row.cells[n] for n in self.numeric if n < len(row.cells))
        return (words > values or is_blank) and not self.recurs(row)


def usual(values: Iterable[int]) -> int:
    return max(Counter(values).items(), key=lambda item: item[::-1], default=(0, 0))[0]


def find_layout(rows: Sequence[Row], header: bool | None, asked: Sequence[str]) -> Layout:
    """`rows` are not blank. `asked` are the names of columns that the table should have."""
    if not rows:
        raise WacbenchError("it has no rows")
    sample = Sample(rows)
    start, names, doubt = _first_row(sample, header, asked)
    body, width = rows[start + (names is not None) :], sample.width
    if not body:
        raise WacbenchError("it has a header but no rows")
    needed = max(sample.used, default=0) + 1
    if names is not None:
        if len(names) == needed - 1 and _may_name_rows([row.cells[0] for row in body]):
            # R gives its row names no heading.
            names = ["", *names]
        elif len(names) < needed:
            raise WacbenchError(
                f"line {rows[start].line} has {len(names)} headings, and the rows have {needed} "
                "fields. Name each column, or give --no-header if that line is a title"
            )
        width, needed = len(names), max(n for n, name in enumerate(names, 1) if name)
    first_line = body[0].line
    if width == 1:
        # A single column may begin with gaps, which are not among `rows`.
        above = rows[: -len(body)]
        first_line = above[-1].line + "".join(above[-1].cells).count("\n") + 1 if above else 1
    return Layout(first_line, width, needed, names, [row.line for row in rows[:start]], doubt)


def _first_row(
    sample: Sample, header: bool | None, asked: Sequence[str]
) -> tuple[int, list[str] | None, str | None]:
    """The position of the table's first row; its cells, if it is the header; and any doubt."""
    rows = sample.rows
    start = next((n for n, row in enumerate(rows) if sample.is_complete(row)), 0)
    worded = len(list(takewhile(sample.may_be_headings, rows[start : start + 10])))
    keys = {name_key(name) for name in asked if not is_value(name)} - {"first", "last"}
    for position, row in enumerate(rows[start : start + worded + 1], start):
        is_wide = position == start or sample.is_complete(row)
        if header is not False and is_wide and keys & {*map(name_key, row.cells)}:
            return position, row.cells, None
    # Of several rows of words, the first is the header, unless it is set apart from the next.
    while worded > 1 and (sample.numeric or sample.counts) and _is_set_apart(sample, start):
        start, worded = start + 1, worded - 1
    is_clear = sample.words_and_values(rows[start])[0] or (len(sample.counts) > 1 and worded == 1)
    if worded and is_clear and header is not False:
        return start, rows[start].cells, None

    # The data may begin with rows that have gaps.
    start = next((n for n in range(start) if _is_row_with_gaps(sample, rows[n])), start)
    if start and (names := _partial_header(sample, rows[start - 1], header)):
        return start - 1, names, None
    first = rows[start]
    if header is not None:
        return start, first.cells if header else None, None
    n_words, stands_out = sample.words_and_values(first)[0], _stands_out(sample, start)
    has_words = worded or n_words
    if not has_words and (sample.recurs(first) or not stands_out):
        return start, None, None
    # pandas leaves the heading of its index blank, and numbers the columns that have no names.
    if (not first.cells[0] and (worded or not has_words)) or (n_words and stands_out):
        return start, first.cells, None
    doubt = f"line {first.line} may be a header or a row of data. Give --header or --no-header"
    return start, None, doubt


def _is_set_apart(sample: Sample, position: int) -> bool:
    row, following = sample.rows[position : position + 2]
    is_comment = row.cells[0].startswith("#") and row.cells[0] != "#"
    stands_alone = following.line > row.line + 1 or sample.used == sample.numeric == [0]
    return is_comment or stands_alone or not sample.is_complete(row)


def _is_row_with_gaps(sample: Sample, row: Row) -> bool:
    words, values = sample.words_and_values(row)
    return len(row.cells) == sample.width and not words and (values > 0 or sample.recurs(row))


def _partial_header(sample: Sample, row: Row, header: bool | None) -> list[str] | None:
    """The headings in a row that is above the data but does not fill it. None for a title."""
    filled = [cell for cell in row.cells if cell]
    if row.cells[0].startswith("#"):
        # NumPy's savetxt writes its header as given, whatever separates the values.
        words = re.findall(r"[^\s,;#]+", " ".join(filled))
        return words if len(words) == sample.width and header is not False else None
    if len(filled) == 1 and not is_value(filled[0]):
        return None
    if not header and any(map(is_value, filled)) and (header is None or is_value(filled[0])):
        raise WacbenchError(
            f"line {row.line} has {len(row.cells)} fields, and the rows below have {sample.width}. "
            "Correct it, or give --header for a header, or --no-header for a title"
        )
    return row.cells if header is not False and 2 * len(filled) >= len(sample.used) else None


def _may_name_rows(cells: Sequence[str]) -> bool:
    are_serial = all(map(str.isdigit, cells)) and len(set(cells)) == len(cells)
    return are_serial or not any(map(is_number, cells))


def _mostly(test: Callable[[str], Any], cells: Iterable[str]) -> bool:
    found = [bool(test(cell)) for cell in cells if cell not in MISSING]
    return 2 * sum(found) > len(found)


def _stands_out(sample: Sample, start: int) -> bool:
    """Whether a row's numbers could be headings: the columns' numbers, years or doses."""
    first, *below = (row.cells for row in sample.rows[start:])
    columns = [n for n in sample.numeric if n < len(first) and is_number(first[n])]
    if columns and [first[n] for n in columns] == [str(n) for n in range(len(columns))]:
        return True
    below = [r for r in below if len(r) == len(first) and all(is_number(r[n]) for n in columns)]
    if not columns or len(below) < 3:
        return False
    values = np.array([[float(r[n].replace(",", ".")) for n in columns] for r in [first, *below]])
    if len(set(values[0])) < len(columns):
        return False
    low, high, steps = values[1:].min(axis=0), values[1:].max(axis=0), np.diff(values)
    beyond = np.maximum(low - values[0], values[0] - high)
    if (beyond > 3 * (high - low)).all():
        return True
    ordered = np.asarray((steps > 0).all(axis=1) | (steps < 0).all(axis=1))
    if len(below) > 4 and len(columns) > 1 and ordered[0] and (beyond > 0).all():
        return True
    # For each trait, the rows that have it: whole numbers, equal steps, and many in order.
    traits: list[Any] = [(values % 1 == 0).all(axis=1)]
    if len(columns) > 2:
        traits.append(ordered & np.isclose(steps, steps[:, :1]).all(axis=1))
    if len(columns) > 3:
        traits.append(ordered)
    for n in {n for n in sample.used if n < len(first)} - set(sample.numeric):
        # A heading above ids or classes: it alone has no digit, or does not recur.
        texts = [cells[n] for cells in [first, *below]]
        traits.append([not re.search(r"\d", text) for text in texts])
        traits.append([texts.count(text) == 1 for text in texts])
    return len(below) > 4 and any(trait[0] and not any(trait[1:]) for trait in traits)
