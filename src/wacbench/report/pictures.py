"""What all matplotlib figures share: their grid, their text, their files."""

import base64
import math
import textwrap
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from wacbench.storage import replacing

COLUMNS, MAX_LEGEND = 4, 40
# Of noise, and of rows without a label.
PALE = (0.85, 0.85, 0.85, 1.0)
GOLDEN_RATIO = (1 + math.sqrt(5)) / 2
# Okabe and Ito's, which stay apart for colour-blind readers.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")


def panels(rows: int, columns: int, width: float = 3.2, height: float = 2.6) -> tuple[Figure, Any]:
    figure = Figure(figsize=(columns * width, rows * height), layout="constrained")
    grid = figure.subplots(rows, columns, squeeze=False)
    for axes in grid.flat:
        axes.spines[["top", "right"]].set_visible(False)
        axes.title.set_fontsize(10)
        axes.tick_params(labelsize=8)
    return figure, grid


def grid(count: int, width: float = 2.9, height: float = 2.3) -> tuple[Figure, list[Any]]:
    """So many panels, row by row."""
    figure, axes = panels(math.ceil(count / COLUMNS), min(count, COLUMNS), width, height)
    for unused in axes.flat[count:]:
        unused.remove()
    return figure, list(axes.flat[:count])


def as_text(text: str, width: int = 36) -> str:
    """A dollar sign in a user's name is no formula."""
    return textwrap.fill(text, width, max_lines=3, placeholder="…").replace("$", r"\$")


def colour_of(number: int) -> tuple[float, float, float, float]:
    """Of a cluster, a class or a line. Near numbers have far colours, and noise is pale."""
    if number < 0:
        return PALE
    if number < 20:
        # Its ten strong colours, and then their light ones.
        return matplotlib.colormaps["tab20"](2 * (number % 10) + number // 10)
    return matplotlib.colormaps["turbo"](number * GOLDEN_RATIO % 1)


def add_legend(
    figure: Figure, title: str, entries: Sequence[tuple[str, Any]], above: bool = False
) -> None:
    """A dot for each name and colour, below the panels or above. The figure grows for it."""
    names = [as_text(name, 24) for name, _ in entries]
    dots = [Line2D([], [], ls="", marker="o", color=colour) for _, colour in entries]
    # In inches, with room for wide letters.
    width, height = figure.get_size_inches()
    entry_width = 0.45 + 0.075 * max(len(line) for name in names for line in name.split("\n"))
    rows = math.ceil(len(names) / max(width // entry_width, 1))
    lines = rows * max(len(name.split("\n")) for name in names)
    figure.set_size_inches(width, height + 0.3 + 0.18 * lines)
    style: dict[str, Any] = {
        "frameon": False,
        "fontsize": 8,
        "title_fontsize": 9,
        "handletextpad": 0,
    }
    style |= {"ncols": math.ceil(len(names) / rows), "columnspacing": 1}
    style["loc"] = "outside upper center" if above else "outside lower center"
    figure.legend(dots, names, title=title, **style)


def save(figure: Figure, path: Path, also_pdf: bool = False) -> str:
    """Writes a PNG file, and returns it as a page embeds it."""
    # Journals refuse the Type 3 fonts that matplotlib writes otherwise.
    with matplotlib.rc_context({"pdf.fonttype": 42}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        with replacing(path) as scratch:
            figure.savefig(scratch, format="png", dpi=110)
        if also_pdf:
            # The layout is most of the time, and is done.
            figure.set_layout_engine("none")
            with replacing(path.with_suffix(".pdf")) as scratch:
                figure.savefig(scratch, format="pdf")
    return base64.b64encode(path.read_bytes()).decode()
