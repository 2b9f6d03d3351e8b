"""What the site shows of one method on one data set: its figures, and all that is behind them."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from wacbench.analysis.cells import LEAST_ARI
from wacbench.cards.methods import method_card
from wacbench.datasets.card import EMBEDDED, dataset_card
from wacbench.report.tables import cell
from wacbench.results.record import Record


@dataclass(frozen=True)
class Cell:
    dataset: str
    method: str
    budget: str
    dataset_title: str
    method_title: str
    runs: list[Record]

    @property
    def anchor(self) -> str:
        """On its method's page."""
        return f"{self.dataset}-{self.budget}"

    @property
    def source(self) -> str:
        """The data set that has its page. Pretrained features share their source's."""
        return self.dataset.partition(EMBEDDED)[0]

    @property
    def ari(self) -> float:
        return fmean(run.scores.get("ari", LEAST_ARI) for run in self.runs)

    @property
    def seconds(self) -> float:
        return fmean(run.cpu_seconds for run in self.runs)

    @property
    def settings(self) -> str:
        return ", ".join(f"{k}={json.dumps(v)}" for k, v in self.runs[-1].job.settings.items())

    @property
    def command(self) -> str:
        choices = f"--budget {self.budget} --datasets {self.dataset} --methods {self.method}"
        return f"wacbench check --full {choices}"

    def figure(self, score: str) -> str:
        return cell(self.runs, score)


def cells_of(records: Sequence[Record]) -> list[Cell]:
    runs: dict[tuple[str, str, str], list[Record]] = {}
    for record in records:
        runs.setdefault((record.job.dataset, record.job.method, record.job.budget), []).append(
            record
        )
    datasets = {name: dataset_card(name).title for name in {key[0] for key in runs}}
    methods = {name: method_card(name).title for name in {key[1] for key in runs}}
    return [
        Cell(dataset, method, budget, datasets[dataset], methods[method], found)
        for (dataset, method, budget), found in sorted(runs.items())
    ]
