"""Ranks and tests over data sets. Each table of scores has methods down and data sets across."""

import math
import warnings
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import stats

from wacbench.analysis.statistics import ALPHA, holm

RESAMPLES = 2000
# Scores that agree to so many digits are tied.
DIGITS = 12


@dataclass(frozen=True)
class Match:
    """Of the first method against the second, over the data sets."""

    first: str
    second: str
    wins: int
    ties: int
    losses: int
    mean_gap: float
    # Whether the wins outweigh the losses in the test, which ranks the gaps by their size.
    is_ahead: bool
    p_holm: float


def ranks_in_field(scores: pd.DataFrame, field: Sequence[str]) -> pd.DataFrame:
    """A method of the field gets its usual rank among those: 1 is best, and ties share theirs.

    Any other method gets the rank halfway between the two that it falls between, which is 0.5 if
    it beats them all. So it changes no rank but its own.
    """
    own, rivals = scores.round(DIGITS).to_numpy(), scores.loc[list(field)].round(DIGITS).to_numpy()
    better = (rivals[None] > own[:, None]).sum(axis=1)
    tied = (rivals[None] == own[:, None]).sum(axis=1)
    return pd.DataFrame(0.5 + better + tied / 2, scores.index, scores.columns)


def mean_rank_interval(ranks: pd.DataFrame) -> tuple["pd.Series[float]", "pd.Series[float]"]:
    """The middle 95% of the mean rank, over draws of the data sets with replacement."""
    n_datasets = ranks.shape[1]
    shares = np.full(n_datasets, 1 / n_datasets)
    counts = np.random.default_rng(0).multinomial(n_datasets, shares, RESAMPLES)
    means = (ranks @ pd.DataFrame(counts.T, ranks.columns)).astype(float) / n_datasets
    return means.quantile(ALPHA / 2, axis=1), means.quantile(1 - ALPHA / 2, axis=1)


def matches(scores: pd.DataFrame, pairs: Sequence[tuple[str, str]]) -> list[Match]:
    """Wilcoxon's signed-rank test of each pair, with Holm's correction over all of them."""
    rounded = scores.round(DIGITS)
    gaps = [(rounded.loc[a] - rounded.loc[b]).round(DIGITS).to_numpy() for a, b in pairs]
    p_values = holm([_signed_rank_p(gap[gap != 0]) for gap in gaps])
    found = []
    for (first, second), gap, p in zip(pairs, gaps, p_values, strict=True):
        wins, ties, losses = int(sum(gap > 0)), int(sum(gap == 0)), int(sum(gap < 0))
        signed_ranks = np.sign(gap[gap != 0]) * stats.rankdata(abs(gap[gap != 0]))
        is_ahead = bool(signed_ranks.sum() > 0)
        found.append(Match(first, second, wins, ties, losses, gap.mean(), is_ahead, p))
    return found


def fewest_datasets(n_pairs: int) -> int:
    """With fewer, none of so many corrected tests can reject: n wins of n have a p of 2 / 2^n."""
    return math.ceil(math.log2(2 * n_pairs / ALPHA))


def groups_not_told_apart(methods: Sequence[str], tested: Sequence[Match]) -> list[list[str]]:
    """The largest groups in which no pair differs. Two methods share one just if they do not.

    This is the insert-and-absorb algorithm of Piepho (2004).
    """
    groups = {frozenset(methods)}
    for pair in ({match.first, match.second} for match in tested if match.p_holm <= ALPHA):
        whole = {group for group in groups if not pair <= group}
        groups = whole | {group - {method} for group in groups - whole for method in pair}
        groups = {group for group in groups if not any(group < other for other in groups)}
    places = sorted(sorted(map(methods.index, group)) for group in groups if len(group) > 1)
    return [[methods[place] for place in group] for group in places]


def _signed_rank_p(gaps: "np.ndarray") -> float:
    if not len(gaps):
        return 1.0
    with warnings.catch_warnings():
        # Ties are ordinary here: several methods solve the same data set.
        warnings.simplefilter("ignore")
        # With tied gaps SciPy would go through every permutation, which takes seconds.
        return float(stats.wilcoxon(gaps, method="exact").pvalue)
