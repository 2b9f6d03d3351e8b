"""How DiWaC's objective and its accuracy move along training."""

from wacbench.analysis.trials import Trials
from wacbench.analysis.verdicts import spread
from wacbench.cards.methods import method_card
from wacbench.experiments.shared.reporting import (
    title_of,
)
from wacbench.report.pictures import COLOURS, panels
from wacbench.report.sections import Evidence, Plot, Section
from wacbench.report.tables import Table
from wacbench.results.record import Result


def section(evidence: Evidence) -> Section:
    followed = evidence.trials
    plots = [_plot(followed)] if followed.datasets else []
    return Section("DiWaC along training", [], [_course(followed)], plots)


def _course(followed: Trials) -> Table:
    def ends(found: list[Result], name: str) -> str:
        return " to ".join(
            spread([float(t.arrays[name][end]) for t in found], 3) for end in (0, -1)
        )

    rows = [
        [
            *(title_of(dataset), method_card(case).title, str(len(found))),
            " to ".join(spread([100 * t.scores["course"][end] for t in found]) for end in (0, -1)),
            spread([100 * max(trial.scores["course"]) for trial in found]),
            *(ends(found, "estimate"), ends(found, "exact")),
        ]
        for (dataset, case), found in followed.cells.items()
    ]
    header = ["Data set", "Method", "Seeds", "ACC, %", "Peak ACC (chosen with labels)"]
    return Table(
        "From the start of step 4 to its end, on a fixed sample of rows",
        [*header, "Critics' estimate", "Exact objective"],
        rows,
    )


def _plot(followed: Trials) -> Plot:
    columns = ("ACC, %", "critics' estimate", "exact objective")
    figure, grid = panels(len(followed.datasets), len(columns))
    for row, dataset in zip(grid, followed.datasets, strict=True):
        for case, colour in zip(followed.cases, COLOURS, strict=False):
            for number, trial in enumerate(followed.of(dataset, case)):
                arrays, label = trial.arrays, None if number else method_card(case).title
                curves = (
                    [100 * a for a in trial.scores["course"]],
                    arrays["estimate"],
                    arrays["exact"],
                )
                for axes, curve in zip(row, curves, strict=True):
                    axes.plot(arrays["steps"], curve, color=colour, label=label)
        for axes, column in zip(row, columns, strict=True):
            axes.set_title(f"{title_of(dataset)}: {column}", fontsize=10)
            axes.set_xlabel("Step")
    grid[0, 0].legend(fontsize=8, frameon=False)
    caption = "Along step 4, a line for each seed. Accuracy is scored afterwards, from snapshots."
    return Plot("course", caption, figure)
