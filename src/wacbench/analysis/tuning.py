"""Picks a method's configuration for each kind of data, by its mean ARI."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from wacbench.analysis.cells import Cells
from wacbench.analysis.statistics import NEGLIGIBLE
from wacbench.cards.methods import Settings
from wacbench.cards.tuning import Tuned
from wacbench.datasets.card import TuningKind


@dataclass(frozen=True)
class Configuration:
    # What it sets. The default sets nothing.
    point: Settings
    # Its value of each searched setting, where that is known.
    values: Settings
    ari: float
    failed: int


@dataclass(frozen=True)
class Search:
    """Of one method on one kind of data. The default is the first configuration."""

    kind: TuningKind
    budget: str
    datasets: list[str]
    seeds: list[int]
    configurations: list[Configuration]

    @property
    def best(self) -> Configuration:
        """The earliest of those that tie."""
        highest = max(one.ari for one in self.configurations)
        return next(one for one in self.configurations if one.ari > highest - NEGLIGIBLE)

    def as_tuned(self) -> Tuned:
        return Tuned(
            settings=self.best.point,
            budget=self.budget,
            configurations=len(self.configurations),
            seeds=self.seeds,
            datasets=self.datasets,
            ari=round(self.best.ari, 4),
            default_ari=round(self.configurations[0].ari, 4),
        )

    def ari_by_value(self, setting: str) -> list[tuple[Any, float]]:
        """Each value that was tried, with the mean ARI of the configurations that had it."""
        scores: dict[str, list[float]] = {}
        for one in self.configurations:
            if setting in one.values:
                scores.setdefault(json.dumps(one.values[setting]), []).append(one.ari)
        return [(json.loads(value), fmean(found)) for value, found in scores.items()]


def searches(cells: Cells, rows: Sequence[str]) -> Iterator[Search]:
    """`rows` are one method's configurations. A kind is left out while a run is missing, or if
    all its runs have failed."""
    kinds: dict[TuningKind, list[str]] = {}
    for name, data in cells.datasets.items():
        if cells.planned.get((name, rows[0])):
            kinds.setdefault(data.tuning_kind, []).append(name)
    for kind, datasets in kinds.items():
        if all(cells.is_complete(dataset, row) for dataset in datasets for row in rows):
            seeds = [run.job.seed for run in cells.runs(datasets[0], rows[0])]
            tried = [_configuration(cells, datasets, row) for row in rows]
            if any(one.failed < len(datasets) * len(seeds) for one in tried):
                yield Search(kind, cells.budget, datasets, seeds, tried)


def _configuration(cells: Cells, datasets: Sequence[str], row: str) -> Configuration:
    card, runs = cells.methods[row], [run for name in datasets for run in cells.runs(name, row)]
    settings = runs[0].job.settings
    return Configuration(
        point=card.grid_point,
        values={name: settings[name] for name in card.search if name in settings},
        ari=fmean(cells.mean_or_worst(dataset, row, "ari") for dataset in datasets),
        failed=sum(run.status == "failed" for run in runs),
    )
