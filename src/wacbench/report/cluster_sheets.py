"""The clusters as CSV: each row's, what sets each apart, its typical rows, and its numbers."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import astuple
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from wacbench.analysis.descriptions import Described
from wacbench.analysis.partitions import Partition
from wacbench.datasets.store import Prepared
from wacbench.report.spreadsheets import as_csv, assignments_csv, rounded
from wacbench.report.trait_words import summary

# Of a wider table, typical rows have only the columns that are some cluster's traits.
MAX_COLUMNS = 100

# By a method, and then by a cluster: its commonest class, and that class's share of it.
MainClasses = Mapping[str, Mapping[int, tuple[str, float]]]


def partitions_csv(partitions: Sequence[Partition], prepared: Prepared) -> str:
    """The recommended partitions, each row's agreement between seeds, and then every run."""
    columns: dict[str, NDArray[Any]] = {f"{p.method} recommended": p.clusters for p in partitions}
    for partition in partitions:
        shares = partition.agreement()
        unknown = np.full(len(partition.clusters), None)
        columns[f"{partition.method} agreement"] = unknown if shares is None else shares.round(3)
    for partition in partitions:
        columns |= {f"{partition.method} seed {s}": run for s, run in partition.runs.items()}
    return assignments_csv(columns, prepared.kept(), prepared.ids())


def sheets(described: Described, classes: MainClasses) -> dict[str, str]:
    """By the names in `paths.CLUSTER_SHEETS`."""
    return {
        "clusters": _clusters_csv(described, classes),
        "traits": _traits_csv(described),
        "typical": _typical_csv(described),
        "numbers": _numbers_csv(described.partitions),
    }


def _clusters_csv(described: Described, classes: MainClasses) -> str:
    def rows() -> Iterator[list[Any]]:
        for partition in described.partitions:
            for found in described.clusters[partition.method]:
                name, share = classes[partition.method].get(found.number, (None, None))
                yield [
                    *(partition.method, partition.seed, found.number, found.size),
                    *map(rounded, (found.size / len(partition.clusters), found.agreement)),
                    summary(found.traits) if found.images is None else None,
                    *(name, rounded(share)),
                ]

    header = "method seed cluster size share agreement summary class class_share"
    return as_csv(header.split(), rows())


def _traits_csv(described: Described) -> str:
    rows = (
        [
            *(method, found.number, rank, trait.name, trait.kind),
            *map(rounded, (trait.share, trait.share_of_others)),
            " | ".join(trait.categories),
            *(astuple(trait.range) if trait.range else [None] * 4),
        ]
        for method, descriptions in described.clusters.items()
        for found in descriptions
        for rank, trait in enumerate(found.traits, 1)
    )
    header = "method cluster rank name kind share share_of_others categories"
    return as_csv([*header.split(), "low", "high", "median", "median_of_all"], rows)


def _typical_csv(described: Described) -> str:
    places = [
        (method, found.number, rank, row)
        for method, descriptions in described.clusters.items()
        for found in descriptions
        for rank, row in enumerate(found.typical, 1)
    ]
    sheet = pd.DataFrame(places, columns=["method", "cluster", "rank", "row"])
    originals, rows = described.originals, sheet["row"].tolist()
    sheet["row"] = originals.file_rows[rows] + 1
    if originals.row_names:
        sheet["id"] = [originals.row_names[row] for row in rows]
    if originals.texts:
        sheet["text"] = [originals.texts[row] for row in rows]
    if described.table is not None:
        every_cluster = [found for its in described.clusters.values() for found in its]
        shown = described.table.iloc[rows][described.telling_columns(every_cluster, MAX_COLUMNS)]
        sheet = sheet.join(shown.reset_index(drop=True), rsuffix=" in the file")
    cells = sheet.astype(object).where(sheet.notna(), None)
    return as_csv(list(cells), cells.itertuples(index=False))


def _numbers_csv(partitions: Sequence[Partition]) -> str:
    rows = (
        (partition.method, seed, number, own)
        for partition in partitions
        for seed in partition.runs
        for number, own in partition.own_numbers(seed).items()
    )
    return as_csv(["method", "seed", "cluster", "own_number"], rows)
