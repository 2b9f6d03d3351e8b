"""One small suite, run in this process, with a user's class that supplies every figure."""

import sys
from contextlib import chdir

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import pdist
from sklearn.metrics import silhouette_score

from support.estimators import blobs
from wacbench.analysis.histories import projected
from wacbench.analysis.reference import add_results
from wacbench.engine import outputs
from wacbench.engine.request import plan_from
from wacbench.errors import WacbenchError
from wacbench.jobs.running import run_task
from wacbench.metrics import accuracy
from wacbench.report.paths import FIGURES
from wacbench.results.history import History, write_history
from wacbench.results.store import reference_store

X, LABELS = blobs(60, 4)
TYPES = np.where(np.arange(60) % 10, np.array(["a", "$b", "=c$"])[LABELS], "unknown")
METHOD = """
import numpy as np

class Cuts:
    def fit_predict(self, X, monitor):
        for step in range(3):
            monitor.record(step, loss={"fit": 1 / (1 + step)}, clusters=X[:, step] > X[:, 3])
        self.embedding_ = X[:, :2]
        return X[:, 0] > X[:, 1]
"""
SUITE = """
datasets: [cells.csv]
label_column: type
unlabelled: "unknown"
scale: none
clusters: 2-4
seeds: 2
budget: quick
device: cpu
methods: [kmeans]
variants:
  mine: {class: "cuts.py:Cuts", title: "<i>$\\\\x$"}
"""


def run(options):
    plan = plan_from(options, "quick")
    for card, prepared in plan.data.values():
        prepared.ensured(card)
    for task in plan.tasks.values():
        run_task(task, task.files)
    return plan


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    root = tmp_path_factory.mktemp("figures")
    pd.DataFrame(X).add_prefix("f").assign(type=TYPES).to_csv(root / "cells.csv", index=False)
    (root / "cuts.py").write_text(METHOD)
    (root / "suite.yaml").write_text(SUITE)
    with chdir(root), pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "path", sys.path.copy())
        patch.setattr(sys, "dont_write_bytecode", sys.dont_write_bytecode)
        plan = run({"suite": "suite.yaml"})
        outputs.score(plan, root / "scores.json")
        outputs.report(plan, root / "scores.json")
    return plan.store.folder


def numbers(folder, name):
    return pd.read_csv(folder / f"figures/cells.csv/{name}.csv", keep_default_na=False)


def test_each_figure_is_in_the_page_and_in_files(folder):
    page = (folder / "report.html").read_text(encoding="utf-8")
    assert page.count('src="data:image/png') == len(FIGURES)
    assert "<i>" not in page
    for name in FIGURES:
        assert (folder / f"figures/cells.csv/{name}.pdf").read_bytes().startswith(b"%PDF")


def test_the_curves_are_the_recorded_losses_and_the_accuracy_of_the_recorded_clusters(folder):
    losses, scores = (numbers(folder, name).query("seed == 1") for name in ("loss", "accuracy"))
    assert losses["value"].tolist() == pytest.approx([1, 1 / 2, 1 / 3], abs=1e-6)
    found = [X[:, step] > X[:, 3] for step in range(3)] + [X[:, 0] > X[:, 1]]
    expected = [
        accuracy(LABELS[TYPES != "unknown"], clusters[TYPES != "unknown"]) for clusters in found
    ]
    assert scores["value"].tolist() == pytest.approx(expected, abs=1e-6)
    assert scores[["stage", "step"]].to_numpy().tolist()[-2:] == [["training", 2], ["final", 2]]


def test_each_point_of_an_embedding_has_its_own_rows_cluster_and_class(folder):
    points = numbers(folder, "embedding").query("method.str.startswith('<i>')").sort_values("row")
    assert points[["x", "y"]].to_numpy() == pytest.approx(X[:, :2], abs=1e-5)
    assert points["cluster"].tolist() == (X[:, 0] > X[:, 1]).tolist()
    assert points["class"].tolist() == [{"unknown": "", "=c$": "'=c$"}.get(t, t) for t in TYPES]


def test_several_values_of_k_get_label_free_scores_beside_the_labels(folder):
    runs = pd.read_csv(folder / "runs.csv").query("seed == 0").set_index("method")
    assert list(runs.index) == ["kmeans (K=2)", "kmeans (K=3)", "kmeans (K=4)", "mine"]
    best = silhouette_score(X, LABELS)
    assert runs.loc["kmeans (K=3)", ["acc", "silhouette"]].tolist() == pytest.approx([1, best])
    table = (folder / "table1.md").read_text(encoding="utf-8").split("## Silhouette")[1]
    row = next(line for line in table.splitlines() if "k-means" in line).split("|")[2:-1]
    assert [text.strip()[:7] for text in row][1::2] == [f"**{best:.3f}", "-"]
    means = numbers(folder, "choosing-k").query("score == 'silhouette'")
    assert means["mean"].tolist()[1] == pytest.approx(best, abs=1e-5)


def test_a_figures_file_overwrites_no_input(tmp_path):
    (taken := tmp_path / "figures/loss.csv/loss.csv").parent.mkdir(parents=True)
    np.savetxt(taken, X, delimiter=",")
    with pytest.raises(WacbenchError, match="would be overwritten"):
        plan_from({"datasets": [taken], "methods": "gmm", "clusters": 2, "out": tmp_path}, "quick")


def test_the_reference_takes_in_no_history(tmp_path, monkeypatch):
    # This checkout may be modified.
    monkeypatch.setattr("wacbench.analysis.reference.objection_to", lambda record: None)
    plan = run({"methods": "kmeans", "seeds": 1, "out": tmp_path / "out"})
    write_history(plan.store.path(plan.runs[0]), History(embedding=X))
    assert next(add_results([tmp_path / "out"], reference_store(tmp_path / "kept")))[0] == "added"
    assert {p.name for p in tmp_path.glob("kept/**/*.*")} == {"record.json", "predictions.npz"}


def test_tsne_keeps_groups_apart_and_odd_embeddings_are_drawn_too():
    points = projected(X, "tsne")
    same = pdist(LABELS[:, None]) == 0
    assert pdist(points)[same].mean() < pdist(points)[~same].mean() / 2
    for rows in (X[:, :1], np.ones((5, 9)), X[:2]):
        for projection in ("pca", "tsne"):
            assert np.isfinite(projected(rows, projection)).sum() == 2 * len(rows)
