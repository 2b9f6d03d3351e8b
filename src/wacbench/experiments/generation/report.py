"""GeWaC's generated digits (Figure 8)."""

import numpy as np

from wacbench.analysis.verdicts import judge_statement, spread
from wacbench.datasets.card import dataset_card
from wacbench.experiments.shared.reporting import (
    title_of,
)
from wacbench.report.pictures import panels
from wacbench.report.sections import Evidence, Plot, Section
from wacbench.results.record import Result


def section(evidence: Evidence) -> Section:
    digits = evidence.trials.of("mnist")
    counts = [len(set(trial.scores["shown"])) for trial in digits]
    claim = judge_statement(
        "Figure 8: GeWaC's decoded centroids show the ten digits of MNIST",
        "10",
        [count == 10 for count in counts],
        measured=spread(counts, 1 if len(counts) > 1 else 0),
        remark="a centroid shows the commonest class of the ten real images nearest to it",
    )
    plots = [_digits(found[0]) for found in evidence.trials.cells.values()]
    return Section("GeWaC as a generator", [claim], plots=plots)


def _digits(trial: Result) -> Plot:
    shape = dataset_card(trial.job.dataset).image_shape
    assert shape
    order = np.argsort(trial.scores["matched"])
    images = trial.arrays["images"][order]
    figure, ((axes,),) = panels(1, 1, 6.4, 4.8)
    axes.imshow(np.hstack([column.reshape(-1, shape[1]) for column in images]), cmap="gray_r")
    axes.set_xticks((np.arange(len(order)) + 0.5) * shape[1], sorted(trial.scores["matched"]))
    radii = [0, *trial.job.options["radii"]]
    axes.set_yticks((np.arange(len(radii)) + 0.5) * shape[0], radii)
    axes.set(
        xlabel="The class matched to the cluster", ylabel="Standard deviations from its centre"
    )
    caption = (
        f"Figure 8: GeWaC on {title_of(trial.job.dataset)}, seed {trial.job.seed}, whose accuracy "
        f"is {trial.scores['acc']:.1%}. Each column goes outwards in one random direction."
    )
    return Plot(f"generated-{trial.job.dataset}", caption, figure)
