"""The label-free scores against K."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, stdev

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from wacbench.report.choosing_k import RunsByK
from wacbench.report.pictures import as_text, colour_of, grid

TITLES = {
    "silhouette": "Silhouette\n(higher is better)",
    "davies_bouldin": "Davies-Bouldin index\n(lower is better)",
    "agreement": "Agreement between seeds\n(higher is better)",
}


@dataclass(frozen=True)
class Point:
    method: str
    score: str
    k: int
    mean: float
    sd: float | None


def points_by_k(runs: RunsByK) -> list[Point]:
    return [
        Point(method, score, k, fmean(values), stdev(values) if len(values) > 1 else None)
        for score in TITLES
        for method, by_k in runs.items()
        for k, its in by_k.items()
        if k and (values := [run.scores[score] for run in its if score in run.scores])
    ]


def choosing_figure(points: Sequence[Point]) -> Figure:
    scores = list(dict.fromkeys(point.score for point in points))
    methods = list(dict.fromkeys(point.method for point in points))
    (figure, panels), lines = grid(len(scores), 3.6, max(3, 0.25 * len(methods))), {}
    for axes, score in zip(panels, scores, strict=True):
        for number, method in enumerate(methods):
            if its := [p for p in points if (p.method, p.score) == (method, score)]:
                ks, means, spreads = zip(*((p.k, p.mean, p.sd or 0) for p in its), strict=True)
                style = {"color": colour_of(number), "ms": 4, "lw": 1, "capsize": 2}
                lines[as_text(method, 24)] = axes.errorbar(ks, means, spreads, fmt="o-", **style)
        axes.set_title(TITLES[score], fontsize=9)
        axes.set_xlabel("K")
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    figure.legend(
        lines.values(), lines.keys(), loc="outside right upper", frameon=False, fontsize=8
    )
    return figure
