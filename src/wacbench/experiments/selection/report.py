"""Model selection: sections 2.4 and 3.5, and Figure 5."""

from collections import Counter

import numpy as np

from wacbench.analysis.trials import Trials
from wacbench.analysis.verdicts import Claim, judge_statement
from wacbench.datasets.card import dataset_card
from wacbench.experiments.shared.reporting import (
    title_of,
)
from wacbench.report.pictures import COLOURS, panels
from wacbench.report.sections import Evidence, Plot, Section
from wacbench.report.tables import Table
from wacbench.results.record import Result

# Each rule's title, and the case whose trials it is read from.
RULES = {
    "direct": ("DiWaC, direct", "diwac"),
    "refitted": ("DiWaC, refitted", "diwac"),
    "distance": ("GeWaC's distance", "gewac"),
    "bic": ("BIC", "diwac"),
    "silhouette": ("Silhouette", "diwac"),
    "modes": ("Density peaks (ours)", "diwac"),
}
CURVES = {
    "direct": "higher",
    "refitted": "higher",
    "distance": "lower",
    "bic": "lower",
    "silhouette": "higher",
}


def section(evidence: Evidence) -> Section:
    trials = evidence.trials
    claims = [_figure_5_claim(_scored(trials, "three-moons", "distance"), evidence)]
    for dataset in ("three-moons", "various-2d"):
        for rule in ("direct", "refitted"):
            found, k = _scored(trials, dataset, rule), dataset_card(dataset).n_classes
            claims.append(
                judge_statement(
                    f"Sections 3.5 and 4.3: DiWaC's {rule} score finds K on {title_of(dataset)}",
                    str(k),
                    [trial.facts["picks"][rule] == k for trial in found],
                    measured=_tally(found, rule),
                    undertrained=evidence.undertrained,
                )
            )
    rows = [
        [
            *(title_of(dataset), str(dataset_card(dataset).n_classes)),
            ", ".join(map(str, trials.of(dataset)[0].job.options["values"])),
            *(_tally(_scored(trials, dataset, rule), rule) for rule in RULES),
        ]
        for dataset in trials.datasets
    ]
    table = Table(
        "The K that each rule picked, with the number of seeds in brackets",
        ["Data set", "Classes", "Tried", *(title for title, _ in RULES.values())],
        rows,
        ["Density peaks picks the tried value that is nearest to its count."],
    )
    plots = [_all_curves(trials)] if trials.datasets else []
    if found := _scored(trials, "three-moons", "distance"):
        plots.insert(0, _figure_5(found))
    return Section("Choosing K", claims, [table], plots)


def _scored(trials: Trials, dataset: str, rule: str) -> list[Result]:
    return [trial for trial in trials.of(dataset, RULES[rule][1]) if rule in trial.facts["picks"]]


def _tally(found: list[Result], rule: str) -> str:
    picks = Counter(trial.facts["picks"][rule] for trial in found)
    return ", ".join(f"{k} ({count})" for k, count in sorted(picks.items())) or "-"


def _figure_5_claim(found: list[Result], evidence: Evidence) -> Claim:
    claim = "Figure 5: GeWaC's mean validation distance on Three Moons is lowest at K = 3"
    if not found:
        return Claim(claim, "3")
    means = np.nanmean([trial.arrays["score/distance"] for trial in found], axis=0)
    lowest = found[0].job.options["values"][np.nanargmin(means)]
    remark = f"that is the mean curve, and single seeds pick {_tally(found, 'distance')}"
    return judge_statement(
        claim,
        "3",
        [lowest == 3],
        measured=str(lowest),
        remark=remark,
        n_trials=len(found),
        undertrained=evidence.undertrained,
    )


def _figure_5(found: list[Result]) -> Plot:
    values = found[0].job.options["values"]
    distances = np.array([trial.arrays["score/distance"] for trial in found])
    figure, ((axes,),) = panels(1, 1, 5, 3.2)
    axes.plot(values, distances.T, "o", color=COLOURS[0], alpha=0.4, markersize=4)
    axes.plot(values, np.nanmean(distances, axis=0), color=COLOURS[1])
    axes.set(xticks=values, xlabel="K", ylabel="Validation distance (lower is better)")
    caption = f"Figure 5: GeWaC on Three Moons. A dot for each seed (n={len(found)}), and the mean."
    return Plot("gewac-selection", caption, figure)


def _all_curves(trials: Trials) -> Plot:
    figure, grid = panels(len(trials.datasets), len(CURVES), 2.5, 2.0)
    for row, dataset in zip(grid, trials.datasets, strict=True):
        row[0].set_ylabel(title_of(dataset))
        for axes, (rule, better) in zip(row, CURVES.items(), strict=True):
            axes.axvline(dataset_card(dataset).n_classes, color="grey", linestyle=":")
            for trial in _scored(trials, dataset, rule):
                values, scores = trial.job.options["values"], trial.arrays[f"score/{rule}"]
                pick = trial.facts["picks"][rule]
                axes.plot(values, scores, color=COLOURS[0], alpha=0.5, linewidth=1)
                axes.plot(pick, scores[values.index(pick)], "o", color=COLOURS[1], markersize=4)
                axes.set_xticks(values)
            if dataset == trials.datasets[0]:
                axes.set_title(f"{RULES[rule][0]}\n({better} is better)", fontsize=10)
    caption = (
        "Each rule's held-out score against K. A line is a seed, a dot is its pick, and the dotted "
        "line is the number of classes."
    )
    return Plot("selection", caption, figure)
