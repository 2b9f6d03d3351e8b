"""The geometry of the report's charts. The template draws them as SVG."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

import numpy as np
from matplotlib.ticker import LogLocator, MaxNLocator
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment

from wacbench.analysis.cells import Cells
from wacbench.datasets.card import UNLABELLED
from wacbench.results.clusters import NOISE, Clusters
from wacbench.results.record import Record

MAX_CONFUSION_SIZE = 30


@dataclass(frozen=True)
class Axis:
    """Positions on it are shares of its length."""

    low: float
    high: float
    ticks: list[float]
    logarithmic: bool = False

    def at(self, value: float) -> float:
        low, high, value = (
            math.log(v) if self.logarithmic else v for v in (self.low, self.high, value)
        )
        return round((value - low) / (high - low), 4)


@dataclass(frozen=True)
class Dot:
    seed: int
    value: float
    seconds: float | None
    collapsed: bool


@dataclass(frozen=True)
class Series:
    title: str
    dots: list[Dot]
    published: float | None

    @property
    def mean(self) -> float:
        return fmean(dot.value for dot in self.dots)


@dataclass(frozen=True)
class Chart:
    series: list[Series]
    score_axis: Axis
    time_axis: Axis


@dataclass(frozen=True)
class Confusion:
    classes: list[str]
    # Each cluster's name, and its number of rows from each class.
    clusters: dict[str, list[int]]


def chart(cells: Cells, dataset: str, score: str) -> Chart | None:
    factor, series = 100 if score == "acc" else 1, []
    for method, card in cells.methods.items():
        dots = [
            Dot(
                run.job.seed,
                factor * run.scores[score],
                _seconds(run),
                run.status == "collapsed",
            )
            for run in cells.runs(dataset, method)
            if score in run.scores
        ]
        figure = card.figure(dataset, score)
        series.append(Series(card.title, dots, figure.value if figure else None))
    dots = [dot for one in series for dot in one.dots]
    if not dots:
        return None
    values = [dot.value for dot in dots] + [s.published for s in series if s.published is not None]
    times = [dot.seconds for dot in dots if dot.seconds]
    return Chart(series, _linear_axis(values, factor / 100), _time_axis(times or [1]))


def _seconds(run: Record) -> float | None:
    if run.source == "elsewhere":
        return None
    # The reference's one-thread jobs shared their machine, which stretched their wall time.
    borrowed = run.source == "reference" and run.provenance.device == "cpu"
    return max(min(run.seconds, run.cpu_seconds) if borrowed else run.seconds, 0.01)


def _linear_axis(values: Sequence[float], unit: float) -> Axis:
    low, high = min(values), max(values)
    ticks = MaxNLocator(7, steps=[1, 2, 5, 10]).tick_values(min(low, high - unit), high)
    return Axis(ticks[0], ticks[-1], np.round(ticks, 6).tolist())


def _time_axis(seconds: Sequence[float]) -> Axis:
    locator = LogLocator(numticks=99)
    low, high = min(seconds), max(seconds)
    ticks = [float(t) for t in locator.tick_values(low, 10 * high) if low / 10 < t <= 10 * high]
    return Axis(ticks[0], ticks[-1], ticks, logarithmic=True)


def matching(labels: NDArray[Any], clusters: Clusters) -> dict[int, int]:
    """The class of each cluster that the best matching pairs with one, in the classes' order."""
    kept = (labels != UNLABELLED) & (clusters != NOISE)
    found, numbers = np.unique(clusters[kept], return_inverse=True)
    counts = np.zeros((int(labels.max()) + 1, len(found)))
    np.add.at(counts, (labels[kept], numbers), 1)
    classes, columns = linear_sum_assignment(counts, maximize=True)
    return dict(zip(found[columns].tolist(), classes.tolist(), strict=True))


def confusion(labels: NDArray[Any], clusters: Clusters, names: Sequence[str]) -> Confusion | None:
    """The clusters are in the best matching's order, which puts right rows on the diagonal."""
    labels, clusters = labels[labels != UNLABELLED], clusters[labels != UNLABELLED]
    n_classes, found = int(labels.max()) + 1, np.unique(clusters[clusters != NOISE])
    if max(n_classes, len(found)) > MAX_CONFUSION_SIZE:
        return None
    counts = {int(k): np.bincount(labels[clusters == k], minlength=n_classes) for k in found}
    matched = matching(labels, clusters)
    ordered = {str(k): counts[k].tolist() for k in dict.fromkeys([*matched, *counts])}
    if (clusters == NOISE).any():
        ordered["noise"] = np.bincount(labels[clusters == NOISE], minlength=n_classes).tolist()
    return Confusion(list(names) or [str(n) for n in range(n_classes)], ordered)
