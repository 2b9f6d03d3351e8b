"""Turns the runs' histories into curves and 2-D points. The labels meet them only here."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wacbench.analysis.scoring import accuracy_with_noise
from wacbench.datasets.card import UNLABELLED
from wacbench.datasets.shuffling import shuffled
from wacbench.jobs.recording import principal_components
from wacbench.nn.monitor import SNAPSHOT_ROWS
from wacbench.results.clusters import Clusters
from wacbench.results.history import History


@dataclass(frozen=True)
class Curve:
    # The title of a method, or of an auto-encoder.
    method: str
    seed: int
    stage: str
    name: str
    steps: list[int]
    values: list[float]


def sampled(values: NDArray[Any]) -> NDArray[Any]:
    """From the source's order to the rows that a history follows."""
    return np.asarray(shuffled(values)[:SNAPSHOT_ROWS])


def loss_curves(method: str, seed: int, history: History) -> Iterator[Curve]:
    for stage, recorded in history.stages.items():
        for name, spans in recorded.losses.items():
            steps, means = [int(span[1]) for span in spans], [span[2] for span in spans]
            yield Curve(method, seed, stage, name, steps, means)


def accuracy_curves(
    method: str, seed: int, history: History, labels: NDArray[Any], final: Clusters | None
) -> Iterator[Curve]:
    """Steps count on from stage to stage. The final clusters are a last stage, of one point."""
    classes, before = sampled(labels), 0
    known = classes != UNLABELLED
    if not (known.any() and any(stage.snapshots for stage in history.stages.values())):
        return

    def curve(stage: str, snapshots: dict[int, Clusters]) -> Curve:
        values = [accuracy_with_noise(classes[known], found[known]) for found in snapshots.values()]
        return Curve(method, seed, stage, "acc", [before + step for step in snapshots], values)

    for stage, recorded in history.stages.items():
        if recorded.snapshots:
            yield curve(stage, recorded.snapshots)
        before += recorded.last_step
    if final is not None:
        yield curve("final", {0: sampled(final)})


def projected(rows: Any, projection: str) -> NDArray[Any]:
    """In two dimensions, without labels. A single one is spread out at random."""
    points = principal_components(rows, 2 if projection == "pca" else 50)
    if points.shape[1] == 1:
        return np.column_stack([points, np.random.default_rng(0).random(len(points))])
    if points.shape[1] == 2 or not np.ptp(points, axis=0).any():
        return points[:, :2]
    from sklearn.manifold import TSNE  # slow to import

    tsne = TSNE(perplexity=min(30, (len(points) - 1) / 3), random_state=0)
    return np.asarray(tsne.fit_transform(points))
