"""What a user's file holds, whatever its format."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import scipy.sparse
from numpy.typing import NDArray

from wacbench.errors import WacbenchError

SHOWN = 5


@dataclass
class Contents:
    features: Any
    # None for images, and for sparse data without names.
    columns: list[str] | None = None
    # Whether those are the file's own names, and not numbers from 1.
    named: bool = True
    labels: NDArray[Any] | None = None
    ids: list[str] | None = None
    # Each row's line, in a text file.
    lines: NDArray[Any] | None = None
    image_shape: tuple[int, int] | None = None
    # The channels of colour images lie side by side, within `image_shape`.
    channels: int = 1
    # Whether its values, if whole, are counts of molecules in cells.
    single_cell: bool = False
    # The columns of each embedding, whose proportions mean something.
    embeddings: list[list[int]] = field(default_factory=list)
    # Raw text, whose word counts the features are.
    texts: list[str] | None = None
    # Every choice that was made on the user's behalf.
    notes: list[str] = field(default_factory=list)

    def check_finite(self) -> None:
        if scipy.sparse.issparse(self.features):
            stored = self.features.tocoo()
            bad = ~np.isfinite(stored.data)
            rows, columns = stored.row[bad], stored.col[bad]
        else:
            rows, columns = np.nonzero(~np.isfinite(self.features))
        if len(rows):
            places = [
                f"{place(row, self.lines)}, column "
                + (repr(self.columns[column]) if self.columns and self.named else str(column + 1))
                + (" is missing" if np.isnan(self.features[row, column]) else " is infinite")
                for row, column in zip(rows[:SHOWN], columns[:SHOWN], strict=True)
            ]
            raise WacbenchError(
                f"{listed(places, len(rows), '; ')}. Fill these values in, or remove their rows"
            )


def place(row: int, lines: NDArray[Any] | None) -> str:
    """Rows count from 1, and from the first row of data."""
    return f"row {row + 1}" + ("" if lines is None else f" (line {lines[row]})")


def listed(
    items: Sequence[str], total: int | None = None, separator: str = ", ", shown: int = SHOWN
) -> str:
    more = (total or len(items)) - shown
    return separator.join(items[:shown]) + (f" and {more:,} more" if more > 0 else "")
