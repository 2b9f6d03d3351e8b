import numpy as np
import pytest
from scipy import stats

from wacbench.analysis.statistics import Estimate
from wacbench.analysis.verdicts import Outcome, judge_gain, judge_score, judge_statement, tally
from wacbench.cards.published import Figure

SHORT = "short on a shortened schedule"
NINETY, BEST = Figure(value=90), Figure(value=90, best_of=20)


def judged(percentages, budget="cpu", start=0, **facts):
    runs = [Outcome({"acc": p / 100, "acc_start": start / 100}, **facts) for p in percentages]
    return judge_score("a claim", NINETY, runs, budget)


@pytest.mark.parametrize(
    ("percentages", "verdict"),
    [
        ([], "not run"),
        ([90], "inconclusive"),
        ([50, 50], "inconclusive"),
        ([88.1] * 3, "reproduced"),
        ([91.9] * 3, "reproduced"),
        ([92.1] * 3, "exceeded"),
        ([87.9] * 3, SHORT),
        # A standard deviation of 1, and so an interval of 2.48 either way.
        ([89.5, 90.5, 91.5], "reproduced"),
        ([89.4, 90.4, 91.4], "inconclusive"),
        ([84.6, 85.6, 86.6], "inconclusive"),
        ([84.5, 85.5, 86.5], SHORT),
        ([90, 90, 60], "inconclusive"),
    ],
)
def test_the_interval_of_the_mean_is_set_against_two_points(percentages, verdict):
    assert judged(percentages).verdict == verdict


@pytest.mark.parametrize("deviation", [1, 5, 15])
def test_no_amount_of_noise_earns_a_method_that_is_short_its_verdict(deviation):
    runs = np.random.default_rng(0).normal(87.9, deviation, (400, 5))
    assert np.mean([judged(run).verdict in ("reproduced", "exceeded") for run in runs]) < 0.04


def test_a_published_best_has_ours_beside_it():
    runs = [Outcome({"acc": acc}) for acc in (0.7,) * 9 + (0.89,)]
    assert judge_score("", NINETY, runs, "paper").verdict == "not reproduced"
    claim = judge_score("", BEST, runs, "paper")
    assert claim.verdict == "inconclusive"
    assert "best of 20, and our best of 10, chosen with labels, is 89.00" in claim.evidence
    assert judge_score("", BEST, runs[:9], "paper").verdict == "not reproduced"
    assert tally([claim, claim, judged([])]) == "3 claims: 2 inconclusive, 1 not run."


@pytest.mark.parametrize(
    ("gains", "verdict"),
    [
        ([1, 2, 3, 2], "reproduced"),
        ([1, 1, 1, 1, -9], "inconclusive"),
        ([5], "inconclusive"),
        ([-1, -2, -3, -2], "not reproduced"),
    ],
)
def test_a_gain_must_be_clear_of_zero(gains, verdict):
    assert judge_gain("", None, Estimate.of(gains)).verdict == verdict


@pytest.mark.parametrize(
    ("middle", "verdict"),
    [
        # The interval is 2.48 either way, and the published gain is 15.9.
        (1, "not reproduced"),
        (3, "right sign, but smaller"),
        (11.4, "right sign, but smaller"),
        (11.5, "right sign, size unclear"),
        (16.3, "right sign, size unclear"),
        (16.4, "reproduced"),
        (20.4, "exceeded"),
    ],
)
def test_a_gain_of_the_right_sign_must_also_have_the_right_size(middle, verdict):
    assert judge_gain("", 15.9, Estimate.of([middle - 1, middle, middle + 1])).verdict == verdict


def test_a_published_spread_widens_the_interval_as_in_welchs_test():
    ours, theirs = [86, 87, 87.5, 86.5], [84, 90, 96, 88, 92]
    runs = [Outcome({"acc": value / 100}) for value in ours]
    figure = Figure(value=90, sd=np.std(theirs, ddof=1), runs=5)
    low, high = stats.ttest_ind(ours, theirs, equal_var=False).confidence_interval()
    claim = judge_score("", figure, runs, "paper")
    assert (claim.verdict, claim.published) == ("inconclusive", "90.00 ± 4.47 (n=5)")
    assert f"interval {low:+.2f} to {high:+.2f}" in claim.evidence
    assert judge_score("", NINETY, runs, "paper").verdict == "not reproduced"


@pytest.mark.parametrize(
    ("score", "published", "ours", "verdict"),
    [
        ("nce", 20, 0.15, "exceeded"),
        ("nce", 20, 0.25, "not reproduced"),
        ("silhouette", 0.5, 0.49, "reproduced"),
        ("silhouette", 0.5, 0.47, "not reproduced"),
        ("davies_bouldin", 1.2, 1.3, "not reproduced"),
    ],
)
def test_each_score_has_its_own_direction_and_scale(score, published, ours, verdict):
    runs = [Outcome({score: ours})] * 3
    assert judge_score("", Figure(value=published), runs, "paper", score).verdict == verdict


@pytest.mark.parametrize(
    ("facts", "reason"),
    [
        ({"collapsed": True}, "3 of 3 collapsed"),
        ({"stopped_because": "assignments stable"}, "3 of 3 converged"),
        ({"start": 75}, "3 of 3 ended below the start"),
        ({"neural": False}, "no schedule to shorten"),
        ({"budget": "paper"}, "-19.50 points"),
    ],
)
def test_what_loses_the_excuse_of_the_schedule(facts, reason):
    assert judged([70, 70.5, 71], start=60).verdict == SHORT
    claim = judged([70, 70.5, 71], **facts)
    assert claim.verdict == "not reproduced"
    assert reason in claim.evidence


def test_failed_runs_are_counted_and_have_no_excuse():
    failed, low, right = Outcome({}), Outcome({"acc": 0.7}), Outcome({"acc": 0.9})
    assert judge_score("", NINETY, [failed], "cpu").verdict == "not reproduced"
    assert judge_score("", NINETY, [failed, low] * 3, "cpu").verdict == "not reproduced"
    assert judge_score("", NINETY, [failed, low, low, low], "cpu").verdict == SHORT
    match = judge_score("", NINETY, [failed, right, right, right], "cpu")
    assert (match.verdict, "1 of 4 failed" in match.evidence) == ("inconclusive", True)


@pytest.mark.parametrize(
    ("held", "options", "verdict"),
    [
        (8, {}, "reproduced"),
        (7, {}, "not reproduced"),
        (7, {"undertrained": True}, SHORT),
        (10, {"n_trials": 2}, "inconclusive"),
        (9, {"mathematical": True}, "not reproduced"),
    ],
)
def test_a_statement_must_hold_usually_or_always(held, options, verdict):
    assert judge_statement("", "", [n < held for n in range(10)], **options).verdict == verdict
