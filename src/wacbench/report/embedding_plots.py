"""Each method's embedding in two dimensions, by cluster and by class."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

from wacbench.analysis.numbering import largest_groups
from wacbench.datasets.card import UNLABELLED
from wacbench.report.charts import matching
from wacbench.report.pictures import (
    COLUMNS,
    MAX_LEGEND,
    PALE,
    add_legend,
    as_text,
    colour_of,
    panels,
)
from wacbench.results.clusters import NOISE, Clusters

MAX_EMBEDDINGS = 24

# From a cluster's or a class's number to its colour.
Colouring = Callable[[int], Any]


@dataclass(frozen=True)
class Embedding:
    method: str
    seed: int
    # False where the method has none, and the points are the features'.
    is_own: bool
    points: NDArray[Any]
    clusters: Clusters


def embedding_figure(
    embeddings: Sequence[Embedding],
    classes: NDArray[Any] | None,
    class_names: Sequence[str],
) -> Figure:
    """A method's picture by class is beside that by cluster. Each number has one colour."""
    views = 1 if classes is None else 2
    n_panels = views * len(embeddings)
    side = 4.2 if n_panels <= 2 else 2.7
    figure, grid = panels(math.ceil(n_panels / COLUMNS), min(n_panels, COLUMNS), side, side)
    for unused in grid.flat[n_panels:]:
        unused.remove()
    every_cluster = np.concatenate([embedding.clusters for embedding in embeddings])
    titles = [
        f"{as_text(embedding.method, 32)}\n{'' if embedding.is_own else 'features, '}by"
        for embedding in embeddings
    ]
    for axes, embedding, title in zip(grid.flat[::views], embeddings, titles, strict=False):
        _draw(axes, embedding.points, embedding.clusters, colour_of, f"{title} cluster")
        _write_numbers(axes, embedding)
    names = {number: str(number) for number in np.unique(every_cluster).tolist()} | {NOISE: "noise"}
    _legend(figure, "Cluster", every_cluster, names, colour_of, above=True)
    if classes is not None:
        every_class = np.tile(classes, len(embeddings))
        colours = _class_colours(every_class, every_cluster, len(class_names))
        for axes, embedding, title in zip(grid.flat[1::views], embeddings, titles, strict=False):
            _draw(axes, embedding.points, classes, colours, f"{title} class")
        names = dict(enumerate(class_names)) | {UNLABELLED: "unlabelled"}
        _legend(figure, "Class", classes, names, colours, above=False)
    return figure


def _draw(
    axes: Any, points: NDArray[Any], groups: NDArray[Any], colours: Colouring, title: str
) -> None:
    size = np.clip(80 / len(points) ** 0.5, 2, 5)
    # A line of markers for each colour is drawn many times faster than a scatter.
    for group in np.unique(groups).tolist():
        axes.plot(*points[groups == group].T, "o", color=colours(group), ms=size, mew=0)
    axes.set_title(title, fontsize=9)
    axes.set(xticks=[], yticks=[])
    axes.spines[:].set(visible=True, color=PALE)


def _write_numbers(axes: Any, embedding: Embedding) -> None:
    """On each cluster's most central point, for readers who cannot tell the colours apart."""
    box = {"boxstyle": "round,pad=0.15", "facecolor": "white", "alpha": 0.75, "linewidth": 0}
    for number in largest_groups(embedding.clusters[embedding.clusters != NOISE], MAX_LEGEND):
        points = embedding.points[embedding.clusters == number]
        central = points[np.square(points - np.median(points, axis=0)).sum(axis=1).argmin()]
        axes.text(*central, number, size=8, ha="center", va="center", bbox=box, in_layout=False)


def _legend(
    figure: Figure,
    title: str,
    groups: NDArray[Any],
    names: Mapping[int, str],
    colours: Colouring,
    above: bool,
) -> None:
    shown, n_groups = largest_groups(groups, MAX_LEGEND), len(np.unique(groups))
    if len(shown) < n_groups:
        title += f": the {len(shown)} largest of {n_groups:,}"
    add_legend(figure, title, [(names[group], colours(group)) for group in shown], above)


def _class_colours(classes: NDArray[Any], clusters: Clusters, n_classes: int) -> Colouring:
    """A class has the colour of the cluster that it is matched to, or else a further one."""
    numbers = {label: cluster for cluster, label in matching(classes, clusters).items()}
    unmatched = [label for label in range(n_classes) if label not in numbers]
    numbers |= zip(unmatched, count(int(clusters.max()) + 1))
    return lambda label: colour_of(numbers.get(label, NOISE))
