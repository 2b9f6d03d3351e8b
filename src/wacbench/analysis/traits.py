"""What sets a cluster apart: conditions that its rows meet, and that the other rows do not.

A range of numbers, a category, a gap and a word are all ranked by one figure: the share of the
cluster's rows that meet the condition, less the share of the other rows.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np
import pandas as pd
import scipy.sparse
from numpy.typing import NDArray

Kind = Literal["high", "middle", "low", "present", "category", "missing", "word", "non-zero"]

MAX_TRAITS, MAX_CATEGORIES = 8, 4
# The least lead of a trait. A word is rare even in the texts that it marks.
MIN_LEAD, MIN_LEAD_OF_A_CATEGORY, MIN_LEAD_OF_A_WORD = 0.15, 0.05, 0.02
# In standard errors. A range needs more, since it is the best of many.
MIN_Z, MIN_Z_OF_A_RANGE = 3, 4
# A correlation that counts even in a table too small for those.
CLEAR_CORRELATION = 0.7
# A range is high if so many times more of the other rows lie below it than above.
ONE_SIDED = 9
# A range is sought between so many quantiles. Each is a bin, as is each span beside one.
QUANTILES = 31
BINS = 2 * QUANTILES + 1


@dataclass(frozen=True)
class Range:
    # Both ends belong to it, and are values of the cluster's rows.
    low: float
    high: float
    median: float
    median_of_all: float


@dataclass(frozen=True)
class Trait:
    # A column's name, or a word.
    name: str
    kind: Kind
    # Of the cluster's rows, and of all others.
    share: float = 0
    share_of_others: float = 0
    range: Range | None = None
    categories: tuple[str, ...] = ()

    @property
    def lead(self) -> float:
        return self.share - self.share_of_others


class Ranges:
    """Columns of numbers, as (rows, columns), with NaN for a gap."""

    def __init__(self, names: Sequence[str], values: NDArray[Any]) -> None:
        self._names, self._values = names, values
        self._sorted = [np.sort(column[~np.isnan(column)]) for column in values.T]
        self._bins = np.empty(values.shape, np.uint8)
        for column, ordered in enumerate(self._sorted):
            self._bins[:, column] = _bins_of(values[:, column], ordered)
        self._totals = _counts(self._bins)

    def traits(self, rows: NDArray[Any]) -> Iterator[Trait]:
        """Of the columns whose best range leads the most."""
        inside, n_others = _counts(self._bins[rows]), len(self._values) - len(rows)
        leads = inside / len(rows) - (self._totals - inside) / n_others
        # The best run of bins ends where the running sum is furthest above its minimum so far.
        running = np.cumsum(np.pad(leads, [(0, 0), (1, 0)]), axis=1)
        rises = running - np.minimum.accumulate(running, axis=1)
        for column in _highest(rises.max(axis=1), MIN_LEAD):
            end = rises[column].argmax()
            start, bins = running[column, :end].argmin(), self._bins[rows, column]
            trait = self._trait(column, rows, (start <= bins) & (bins < end))
            if _is_beyond_chance(trait, len(rows), n_others, MIN_Z_OF_A_RANGE):
                yield trait

    def _trait(self, column: int, rows: NDArray[Any], in_range: NDArray[Any]) -> Trait:
        own, ordered = self._values[rows, column], self._sorted[column]
        low, high = own[in_range].min(), own[in_range].max()
        first, last = np.searchsorted(ordered, low), np.searchsorted(ordered, high, "right")
        below, above = first - np.sum(own < low), len(ordered) - last - np.sum(own > high)
        within, n_others = last - first - in_range.sum(), len(self._values) - len(rows)
        median_of_all = np.mean(ordered[[(len(ordered) - 1) // 2, len(ordered) // 2]])
        found = Range(float(low), float(high), float(np.nanmedian(own)), float(median_of_all))
        kind = _level(below, above, n_others - below - within - above)
        shares = float(in_range.mean()), float(within / n_others)
        return Trait(self._names[column], kind, *shares, found)


class Marks:
    """Conditions that a row meets or does not: a sparse matrix with a column for each."""

    def __init__(self, conditions: Sequence[Trait], met: Any, min_lead: float = MIN_LEAD) -> None:
        self._conditions, self._min_lead = conditions, min_lead
        self._met = scipy.sparse.csr_matrix(met != 0)
        self._totals = self._met.getnnz(axis=0)

    def traits(self, rows: NDArray[Any]) -> Iterator[Trait]:
        """Of the conditions that lead the most."""
        inside, n_others = self._met[rows].getnnz(axis=0), self._met.shape[0] - len(rows)
        shares, of_others = inside / len(rows), (self._totals - inside) / n_others
        # What a single row has says nothing of the rest of its cluster.
        leads = np.where(inside >= min(2, len(rows)), shares - of_others, 0)
        for column in _highest(leads, self._min_lead):
            found = {"share": shares[column].item(), "share_of_others": of_others[column].item()}
            trait = replace(self._conditions[column], **found)
            if _is_beyond_chance(trait, len(rows), n_others, MIN_Z):
                yield trait


@dataclass(frozen=True)
class Conditions:
    """All that can be said of the rows of one data set."""

    n_rows: int
    parts: Sequence[Ranges | Marks]

    def traits(self, rows: NDArray[Any]) -> list[Trait]:
        """Of the cluster that has these rows, the strongest first."""
        if not 0 < len(rows) < self.n_rows:
            return []
        found = _with_categories_joined([t for part in self.parts for t in part.traits(rows)])
        return sorted(found, key=lambda trait: -round(trait.lead, 9))[:MAX_TRAITS]


def of_table(table: pd.DataFrame) -> Conditions:
    numbers = table.select_dtypes("number")
    gaps = Marks([Trait(name, "missing") for name in table], table.isna().to_numpy())
    parts: list[Ranges | Marks] = [Ranges(list(numbers), numbers.to_numpy(float)), gaps]
    for name, column in table.select_dtypes(exclude="number").items():
        codes, categories = pd.factorize(column, sort=True)
        rows = np.flatnonzero(codes >= 0)
        entries = np.ones(len(rows)), (rows, codes[rows])
        met = scipy.sparse.csr_matrix(entries, shape=(len(table), len(categories)))
        conditions = [Trait(name, "category", categories=(str(one),)) for one in categories]
        parts.append(Marks(conditions, met, MIN_LEAD_OF_A_CATEGORY))
    return Conditions(len(table), parts)


def of_words(words: Sequence[str], counts: Any) -> Conditions:
    conditions = [Trait(word, "word") for word in words]
    return Conditions(counts.shape[0], [Marks(conditions, counts, MIN_LEAD_OF_A_WORD)])


def of_sparse(names: Sequence[str], X: Any) -> Conditions:
    """A column that is mostly zero tells by where it is not. The others are numbers."""
    is_filled = 2 * X.getnnz(axis=0) > X.shape[0]
    filled, sparse = np.flatnonzero(is_filled).tolist(), np.flatnonzero(~is_filled).tolist()
    conditions = [Trait(names[column], "non-zero") for column in sparse]
    ranges = Ranges([names[column] for column in filled], X[:, filled].toarray())
    return Conditions(X.shape[0], [ranges, Marks(conditions, X[:, sparse], MIN_LEAD_OF_A_WORD)])


def _bins_of(values: NDArray[Any], ordered: NDArray[Any]) -> NDArray[Any]:
    """A quantile has a bin to itself, so a rare value is never lost among many equal ones."""
    step = len(ordered) // (QUANTILES + 1) + 1
    edges = ordered[step - 1 :: step][:QUANTILES]
    bins = np.searchsorted(edges, values) + np.searchsorted(edges, values, "right")
    return np.where(np.isnan(values), BINS, bins)


def _counts(bins: NDArray[Any]) -> NDArray[Any]:
    """(columns, bins): the rows in each bin. The further bin of the gaps is left out."""
    width = BINS + 1
    places = bins + width * np.arange(bins.shape[1])
    counts = np.bincount(places.ravel(), minlength=width * bins.shape[1])
    return counts.reshape(-1, width)[:, :BINS]


def _highest(leads: NDArray[Any], at_least: float) -> NDArray[Any]:
    """The columns of the highest leads, and the first of equal ones."""
    enough = np.flatnonzero(leads >= at_least)
    return enough[np.argsort(-leads[enough].round(9), kind="stable")[:MAX_TRAITS]]


def _level(below: int, above: int, missing: int) -> Kind:
    """What a range is, by where the other rows are that lie outside it."""
    if missing > ONE_SIDED * (below + above):
        return "present"
    if below > ONE_SIDED * above:
        return "high"
    return "low" if above > ONE_SIDED * below else "middle"


def _is_beyond_chance(trait: Trait, n_rows: int, n_others: int, min_z: float) -> bool:
    """By the correlation of the condition with the cluster, whose standard error is 1 / sqrt(n)."""
    n = n_rows + n_others
    met = (trait.share * n_rows + trait.share_of_others * n_others) / n
    correlation = trait.lead * math.sqrt(n_rows * n_others / (met * (1 - met))) / n
    return correlation >= min(min_z / math.sqrt(n), CLEAR_CORRELATION)


def _with_categories_joined(traits: Sequence[Trait]) -> Iterator[Trait]:
    """A column's categories exclude each other, so their shares add up."""
    by_column = defaultdict(list)
    for trait in traits:
        if trait.kind == "category":
            by_column[trait.name].append(trait)
        else:
            yield trait
    for name, found in by_column.items():
        kept = found[:MAX_CATEGORIES]
        shares = sum(one.share for one in kept), sum(one.share_of_others for one in kept)
        joined = Trait(name, "category", *shares, categories=sum((t.categories for t in kept), ()))
        if joined.lead >= MIN_LEAD:
            yield joined
