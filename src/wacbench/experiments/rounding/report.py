"""Each seed's accuracy under each kind of rounding."""

from wacbench.experiments.shared.reporting import percent, title_of
from wacbench.report.sections import Evidence, Section
from wacbench.report.tables import Table


def section(evidence: Evidence) -> Section:
    rows = [
        [
            *(title_of(dataset), case, f"{percent(found, 'acc')} (n={len(found)})"),
            ", ".join(f"{100 * trial.scores['acc']:.1f}" for trial in found),
        ]
        for (dataset, case), found in evidence.trials.cells.items()
    ]
    header = ["Data set", "Rounding", "ACC, %", "Seed by seed"]
    return Section("Rounding alone", tables=[Table("AE+GMM under other rounding", header, rows)])
