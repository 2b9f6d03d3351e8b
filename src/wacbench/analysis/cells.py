"""The runs of one budget, sorted into the cells of a table: one for each data set and method."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from statistics import fmean

from wacbench.analysis.statistics import Comparison, Sample, compare
from wacbench.cards.methods import BUDGETS, MethodCard, point_label
from wacbench.cards.published import LOWER_IS_BETTER
from wacbench.datasets.card import DatasetCard
from wacbench.results.record import Record
from wacbench.storage import digest

FULLEST = "fullest"
# The least that an adjusted Rand index can be.
LEAST_ARI = -0.5


class Cells:
    """With the budget FULLEST, each cell has the fullest budget at which it has runs."""

    def __init__(
        self,
        records: Iterable[Record],
        budget: str,
        datasets: Mapping[str, DatasetCard],
        methods: Mapping[str, MethodCard],
        planned: Mapping[tuple[str, str], int] | None = None,
    ) -> None:
        self.budget, self.datasets, self.methods = budget, datasets, methods
        self.planned = planned or {}
        records, chosen = list(records), {}
        if budget == FULLEST:
            fullest_last = sorted(records, key=lambda r: BUDGETS.index(r.job.budget), reverse=True)
            chosen = {(r.job.dataset, r.job.method): r.job.budget for r in fullest_last}
        # No cell mixes two budgets.
        self.records = [
            r for r in records if r.job.budget == chosen.get((r.job.dataset, r.job.method), budget)
        ]
        self._runs: dict[tuple[str, str], list[Record]] = defaultdict(list)
        self._comparisons: dict[tuple[str, str], Comparison] = {}
        for record in self.records:
            self._runs[record.job.dataset, record.job.method].append(record)

    @property
    def latex_titles(self) -> dict[str, str]:
        """By plain title. A grid's rows have their point after both."""
        titles = {}
        for card in (card for card in self.methods.values() if card.latex_title):
            point = f" ({point_label(card.grid_point)})" if card.grid_point else ""
            titles[card.title.removesuffix(point)] = card.latex_title
        return titles

    def runs(self, dataset: str, method: str) -> list[Record]:
        return self._runs[dataset, method]

    def is_complete(self, dataset: str, method: str) -> bool:
        return len(self.runs(dataset, method)) >= max(1, self.planned.get((dataset, method), 0))

    def mean_or_worst(self, dataset: str, method: str, score: str) -> float:
        """Over seeds. A failed run scores as low as can be, and so does an empty cell."""
        worst = LEAST_ARI if score == "ari" else 0.0
        return fmean(
            [run.scores.get(score, worst) for run in self.runs(dataset, method)] or [worst]
        )

    def datasets_with(self, *, labels: bool) -> dict[str, DatasetCard]:
        return {name: card for name, card in self.datasets.items() if card.labelled == labels}

    def sample(self, dataset: str, method: str, score: str) -> Sample:
        runs = [run for run in self.runs(dataset, method) if score in run.scores]
        starts = tuple(map(_start, runs))
        by_seed = {run.job.seed: run.scores[score] for run in runs}
        return Sample(by_seed, starts if all(starts) else None)

    def comparison(self, dataset: str, score: str) -> Comparison:
        if (dataset, score) not in self._comparisons:
            samples = {method: self.sample(dataset, method, score) for method in self.methods}
            self._comparisons[dataset, score] = compare(samples, score not in LOWER_IS_BETTER)
        return self._comparisons[dataset, score]


def _start(record: Record) -> str:
    """One seed gives another auto-encoder on another processor, or on the reference's machines."""
    pretraining = record.job.pretraining
    processor = record.pretraining.get("provenance", {}).get("processor")
    return digest([pretraining.settings, record.source, processor]) if pretraining else ""
