"""Works out a delimited text file's separator, header and decimal mark from its first lines."""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from wacbench.datasets.own.options import FileOptions
from wacbench.errors import WacbenchError

# A tie goes to the earlier one: "1,5;2,5" is two numbers.
SEPARATORS = ("\t", ";", "|", ",", " ")
MISSING = ("", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NAN", "null", "NULL", "<NA>", "?")

NUMBER = re.compile(r"[+-]?((\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?|inf(inity)?)", re.IGNORECASE)
THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
# As in 1,547.3, 1.250.000 or 1 547, which can be read in one way only.
GROUPED = re.compile(
    r"[+-]?[1-9]\d{0,2}(?P<mark>[.,'\s])\d{3}((?P=mark)\d{3})*((?!(?P=mark))[.,]\d+)?"
)

# A cell may hold a whole document.
csv.field_size_limit(2**31 - 1)


@dataclass(frozen=True)
class Row:
    # Counted from 1. A quoted line break does not start a new one.
    line: int
    cells: list[str]

    @property
    def filled(self) -> int:
        return sum(map(bool, self.cells))


@dataclass(frozen=True)
class Layout:
    separator: str
    decimal: str
    thousands: str | None
    width: int
    # Without the empty columns that trailing separators make.
    filled: int
    # How many of a row's cells usually are numbers.
    numbers: int
    # None without a header.
    names: list[str] | None
    first_data_line: int
    titles: list[Row]


def same_name(first: str, second: str) -> bool:
    def key(name: str) -> str:
        name = unicodedata.normalize("NFC", name.lstrip("#") or name)
        return re.sub(r"[\s_.-]+", " ", name).strip().casefold()

    return key(first) == key(second)


def find_layout(head: Sequence[str], options: FileOptions) -> Layout:
    # NumPy's savetxt puts this before the header.
    commented = [line.startswith("#") for line in head]
    head = [line.removeprefix("# ") for line in head]
    separator, rows = max(((s, _rows(head, s)) for s in SEPARATORS), key=lambda pair: _fit(*pair))
    if not rows:
        raise WacbenchError("it has no rows")
    if _fit(separator, rows) == 0:
        separator, rows = ",", _rows(head, ",")
    position, has_header = _table_start(rows, options)
    body = rows[position + has_header :]
    if not body:
        raise WacbenchError("it has a header but no rows")
    width = usual(len(row.cells) for row in body)
    names = rows[position].cells if has_header else None
    titles = rows[:position]
    if names is None and titles and options.header is not False and commented[titles[-1].line - 1]:
        # savetxt writes its header as given, whatever separates the values.
        words = re.split(r"[\s,;]+", " ".join(titles[-1].cells))
        if len(words) == width:
            names, titles = words, titles[:-1]
    if names is not None and len(names) < width:
        # R's write.table gives its row names no heading. A trailing separator has none either.
        trailing = not any(row.cells[-1] for row in body)
        padding = [""] * (width - len(names))
        names = names + padding if trailing else padding + names
    if options.header is None and names is None and _could_be_header(body):
        raise WacbenchError(
            f"line {body[0].line} has numbers, but they look like headings. Give --header, or "
            "--no-header if it is a row of data"
        )
    thousands = options.thousands or _thousands_mark(body)
    by_thousands = {".": ",", ",": "."}.get(thousands or "")
    decimal = options.decimal or by_thousands or _decimal_mark(body, separator)
    if decimal == options.thousands:
        raise WacbenchError("--decimal and --thousands must differ")
    return Layout(
        separator,
        decimal,
        None if thousands == decimal else thousands,
        len(names or ()) or width,
        max(n for row in body for n, cell in enumerate(row.cells, 1) if cell),
        usual(count_numbers(row.cells) for row in body),
        names,
        body[0].line,
        titles,
    )


def count_numbers(cells: Iterable[str]) -> int:
    return sum(bool(NUMBER.fullmatch(cell)) for cell in cells)


def ambiguous_mark(line: int, number: str) -> WacbenchError:
    mark, name = (",", "comma") if "," in number else (".", "point")
    return WacbenchError(
        f"line {line} has {number}, where the {name} may mark decimals or thousands. "
        f"Give --decimal {mark} or --thousands {mark}"
    )


def records(lines: Iterable[str], separator: str, quoted: bool = True) -> Any:
    quote = '"' if quoted else None
    return csv.reader(
        lines, delimiter=separator, quotechar=quote, skipinitialspace=separator != "\t"
    )


def rows_of(lines: Iterable[str], separator: str, quoted: bool = True) -> Iterator[Row]:
    """Those that are not empty."""
    reader = records(lines, separator, quoted)
    rows = (Row(n, [cell.strip() for cell in cells]) for n, cells in enumerate(reader, start=1))
    return (row for row in rows if row.filled)


def _rows(head: Iterable[str], separator: str) -> list[Row]:
    if separator == "\t":
        # Between tabs a quote is often plain text, and must not join its line to the next.
        head = [line.replace('"', "'") if line.count('"') % 2 else line for line in head]
    try:
        return list(rows_of(head, separator))
    except csv.Error:
        return []


def usual(values: Iterable[int]) -> int:
    return max(Counter(values).items(), key=lambda item: item[::-1], default=(0, 0))[0]


def _fit(separator: str, rows: Sequence[Row]) -> float:
    """How many rows this separator cuts into one width, less a penalty for unlikely ones."""
    width = usual(len(row.cells) for row in rows)
    alike = [row for row in rows if len(row.cells) == width > 1]
    if separator == " ":
        # Spaces also stand inside names and dates, and after other separators.
        return sum(any(map(NUMBER.fullmatch, row.cells)) for row in alike) / 4
    return len(alike) * (1 if any(NUMBER.fullmatch(c) for r in alike for c in r.cells) else 0.5)


def _table_start(rows: Sequence[Row], options: FileOptions) -> tuple[int, bool]:
    """The position of the table's first row, below any titles, and whether it is a header."""
    filled = usual(row.filled for row in rows)
    wide = [n for n, row in enumerate(rows) if row.filled >= min(filled, max(2, filled / 2))]
    label_column, header = options.label_column or options.text_column, options.header
    if label_column and not NUMBER.fullmatch(label_column) and header is not False:
        for position in sorted(wide, key=lambda n: rows[n].filled < filled - 1):
            if any(same_name(cell, label_column) for cell in rows[position].cells):
                return position, True

    values = [sum(bool(NUMBER.fullmatch(c)) or c in MISSING[1:] for c in row.cells) for row in rows]
    enough = max(1, usual(values) / 2)
    # A title may hold a year, and a row of data may have gaps.
    data = [
        n
        for n, row in enumerate(rows)
        if len(row.cells) >= filled - 1 and values[n] >= min(enough, row.filled)
    ]
    if not data and wide and header is None and options.text_column in ("first", "last"):
        raise WacbenchError("its first row may be a header or a text. Give --header or --no-header")
    if not data and header is None and (options.text_column or "").isdigit():
        header = False
    first_data = data[0] if data else len(rows)
    if above := [position for position in wide if position < first_data]:
        full = [position for position in above if rows[position].filled in (filled - 1, filled)]
        return (full or above)[0], header is not False
    if header is None:
        header = _counts_columns(rows[first_data].cells)
    return first_data, header


def _counts_columns(cells: Sequence[str]) -> bool:
    """pandas writes 0, 1, 2, ... above an array's columns."""
    numbers = [cell for cell in cells if NUMBER.fullmatch(cell)]
    return len(numbers) > 1 and numbers == [str(n) for n in range(len(numbers))]


def _could_be_header(rows: Sequence[Row]) -> bool:
    """Years, doses or wavelengths lie far from the values below them, or stand out by a trait."""
    columns = [n for n, cell in enumerate(rows[0].cells) if NUMBER.fullmatch(cell)]
    table = [
        row.cells
        for row in rows
        if len(row.cells) == len(rows[0].cells)
        if all(NUMBER.fullmatch(row.cells[n]) for n in columns)
    ]
    if not columns or len(table) < 4:
        return False
    values = np.array([[float(cells[n].replace(",", ".")) for n in columns] for cells in table])
    if not np.isfinite(values).all():
        return False
    low, high, steps = values[1:].min(axis=0), values[1:].max(axis=0), np.diff(values)
    beyond = np.maximum(low - values[0], values[0] - high)
    if (beyond > 3 * (high - low)).all():
        return True
    if len(table) < 6:
        return False
    rising = np.asarray((steps > 0).all(axis=1))
    ordered = rising | (steps < 0).all(axis=1)
    if len(columns) > 1 and ordered[0] and (beyond > 0).all():
        return True
    whole = (values % 1 == 0).all(axis=1)
    traits: list[Any] = [
        whole & values.any(axis=1),
        whole & rising & (abs(values - 2000) <= 100).all(axis=1),
        ordered & np.isclose(steps, steps[:, :1]).all(axis=1),
        ordered & (len(columns) > 3),
    ]
    gaps = {n for n, cell in enumerate(table[0]) if cell in MISSING and (n or cell)}
    for n in set(range(len(table[0]))) - set(columns) - gaps:
        # A heading above ids or classes: it alone has no digit, or does not recur.
        counts = Counter(texts := [cells[n] for cells in table])
        traits += [[not re.search(r"\d", text) for text in texts], [counts[t] == 1 for t in texts]]
    return any(trait[0] and not any(trait[1:]) for trait in traits)


def _thousands_mark(body: Sequence[Row]) -> str | None:
    """Only from a column of numbers, since a note may hold 1,547.3 too."""
    for column in zip(*(row.cells for row in body), strict=False):
        marks = [
            m["mark"] for c in column if not NUMBER.fullmatch(c) and (m := GROUPED.fullmatch(c))
        ]
        if marks and 2 * (len(marks) + count_numbers(column)) > len(column):
            return " " if marks[0].isspace() else marks[0]
    return None


def _decimal_mark(body: Sequence[Row], separator: str) -> str:
    numbers = [(row.line, cell) for row in body for cell in row.cells if NUMBER.fullmatch(cell)]
    commas, points = ([found for found in numbers if mark in found[1]] for mark in ",.")
    if not commas:
        # With a fixed three decimals, whole numbers would have them too.
        mixed = separator == ";" or (separator != "," and len(points) < len(numbers))
        if points and mixed and all(THOUSANDS.fullmatch(cell) for _, cell in points):
            raise ambiguous_mark(*points[0])
        return "."
    if points:
        raise WacbenchError(
            f"line {commas[0][0]} has {commas[0][1]} and line {points[0][0]} has {points[0][1]}. "
            "Save it with one decimal mark, or give --thousands or --decimal"
        )
    if separator != ";" and all(THOUSANDS.fullmatch(cell) for _, cell in commas):
        raise ambiguous_mark(*commas[0])
    return ","
