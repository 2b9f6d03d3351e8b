"""DiWaC under other readings of what the paper leaves open."""

from statistics import fmean

from wacbench.analysis.trials import Trials
from wacbench.analysis.verdicts import spread
from wacbench.experiments.shared.reporting import (
    percent,
    published_accuracy,
    title_of,
)
from wacbench.report.pictures import COLOURS, panels
from wacbench.report.sections import Evidence, Plot, Section
from wacbench.report.tables import Table
from wacbench.results.record import Result

BASE = "base"
NOTES = [
    "Bold is the best final accuracy, which is a choice made with labels. So is the peak, which is "
    "read from snapshots of a sample of rows. The sweep has its own seeds, from 100.",
    "The start is the first reading's. One that ran on another kind of processor has another, so "
    "compare the gains.",
    "The critics' estimate is in the units of what they read, so rows that read codes cannot be "
    "compared with the others.",
]


def section(evidence: Evidence) -> Section:
    trials = evidence.trials
    tables = [_table(trials, dataset) for dataset in trials.datasets]
    if tables:
        tables[-1].notes.extend(NOTES)
    return Section("Other readings of DiWaC", [], tables, [_plot(trials)] if tables else [])


def _cases(trials: Trials, dataset: str) -> dict[str, list[Result]]:
    return {case: found for (name, case), found in trials.cells.items() if name == dataset}


def _best(trials: Trials, dataset: str) -> str:
    cases = _cases(trials, dataset)
    return max(cases, key=lambda case: fmean(t.scores["acc"] for t in cases[case]), default="")


def _table(trials: Trials, dataset: str) -> Table:
    cases = _cases(trials, dataset)
    base = next(iter(cases.values()))[0].job.settings
    rows = [
        [
            case,
            ", ".join(f"{k} {v}" for k, v in found[0].job.settings.items() if v != base.get(k, v))
            or "-",
            percent(found, "acc"),
            spread([100 * (t.scores["acc"] - t.scores["acc_start"]) for t in found]),
            spread([100 * max(trial.scores["course"]) for trial in found]),
            spread([float(trial.arrays["estimate"][-1]) for trial in found]),
            spread([trial.facts["clusters_in_use"] for trial in found], 0),
        ]
        for case, found in cases.items()
    ]
    first = next(iter(cases.values()))
    return Table(
        f"{title_of(dataset)}: ACC, %, from a start of {percent(first, 'acc_start')} "
        f"(n={len(first)})",
        ["Reading", "Changes", "Final", "Gain", "Peak", "Critics' estimate", "Clusters in use"],
        rows,
        bold={(list(cases).index(_best(trials, dataset)), 2)},
    )


def _plot(trials: Trials) -> Plot:
    figure, (row,) = panels(1, len(trials.datasets), 4.8, 3.4)
    for axes, dataset in zip(row, trials.datasets, strict=True):
        marked = {_best(trials, dataset): COLOURS[1], BASE: COLOURS[0]}
        for case, found in _cases(trials, dataset).items():
            for number, trial in enumerate(found):
                axes.plot(
                    trial.arrays["steps"],
                    [100 * acc for acc in trial.scores["course"]],
                    color=marked.get(case, "silver"),
                    zorder=2 + (case in marked),
                    label=case if case in marked and not number else None,
                )
        if published := published_accuracy("diwac", dataset):
            axes.axhline(published, color="black", linestyle=":", label="published")
        axes.set(title=title_of(dataset), xlabel="Step", ylabel="ACC, %")
        axes.legend(fontsize=8, frameon=False)
    caption = "Every reading along step 4. The one that ends best is in orange."
    return Plot("sweep", caption, figure)
