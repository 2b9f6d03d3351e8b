from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from wacbench.analysis.ranks import (
    Match,
    fewest_datasets,
    groups_not_told_apart,
    matches,
    mean_rank_interval,
    ranks_in_field,
)


def table(n_methods, n_datasets, seed=0):
    """With many ties."""
    scores = np.random.default_rng(seed).integers(0, 6, (n_methods, n_datasets)) / 5
    return pd.DataFrame(scores, list("abcdefgh"[:n_methods]))


def test_the_field_has_the_usual_ranks_and_a_copy_of_a_method_has_that_ones():
    scores = table(5, 9)
    scores.loc["copy"], scores.loc["perfect"] = scores.loc["b"], 2
    ranks = ranks_in_field(scores, list("abcde"))
    assert ranks[:5].to_numpy() == pytest.approx(stats.rankdata(-scores[:5], axis=0))
    assert ranks.loc["copy"].tolist() == ranks.loc["b"].tolist()
    assert set(ranks.loc["perfect"]) == {0.5}


def test_the_interval_is_scipys_percentile_bootstrap():
    ranks = ranks_in_field(table(4, 30), list("abcd"))
    low, high = mean_rank_interval(ranks)
    expected = stats.bootstrap([ranks], np.mean, axis=1, method="percentile", rng=1)
    assert low.tolist() == pytest.approx(expected.confidence_interval.low, abs=0.06)
    assert high.tolist() == pytest.approx(expected.confidence_interval.high, abs=0.06)


def test_a_match_worked_out_by_hand():
    scores = pd.DataFrame([[0.9, 0.8, 0.7, 0.5, 0.1], [0.5, 0.5, 0.5, 0.5, 0.2]], ["a", "b"])
    (match,) = matches(scores, [("a", "b")])
    assert (match.wins, match.ties, match.losses) == (3, 1, 1)
    assert match.mean_gap == pytest.approx(0.16)
    # The one loss is the smallest gap. Of the 16 ways to sign four ranks, four are as uneven.
    assert match.p_holm == pytest.approx(4 / 16)


def test_fewer_but_larger_wins_put_a_method_ahead():
    gaps = np.concatenate([-np.arange(1, 34) / 1000, np.arange(34, 65) / 100])
    (match,) = matches(pd.DataFrame([gaps, 0 * gaps], ["a", "b"]), [("a", "b")])
    assert (match.wins, match.losses, match.is_ahead, match.p_holm < 0.05) == (31, 33, True, True)


@pytest.mark.parametrize("n_methods", [2, 3, 8])
def test_the_fewest_data_sets_are_those_on_which_a_clean_sweep_first_counts(n_methods):
    def best_p(n_datasets):
        scores = np.outer(np.arange(n_methods), 1 + np.arange(n_datasets))
        return min(match.p_holm for match in matches(pd.DataFrame(scores), pairs))

    pairs = list(combinations(range(n_methods), 2))
    needed = fewest_datasets(len(pairs))
    assert best_p(needed) <= 0.05 < best_p(needed - 1)


@pytest.mark.parametrize("seed", range(10))
def test_two_methods_share_a_group_just_if_they_are_not_told_apart(seed):
    methods, random = list("abcdefgh"), np.random.default_rng(seed)
    tested = [
        Match(a, b, 0, 0, 0, 0, True, random.random() / 8) for a, b in combinations(methods, 2)
    ]
    groups = groups_not_told_apart(methods, tested)
    for match in tested:
        together = any({match.first, match.second} <= set(group) for group in groups)
        assert together == (match.p_holm > 0.05)
