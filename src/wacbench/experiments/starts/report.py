"""How much the start of EM and its variance floor move two of Table 1's baselines."""

from wacbench.analysis.trials import Trials
from wacbench.cards.experiments import experiment_card
from wacbench.cards.methods import method_card
from wacbench.experiments.shared.reporting import (
    percent,
    title_of,
)
from wacbench.report.sections import Evidence, Section
from wacbench.report.tables import Table

STARTS = {"best-kmeans": "Once, from the best k-means", "likeliest": "The likeliest of several"}


def section(evidence: Evidence) -> Section:
    return Section("The start of EM", tables=[_table(evidence.trials)])


def _table(trials: Trials) -> Table:
    cases, rows = experiment_card("starts").cases, []
    for case in trials.cases:
        settings = trials.of(case=case)[0].job.settings
        cells = [trials.of(dataset, case) for dataset in trials.datasets]
        rows.append(
            [
                method_card(cases[case].method or "").title,
                *(STARTS[settings["em_start"]], f"{settings['variance_floor']:g}"),
                *(f"{percent(c, 'acc')} (n={len(c)})" if c else "not run" for c in cells),
            ]
        )
    header = ["Method", "EM", "Variance floor", *map(title_of, trials.datasets)]
    return Table("ACC, %, by the start of EM and its floor", header, rows)
