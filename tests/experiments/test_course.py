import numpy as np
import pytest

from support.estimators import MemoryMonitor, blobs, small
from wacbench.cards.methods import MethodCard
from wacbench.datasets.shuffling import shuffled
from wacbench.experiments.shared import following
from wacbench.experiments.shared.open_settings import OpenDiWaC, OpenGeWaC
from wacbench.jobs.steps import JobInput
from wacbench.methods import DiWaC
from wacbench.transport import separation

X, _ = blobs()
AUTOENCODER = small(DiWaC).pretrain(X)
CARD = MethodCard(takes=["autoencoder", "monitor"])
WATCHED = [
    (following.diwac, OpenDiWaC, {"rate": 1e-2}),
    (following.gewac, OpenGeWaC, {"rate": 1e-2, "proportions": "learned"}),
]


def given(method, settings, monitor):
    return JobInput(X, 3, 0, "cpu", monitor, small(method, **settings), CARD, AUTOENCODER)


@pytest.mark.parametrize(("watch", "method", "settings"), WATCHED)
def test_watching_does_not_change_a_fit(watch, method, settings):
    watched = given(method, settings, MemoryMonitor())
    found = watch(watched, every=5, rows=100)
    plain = small(method, **settings).fit(X, autoencoder=AUTOENCODER)
    state = watched.monitor.stored["core"].arrays
    for name, value in plain.model_.state_dict().items():
        assert np.array_equal(state[f"state/{name}"], value), name
    assert found.arrays["steps"].tolist() == [0, 5, 10, 15, 20, 24]
    last = found.arrays["clusters"][found.arrays["sample"]]
    assert np.array_equal(found.arrays["snapshots"][-1], last)
    assert np.array_equal(shuffled(found.arrays["clusters"]), plain.labels_)


@pytest.mark.parametrize(("watch", "method", "settings"), WATCHED)
def test_a_resumed_trial_keeps_its_snapshots(watch, method, settings):
    whole = MemoryMonitor()
    expected = watch(given(method, settings, whole), every=3, rows=100).arrays
    stored, _ = whole.remains[-3]
    resumed = watch(given(method, settings, MemoryMonitor(stored)), every=3, rows=100)
    np.testing.assert_equal(resumed.arrays, expected)


def test_the_critics_estimate_lies_under_the_exact_objective():
    warm = given(OpenDiWaC, {"warmup_steps": 150, "warmup_rate": 1e-2}, MemoryMonitor())
    arrays = following.diwac(warm, every=24, rows=150, exact_rows=150).arrays
    assert arrays["exact"][-1] == pytest.approx(separation(X, arrays["snapshots"][-1]))
    assert 0.5 < arrays["estimate"][-1] / arrays["exact"][-1] < 1.02
