"""An experiment's trials."""

from collections import defaultdict
from collections.abc import Iterable

from wacbench.results.record import Result


class Trials:
    """The finished trials of one experiment, by data set and case, each in the order of seeds."""

    def __init__(self, trials: Iterable[Result]) -> None:
        self.failed: list[Result] = []
        self.cells: dict[tuple[str, str], list[Result]] = defaultdict(list)
        for trial in trials:
            if trial.record.status == "failed":
                self.failed.append(trial)
            else:
                self.cells[trial.job.dataset, trial.job.case].append(trial)
        self.datasets = list(dict.fromkeys(dataset for dataset, _ in self.cells))
        self.cases = list(dict.fromkeys(case for _, case in self.cells))

    def of(self, dataset: str | None = None, case: str | None = None) -> list[Result]:
        return [
            trial
            for (its_dataset, its_case), trials in self.cells.items()
            if dataset in (None, its_dataset) and case in (None, its_case)
            for trial in trials
        ]
