"""Text files as tables. Each line is a row with all its fields, or is blank, or is refused."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice, takewhile
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wacbench.datasets.own import limits
from wacbench.datasets.own.contents import listed
from wacbench.datasets.own.files import opened, scanned
from wacbench.datasets.own.layout import Layout, Row, find_layout, is_number, is_value, usual
from wacbench.datasets.own.numerals import MISSING, without_marks
from wacbench.datasets.own.options import FileOptions
from wacbench.datasets.own.table import TEXT, Table, numbered
from wacbench.datasets.own.vectors import further_entries
from wacbench.errors import WacbenchError

# A tie goes to the earlier one: "1,5;2,5" is two numbers.
SEPARATORS = {"tab": "\t", ";": ";", "|": "|", "space": " ", ",": ","}
HEAD_ROWS = 200
HEAD_CHARACTERS = 2_000_000
# The csv module does not say which fields had quotes. So a quoted NA, which is a word and no gap,
# gets this before it is parsed. No file that is read holds the character.
LITERAL = "\0"
QUOTED_MARK = re.compile(f'"(?=({"|".join(map(re.escape, MISSING[1:]))})")')
# Where two files were joined, the second header may come behind a byte-order mark.
PADDING = '\ufeff" '

# A cell may hold a whole document.
csv.field_size_limit(limits.MAX_LINE)


class StrayQuoteError(WacbenchError):
    def __init__(self, line: int) -> None:
        super().__init__(
            f"line {line} opens a quote that would swallow the next rows. Give --no-quotes if "
            "quotes are plain text in this file, or --quotes if that field has line breaks"
        )


def first_rows(path: Path, options: FileOptions) -> tuple[list[Row], str]:
    """Those that are not blank, and their separator."""
    head = _head(path, options.encoding)
    separator = SEPARATORS[options.separator] if options.separator else _separator(head)
    rows = _head_rows(head, separator, options.quotes)
    limits.check_size((1, usual(len(row.cells) for row in rows)), options.transpose)
    return rows, separator


def read_delimited(path: Path, options: FileOptions, asked: Sequence[str]) -> Table:
    rows, separator = first_rows(path, options)
    layout = find_layout(rows, options.header, asked)
    if layout.titles and not layout.names and separator == "," and not options.separator:
        _refuse_decimal_commas(rows[len(layout.titles) :])
    check_lines(path, options, layout.first_line, _values_per_line(rows, layout))

    def read(quoted: bool) -> Table:
        with opened(path, encoding=options.encoding, newline="") as file:
            lines = islice(file, layout.first_line - 1, None)
            advice = f". Its separator is taken to be {separator!r} (see --separator)"
            return as_table(_rows(lines, separator, layout, quoted, options.quotes), layout, advice)

    try:
        table = read(options.quotes is not False)
    except StrayQuoteError:
        # Tab-separated text has no quoting of its own.
        if separator != "\t" or options.quotes:
            raise
        table = read(quoted=False)
    return replace(table, usual_decimal="," if separator == ";" else ".")


def check_lines(path: Path, options: FileOptions, first_line: int, width: int) -> None:
    """Counts every line from that one as a row of that many values."""
    above = first_line - 1
    for _, n_lines in scanned(path, options.encoding, above, width):
        limits.check_size((n_lines - above, width), options.transpose)


def as_table(rows: Iterable[Row], layout: Layout, advice: str = "") -> Table:
    """From the rows below the header."""
    width, lines, pieces = layout.width, [], []
    cells: list[str] = []
    # A row of numbers may equal a header of numbers, and a single word its heading.
    header = layout.names if width > 1 and not all(map(is_number, layout.names or ())) else None
    for line, fields in rows:
        # In a single column, programs write a gap as "" to tell it from a blank line.
        if not any(map(str.strip, fields)) and not (width == 1 and fields == [""]):
            continue
        if len(fields) != width:
            if len(fields) < layout.needed or any(map(str.strip, fields[width:])):
                raise WacbenchError(
                    f"line {line} has {len(fields)} fields, and the table has {width} columns. "
                    f"Correct or remove that line{advice}"
                )
            fields = (fields + [""] * width)[:width]
        if header and header[-1] in fields[-1] and [f.strip(PADDING) for f in fields] == header:
            raise WacbenchError(f"line {line} repeats the header: remove it")
        lines.append(line)
        cells += fields
        if len(cells) > 1_000_000:
            pieces.append(_as_cells(cells))
            cells = []
    flat = pa.concat_arrays([*pieces, _as_cells(cells)])
    del pieces
    columns = [flat.take(np.arange(n, len(flat), width)) for n in range(width)]
    headings = list(layout.names or [""] * width)
    # NumPy's savetxt writes the header as a comment.
    headings[0] = headings[0].lstrip("# ") or headings[0]
    kept = [n for n in range(width) if headings[n] or columns[n].null_count < len(lines)]
    if not (lines and kept):
        raise WacbenchError("it has no rows")
    names = [heading or number for heading, number in zip(headings, numbered(width), strict=True)]
    if layout.names:
        # An index has no heading, and may have several levels.
        for position in takewhile(lambda n: not headings[n], kept):
            names[position] = ""
    notes = []
    if layout.titles:
        notes.append(
            f"skipped as a title above the table: line {listed([*map(str, layout.titles)])}"
        )
    table = Table(names, columns, layout.names is not None, np.array(lines), notes, layout.doubt)
    return table.select(kept)


def _as_cells(cells: list[str]) -> pa.Array:
    texts = without_marks(pc.utf8_trim_whitespace(pa.array(cells, TEXT)))
    return pc.replace_substring(texts, LITERAL, "")


def _values_per_line(rows: Sequence[Row], layout: Layout) -> int:
    """In the first row, where each entry of a vector counts."""
    cells = next(row.cells for row in rows if row.line >= layout.first_line)
    n_values = layout.width + sum(map(further_entries, cells))
    return max(1, n_values // (1 + "".join(cells).count("\n")))


def _head(path: Path, encoding: str) -> list[str]:
    """The first lines. A row may span hundreds, as a vector does that NumPy printed."""
    text, wanted = "", 25 * HEAD_ROWS
    for piece, n_lines in scanned(path, encoding, wanted):
        text += piece
        is_long = n_lines > 1 and len(text) > limits.MAX_LINE
        if is_long or n_lines > wanted or (n_lines >= 10 and len(text) > HEAD_CHARACTERS):
            text = text.rpartition("\n")[0]
            break
    return [f"{line}\n" for line in text.split("\n", wanted)[:wanted]]


def _records(lines: Iterable[str], separator: str, quoted: bool) -> Iterator[tuple[Row, list[str]]]:
    """Each row, with the lines that it spans."""
    spanned: list[str] = []

    def prepared() -> Iterator[str]:
        for line in lines:
            spanned.append(line)
            if separator == " ":
                line = re.sub("^# +", "#", line.replace("\t", " ").strip()) + "\n"
            yield QUOTED_MARK.sub(f'"{LITERAL}', line) if '"' in line else line

    quote, number = '"' if quoted else None, 1
    padded = separator != "\t"
    for cells in csv.reader(
        prepared(), delimiter=separator, quotechar=quote, skipinitialspace=padded
    ):
        yield Row(number, cells), spanned
        number += len(spanned)
        spanned.clear()


def _head_rows(head: Sequence[str], separator: str, quotes: bool | None = None) -> list[Row]:
    if separator == "\t" and not quotes:
        # A stray quote must not join its line to the next.
        head = [
            line.replace('"', "'") if line.count('"') % 2 and "\t" in line else line
            for line in head
        ]
    records = islice(_records(head, separator, quotes is not False), HEAD_ROWS)
    rows = (
        Row(n, [cell.replace(LITERAL, "").strip() for cell in cells]) for (n, cells), _ in records
    )
    return [row for row in rows if any(row.cells)]


def _rows(
    lines: Iterable[str], separator: str, layout: Layout, quoted: bool, trusted: bool | None
) -> Iterator[Row]:
    """A stray quote swallows the lines up to the next one. Unlike the lines of a quoted text, each
    of those looks like a row by itself."""
    strays, n_texts = [], 0
    for (number, cells), spanned in _records(lines, separator, quoted):
        line = number + layout.first_line - 1
        if len(spanned) > 1 and not trusted:
            first, *rest = (_looks_like_a_row(t, separator, layout) for t in spanned if t.strip())
            is_unclosed = "".join(spanned).count('"') % 2 == 1
            if is_unclosed or (first and 2 * sum(rest) >= len(rest)):
                strays.append(line)
            else:
                n_texts += 1
            if is_unclosed or (strays[-1:] == [line] and len(cells) != layout.width):
                raise StrayQuoteError(line)
        elif separator == "\t" and 0 < len(cells) < layout.needed <= spanned[0].count("\t") + 1:
            # It swallowed a tab.
            raise StrayQuoteError(line)
        yield Row(line, cells)
    # A program that quotes its line breaks leaves no stray quotes.
    if strays and len(strays) >= n_texts:
        raise StrayQuoteError(strays[0])


def _looks_like_a_row(line: str, separator: str, layout: Layout) -> bool:
    """Prose has a space after its commas."""
    cells = line.rstrip("\r\n").replace('"', "").split(separator)
    is_prose = any(cell.startswith(" ") and not is_number(cell.strip()) for cell in cells)
    return max(2, layout.needed - 1) <= len(cells) <= layout.width and not is_prose


def _separator(head: Sequence[str]) -> str:
    """The one that cuts most rows into one number of fields. A single column gets the tab."""
    return max(SEPARATORS.values(), key=lambda separator: _fit(head, separator))


def _fit(head: Sequence[str], separator: str) -> float:
    """The share of rows that get the usual width. It counts less where no field is a number."""
    if not any(separator in line for line in head):
        return 0
    rows = _head_rows(head, separator)
    width = usual(len(row.cells) for row in rows)
    alike = [row.cells for row in rows if len(row.cells) == width > 1]
    share = len(alike) / max(len(rows), 1)
    sample = [cell for cells in alike[1:] or alike for cell in cells[:50]]
    n_values = sum(bool(is_value(cell)) for cell in sample)
    is_even = len(rows) - len(alike) <= max(4, len(rows) / 5)
    if separator != " " and n_values:
        return share
    if separator != " ":
        return share / 2 if is_even else 0
    # Spaces also stand inside names and dates, after other separators, and in labels: "Stage 2".
    if any(cell != cell.strip(",") for cell in sample[-width:]):
        return 0
    if 2 * n_values > len(sample) or (2 * n_values == len(sample) and width > 2):
        return share
    has_ids = len({cells[0] for cells in alike}) == len(alike)
    return share / 4 if is_even and (has_ids or (width > 2 and n_values)) else 0


def _refuse_decimal_commas(rows: Sequence[Row]) -> None:
    if all(re.fullmatch(r"-?\d+,\d+", ",".join(row.cells)) for row in rows):
        raise WacbenchError(
            f"line {rows[0].line} may hold two numbers, or one with a decimal comma. Give "
            "--separator , for two columns, or --separator tab for one"
        )
