"""What each part of DiWaC+ is worth."""

from wacbench.analysis.trials import Trials
from wacbench.experiments.shared.reporting import (
    by_dataset,
    groups_of,
    mean_score,
    percent,
)
from wacbench.report.sections import Evidence, Section
from wacbench.report.tables import Table
from wacbench.results.record import Result

WHOLE = "whole"


def section(evidence: Evidence) -> Section:
    trials = evidence.trials

    def accuracy(cell: list[Result]) -> str:
        return f"{percent(cell, 'acc')} (n={len(cell)})"

    each = by_dataset("DiWaC+ without each of its parts: ACC, %", trials, accuracy)
    return Section("The parts of DiWaC+, which is not in the paper", tables=[_table(trials), each])


def _table(trials: Trials) -> Table:
    groups = groups_of(trials, lambda data: str(data.category))

    def text(case: str, datasets: list[str]) -> str:
        mean, whole = (mean_score(trials, name, datasets, "acc") for name in (case, WHOLE))
        if mean is None or whole is None:
            return "-"
        return f"{mean:.1f}" if case == WHOLE else f"{mean - whole:+z.1f}"

    return Table(
        "DiWaC+'s mean ACC, %, and its change without each part",
        ["Variant", *groups],
        [[case, *(text(case, sets) for sets in groups.values())] for case in trials.cases],
        ["A dash: the defaults for that kind of data lack the part, or the variant was not run."],
    )
