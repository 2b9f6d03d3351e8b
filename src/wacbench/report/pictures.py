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

from wacbench.storage import replacing

COLUMNS = 4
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


def palette(count: int) -> Sequence[Any]:
    if count > 20:
        return list(matplotlib.colormaps["turbo"].resampled(count)(range(count)))
    paired = matplotlib.colormaps["tab20"](range(20))
    return [*paired[::2], *paired[1::2]]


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
