"""How DiWaC+'s rule for K does beside other rules."""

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


def section(evidence: Evidence) -> Section:
    def with_count(cell: list[Result]) -> str:
        counts = ", ".join(str(trial.facts["clusters_in_use"]) for trial in cell)
        return f"{percent(cell, 'ari')} (K = {counts})"

    each = by_dataset("Rules for an unknown K: ARI, %", evidence.trials, with_count)
    title = "Rules for an unknown K, which are not in the paper"
    return Section(title, tables=[_table(evidence.trials), each])


def _table(trials: Trials) -> Table:
    groups = groups_of(trials, lambda data: data.tier, lambda data: str(data.category))
    means = [
        [mean_score(trials, case, sets, "ari") for sets in groups.values()] for case in trials.cases
    ]
    rows = [
        [case, *("-" if mean is None else f"{mean:.1f}" for mean in row)]
        for case, row in zip(trials.cases, means, strict=True)
    ]
    return Table("Rules for an unknown K: mean ARI, %", ["Rule", *groups], rows)
