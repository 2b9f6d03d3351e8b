import pytest

from wacbench.analysis.verdicts import Outcome, judge_accuracy, judge_statement, tally

SHORT = "short on a shortened schedule"


def judged(percentages, budget="cpu", start=0, **facts):
    runs = [Outcome({"acc": p / 100, "acc_start": start / 100}, **facts) for p in percentages]
    return judge_accuracy("a claim", 90, runs, budget)


@pytest.mark.parametrize(
    ("percentages", "verdict"),
    [
        ([], "not run"),
        ([89.1], "reproduced"),
        ([90.9, 90.9], "reproduced"),
        ([91.1, 91.1], "exceeded"),
        ([88.9, 88.9], SHORT),
        # A standard deviation of 2, and so a tolerance of 4.
        ([84.1, 86.1, 88.1], "reproduced"),
        ([83.9, 85.9, 87.9], SHORT),
        ([92.1, 94.1, 96.1], "exceeded"),
    ],
)
def test_the_tolerance_is_one_point_or_two_deviations(percentages, verdict):
    assert judged(percentages).verdict == verdict


def test_a_verdict_that_rests_on_the_spread_says_so():
    claim = judged([84.1, 86.1, 88.1])
    assert claim.measured == "86.10 ± 2.00 (n=3)"
    assert "only by its spread: the best seed has 88.10" in claim.evidence
    assert "only by its spread" not in judged([89.5, 89.7]).evidence
    assert tally([claim, judged([89.5, 89.7]), judged([])]) == (
        "3 claims: 2 reproduced, 1 not run. "
        "Of those reproduced, a wide spread alone earns the verdict for 1."
    )


@pytest.mark.parametrize(
    ("facts", "reason"),
    [
        ({"collapsed": True}, "2 of 2 collapsed"),
        ({"stopped_because": "assignments stable"}, "2 of 2 converged"),
        ({"start": 75}, "2 of 2 ended below the start"),
        ({"neural": False}, "no schedule to shorten"),
        ({"budget": "paper"}, "-19.50 points"),
    ],
)
def test_what_loses_the_excuse_of_the_schedule(facts, reason):
    assert judged([70, 71], start=60).verdict == SHORT
    claim = judged([70, 71], **facts)
    assert claim.verdict == "not reproduced"
    assert reason in claim.evidence


def test_failed_runs_are_counted_and_have_no_excuse():
    failed, low, right = Outcome({}), Outcome({"acc": 0.7}), Outcome({"acc": 0.9})
    assert judge_accuracy("", 90, [failed], "cpu").verdict == "not reproduced"
    assert judge_accuracy("", 90, [failed, low], "cpu").verdict == "not reproduced"
    assert judge_accuracy("", 90, [failed, low, low], "cpu").verdict == SHORT
    assert "1 of 2 failed" in judge_accuracy("", 90, [failed, right], "cpu").evidence


@pytest.mark.parametrize(
    ("held", "options", "verdict"),
    [
        (8, {}, "reproduced"),
        (7, {}, "not reproduced"),
        (7, {"excused": True}, SHORT),
        (9, {"needed": 1}, "not reproduced"),
    ],
)
def test_a_statement_must_hold_usually_or_always(held, options, verdict):
    assert judge_statement("", "", [n < held for n in range(10)], **options).verdict == verdict
