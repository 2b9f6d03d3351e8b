"""The steps from a table's own values to features: imputing, scaling and one-hot categories.

They are fitted once, and a saved model applies the same to new rows.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import scipy.sparse
from numpy.typing import NDArray

from wacbench.datasets.own.categories import CategoryColumn
from wacbench.datasets.own.contents import Contents, listed
from wacbench.datasets.own.limits import check_size
from wacbench.datasets.own.options import FileOptions, Missing
from wacbench.datasets.own.scaling import Scaling, fit_scaling


@dataclass(frozen=True)
class Encoding:
    """All steps but the scaling of the numbers."""

    missing: Missing | None = None
    # Of each column of numbers, if gaps are imputed.
    medians: list[float] | None = None
    categories: Sequence[CategoryColumn] = ()
    # What the categories' features have in place of 1.
    weight: float = 1.0
    # How raw text is cut into words: see `word_counts`.
    by_script: bool = True

    def features(
        self, scaling: Scaling, numbers: Any, categories: Mapping[str, NDArray[Any]]
    ) -> Any:
        """The numbers come first."""
        scaled = scaling.apply(_imputed(numbers, self.medians)) if numbers.shape[1] else numbers
        if not self.categories:
            return scaled
        one_hot = [self.weight * c.one_hot(categories[c.name]) for c in self.categories]
        return np.hstack([scaled, *one_hot], dtype=np.float32)

    @property
    def notes(self) -> list[str]:
        columns = [
            f"{column.name!r} ({len(column.common)} values"
            + (f", and {column.n_rare:,} rare ones as one)" if column.n_rare else ")")
            for column in self.categories
        ]
        note = f"categories, a feature for each value: {listed(columns, shown=20)}"
        return [note] if columns else []


def fit_encoding(contents: Contents, options: FileOptions) -> tuple[Scaling, Encoding]:
    numbers, medians, weight = contents.features, None, 1.0
    categories = [CategoryColumn.fit(*column) for column in contents.categories.items()]
    if categories:
        check_size((len(numbers), numbers.shape[1] + sum(c.n_features for c in categories)))
    scaling = Scaling("none", np.zeros(0), np.ones(0))
    if numbers.shape[1]:
        medians = _medians(numbers) if options.missing == "impute" else None
        numbers = _imputed(numbers, medians)
        scaling = fit_scaling(replace(contents, features=numbers), options.scale)
    if numbers.shape[1] and categories:
        # Two rows with different values are then as far apart, in the square, as two random rows
        # are on average in a column of numbers.
        variances = scaling.apply(numbers).var(axis=0, dtype=float)
        weight = float(np.sqrt(variances[variances > 0].mean())) if variances.any() else 1.0
    return scaling, Encoding(options.missing, medians, categories, float(f"{weight:.6g}"))


def _medians(numbers: Any) -> list[float]:
    from sklearn.impute import SimpleImputer  # slow to import

    imputer = SimpleImputer(strategy="median", keep_empty_features=True).fit(numbers)
    return [float(median) for median in imputer.statistics_]


def _imputed(numbers: Any, medians: list[float] | None) -> Any:
    if medians is None:
        return numbers
    from sklearn.impute import SimpleImputer  # slow to import

    # A single row of medians is its own median.
    filled = SimpleImputer().fit([medians]).transform(numbers)
    return scipy.sparse.csr_matrix(filled) if scipy.sparse.issparse(filled) else filled
