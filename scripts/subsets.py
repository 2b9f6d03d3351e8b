"""Runs methods on subsets of the data sets, at the cpu budget, and prints a table.

    python scripts/subsets.py three-digits    # do the slow image methods work on an easy problem?
    python scripts/subsets.py unequal         # does DiWaC+ cope with unequal classes and other K?

Labels pick the rows and score the result. No method sees them.
"""

import argparse
from dataclasses import dataclass
from typing import Any

import numpy as np
from tabulate import tabulate

from wacbench.analysis.verdicts import spread
from wacbench.cards.methods import Settings, method_card
from wacbench.datasets.card import dataset_card
from wacbench.datasets.shuffling import shuffled
from wacbench.jobs.estimators import build
from wacbench.metrics import accuracy
from wacbench.planning.plan import prepared_data


@dataclass(frozen=True)
class Study:
    # A data set, and how many rows to keep of each of its classes.
    subsets: list[tuple[str, list[int]]]
    seeds: range
    # What differs from each method's card.
    methods: dict[str, Settings]


STUDIES = {
    "three-digits": Study(
        [("mnist", [0, 0, 0, 2000, 2000, 0, 2000, 0, 0, 0])],
        range(1),
        {
            "kmeans": {},
            "gar": {"epochs": 10},
            "depict": {"channels": 16, "pretrain_epochs": 15, "head_epochs": 2, "epochs": 15},
            "clustergan": {"max_steps": 1200},
        },
    ),
    "unequal": Study(
        [
            ("mnist", list(range(1200, 0, -120))),
            ("mnist", [200, 2000, 0, 0, 0, 1000, 0, 500, 3000, 0]),
            ("hhar", [1700, 1000, 500, 850, 1700, 500]),
            ("hhar", [400, 700, 1400, 1400, 550, 1400]),
            ("hhar", [0, 300, 0, 0, 1500, 700]),
            ("rcv1-sample-10k", [3000, 600, 1800, 600]),
            ("rcv1-sample-10k", [0, 2000, 1000, 400]),
        ],
        range(3),
        {"kmeans": {}, "spectral": {}, "diwac-plus": {}},
    ),
}


def subset(dataset: str, sizes: list[int]) -> tuple[Any, Any]:
    data = dataset_card(dataset)
    prepared = prepared_data(dataset, data).ensured(data)
    labels = shuffled(prepared.labels()[0])
    kept = [np.flatnonzero(labels == label)[:size] for label, size in enumerate(sizes)]
    index = np.sort(np.concatenate(kept))
    return prepared.features()[0][index], labels[index]


def cell(study: Study, method: str, dataset: str, X: Any, labels: Any) -> str:
    card, n_clusters = method_card(method), len(set(labels))
    settings = card.settings_for("cpu", dataset, dataset_card(dataset), study.methods[method])
    finals, starts = [], []
    for seed in study.seeds:
        fitted = build(card, settings, n_clusters=n_clusters, seed=seed).fit(X)
        finals.append(100 * accuracy(labels, fitted.labels_))
        if getattr(fitted, "start_labels_", None) is not None:
            starts.append(100 * accuracy(labels, fitted.start_labels_))
    return spread(finals) + (f" from {spread(starts)}" if starts else "")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("study", choices=STUDIES)
    study, rows = STUDIES[parser.parse_args().study], []
    for dataset, sizes in study.subsets:
        X, labels = subset(dataset, sizes)
        cells = [cell(study, method, dataset, X, labels) for method in study.methods]
        rows.append([dataset, ", ".join(str(size) for size in sizes if size), *cells])
    print(tabulate(rows, ["Data set", "Class sizes", *study.methods], "github"))


if __name__ == "__main__":
    main()
