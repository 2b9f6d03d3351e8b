"""Writes tables for a terminal, and as Markdown, in which text stays text."""

import re
from collections.abc import Callable, Iterable, Sequence

from tabulate import tabulate

from wacbench.analysis.statistics import MARGIN
from wacbench.report.notes import CLOSE, MARK_NOTES
from wacbench.report.tables import Table


def plain(rows: Iterable[Sequence[object]], header: Sequence[str]) -> str:
    """For a terminal."""
    return str(tabulate(rows, header, disable_numparse=True))


def terminal(table: Table, bold_means: str = "the best mean") -> str:
    """With the notes that explain its marks, and no others."""
    header, *rows = _marked_up(table, str, "{} *")
    best = "the best in its row" if table.by_row else bold_means
    if any(text.endswith(CLOSE) for row in table.rows for text in row):
        best += f"; {CLOSE} shown to be within {MARGIN:g} points of it"
    notes = [f"* {best}"] if table.bold else []
    notes += [n for n in table.notes if n in MARK_NOTES.values() or n in table.cautions]
    return "\n".join([table.caption, "", plain(rows, header), *notes])


def markdown(tables: Iterable[Table], level: int = 2) -> str:
    blocks = []
    for table in tables:
        blocks.append(f"{'#' * level} {in_markdown(table.caption)}")
        blocks.append(markdown_grid(table))
        blocks += map(in_markdown, table.notes)
    return "\n\n".join(blocks) + "\n"


def markdown_grid(table: Table) -> str:
    header, *rows = _marked_up(table, in_markdown, "**{}**")
    return str(tabulate(rows, header, tablefmt="github", disable_numparse=True))


def _marked_up(table: Table, escape: Callable[[str], str], bold: str) -> list[list[str]]:
    """The header, then the rows."""
    return [
        [
            bold.format(escape(text)) if (r, c) in table.bold else escape(text)
            for c, text in enumerate(row)
        ]
        for r, row in enumerate([table.header, *table.rows], start=-1)
    ]


def in_markdown(text: str) -> str:
    return re.sub(r"([\\`*_|<>\[\]&~$])", r"\\\1", " ".join(text.split()))
