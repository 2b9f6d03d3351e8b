"""Intervals and tests over seeds. They speak of one data set's seeds, not of other data."""

import math
import warnings
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import combinations
from statistics import fmean, stdev
from typing import Self

import numpy as np
from scipy import stats

ALPHA = 0.05
MIN_SEEDS = 3
# In points: how near counts as the same figure.
MARGIN = 2.0
# Scores that differ by less are equal but for rounding.
NEGLIGIBLE = 1e-12
# With more methods, as in a large grid, each is tested only against the best.
MAX_METHODS_FOR_ALL_PAIRS = 30


@dataclass(frozen=True)
class Sample:
    by_seed: Mapping[int, float]
    # Equal for methods whose runs of one seed begin from one auto-encoder.
    start: Hashable = None

    @property
    def values(self) -> list[float]:
        return [self.by_seed[seed] for seed in sorted(self.by_seed)]


@dataclass(frozen=True)
class Estimate:
    """Of a mean over seeds, or of a difference of two."""

    mean: float
    # Its standard error, and the degrees of freedom of that.
    error: float
    freedom: float
    # For a difference, of the side that has fewer.
    n_seeds: int
    # Seed by seed, where there is one value for each.
    values: Sequence[float] = ()
    # Runs that it leaves out, since they have no score.
    failed: int = 0

    @classmethod
    def of(cls, values: Sequence[float]) -> Self | None:
        if not (n := len(values)):
            return None
        return cls(fmean(values), stdev(values) / n**0.5 if n > 1 else 0, n - 1, n, values)

    @property
    def interval(self) -> tuple[float, float]:
        """With too few seeds it is unbounded, so that it decides nothing."""
        return self.bounds if self.n_seeds >= MIN_SEEDS else (-math.inf, math.inf)

    @property
    def bounds(self) -> tuple[float, float]:
        """Student's, at 95%."""
        half = float(stats.t.ppf(1 - ALPHA / 2, self.freedom)) * self.error
        return self.mean - half, self.mean + half

    def minus(self, other: "Estimate") -> "Estimate":
        """One that is independent of it, by Welch's approximation."""
        variance = self.error**2 + other.error**2
        shares = sum(side.error**4 / side.freedom for side in (self, other) if side.error)
        freedom = variance**2 / shares if shares else self.freedom
        n_seeds = min(self.n_seeds, other.n_seeds)
        return Estimate(self.mean - other.mean, variance**0.5, freedom, n_seeds)

    def times(self, factor: float) -> "Estimate":
        values = [factor * value for value in self.values]
        return replace(self, mean=factor * self.mean, error=abs(factor) * self.error, values=values)


@dataclass(frozen=True)
class PairTest:
    first: str
    second: str
    paired: bool
    difference: float
    p: float
    p_holm: float


@dataclass(frozen=True)
class Comparison:
    tests: list[PairTest]
    # With the best mean, if there is more than one method.
    best: set[str]
    # The others whose gap to the best is shown to be under the margin.
    close: set[str]
    too_few_seeds: list[str]


def confidence_interval(values: Sequence[float]) -> tuple[float, float] | None:
    """Student's, for the mean."""
    estimate = Estimate.of(values)
    return estimate.bounds if estimate and estimate.n_seeds > 1 else None


def t_test(first: Sequence[float], second: Sequence[float], paired: bool) -> float:
    """The two-sided p, by Welch's test unless the values are paired."""
    if abs(fmean(first) - fmean(second)) < NEGLIGIBLE:
        return 1.0
    test = stats.ttest_rel if paired else partial(stats.ttest_ind, equal_var=False)
    with warnings.catch_warnings():
        # Scores without any spread are ordinary here, and get a p of 0.
        warnings.simplefilter("ignore", RuntimeWarning)
        return float(test(first, second).pvalue)


def difference(first: Sample, second: Sample) -> Estimate:
    """Seed by seed if they share their starts. Neither may be empty."""
    if _are_paired(first, second):
        found = Estimate.of([a - b for a, b in zip(first.values, second.values, strict=True)])
    else:
        ours, theirs = Estimate.of(first.values), Estimate.of(second.values)
        found = ours and theirs and ours.minus(theirs)
    assert found
    return found


def holm(p_values: Sequence[float], untested: int = 0) -> list[float]:
    """The family may have more members than were tested. Each of those counts as a p of 1."""
    adjusted, highest, size = [0.0] * len(p_values), 0.0, len(p_values) + untested
    for rank, position in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        highest = max(highest, min(1.0, (size - rank) * p_values[position]))
        adjusted[position] = highest
    return adjusted


def compare(samples: Mapping[str, Sample], higher_is_better: bool) -> Comparison:
    """Holm's correction covers all pairs, because the data has chosen which method is best."""
    samples = {name: sample for name, sample in samples.items() if sample.by_seed}
    means = {name: fmean(sample.values) for name, sample in samples.items()}
    tested = [name for name, sample in samples.items() if len(sample.by_seed) >= MIN_SEEDS]
    best = (max if higher_is_better else min)(means, key=means.__getitem__, default="")
    pairs = list(combinations(tested, 2)) if len(tested) <= MAX_METHODS_FOR_ALL_PAIRS else []
    if not pairs and best in tested:
        pairs = [(best, other) for other in tested if other != best]
    untested = math.comb(len(tested), 2) - len(pairs)
    paired = [_are_paired(samples[a], samples[b]) for a, b in pairs]
    p_values = [
        t_test(samples[a].values, samples[b].values, is_paired)
        for (a, b), is_paired in zip(pairs, paired, strict=True)
    ]
    tests = [
        PairTest(a, b, is_paired, means[a] - means[b], p, adjusted)
        for (a, b), is_paired, p, adjusted in zip(
            pairs, paired, p_values, holm(p_values, untested), strict=True
        )
    ]
    tied = {name for name in means if abs(means[name] - means[best]) < NEGLIGIBLE}
    points = 100 if higher_is_better else -100
    gaps = {name: difference(samples[best], samples[name]).times(points) for name in tested}
    close = {name for name, gap in gaps.items() if gap.interval[1] < MARGIN} - tied
    untested_names = [name for name in samples if name not in tested]
    return Comparison(tests, tied if len(means) > 1 else set(), close, untested_names)


def _are_paired(first: Sample, second: Sample) -> bool:
    same_start = first.start is not None and first.start == second.start
    return same_start and first.by_seed.keys() == second.by_seed.keys()


def mean_ranks(columns: Sequence[Mapping[str, float]], higher_is_better: bool) -> dict[str, float]:
    """1 is best, and ties share their ranks. Every column must have the same methods."""
    means = np.array([[column[name] for name in columns[0]] for column in columns])
    # Rounded, so that scores which are equal but for their last bits tie.
    ranks = stats.rankdata((-means if higher_is_better else means).round(12), axis=1)
    return dict(zip(columns[0], ranks.mean(axis=0).tolist(), strict=True))
