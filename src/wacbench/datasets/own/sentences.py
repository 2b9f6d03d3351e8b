"""Raw text with one line for each row, and what tells it from a table."""

from pathlib import Path

import numpy as np
import pyarrow as pa

from wacbench.datasets.own.delimited import check_lines, first_rows
from wacbench.datasets.own.files import opened
from wacbench.datasets.own.layout import find_layout, is_number, usual
from wacbench.datasets.own.options import FileOptions, ending_of
from wacbench.datasets.own.table import TEXT, Table, name_key
from wacbench.errors import WacbenchError

# As --text-column, it stands for the whole line.
LINE = "line"


def holds_sentences(path: Path, options: FileOptions) -> bool:
    """Of a .txt file: it has more words than numbers, and its lines have unequal widths or one."""
    asked = options.text_column
    is_table = options.label_column or options.id_column or options.separator or options.transpose
    if asked != LINE and (ending_of(path) != ".txt" or is_table):
        return False
    rows, separator = first_rows(path, options)
    if not rows:
        return False
    if asked == LINE:
        has_columns = len(rows[0].cells) > 1 and separator != " "
        return not (has_columns and LINE in map(name_key, rows[0].cells))
    if asked and name_key(asked) == name_key(" ".join(rows[0].cells)):
        return True
    tokens = [token for row in rows for cell in row.cells for token in cell.split()]
    n_numbers = sum(bool(is_number(token)) for token in tokens)
    if asked not in (None, "1", "first", "last") or 2 * n_numbers >= len(tokens):
        return False
    lower = [row.cells for row in rows[len(rows) // 2 :]]
    width = usual(map(len, lower))
    if 1 in (width, len(rows)) or sum(len(cells) == width for cells in lower) < 0.8 * len(lower):
        return True
    if separator in " ," and options.header is None and not find_layout(rows, None, ()).names:
        has_numbers = any(all(map(is_number, column)) for column in zip(*lower, strict=False))
        if separator == " " or not has_numbers:
            raise WacbenchError(
                f"its lines may be sentences or the rows of a table. Give --text-column {LINE} "
                "for sentences, or --header or --no-header for a table"
            )
    return False


def read_sentences(path: Path, options: FileOptions) -> Table:
    """As one column, whose name is LINE."""
    check_lines(path, options, first_line=1, width=1)
    with opened(path, encoding=options.encoding) as file:
        lines = {number: line.strip() for number, line in enumerate(file, 1) if line.strip()}
    texts = list(lines.values())
    is_named = name_key(texts[0]) == name_key(options.text_column or LINE)
    skipped = int(is_named if options.header is None else options.header)
    which = "below a header" if skipped else "the first too"
    note = f"each line is one text, {which} (see --header)"
    column = pa.array(texts[skipped:], TEXT)
    return Table([LINE], [column], lines=np.array(list(lines))[skipped:], notes=[note])
