import numpy as np
import pytest
from sklearn import metrics

from support.records import record
from wacbench.analysis import statistics
from wacbench.analysis.cells import Cells
from wacbench.analysis.label_free import Geometry
from wacbench.analysis.scoring import flagged, score
from wacbench.analysis.statistics import Sample, compare
from wacbench.datasets.shuffling import shuffled
from wacbench.results.job import Job
from wacbench.results.record import Result


def sample(values, start=None):
    return Sample(dict(enumerate(map(float, values))), start)


def test_against_values_worked_out_by_hand():
    # With two degrees of freedom, the two-sided p of t is 1 - t / sqrt(2 + t^2).
    assert statistics.t_test([2, 4, 6], [1, 2, 3], paired=True) == pytest.approx(
        1 - (12 / 14) ** 0.5
    )
    assert statistics.t_test([2, 4, 6], [1, 1, 1], paired=False) == pytest.approx(
        1 - (6.75 / 8.75) ** 0.5
    )
    half = 0.95 * (2 / (1 - 0.95**2)) ** 0.5 / 3**0.5
    assert statistics.confidence_interval([1, 2, 3]) == pytest.approx((2 - half, 2 + half))
    columns = [{"a": 0.3, "b": 0.1 + 0.2, "c": 0.1}, {"a": 0.9, "b": 0.1, "c": 0.5}]
    assert statistics.mean_ranks(columns, True) == {"a": 1.25, "b": 2.25, "c": 2.5}
    assert statistics.mean_ranks(columns, False) == {"a": 2.75, "b": 1.75, "c": 1.5}


@pytest.mark.parametrize("seed", range(10))
def test_holm_is_the_closure_of_bonferronis_test(seed):
    p = np.random.default_rng(seed).random(5) ** 2
    subsets = [[i for i in range(5) if mask >> i & 1] for mask in range(1, 32)]
    closed = [max(min(1, len(s) * p[s].min()) for s in subsets if i in s) for i in range(5)]
    assert statistics.holm(p.tolist()) == pytest.approx(closed)


@pytest.mark.parametrize("n_seeds", [3, 5])
@pytest.mark.parametrize("shared_start", [False, True])
def test_equal_methods_are_told_apart_in_at_most_5_percent_of_tables(n_seeds, shared_start):
    generator, trials, any_pair = np.random.default_rng(0), 400, 0
    for _ in range(trials):
        start = 3 * generator.normal(size=n_seeds) * shared_start
        samples = {
            name: sample(start + generator.normal(size=n_seeds), "s" if shared_start else None)
            for name in "abcd"
        }
        found = compare(samples, True)
        any_pair += any(test.p_holm <= 0.05 for test in found.tests)
    margin = 2 * np.sqrt(0.05 * 0.95 / trials)
    assert 0.005 < any_pair / trials < 0.05 + margin


def test_pairing_finds_a_small_steady_gain():
    starts = np.array([0.5, 0.9, 0.6, 0.8])
    gained = starts + np.array([0.020, 0.021, 0.019, 0.02])
    for start in ("s", None):
        found = compare({"a": sample(starts, start), "b": sample(gained, start)}, True)
        assert (found.tests[0].p_holm < 0.05, found.tests[0].paired) == (bool(start),) * 2


def test_runs_are_paired_only_with_one_pretraining_source_processor_and_set_of_seeds():
    def runs(method, epochs=1, source="run", seeds=(0, 1, 2), processor="Zen 3"):
        trained = {"provenance": {"processor": processor}}
        for seed in seeds:
            run = record(0.5 + seed / 10, seed=seed, method=method)
            common = run.job.model_dump(include={"dataset", "seed"})
            pretraining = Job(**common, settings={"length": epochs})
            job = run.job.model_copy(update={"pretraining": pretraining})
            yield run.model_copy(update={"job": job, "source": source, "pretraining": trained})

    everything = [*runs("a"), *runs("b"), *runs("c", epochs=2), *runs("d", source="reference")]
    everything += [*runs("e", seeds=(0, 1, 3)), *runs("f", processor="Zen 5")]
    cells = Cells(everything, "cpu", {}, dict.fromkeys("abcdef"))
    tests = cells.comparison("hhar", "acc").tests
    assert [(test.first, test.second) for test in tests if test.paired] == [("a", "b")]


