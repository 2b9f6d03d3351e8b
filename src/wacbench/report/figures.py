"""A data set's figures, each as PNG and PDF, with its numbers as CSV."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

from wacbench.analysis.cells import Cells
from wacbench.analysis.histories import Curve, accuracy_curves, loss_curves, projected, sampled
from wacbench.analysis.partitions import Partition
from wacbench.analysis.scoring import Collected
from wacbench.errors import DamagedFileError
from wacbench.nn.monitor import SNAPSHOT_ROWS
from wacbench.planning.plan import Plan
from wacbench.report.choosing_k import runs_by_k
from wacbench.report.choosing_k_plots import choosing_figure, points_by_k
from wacbench.report.curve_plots import MAX_PANELS, accuracy_figure, loss_figure
from wacbench.report.embedding_plots import MAX_EMBEDDINGS, Embedding, embedding_figure
from wacbench.report.paths import figure_path
from wacbench.report.pictures import save
from wacbench.report.spreadsheets import as_csv, rounded
from wacbench.results.history import History, read_history
from wacbench.results.job import Job
from wacbench.storage import write_text

PROJECTIONS = {"pca": "its first two principal components", "tsne": "t-SNE"}


@dataclass(frozen=True)
class Drawing:
    name: str
    caption: str
    figure: Figure
    csv: str


def write_figures(
    plan: Plan, cells: Cells, dataset: str, partitions: Sequence[Partition], collected: Collected
) -> list[tuple[str, str]]:
    """Returns each one's caption and picture, for the page."""
    pictures = []
    if dataset not in collected.labels:
        return []
    drawings = _Drawings(plan, dataset, partitions, collected)
    for drawing in chain(_choosing_k(plan, cells, dataset), drawings):
        path = figure_path(plan, dataset, drawing.name)
        write_text(path.with_suffix(".csv"), drawing.csv)
        files = f"{path.relative_to(plan.store.folder)}, .pdf and .csv"
        pictures.append((f"{drawing.caption} In {files}.", save(drawing.figure, path, True)))
    return pictures


def _choosing_k(plan: Plan, cells: Cells, dataset: str) -> Iterator[Drawing]:
    if points := points_by_k(runs_by_k(plan, cells, dataset)):
        caption = "The label-free scores against K: their mean and standard deviation over seeds."
        rows = ((p.method, p.score, p.k, rounded(p.mean), rounded(p.sd)) for p in points)
        table = as_csv(["method", "score", "k", "mean", "sd"], rows)
        yield Drawing("choosing-k", caption, choosing_figure(points), table)


