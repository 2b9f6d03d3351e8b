"""Writes tables as Markdown and as LaTeX. Text stays text in both."""

import re
from collections.abc import Iterable, Sequence

from tabulate import tabulate

from wacbench.report.tables import Table

LATEX_ESCAPES = str.maketrans(
    {character: "\\" + character for character in "&%$#_{}"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "[": "{[}",
        "*": "{*}",
        "±": r"$\pm$",
    }
)


def plain(rows: Iterable[Sequence[object]], header: Sequence[str]) -> str:
    """For a terminal."""
    return str(tabulate(rows, header, disable_numparse=True))


def markdown(tables: Iterable[Table]) -> str:
    blocks = []
    for table in tables:
        header, *rows = (
            [_in_markdown(text) for text in row] for row in (table.header, *table.rows)
        )
        blocks.append(f"## {_in_markdown(table.caption)}")
        blocks.append(tabulate(rows, header, tablefmt="github", disable_numparse=True))
        blocks += map(_in_markdown, table.notes)
    return "\n\n".join(blocks) + "\n"


def latex(tables: Iterable[Table]) -> str:
    lines = [r"% To be \input in a document that loads booktabs and adjustbox."]
    for table in tables:
        header, *rows = (
            " & ".join(map(_in_latex, r)) + r" \\" for r in (table.header, *table.rows)
        )
        lines += [
            r"\begin{table}[htbp]",
            r"\centering",
            rf"\caption{{{_in_latex(table.caption)}.}}",
            r"\begin{adjustbox}{max width=\linewidth}",
            rf"\begin{{tabular}}{{{'l' * len(table.header)}}}",
            r"\toprule",
            header,
            r"\midrule",
            *rows,
            r"\bottomrule",
            r"\end{tabular}",
            r"\end{adjustbox}",
            *(
                rf"\par\smallskip{{\footnotesize\raggedright {_in_latex(n)}\par}}"
                for n in table.notes
            ),
            r"\end{table}",
        ]
    return "\n".join(lines) + "\n"


def _in_markdown(text: str) -> str:
    return re.sub(r"([\\`*_|<>\[\]&~$])", r"\\\1", " ".join(text.split()))


def _in_latex(text: str) -> str:
    return " ".join(text.split()).translate(LATEX_ESCAPES)