def test_a_large_grid_is_tested_against_its_best_alone_and_corrected_for_all_pairs():
    generator = np.random.default_rng(0)
    samples = {str(n): sample(n + generator.normal(0, 0.1, 5)) for n in range(100)}
    found = compare(samples, True)
    assert [test.first for test in found.tests] == ["99"] * 99
    surest = min(found.tests, key=lambda test: test.p)
    assert surest.p_holm == pytest.approx(surest.p * 100 * 99 / 2, rel=1e-9, abs=0)


def test_methods_without_spread():
    samples = {"a": sample([0.7] * 3), "b": sample([0.7] * 3), "c": sample([0.6] * 3)}
    assert (compare(samples, True).best, compare(samples, True).close) == ({"a", "b"}, set())


@pytest.mark.parametrize("sign", [1, -1])
def test_close_means_shown_to_be_close_and_not_too_noisy_to_tell(sign):
    scores = {"best": [98.3, 98.4, 98.5], "near": [97.4, 97.5, 97.6], "noisy": [20, 45, 97]}
    scores |= {"unsure": [96, 97.5, 99], "one run": [98.3]}
    found = compare({n: sample(sign * np.array(v) / 100) for n, v in scores.items()}, sign > 0)
    assert (found.best, found.close) == ({"best"}, {"near"})


def test_a_method_that_is_two_points_behind_is_seldom_called_close():
    tables = np.random.default_rng(0).normal([[0.8], [0.78]], 0.005, (400, 2, 4))
    close = [bool(compare({"a": sample(a), "b": sample(b)}, True).close) for a, b in tables]
    assert 0 < np.mean(close) < 0.05


def test_nothing_is_tested_against_the_best_when_the_best_has_too_few_seeds():
    found = compare({"a": sample([0.9]), "b": sample([0.1, 0.2, 0.3]), "c": sample([0] * 3)}, True)
    assert (found.close, found.too_few_seeds) == (set(), ["a"])


def test_noise_is_never_matched_to_a_class():
    labels = np.array([0, 0, 1, 1, 1])
    scores = score(labels, {"clusters": np.array([0, 0, -1, -1, -1])})
    assert (scores["acc"], scores["nmi"], scores["noise"]) == pytest.approx((0.4, 1, 0.6))
    assert score(labels, {"clusters": np.full(5, -1)})["acc"] == 0


def test_label_free_scores_are_scikit_learns_without_the_noise():
    generator = np.random.default_rng(0)
    X, clusters = generator.normal(size=(60, 3)), generator.integers(-1, 3, size=60)
    kept = X[clusters >= 0], clusters[clusters >= 0]
    assert Geometry(shuffled(X)).scores(clusters) == pytest.approx(
        {
            "silhouette": metrics.silhouette_score(*kept),
            "davies_bouldin": metrics.davies_bouldin_score(*kept),
        }
    )
    assert Geometry(X).scores(np.zeros(60, int)) == {}


@pytest.mark.parametrize(
    ("clusters", "classes", "status"),
    [
        ([93, 4, 3], [40, 30, 30], "collapsed"),
        ([89, 6, 5], [40, 30, 30], "ok"),
        ([93, 7], [91, 9], "ok"),
        ([99, 1], [85, 15], "collapsed"),
    ],
)
def test_a_giant_cluster_is_a_collapse_where_no_class_is_one(clusters, classes, status):
    run = Result(record(0.5), {}).updated(cluster_sizes=clusters)
    assert flagged(np.repeat(range(len(classes)), classes), run).record.status == status
    assert flagged(None, run).record.status == "ok"
