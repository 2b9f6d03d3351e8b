"""A Gaussian mixture fitted by Wasserstein distance: Figures 3 and 4."""

import numpy as np

from wacbench.analysis.verdicts import judge_statement, spread
from wacbench.experiments.shared.reporting import (
    percent,
    toy_points,
)
from wacbench.report.pictures import COLOURS, panels
from wacbench.report.sections import Evidence, Plot, Section
from wacbench.report.tables import Table
from wacbench.results.record import Result

FITS = {"start": "Start", "wasserstein": "Wasserstein", "em": "EM"}
CRITICS = {"relu": "ReLU", "groupsort": "GroupSort"}
CLOSED = 0.75


def section(evidence: Evidence) -> Section:
    trials = evidence.trials
    claims = []
    for case, critic in CRITICS.items():
        closed = [_gap_closed(trial) for trial in trials.of(case=case)]
        claims.append(
            judge_statement(
                f"Figures 3 and 4: a Wasserstein GAN fits a Gaussian mixture ({critic} critic)",
                "a picture",
                [share >= CLOSED for share in closed],
                measured=f"{spread([100 * share for share in closed], 0)}% of the way to EM",
                remark=f"the held-out distance falls at least {CLOSED:.0%} of the way from the "
                "start's to EM's",
                undertrained=evidence.undertrained,
            )
        )
    rows = [
        [
            *(CRITICS[case], str(len(found))),
            *(spread([trial.facts["distance"][fit] for trial in found], 3) for fit in FITS),
            *(percent(found, "acc"), percent(found, "acc_em")),
        ]
        for (_, case), found in trials.cells.items()
    ]
    table = Table(
        "Exact Wasserstein distance from 1,000 held-out points to each mixture, and ACC, %",
        ["Critic", "Seeds", *FITS.values(), "ACC, Wasserstein", "ACC, EM"],
        rows,
        ["The distance is between samples, so even the true mixture would not reach 0."],
    )
    firsts = [found[0] for found in trials.cells.values()]
    plots = [_plot(firsts)] if firsts else []
    return Section("A mixture fitted by Wasserstein distance", claims, [table], plots)


def _gap_closed(trial: Result) -> float:
    start, fitted, em = (trial.facts["distance"][fit] for fit in FITS)
    return float((start - fitted) / (start - em))


def _plot(firsts: list[Result]) -> Plot:
    points, angles = toy_points(firsts[0].job.dataset)[0], np.linspace(0, 2 * np.pi, 100)
    circle = 2 * np.array([np.cos(angles), np.sin(angles)])
    figure, grid = panels(len(firsts), len(FITS), height=2.8)
    for row, trial in zip(grid, firsts, strict=True):
        for axes, (fit, title) in zip(row, FITS.items(), strict=True):
            axes.scatter(*points.T, s=2, color=COLOURS[5], linewidths=0)
            parts = (trial.arrays[f"{fit}/{part}"] for part in ("weights", "means", "covariances"))
            for weight, mean, covariance in zip(*parts, strict=True):
                axes.plot(*mean[:, None] + np.linalg.cholesky(covariance) @ circle, COLOURS[1])
                axes.text(*mean, f"{weight:.2f}", ha="center", va="center")
            critic = f", {CRITICS[trial.job.case]} critic" if fit == "wasserstein" else ""
            axes.set_title(title + critic, fontsize=10)
            axes.set_aspect("equal")
            axes.set_axis_off()
    caption = (
        "Figures 3 and 4, first seed: each component at two standard deviations, with its weight. "
        "The true weights are 0.2, 0.3 and 0.5."
    )
    return Plot("mixture", caption, figure)
