"""What each part of DiWaC+ is worth."""

from wacbench.analysis.trials import Trials
from wacbench.datasets.card import DatasetCard
from wacbench.experiments.shared.reporting import (
    by_dataset,
    groups_of,
    mean_score,
    percent,
)
from wacbench.methods.diwac_plus.kinds import dense_kind
from wacbench.report.sections import Evidence, Section
from wacbench.report.tables import Table
from wacbench.results.record import Result

WHOLE = "whole"


def section(evidence: Evidence) -> Section:
    trials = evidence.trials

    def ari(cell: list[Result]) -> str:
        return f"{percent(cell, 'ari')} (n={len(cell)})"

    each = by_dataset("DiWaC+ without each of its parts: ARI, %", trials, ari)
    return Section("The parts of DiWaC+, which is not in the paper", tables=[_table(trials), each])


def _kind(data: DatasetCard) -> str:
    return dense_kind(data.shape[1]) if data.kind == "dense" else data.kind


def _table(trials: Trials) -> Table:
    groups = groups_of(trials, _kind)

    def text(case: str, datasets: list[str]) -> str:
        mean, whole = (mean_score(trials, name, datasets, "ari") for name in (case, WHOLE))
        if mean is None or whole is None:
            return "-"
        return f"{mean:.1f}" if case == WHOLE else f"{mean - whole:+z.1f}"

    return Table(
        "DiWaC+'s mean ARI, %, and its change without each part",
        ["Variant", *groups],
        [[case, *(text(case, sets) for sets in groups.values())] for case in trials.cases],
        ["A dash: the defaults for that kind of data lack the part, or the variant was not run."],
    )
