"""One small suite, run in this process, with a user's class that supplies every figure."""

import sys
from contextlib import chdir

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import pdist
from sklearn.metrics import silhouette_score

from support.estimators import blobs
from support.in_process import fitted, reported
from wacbench.analysis.histories import projected
from wacbench.analysis.reference import add_results
from wacbench.engine.request import plan_from
from wacbench.errors import WacbenchError
from wacbench.metrics import accuracy
from wacbench.report.embedding_plots import Embedding, embedding_figure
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


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    root = tmp_path_factory.mktemp("figures")
    pd.DataFrame(X).add_prefix("f").assign(type=TYPES).to_csv(root / "cells.csv", index=False)
    (root / "cuts.py").write_text(METHOD)
    (root / "suite.yaml").write_text(SUITE)
    with chdir(root), pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "path", sys.path.copy())
        patch.setattr(sys, "dont_write_bytecode", sys.dont_write_bytecode)
        return reported({"suite": "suite.yaml"}).store.folder.resolve()


def numbers(folder, name):
    return pd.read_csv(folder / f"figures/cells.csv/{name}.csv", keep_default_na=False)


def test_each_figure_is_in_the_page_and_in_files(folder):
    page = (folder / "report.html").read_text(encoding="utf-8")
    assert page.count("<figure><img") == len(FIGURES)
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
    assigned = pd.read_csv(folder / "assignments/cells.csv")["mine recommended"]
    assert points["cluster"].tolist() == assigned.tolist()
    assert accuracy(X[:, 0] > X[:, 1], assigned) == 1
    assert points["class"].tolist() == [{"unknown": "", "=c$": "'=c$"}.get(t, t) for t in TYPES]


def test_the_legends_give_each_points_cluster_and_class():
    clusters, classes = np.array([2, 2, 0, 25, -1, 0]), np.array([0, 0, 1, 1, 2, -1])
    points = np.column_stack([np.arange(6), np.zeros(6)])
    figure = embedding_figure([Embedding("m", 0, True, points, clusters)], classes, list("abc"))
    found = []
    for axes, legend in zip(figure.axes, figure.legends, strict=True):
        entries = zip(legend.legend_handles, legend.texts, strict=True)
        names = {dot.get_color(): text.get_text() for dot, text in entries}
        by_row = {x: names[line.get_color()] for line in axes.lines for x in line.get_xdata()}
        found.append([by_row[row] for row in range(6)])
    assert found == [["2", "2", "0", "25", "noise", "0"], [*"aabbc", "unlabelled"]]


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
    plan = fitted({"methods": "kmeans", "seeds": 1, "out": tmp_path / "out"})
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
