"""The gate's exact signals: the first losses of every stage, and the scores of a fixed table.

Training is chaotic only in the long run. For a few steps from a fixed start, losses agree
closely across thread counts and instruction sets, and any change to the maths shows.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
from pydantic import PositiveInt

from wacbench.analysis.scoring import SCORES
from wacbench.cards.methods import DatasetName, MethodName, Settings, method_card
from wacbench.datasets.card import dataset_card
from wacbench.gate.signals import Signal, Signals
from wacbench.jobs.estimators import build, describe
from wacbench.jobs.faults import cause_of_failure
from wacbench.nn.monitor import Monitor
from wacbench.planning.plan import prepared_data
from wacbench.yaml_files import Strict

BUDGET = "quick"
# Of the largest loss in the stage.
RELATIVE_TOLERANCE = 0.02


class Probe(Strict):
    method: MethodName
    settings: Settings = {}
    pretraining_only: bool = False


class LossPart(Strict):
    datasets: list[DatasetName]
    rows: PositiveInt
    settings: Settings
    probes: list[Probe]


class _LossTrace(Monitor):
    read_every = 1

    def __init__(self) -> None:
        super().__init__()
        self.losses: dict[str, list[float]] = defaultdict(list)

    def progress(self, stage: str, step: int, steps: int, losses: Sequence[float]) -> None:
        for number, loss in enumerate(losses, start=1):
            self.losses[stage if number == 1 else f"{stage} {number}"].append(loss)


def probe(part: LossPart, dataset: str, methods: Sequence[str]) -> Signals:
    """The first losses of these methods. The data must be prepared."""
    data = dataset_card(dataset)
    X = prepared_data(dataset, data).features()[0][: part.rows]
    signals: Signals = {}
    for each in (each for each in part.probes if each.method in methods):
        card = method_card(each.method)
        if not card.applies_to(data):
            continue
        settings = card.settings_for(BUDGET, dataset, data)
        known = describe(card, data, settings).settings
        settings |= {name: value for name, value in part.settings.items() if name in known}
        supplied = {"n_clusters": data.n_classes, "seed": 0, "device": "cpu"}
        estimator = build(card, settings | each.settings, **supplied)
        signals |= loss_signals(f"{dataset}/{each.method}", estimator, X, each.pretraining_only)
    return signals


def loss_signals(cell: str, estimator: Any, X: Any, pretraining_only: bool) -> Signals:
    trace, signals = _LossTrace(), {}
    try:
        if hasattr(estimator, "pretrain"):
            estimator.pretrain(X, monitor=trace)
            # From untrained weights: k-means and EM would blow up pretraining's rounding errors.
            estimator.set_params(pretrain_epochs=0)
        if not pretraining_only:
            estimator.fit(X, monitor=trace)
    except Exception as error:
        signals[f"{cell}/{cause_of_failure(error)}"] = Signal(values=[1], tolerance=0)
    for stage, losses in trace.losses.items():
        signals[f"{cell}/loss {stage}"] = Signal(
            values=[float(f"{loss:.6g}") for loss in losses],
            tolerance=float(f"{RELATIVE_TOLERANCE * max(map(abs, losses)):.2g}"),
        )
    return signals


def metric_signals() -> Signals:
    """On a table where matching the largest cell first is not the best matching."""
    counts = np.array([[10, 9, 1], [8, 1, 0], [0, 2, 7], [1, 3, 4]])
    clusters, classes = (np.repeat(i.ravel(), counts.ravel()) for i in np.indices(counts.shape))
    return {
        f"metrics/{name}": Signal(values=[round(metric(classes, clusters), 9)], tolerance=1e-8)
        for name, metric in SCORES.items()
    }
