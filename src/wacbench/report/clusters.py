"""A data set's clusters: their files, and their part of report.html."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.metrics.cluster import contingency_matrix

from wacbench.analysis.descriptions import Described, describe
from wacbench.analysis.partitions import Partition
from wacbench.analysis.scoring import Collected
from wacbench.datasets.card import UNLABELLED
from wacbench.planning.plan import Plan
from wacbench.report import paths
from wacbench.report.charts import Confusion, confusion
from wacbench.report.cluster_cards import Card, cards
from wacbench.report.cluster_sheets import partitions_csv, sheets
from wacbench.results.clusters import Clusters
from wacbench.storage import write_text

# The page has the cards of so many methods, and the CSV files those of all.
MAX_METHODS = 24


@dataclass(frozen=True)
class MethodClusters:
    title: str
    seed: int
    n_seeds: int
    # With noise, if there is any.
    n_groups: int
    # None without labels, and where it would be too large.
    confusion: Confusion | None
    cards: list[Card]


@dataclass(frozen=True)
class ClustersSection:
    methods: list[MethodClusters]
    notes: list[str]


def write_clusters(
    plan: Plan, dataset: str, partitions: Sequence[Partition], collected: Collected
) -> ClustersSection:
    """A user's file is always described, and a bundled data set if its figures are drawn."""
    card, prepared = plan.data[dataset]
    # They would be of other runs than the tables.
    for old in paths.cluster_paths(plan, dataset):
        old.unlink(missing_ok=True)
    labels = collected.labels.get(dataset)
    notes: list[str] = []
    cards_of: dict[str, list[Card]] = {}
    if partitions and (card.reader == "own" or plan.suite.draws_figures):
        described = describe(card, prepared, partitions)
        classes = {
            p.method: _main_classes(labels, p.clusters, card.class_names) for p in partitions
        }
        for name, text in sheets(described, classes).items():
            write_text(paths.cluster_sheet_path(plan, dataset, name), text)
        if card.reader == "own":
            text = partitions_csv(partitions, prepared)
            write_text(paths.assignments_path(plan, dataset), text)
        for partition in partitions[:MAX_METHODS]:
            method = partition.method
            can_be_saved = card.reader == "own" and plan.methods[method].is_bundled
            cards_of[method] = list(cards(described, partition, classes[method], can_be_saved))
        notes = list(_notes(plan, dataset, described))
    methods = [
        MethodClusters(
            title=plan.methods[partition.method].title,
            seed=partition.seed,
            n_seeds=len(partition.runs),
            n_groups=len(np.unique(partition.clusters)),
            confusion=None
            if labels is None
            else confusion(labels, partition.clusters, card.class_names),
            cards=cards_of.get(partition.method, []),
        )
        for partition in partitions
        if labels is not None or partition.method in cards_of
    ]
    return ClustersSection(methods, notes)


def _main_classes(
    labels: NDArray[Any] | None, clusters: Clusters, names: Sequence[str]
) -> dict[int, tuple[str, float]]:
    """Each cluster's commonest class, with its share of the cluster's labelled rows."""
    if labels is None:
        return {}
    labels, clusters = labels[labels != UNLABELLED], clusters[labels != UNLABELLED]
    counts = contingency_matrix(clusters, labels, sparse=True)
    classes = np.unique(labels)[np.asarray(counts.argmax(axis=1)).ravel()]
    shares = np.asarray(counts.max(axis=1).toarray() / counts.sum(axis=1)).ravel()
    return {
        int(number): (names[label] if names else str(label), float(share))
        for number, label, share in zip(np.unique(clusters), classes, shares, strict=True)
    }


def _notes(plan: Plan, dataset: str, described: Described) -> Iterator[str]:
    folder, n_rows = plan.store.folder, len(described.originals.file_rows)
    if described.is_scaled:
        yield "Ranges and medians are those of the scaled features."
    if 0 < described.n_compared < n_rows:
        yield f"The traits are those of a fixed sample of {described.n_compared:,} rows."
    if dropped := described.originals.n_file_rows - n_rows:
        yield f"Rows that were dropped for their gaps are in no cluster: {dropped:,}."
    if len(described.partitions) > MAX_METHODS:
        yield f"Only the first {MAX_METHODS} methods' clusters are described on this page."
    sheets_folder = paths.cluster_sheet_path(plan, dataset, "clusters").parent
    yield f"The descriptions are also in {sheets_folder.relative_to(folder)}, as CSV."
    if (assignments := paths.assignments_path(plan, dataset)).exists():
        yield f"Each row's cluster is in {assignments.relative_to(folder)}."
