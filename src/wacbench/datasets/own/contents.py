"""What a user's file holds, whatever its format."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import compress
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

SHOWN = 5


@dataclass
class Contents:
    # The numbers, with NaN for gaps.
    features: Any
    # None for images, and for sparse data without names.
    columns: list[str] | None = None
    # Whether those are the file's own names, and not numbers from 1.
    named: bool = True
    # By column: text, with None for gaps.
    categories: dict[str, NDArray[Any]] = field(default_factory=dict)
    labels: NDArray[Any] | None = None
    # For each row: False if it is dropped for its gaps.
    kept: Any = None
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
    # And what was done about gaps, and about categories that a model has not seen.
    remedies: list[str] = field(default_factory=list)

    @property
    def names(self) -> list[str]:
        """Of the columns of numbers, and then of the categories."""
        return [*(self.columns or ()), *self.categories]

    def coded(self) -> tuple[Any, dict[str, list[str]]]:
        """All those columns as numbers. A category is its position among its column's values."""
        if not self.categories:
            return self.features, {}
        found = {name: pd.factorize(values) for name, values in self.categories.items()}
        codes = [np.where(codes < 0, np.nan, codes) for codes, _ in found.values()]
        values = {name: distinct.tolist() for name, (_, distinct) in found.items()}
        return np.column_stack([self.features, *codes]), values

    def without_dropped(self) -> "Contents":
        """The features of the kept rows. Labels, ids and lines stay with the whole."""
        if (kept := self.kept).all():
            return self
        texts = self.texts and list(compress(self.texts, kept))
        categories = {name: values[kept] for name, values in self.categories.items()}
        chosen = replace(self, features=self.features[kept], texts=texts, categories=categories)
        return replace(chosen, labels=None, ids=None, lines=None)


def place(row: int, lines: NDArray[Any] | None) -> str:
    """Rows count from 1, and from the first row of data."""
    return f"row {row + 1}" + ("" if lines is None else f" (line {lines[row]})")


def listed(
    items: Sequence[str], total: int | None = None, separator: str = ", ", shown: int = SHOWN
) -> str:
    more = (total or len(items)) - shown
    return separator.join(items[:shown]) + (f" and {more:,} more" if more > 0 else "")
