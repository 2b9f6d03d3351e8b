import numpy as np
import pytest

from support.estimators import MemoryMonitor, blobs
from wacbench.experiments.identities import trial as identities
from wacbench.experiments.mixture import trial as mixture
from wacbench.experiments.separation import trial as separation
from wacbench.jobs.steps import TRUE_CLASSES, JobInput

X, LABELS = blobs()


def test_the_outlier_example_has_the_values_worked_out_by_hand():
    alpha, beta, total = 1e4, 2e4, 3e4 + 1
    good = (9 * alpha + 109) / (alpha + 1)
    bad = (100 * alpha + 109 * beta) / (alpha + beta)
    expected = {
        "unnormalised/good": good,
        "unnormalised/bad": bad,
        "normalised/good": 2 * (alpha + 1) * beta / total**2 * good,
        "normalised/bad": 2 * (alpha + beta) / total**2 * bad,
    }
    assert identities.outlier_example(np.random.default_rng(0)) == pytest.approx(expected, rel=1e-4)


def test_partitions_are_measured_on_the_same_rows():
    partitions = {TRUE_CLASSES: LABELS, "renamed": (LABELS + 1) % 3, "merged": LABELS // 2}
    given = JobInput(X, 3, 0, "cpu", MemoryMonitor(), partitions=partitions)
    facts = separation.measure(given, sizes=[60, 120], critic_hidden=[16], steps=200).facts
    exact = facts["exact"]
    assert exact["renamed"] == pytest.approx(exact[TRUE_CLASSES])
    assert exact[TRUE_CLASSES][1] > exact["merged"][1] > exact["shuffled labels"][1] > 0
    assert all(facts["critics"][name] < 1.02 * values[1] for name, values in exact.items())
    assert facts["accuracy"]["merged"] == pytest.approx(2 / 3)


def test_the_wasserstein_fit_finds_unequal_weights():
    random = np.random.default_rng(0)
    points = random.normal(size=(2000, 2)) * 0.4 + np.outer(random.random(2000) < 0.3, [3, 0])
    given = JobInput(points.astype(np.float32), 2, 0, "cpu", MemoryMonitor())
    found = mixture.fit(given, "groupsort", steps=600)
    distance = found.facts["distance"]
    assert distance["wasserstein"] < (distance["start"] + distance["em"]) / 2
    weights, means = found.arrays["wasserstein/weights"], found.arrays["wasserstein/means"]
    assert weights[means[:, 0].argmax()] == pytest.approx(0.3, abs=0.1)
