"""Which partition DiWaC's objective prefers."""

from statistics import fmean

from wacbench.analysis.verdicts import spread
from wacbench.cards.methods import method_card, method_names
from wacbench.experiments.shared.reporting import (
    title_of,
)
from wacbench.jobs.steps import TRUE_CLASSES
from wacbench.report.sections import Evidence, Section
from wacbench.report.tables import Table
from wacbench.results.record import Result

NOTES = [
    "Each seed has its own runs and draws its own rows, and all its partitions are measured on "
    "those same rows. The lead is the paired difference on the largest sample.",
    "Shuffled labels would score 0 on unlimited rows, so their row is the sampling bias. The "
    "critics are trained and read on the largest sample, so they give a lower bound for it.",
]


def section(evidence: Evidence) -> Section:
    tables = [_separation(found) for found in evidence.trials.cells.values()]
    if tables:
        tables[-1].notes.extend(NOTES)
    return Section("What DiWaC's objective prefers", tables=tables)


def _separation(found: list[Result]) -> Table:
    sizes, rows = found[0].job.options["sizes"], []
    largest = sizes.index(max(sizes))
    for name in dict.fromkeys(name for trial in found for name in trial.facts["exact"]):
        facts = [trial.facts for trial in found if name in trial.facts["exact"]]
        leads = [f["exact"][name][largest] - f["exact"][TRUE_CLASSES][largest] for f in facts]
        ahead = f"{spread(leads, 3)}, ahead in {sum(lead > 0 for lead in leads)} of {len(leads)}"
        rows.append(
            [
                method_card(name).title if name in method_names() else name.capitalize(),
                f"{100 * fmean(f['accuracy'][name] for f in facts):.1f}",
                *(spread([f["exact"][name][n] for f in facts], 3) for n in range(len(sizes))),
                "-" if name == TRUE_CLASSES else ahead,
                spread([f["critics"][name] for f in facts], 3),
            ]
        )
    header = ["Partition", "ACC, %", *(f"Exact, {size:,} rows" for size in sizes)]
    return Table(
        f"Eq. 21 on {title_of(found[0].job.dataset)} (n={len(found)})",
        [*header, "Lead over the true classes", "Critics"],
        rows,
    )
