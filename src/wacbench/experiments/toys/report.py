"""Three Moons and Various 2D: Figures 6 and 7."""

from wacbench.analysis.trials import Trials
from wacbench.analysis.verdicts import Claim, judge_score, judge_statement
from wacbench.cards.methods import method_card
from wacbench.cards.published import Figure
from wacbench.experiments.shared.reporting import (
    outcomes,
    percent,
    scatter,
    title_of,
    toy_points,
)
from wacbench.experiments.shared.scoring import matched_classes
from wacbench.report.pictures import COLOURS, add_legend, panels
from wacbench.report.sections import Evidence, Plot, Section
from wacbench.report.tables import Table

FIGURES = {"three-moons": 6, "various-2d": 7}
GOOD, SEPARATED = 0.9, 0.99


def section(evidence: Evidence) -> Section:
    trials = evidence.trials
    rows = [
        [
            *(title_of(dataset), method_card(case).title, str(len(found))),
            *(percent(found, score) for score in ("acc", "acc_start", "acc_line")),
        ]
        for (dataset, case), found in trials.cells.items()
    ]
    table = Table(
        "ACC, %, on the synthetic sets",
        ["Data set", "Method", "Seeds", "Final", "Start", "Best cuts of the code"],
        rows,
        [
            "The last column uses the labels: it is the most that one interval for each class "
            "could score on the pretrained code, which has one dimension."
        ],
    )
    plots = [_plot(trials, dataset) for dataset in trials.datasets]
    return Section("Three Moons and Various 2D", _claims(trials, evidence), [table], plots)


def _claims(trials: Trials, evidence: Evidence) -> list[Claim]:
    claims = [
        judge_score(
            f"Sections 4.2 and 4.3: {method_card(case).title} on Three Moons",
            Figure(value=100),
            outcomes(trials, "three-moons", case),
            evidence.budget,
        )
        for case in ("ae-gmm", "diwac", "gewac")
    ]
    coded, various = trials.of("three-moons", "ae-gmm"), trials.of("various-2d", "diwac")
    claims += [
        judge_statement(
            "Section 4.3: the auto-encoder's code alone separates Three Moons",
            "perfectly",
            [trial.scores["acc_line"] >= SEPARATED for trial in coded],
            measured=percent(coded, "acc_line"),
            remark=f"the best cuts of the code score at least {SEPARATED:.0%}",
            undertrained=evidence.undertrained,
        ),
        judge_statement(
            "Section 4.3: DiWaC clusters Various 2D",
            "a picture",
            [trial.scores["acc"] >= GOOD for trial in various],
            measured=percent(various, "acc"),
            remark=f"the paper gives no figure, and we ask for {GOOD:.0%}",
            undertrained=evidence.undertrained,
        ),
    ]
    return claims + [
        judge_statement(
            f"Section 4.3: {title_of(dataset)} is too hard for plain k-means",
            "implied",
            [trial.scores["acc"] < GOOD for trial in trials.of(dataset, "kmeans")],
            measured=percent(trials.of(dataset, "kmeans"), "acc"),
            remark=f"under {GOOD:.0%}",
        )
        for dataset in FIGURES
    ]


def _plot(trials: Trials, dataset: str) -> Plot:
    points, classes = toy_points(dataset)
    firsts = [found[0] for (name, _), found in trials.cells.items() if name == dataset]
    figure, grid = panels(2, 3, height=2.0)
    for axes in grid.flat:
        axes.set_axis_off()
    scatter(grid[0, 0], points, classes, "True classes")
    for axes, trial in zip(grid.flat[1:], firsts, strict=False):
        title = f"{method_card(trial.job.case).title}, {trial.scores['acc']:.1%}"
        clusters = trial.arrays["clusters"]
        scatter(axes, points, matched_classes(classes, clusters)[clusters], title)
    entries = [(str(label), COLOURS[label]) for label in range(classes.max() + 1)]
    add_legend(figure, "Class, and the cluster that is matched to it", entries)
    caption = f"Figure {FIGURES[dataset]}: {title_of(dataset)}, and each method's first seed."
    return Plot(dataset, caption, figure)
