"""GeWaC's learned proportions (sections 2.4 and 2.5)."""

from collections.abc import Callable
from typing import Any

import numpy as np

from wacbench.analysis.trials import Trials
from wacbench.analysis.verdicts import Claim, judge_statement, spread
from wacbench.experiments.shared.reporting import (
    percent,
    title_of,
)
from wacbench.report.pictures import panels
from wacbench.report.sections import Evidence, Plot, Section
from wacbench.report.tables import Table
from wacbench.results.record import Result

COLLAPSED, FROZEN = 0.9, 0.01


def section(evidence: Evidence) -> Section:
    learned = evidence.trials
    rows = [
        [
            *(title_of(dataset), f"{_rate(found[0]):g}", str(len(found))),
            *(_shares(found, extreme, end) for extreme in (np.max, np.min) for end in (0, -1)),
            *(percent(found, "acc_start"), percent(found, "acc")),
        ]
        for (dataset, _), found in learned.cells.items()
    ]
    header = ["Data set", "Their rate", "Seeds", "Largest, start", "Largest, end"]
    header += ["Smallest, start", "Smallest, end", "ACC, start", "ACC, end"]
    return Section(
        "GeWaC's learned proportions",
        _proportion_claims(learned, evidence.budget),
        [Table("Learned proportions, and ACC, %", header, rows)],
        [_proportions(learned)] if learned.datasets else [],
    )


def _rate(trial: Result) -> float:
    return float(trial.job.settings["proportion_rate"] or trial.job.settings["rate"])


def _shares(found: list[Result], extreme: Callable[[Any], Any], end: int) -> str:
    return spread([float(extreme(trial.arrays["proportions"][end])) for trial in found], 3)


def _proportion_claims(learned: Trials, budget: str) -> list[Claim]:
    curves = [trial.arrays["proportions"] for trial in learned.of(case="slow")]
    moves = [float(np.abs(curve[-1] - curve[0]).max()) for curve in curves]
    largest = [trial.arrays["proportions"].max(axis=1) for trial in learned.of(case="fast")]
    rising = sum(curve[-1] > curve[:-1].max() for curve in largest)
    return [
        judge_statement(
            "Section 2.4: at a very low rate, GeWaC's learned proportions are as good as frozen",
            "in words",
            [move < FROZEN for move in moves],
            measured=f"largest change {spread(moves, 4)}",
            remark=f"no proportion moves by {FROZEN}",
        ),
        judge_statement(
            "Section 2.5: with learned proportions, GeWaC collapses to one component",
            "in words",
            [curve[-1] > COLLAPSED for curve in largest],
            measured=f"largest proportion {spread([float(c[-1]) for c in largest], 3)}",
            remark=f"one proportion ends above {COLLAPSED}, at the faster rate; it was still "
            f"rising in {rising}",
            undertrained=budget != "paper" and rising > len(largest) / 2,
        ),
    ]


def _proportions(learned: Trials) -> Plot:
    figure, grid = panels(len(learned.datasets), len(learned.cases), 4, 2.4)
    for row, dataset in zip(grid, learned.datasets, strict=True):
        for axes, case in zip(row, learned.cases, strict=True):
            for trial in learned.of(dataset, case)[:1]:
                axes.stackplot(trial.arrays["steps"], trial.arrays["proportions"].T)
                axes.set_title(f"{title_of(dataset)}, rate {_rate(trial):g}", fontsize=10)
            axes.set(xlabel="Round", ylabel="Proportions, stacked")
            axes.margins(0)
    return Plot("proportions", "GeWaC's learned proportions, first seed.", figure)
