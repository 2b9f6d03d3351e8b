import numpy as np
import pytest
from scipy import stats

from wacbench.gate.baseline import judge_means
from wacbench.gate.expectations import Expectations, write_expectations
from wacbench.gate.paired import Rule, Runs, is_settled, judge_runs, looks, partition_digest
from wacbench.gate.signals import Signal
from wacbench.yaml_files import read_model


def runs(accuracy, ari=None, collapsed=(), version=1):
    accuracy = [None if score is None else float(score) for score in accuracy]
    return Runs(
        accuracy=accuracy,
        ari=accuracy if ari is None else list(map(float, ari)),
        collapsed=[int(seed in collapsed) for seed in range(len(accuracy))],
        predictions=[version] * len(accuracy),
    )


def verdicts(then, now, is_last=True, **rule):
    findings = judge_runs("c", then, now, Rule(**rule), is_last)
    return {finding.name[2:]: finding.verdict for finding in findings if finding.verdict != "holds"}


def fails(then, now, first):
    for seeds in looks(first, len(then)):
        found = judge_runs(
            "c", runs(then), runs(now[:seeds], version=2), Rule(), seeds == len(then)
        )
        if is_settled(found):
            break
    return any(finding.fails for finding in found)


@pytest.mark.parametrize("first", [1, 10])
def test_with_a_spread_of_5_points_a_fall_of_5_is_caught_and_false_alarms_are_rare(first):
    tables = np.random.default_rng(first).normal(75, 5.3, (200, 2, 64))
    assert sum(fails(then, now - 5, first) for then, now in tables) >= 180
    assert sum(fails(then, now, first) for then, now in tables) <= 2


@pytest.mark.parametrize("fall", np.linspace(2, 9, 15))
def test_the_verdict_is_that_of_scipys_paired_test(fall):
    then, now = np.random.default_rng(0).normal([[75], [75 - fall]], 4, (2, 16))
    is_lower = stats.ttest_rel(now, then, alternative="less").pvalue < 0.001
    assert (verdicts(runs(then), runs(now, version=2)).get("accuracy") == "worse") == is_lower


def test_pairing_finds_a_small_fall_within_a_wide_spread_but_the_floor_holds():
    then = np.linspace(40, 90, 16)
    assert verdicts(runs(then), runs(then - 2, version=2)) == {"accuracy": "worse", "ari": "worse"}
    assert verdicts(runs(then), runs(then - 1, version=2)) == {}
    rise = runs(then + 2, then, version=2)
    assert verdicts(runs(then), rise) == {"accuracy": "better"}
    assert verdicts(runs(then), rise, either_way=True) == {"accuracy": "moved"}


def test_identical_predictions_pass_at_once_and_a_few_others_settle_nothing():
    assert verdicts(runs([70] * 64), runs([70]), is_last=False) == {"predictions": "identical"}
    assert not is_settled(
        judge_runs("c", runs([70] * 64), runs([70] * 3, version=2), Rule(), False)
    )
    assert (looks(3, 64), looks(20, 50), looks(9, 5)) == ([3, 16, 32, 64], [20, 32, 50], [5])


def test_at_its_cap_it_says_what_fall_it_could_have_missed():
    generator = np.random.default_rng(0)
    then, now = generator.normal(60, 12, (2, 16))
    finding = judge_runs("c", runs(then), runs(now, version=2), Rule(), True)[0]
    assert finding.verdict == "cannot tell"
    stated = float(finding.remark.split()[-2])
    rises = generator.normal(-stated, np.std(now - then, ddof=1), (2000, 16))
    caught = stats.ttest_1samp(rises, 0, axis=1, alternative="less").pvalue < 0.001
    assert caught.mean() == pytest.approx(0.9, abs=0.03)


def test_a_better_accuracy_hides_no_fall_of_ari_no_collapse_and_no_failure():
    then = runs([57] * 16, [10] * 16)
    assert verdicts(then, runs([80] * 16, [0] * 16, version=2))["ari"] == "worse"
    assert verdicts(then, runs([57] * 16, [10] * 16, [7], 2)) == {"collapsed runs": "worse"}
    assert verdicts(then, runs([None] + [57] * 15, [10] * 16, (), 2)) == {"failed runs": "worse"}


def test_a_method_that_sometimes_collapses_fails_only_if_it_does_so_more_often():
    then = runs([57] * 32, collapsed=[0, 1, 2])
    assert verdicts(then, runs([57] * 32, collapsed=[4, 5, 6], version=2)) == {}
    more = runs([57] * 32, collapsed=[4, 5, 6, 7], version=2)
    assert verdicts(then, more) == {"collapsed runs": "cannot tell"}
    always = verdicts(runs([None, *[57] * 5]), runs([None] * 6, version=2))
    assert always["failed runs"] == "worse"
    often = runs([57] * 32, collapsed=range(20), version=2)
    assert verdicts(then, often) == {"collapsed runs": "worse"}


def test_the_numbers_of_clusters_are_no_part_of_a_partition_but_noise_is():
    def of(*clusters):
        return partition_digest({"clusters": np.array(clusters)})

    assert of(0, 0, 1, -1) == of(5, 5, 2, -1)
    assert len({of(0, 0, 1, -1), of(0, 0, 1, 2), of(0, 1, 1, -1), of(-1, -1, 0, 1)}) == 4


@pytest.mark.parametrize(
    ("now", "tolerance", "verdict"),
    [
        (runs([57.17] * 3), 30, "holds"),
        (runs([57.17] * 3, collapsed=[0]), 1.5, "holds"),
        (runs([50] * 3), 1.5, "worse"),
        (runs([80] * 3), 1.5, "better"),
        (runs([80] * 3, collapsed=[0, 1, 2]), 30, "worse"),
        (runs([40] * 3), 30, "cannot tell"),
        (runs([None] * 3), 30, "worse"),
    ],
)
def test_a_baseline_of_means(now, tolerance, verdict):
    expected = {"c/accuracy": Signal(values=[57.17], tolerance=tolerance)}
    assert [finding.verdict for finding in judge_means(expected, {"c": now})] == [verdict]


@pytest.mark.parametrize("cell", ["digits/m:M", "a: b #c/\x1b é" + "x" * 200, "1e3"])
def test_a_baseline_is_read_as_it_was_written(tmp_path, cell):
    written = {f"{cell}/m": runs([1e-2, None, -3])}
    write_expectations(tmp_path / "b.yaml", runs=written, made_for={"data": {cell: "12e345678901"}})
    stored = read_model(tmp_path / "b.yaml", Expectations)
    assert (stored.runs, stored.made_for) == (written, {"data": {cell: "12e345678901"}})
