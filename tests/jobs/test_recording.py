import numpy as np
import pytest
import scipy.sparse
import torch
from scipy.spatial.distance import pdist

from support.estimators import REFINING, STANDALONE, blobs, small
from wacbench.jobs.checkpoints import CheckpointingMonitor
from wacbench.jobs.recording import RecordingMonitor, principal_components
from wacbench.methods import DEC
from wacbench.nn.monitor import SNAPSHOT_ROWS
from wacbench.results.history import read_history, write_history

X = blobs()[0]


def plain(history):
    return {
        name: (stage.last_step, stage.losses, {k: v.tolist() for k, v in stage.snapshots.items()})
        for name, stage in history.stages.items()
    }


@pytest.mark.parametrize("method", [*REFINING, *STANDALONE])
def test_recording_changes_no_weight(method):
    monitor = RecordingMonitor(len(X))
    monitor.read_every = 4
    recorded = small(method).fit(X, monitor=monitor)
    expected = small(method).fit(X).model_.state_dict()
    torch.testing.assert_close(recorded.model_.state_dict(), expected, rtol=0, atol=0)
    last = monitor.history.stages[recorded.fit_facts_["stages"][-1]["name"]]
    assert len(last.snapshots) > 2
    assert last.last_step == recorded.fit_facts_["stages"][-1]["steps"]


def test_a_snapshot_is_what_a_fit_of_that_length_predicts():
    monitor, noise = RecordingMonitor(len(X)), np.random.default_rng(0).random(X.shape)
    small(DEC, rate=3.0).fit(noise, monitor=monitor)
    snapshots = monitor.history.stages["cluster"].snapshots
    assert list(snapshots) == [0, 8, 16, 24]
    assert not np.array_equal(snapshots[0], snapshots[16])
    for step in (0, 16):
        shorter = small(DEC, rate=3.0, max_steps=step)
        assert np.array_equal(snapshots[step], shorter.fit_predict(noise))


def test_a_resumed_fit_has_its_whole_history(tmp_path, monkeypatch):
    class Killed(CheckpointingMonitor):
        def progress(self, stage, step, steps, losses):
            if (stage, step) == ("cluster", 24):
                raise KeyboardInterrupt

    monkeypatch.setenv("WACBENCH_CHECKPOINT_SECONDS", "0")
    with pytest.raises(KeyboardInterrupt):
        small(DEC).fit(X, monitor=Killed(tmp_path, "job", len(X)))
    resumed, whole = CheckpointingMonitor(tmp_path, "job", len(X)), RecordingMonitor(len(X))
    for monitor in (resumed, whole):
        small(DEC).fit(X, monitor=monitor)
    write_history(tmp_path / "record.json", resumed.history)
    assert plain(read_history(tmp_path / "record.json")) == plain(whole.history)


def test_a_long_run_keeps_few_points_and_their_means():
    monitor, asked = RecordingMonitor(SNAPSHOT_ROWS + 5), []

    def clusters():
        asked.append(step)
        return np.arange(SNAPSHOT_ROWS + 5) % 7

    for step in range(5000):
        monitor.record(step, loss={"a": step}, clusters=clusters)
    stage = monitor.history.stages["training"]
    first, last, mean, count = np.transpose(stage.losses["a"])
    assert (len(first) < 300, count.sum(), last[-1]) == (True, 5000, 4999)
    assert mean == pytest.approx((first + last) / 2)
    assert asked == list(stage.snapshots)
    assert len(asked) < 60
    assert np.array_equal(stage.snapshots[0], np.arange(SNAPSHOT_ROWS) % 7)


def test_a_loss_may_be_a_tensor_in_training():
    monitor = RecordingMonitor(2)
    loss = torch.ones(1, dtype=torch.bfloat16, requires_grad=True) * 1.5
    monitor.record(3, loss=loss, clusters=torch.tensor([1, 0]))
    assert plain(monitor.history) == {"training": (3, {"loss": [[3, 3, 1.5, 1]]}, {3: [1, 0]})}


@pytest.mark.parametrize(
    ("step", "given", "message"),
    [
        (0, {}, "step 0 after step 1"),
        (2, {"loss": [1, 2]}, "a number as a loss"),
        (2, {"loss": {"a": "low"}}, "a number as a loss"),
        (2, {"clusters": [0, 1]}, "one cluster for each of the 3 rows"),
    ],
)
def test_mistakes_in_a_call(step, given, message):
    monitor = RecordingMonitor(3)
    monitor.record(1)
    with pytest.raises(ValueError, match=message):
        monitor.record(step, **given)


def test_a_faulty_embedding_is_only_left_out(caplog):
    monitor = RecordingMonitor(3)
    monitor.record_embedding(lambda: np.full((3, 2), np.nan))
    assert monitor.history.embedding is None
    assert "left out of the figures" in caplog.text


@pytest.mark.parametrize("form", [np.array, scipy.sparse.csr_matrix])
def test_principal_components_keep_the_distances_in_a_plane(form):
    generator = np.random.default_rng(0)
    rows = generator.random((30, 2)) @ generator.random((2, 9))
    points = principal_components(form(rows), 2)
    assert points.shape == (30, 2)
    assert pdist(points) == pytest.approx(pdist(rows), abs=1e-4)
