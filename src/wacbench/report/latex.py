"""Writes tables as LaTeX. One that is too large for a page is turned or split, and not shrunk."""

import math
import re
import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from wacbench.report.latex_text import in_latex
from wacbench.report.tables import PUBLISHED, Table

# What fits 5.5 inches and one page at \footnotesize. The width is in digits, as is a column's gap.
WIDTH, GAP, MAX_ROWS = 92, 2, 40
BOLD_WIDTH = 1.15
# In characters. A longer text is wrapped.
MAX_COLUMN_WIDTH = 40
# LaTeX can hold only so many tables that wait for their page.
TABLES_BETWEEN_PAGE_BREAKS = 12
SEEDS = re.compile(r"\(n=(\d+)")


def latex(tables: Iterable[Table], name: str = "table1", titles: Mapping[str, str] = {}) -> str:
    """The labels begin with `name`. `titles` has the LaTeX of those titles that cards give so."""
    lines = [r"% To be \input in a document that loads booktabs and adjustbox."]
    labels = Counter[str]()
    for table in tables:
        label = f"tab:{name}:{table.score or table.label}".replace("_", "-")
        for part in _parts(_with_seeds_in_the_caption(table)):
            labels[label] += 1
            numbered = label if labels[label] == 1 else f"{label}:{labels[label]}"
            lines += _lines(part, numbered, titles)
            if labels.total() % TABLES_BETWEEN_PAGE_BREAKS == 0:
                lines.append(r"\clearpage")
    return "\n".join(lines) + "\n"


def _with_seeds_in_the_caption(table: Table) -> Table:
    """If the table is too wide: the commonest number of seeds is said once."""
    counts = Counter(n for row in table.rows for t in row[table.keys :] for n in SEEDS.findall(t))
    if not counts or len(_column_groups(table)) == 1:
        return table
    usual = counts.most_common(1)[0][0]

    def shortened(text: str) -> str:
        return text.replace(f" (n={usual})", "").replace(f"(n={usual}, ", "(")

    rows = [[*row[: table.keys], *map(shortened, row[table.keys :])] for row in table.rows]
    return replace(table, caption=f"{table.caption}, n={usual} unless noted", rows=rows)


def _parts(table: Table) -> Iterator[Table]:
    """Each part repeats the columns that name the rows. The last has the notes."""
    if table.score and PUBLISHED not in table.header:
        table = min(table, _turned(table), key=_count_of_parts)
    starts = range(0, max(len(table.rows), 1), _rows_in_a_part(table))
    pieces = [(start, columns) for columns in _column_groups(table) for start in starts]
    for number, (start, columns) in enumerate(pieces, start=1):
        rows = range(start, min(start + starts.step, len(table.rows)))
        yield Table(
            table.caption + (f" (part {number} of {len(pieces)})" if len(pieces) > 1 else ""),
            [table.header[column] for column in columns],
            [[table.rows[row][column] for column in columns] for row in rows],
            table.notes if number == len(pieces) else [],
            {(r - start, columns.index(c)) for r, c in table.bold if r in rows and c in columns},
        )


def _turned(table: Table) -> Table:
    header, *rows = map(list, zip(table.header, *table.rows, strict=True))
    notes = [note.replace("in its column", "in its row") for note in table.notes]
    bold = {(column - 1, row + 1) for row, column in table.bold}
    return replace(table, header=["Data set", *header[1:]], rows=rows, notes=notes, bold=bold)


def _count_of_parts(table: Table) -> int:
    return len(_column_groups(table)) * math.ceil(len(table.rows) / MAX_ROWS)


def _rows_in_a_part(table: Table) -> int:
    """So that the parts are equally long."""
    count = max(len(table.rows), 1)
    return math.ceil(count / math.ceil(count / MAX_ROWS))


def _column_groups(table: Table) -> list[list[int]]:
    """A published figure stays beside the measured one."""
    keys, widths = list(range(table.keys)), _printed_widths(table)
    units: list[list[int]] = []
    for column in range(table.keys, len(table.header)):
        if table.header[column] == PUBLISHED and units:
            units[-1].append(column)
        else:
            units.append([column])
    groups = [keys.copy()]
    for unit in units:
        if groups[-1] != keys and sum(widths[c] + GAP for c in groups[-1] + unit) > WIDTH:
            groups.append(keys.copy())
        groups[-1] += unit
    return groups


def _printed_widths(table: Table) -> list[float]:
    """Of each column, in digits. It is an estimate, for Computer Modern."""
    widths = [0.0] * len(table.header)
    lengths = _line_lengths(table)
    for row, texts in enumerate([table.header, *table.rows], start=-1):
        for column, text in enumerate(texts):
            weight = BOLD_WIDTH if (row, column) in table.bold else 1
            for line in _wrapped(text, lengths[column]):
                widths[column] = max(widths[column], weight * sum(map(_width_of, line)))
    return widths


def _width_of(character: str) -> float:
    if character in " .,:;()[]-fijlrst":
        return 0.7
    return 1.0 if character.isdigit() else 1.1 if character in "abcdeghknopquvxyz" else 1.6


def _wrapped(text: str, length: int) -> list[str]:
    return textwrap.wrap(text, length, break_on_hyphens=False)


def _line_lengths(table: Table) -> list[int]:
    """In characters. A heading is wrapped to its column's cells, with its words whole."""
    widths = []
    for heading, *cells in zip(table.header, *table.rows, strict=True):
        widths.append(min(max(map(len, [*cells, *heading.split(), "-"])), MAX_COLUMN_WIDTH))
    return widths


def _lines(table: Table, label: str, titles: Mapping[str, str]) -> list[str]:
    lengths = _line_lengths(table)

    def typeset(texts: Sequence[str], row: int) -> str:
        cells = []
        for column, (text, width) in enumerate(zip(texts, lengths, strict=True)):
            source = _cell(text, width, titles)
            cells.append(rf"\textbf{{{source}}}" if (row, column) in table.bold else source)
        return " & ".join(cells) + r" \\"

    return [
        r"\begin{table}[htbp]",
        r"\centering\footnotesize\setlength{\tabcolsep}{4pt}",
        rf"\caption{{{in_latex(table.caption)}.}}",
        rf"\label{{{label}}}",
        # For a page that is narrower still.
        r"\begin{adjustbox}{max width=\linewidth}",
        rf"\begin{{tabular}}{{{'l' * len(table.header)}}}",
        r"\toprule",
        typeset(table.header, row=-1),
        r"\midrule",
        *(typeset(texts, row) for row, texts in enumerate(table.rows)),
        r"\bottomrule",
        r"\end{tabular}",
        r"\end{adjustbox}",
        *(rf"\par\smallskip{{\raggedright {in_latex(note)}\par}}" for note in table.notes),
        r"\end{table}",
    ]


def _cell(text: str, width: int, titles: Mapping[str, str]) -> str:
    """A title may be followed by a grid's point, or by its marks, in brackets."""
    for title in sorted(titles, key=len, reverse=True):
        if text == title or text.startswith(f"{title} ("):
            return f"{titles[title]} {in_latex(text.removeprefix(title))}".rstrip()
    lines = [in_latex(line) for line in _wrapped(text, width)]
    if len(lines) < 2:
        return "".join(lines)
    return r"\begin{tabular}[b]{@{}l@{}}" + r"\\".join(lines) + r"\end{tabular}"
