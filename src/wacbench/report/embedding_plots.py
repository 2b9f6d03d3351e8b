"""Each method's embedding in two dimensions, by cluster and by class."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from numpy.typing import NDArray

from wacbench.report.charts import matching
from wacbench.report.pictures import COLUMNS, as_text, palette, panels
from wacbench.results.clusters import Clusters

MAX_EMBEDDINGS, MAX_LEGEND = 24, 20
# Of noise, and of rows without a label.
PALE = (0.85, 0.85, 0.85, 1.0)


@dataclass(frozen=True)
class Embedding:
    method: str
    seed: int
    # False where the method has none, and the points are the features'.
    is_own: bool
    points: NDArray[Any]
    clusters: Clusters


def embedding_figure(
    embeddings: Sequence[Embedding], classes: NDArray[Any] | None, class_names: Sequence[str]
) -> Figure:
    """A method's picture by class is beside that by cluster."""
    views = 1 if classes is None else 2
    count = views * len(embeddings)
    figure, grid = panels(math.ceil(count / COLUMNS), min(count, COLUMNS), 2.7, 2.7)
    for axes in grid.flat:
        axes.set_axis_off()
    groups = [_colour_numbers(embedding.clusters, classes) for embedding in embeddings]
    n_colours = max(len(class_names), *(int(numbers.max()) + 1 for numbers in groups))
    # The last is that of -1.
    colours = np.array([*palette(n_colours), PALE])
    for number, embedding in enumerate(embeddings):
        title = f"{as_text(embedding.method, 32)}\n{'' if embedding.is_own else 'features, '}by"
        shown = {"cluster": groups[number]} | ({} if classes is None else {"class": classes})
        for axes, (by, numbers) in zip(grid.flat[views * number :], shown.items(), strict=False):
            size = np.clip(80 / len(embedding.points) ** 0.5, 2, 5)
            # A line of markers for each colour is drawn many times faster than a scatter.
            for group in np.unique(numbers):
                points = embedding.points[numbers == group]
                axes.plot(*points.T, "o", color=colours[group], ms=size, mew=0)
            axes.set_title(f"{title} {by}", fontsize=9)
    if classes is not None and len(class_names) <= MAX_LEGEND:
        dots = [Line2D([], [], ls="", marker="o", color=c) for c in colours[: len(class_names)]]
        names = [as_text(name, 20) for name in class_names]
        figure.legend(
            dots, names, loc="outside right upper", title="Class", frameon=False, fontsize=8
        )
    return figure


def _colour_numbers(clusters: Clusters, classes: NDArray[Any] | None) -> NDArray[Any]:
    """A cluster has the colour of the class that it is matched to, or else a further one."""
    colour_of = {} if classes is None else matching(classes, clusters)
    first_free = 0 if classes is None else int(classes.max()) + 1
    others = [k for k in np.unique(clusters[clusters >= 0]).tolist() if k not in colour_of]
    colour_of |= {cluster: colour for colour, cluster in enumerate(others, first_free)}
    return np.array([colour_of.get(cluster, -1) for cluster in clusters.tolist()])