class _Drawings:
    def __init__(
        self, plan: Plan, dataset: str, partitions: Sequence[Partition], collected: Collected
    ) -> None:
        self._plan, self._dataset, self._collected = plan, dataset, collected
        self._labels, self._partitions = collected.labels[dataset], partitions
        self._runs = [j for j in plan.runs if j.dataset == dataset and j.key in collected.results]
        self._histories: dict[str, History] = {}
        self._rows = f"{min(plan.datasets[dataset].shape[0], SNAPSHOT_ROWS):,} rows"

    def __iter__(self) -> Iterator[Drawing]:
        if curves := list(self._losses()):
            caption = "The losses along training, with a line for each seed."
            panels = len({(curve.method, curve.stage) for curve in curves})
            caption += _cut(panels, MAX_PANELS, "stages")
            yield Drawing("loss", caption, loss_figure(curves), _curves_csv(curves))
        if curves := list(self._accuracies()):
            caption = (
                f"Accuracy along training on {self._rows}, with a line for each seed. The dot is "
                "the final model. The clusters were stored, and scored after the run."
            )
            caption += _cut(len({curve.method for curve in curves}), MAX_PANELS, "methods")
            yield Drawing("accuracy", caption, accuracy_figure(curves), _curves_csv(curves))
        if self._partitions:
            yield self._embeddings()

    def _losses(self) -> Iterator[Curve]:
        # Each auto-encoder, with the first method that starts from it.
        shared: dict[str, tuple[Job, str]] = {}
        for run in self._runs:
            if run.pretraining:
                shared.setdefault(run.pretraining.key, (run.pretraining, self._title(run)))
        several = len({user for _, user in shared.values()}) > 1
        for job, user in shared.values():
            title = f"Auto-encoder of {user}" if several else "Auto-encoder"
            yield from loss_curves(title, job.seed, self._history(job))
        for run in self._runs:
            yield from loss_curves(self._title(run), run.seed, self._history(run))

    def _accuracies(self) -> Iterator[Curve]:
        for run in self._runs if self._labels is not None else ():
            assert self._labels is not None
            history, final = self._history(run), self._clusters(run)
            yield from accuracy_curves(self._title(run), run.seed, history, self._labels, final)

    def _embeddings(self) -> Drawing:
        projection, data = self._plan.suite.projection, self._plan.datasets[self._dataset]

        @cache
        def of_features() -> NDArray[Any]:
            features = self._plan.data[self._dataset][1].features()[0]
            return projected(features[:SNAPSHOT_ROWS], projection)

        embeddings, runs = [], {(run.method, run.seed): run for run in self._runs}
        for partition in self._partitions[:MAX_EMBEDDINGS]:
            run = runs[partition.method, partition.seed]
            own, clusters = self._history(run).embedding, sampled(partition.clusters)
            points = of_features() if own is None else projected(own, projection)
            embeddings.append(
                Embedding(self._title(run), run.seed, own is not None, points, clusters)
            )
        classes, names = None, data.class_names
        if self._labels is not None:
            classes = sampled(self._labels)
            names = names or [str(label) for label in range(self._labels.max() + 1)]
        caption = (
            f"The embedding of {self._rows} in each method's recommended run, by "
            f"{PROJECTIONS[projection]}. Where a run stored none, the features are shown."
        )
        if names:
            caption += " A class has the colour of the cluster that it is matched to."
        caption += _cut(len(self._partitions), MAX_EMBEDDINGS, "methods")
        rows = sampled(np.flatnonzero(self._plan.data[self._dataset][1].kept()) + 1)
        table = _embeddings_csv(embeddings, rows, classes, names)
        return Drawing("embedding", caption, embedding_figure(embeddings, classes, names), table)

    def _title(self, run: Job) -> str:
        return self._plan.methods[run.method].title

    def _clusters(self, run: Job) -> Any:
        return self._collected.results[run.key].arrays.get("clusters")

    def _history(self, job: Job) -> History:
        if job.key not in self._histories:
            try:
                self._histories[job.key] = read_history(self._plan.store.path(job))
            except DamagedFileError as error:
                self._collected.problems.append(f"{error}, so the figures lack {job}")
                self._histories[job.key] = History()
        return self._histories[job.key]


def _cut(count: int, limit: int, what: str) -> str:
    return f" Only the first {limit} of {count} {what} are drawn." if count > limit else ""


def _curves_csv(curves: Iterable[Curve]) -> str:
    rows = (
        (curve.method, curve.seed, curve.stage, curve.name, step, rounded(value))
        for curve in curves
        for step, value in zip(curve.steps, curve.values, strict=True)
    )
    return as_csv(["method", "seed", "stage", "name", "step", "value"], rows)


def _embeddings_csv(
    embeddings: Iterable[Embedding],
    rows: NDArray[Any],
    classes: NDArray[Any] | None,
    class_names: Sequence[str],
) -> str:
    # The empty name is the last, and so that of an unlabelled row's -1.
    names = np.array([*class_names, ""])[np.full(len(rows), -1) if classes is None else classes]
    lines = (
        (found.method, found.seed, row, rounded(x), rounded(y), cluster, name)
        for found in embeddings
        for row, (x, y), cluster, name in zip(
            rows, found.points, found.clusters, names, strict=True
        )
    )
    return as_csv(["method", "seed", "row", "x", "y", "cluster", "class"], lines)
