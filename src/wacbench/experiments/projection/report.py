"""From the background chapter: two moons in one dimension."""

import numpy as np

from wacbench.analysis.trials import Trials
from wacbench.analysis.verdicts import judge_statement
from wacbench.experiments.shared.reporting import (
    percent,
    scatter,
    toy_points,
)
from wacbench.report.pictures import COLOURS, add_legend, panels
from wacbench.report.sections import Evidence, Plot, Section

PROJECTIONS = {"pca": "PCA", "kernel-pca": "Kernel PCA", "autoencoder": "An auto-encoder"}
NON_LINEAR = {"kernel-pca": (8, "kernel PCA"), "autoencoder": (9, "an auto-encoder")}


def section(evidence: Evidence) -> Section:
    trials = evidence.trials
    linear = trials.of(case="pca")
    claims = [
        judge_statement(
            f"Background, Figures 7 and {number}: {subject} parts two moons better than PCA",
            "a picture",
            [
                trial.scores["acc_line"] > first.scores["acc_line"]
                for first in linear[:1]
                for trial in trials.of(case=case)
            ],
            measured=f"{percent(trials.of(case=case), 'acc_line')} against "
            f"{percent(linear[:1], 'acc_line')}",
            remark="ACC at the best threshold, which uses the labels",
            undertrained=case == "autoencoder" and evidence.undertrained,
        )
        for case, (number, subject) in NON_LINEAR.items()
    ]
    return Section("The background chapter", claims, [], [_plot(trials)] if linear else [])


def _plot(trials: Trials) -> Plot:
    points, classes = toy_points("two-moons")
    figure, (row,) = panels(1, 1 + len(trials.cells), 2.9, 2.4)
    scatter(row[0], points, classes, "Two Moons")
    for axes, (first, *_) in zip(row[1:], trials.cells.values(), strict=True):
        line = first.arrays["line"]
        bins = np.histogram_bin_edges(line, 60)
        for moon in (0, 1):
            axes.hist(line[classes == moon], bins, color=COLOURS[moon], alpha=0.7)
        title = f"{PROJECTIONS[first.job.case]}, {first.scores['acc_line']:.1%}"
        axes.set_title(title, fontsize=10)
        axes.set(xlabel="The one coordinate", yticks=[])
    add_legend(figure, "Moon", [(str(moon), COLOURS[moon]) for moon in (0, 1)])
    caption = "Background, Figures 6 to 9, first seed, with the accuracy at the best threshold."
    return Plot("two-moons", caption, figure)
