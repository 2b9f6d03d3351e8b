"""Raw text with one line for each row, and what tells it from a table."""

import re
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from wacbench.datasets.own.layout import SEPARATORS, count_numbers, rows_of, same_name, usual
from wacbench.datasets.own.options import FileOptions, check_size, ending_of, opened
from wacbench.errors import WacbenchError

# As --text-column, it stands for the whole line.
LINE = "line"


def holds_sentences(path: Path, head: Sequence[str], options: FileOptions) -> bool:
    written = [line for line in head if line.strip()]
    lines, asked = [line.replace('"', "") for line in written], options.text_column
    if not lines:
        return False
    if asked == LINE:
        return not any(same_name(cell, LINE) for cell in re.split(r"[\t;|,]", lines[0]))
    if ending_of(path) != ".txt" or options.label_column or options.id_column:
        return False
    if asked and same_name(lines[0], asked):
        return True
    tokens = re.findall(r"[^\s,;|]+", " ".join(lines))
    if asked not in (None, "1", "first", "last") or 2 * count_numbers(tokens) >= len(tokens):
        return False
    # Quotes may hold a table's cells together, or be strays.
    fitting = (s for s in SEPARATORS if _is_table(written, s) or _is_table(lines, s))
    separator = next(fitting, None)
    if separator == " " and options.header is None and count_numbers(lines[0].split()):
        raise WacbenchError(
            f"its lines may be sentences or the rows of a table. Give --text-column {LINE} for "
            "sentences, or --no-header for a table"
        )
    return separator is None


def read_sentences(path: Path, options: FileOptions) -> tuple[pd.DataFrame, list[str]]:
    """As one column, whose index is each row's line in the file."""
    with opened(path, encoding=options.encoding) as file:
        check_size(sum(1 for _ in file), 1)
        file.seek(0)
        lines = {number: line.strip() for number, line in enumerate(file, 1) if line.strip()}
    frame = pd.Series(lines, name=LINE).to_frame()
    named = same_name(frame.iloc[0, 0], options.text_column or LINE)
    has_header = named if options.header is None else options.header
    note = "each line is one text, " + ("below a header" if has_header else "the first too")
    return frame.iloc[int(has_header) :], [f"{note} (see --header)"]


def _is_table(lines: Sequence[str], separator: str) -> bool:
    """Nearly all lines have one width, and a column of numbers or no space after a separator."""
    rows = [row.cells for row in rows_of(lines, separator)]
    width = usual(map(len, rows))
    alike = [cells for cells in rows if len(cells) == width > 1]
    if len(alike) < 0.8 * len(lines):
        return False
    if any(2 * count_numbers(column) > len(alike) for column in zip(*alike, strict=True)):
        return True
    tight = sum(bool(re.search(rf"{re.escape(separator)}\S", line)) for line in lines)
    return separator != " " and 2 * tight > len(lines)
