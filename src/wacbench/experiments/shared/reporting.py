"""Helpers for the studies' parts of the report."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from statistics import fmean
from typing import Any

from numpy.typing import NDArray

from wacbench.analysis.trials import Trials
from wacbench.analysis.verdicts import Outcome, spread
from wacbench.cards.methods import method_card
from wacbench.cards.papers import with_its_papers_figures
from wacbench.datasets.card import DatasetCard, dataset_card
from wacbench.datasets.readers import toys
from wacbench.report.pictures import COLOURS
from wacbench.report.tables import Table
from wacbench.results.record import Result


def published_accuracy(method: str, dataset: str) -> float | None:
    figure = with_its_papers_figures(method, method_card(method)).figure(dataset, "acc")
    return figure.value if figure else None


def title_of(dataset: str) -> str:
    return dataset_card(dataset).title


def toy_points(dataset: str) -> tuple[NDArray[Any], NDArray[Any]]:
    """With their classes, in the order of stored predictions."""
    return toys.read([], **dataset_card(dataset).options)


def percent(trials: Iterable[Result], score: str) -> str:
    return spread([100 * trial.scores[score] for trial in trials if score in trial.scores])


def outcomes(trials: Trials, dataset: str, case: str) -> list[Outcome]:
    failed = [t for t in trials.failed if (t.job.dataset, t.job.case) == (dataset, case)]
    return [Outcome({}) for _ in failed] + [
        Outcome(
            trial.scores,
            trial.record.status == "collapsed",
            trial.facts.get("stopped_because", ""),
        )
        for trial in trials.of(dataset, case)
    ]


def scatter(axes: Any, points: NDArray[Any], groups: NDArray[Any], title: str) -> None:
    colours = [COLOURS[group % len(COLOURS)] for group in groups]
    axes.scatter(*points.T, s=2, c=colours, linewidths=0)
    axes.set_title(title, fontsize=10)
    axes.set_aspect("equal")
    axes.set_axis_off()


def groups_of(trials: Trials, *groupings: Callable[[DatasetCard], str]) -> dict[str, list[str]]:
    groups = defaultdict(list)
    for grouping in groupings:
        for dataset in trials.datasets:
            groups[grouping(dataset_card(dataset))].append(dataset)
    return {f"{name.capitalize()} ({len(sets)})": sets for name, sets in groups.items()}


def mean_score(trials: Trials, case: str, datasets: list[str], score: str) -> float | None:
    cells = [trials.of(dataset, case) for dataset in datasets]
    return 100 * fmean(fmean(t.scores[score] for t in c) for c in cells) if all(cells) else None


def by_dataset(caption: str, trials: Trials, text: Callable[[list[Result]], str]) -> Table:
    def row(dataset: str) -> list[str]:
        cells = [trials.of(dataset, case) for case in trials.cases]
        about = title_of(dataset), str(dataset_card(dataset).n_classes)
        return [*about, *(text(cell) if cell else "-" for cell in cells)]

    return Table(caption, ["Data set", "Classes", *trials.cases], list(map(row, trials.datasets)))
