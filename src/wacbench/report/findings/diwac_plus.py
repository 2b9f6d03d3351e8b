"""What each part of DiWaC+ is worth, and how its rule for K does. The paper makes no claim here."""

from collections import defaultdict
from collections.abc import Callable
from statistics import fmean

from wacbench.analysis.trials import Trials
from wacbench.datasets.card import DatasetCard, dataset_card
from wacbench.report.findings.section import Evidence, Section, percent, title_of
from wacbench.report.tables import Table
from wacbench.results.record import Result

WHOLE = "whole"


def section(evidence: Evidence) -> Section:
    ablation, counting = evidence.of("ablation"), evidence.of("counting")

    def with_count(cell: list[Result]) -> str:
        counts = ", ".join(str(trial.facts["clusters_in_use"]) for trial in cell)
        return f"{percent(cell, 'ari')} (K = {counts})"

    tables = [
        ablation_table(ablation),
        _by_dataset(
            "DiWaC+ without each of its parts: ACC, %",
            ablation,
            lambda cell: f"{percent(cell, 'acc')} (n={len(cell)})",
        ),
        counting_table(counting),
        _by_dataset("Rules for an unknown K: ARI, %", counting, with_count),
    ]
    return Section("DiWaC+, which is not in the paper", tables=tables)


def ablation_table(trials: Trials) -> Table:
    groups = _groups(trials, lambda data: str(data.category))

    def text(case: str, datasets: list[str]) -> str:
        mean, whole = (_mean(trials, name, datasets, "acc") for name in (case, WHOLE))
        if mean is None or whole is None:
            return "-"
        return f"{mean:.1f}" if case == WHOLE else f"{mean - whole:+z.1f}"

    return Table(
        "DiWaC+'s mean ACC, %, and its change without each part",
        ["Variant", *groups],
        [[case, *(text(case, sets) for sets in groups.values())] for case in trials.cases],
        ["A dash: the defaults for that kind of data lack the part, or the variant was not run."],
    )


def counting_table(trials: Trials) -> Table:
    groups = _groups(trials, lambda data: data.tier, lambda data: str(data.category))
    means = [
        [_mean(trials, case, sets, "ari") for sets in groups.values()] for case in trials.cases
    ]
    rows = [
        [case, *("-" if mean is None else f"{mean:.1f}" for mean in row)]
        for case, row in zip(trials.cases, means, strict=True)
    ]
    return Table("Rules for an unknown K: mean ARI, %", ["Rule", *groups], rows)


def _groups(trials: Trials, *groupings: Callable[[DatasetCard], str]) -> dict[str, list[str]]:
    groups = defaultdict(list)
    for grouping in groupings:
        for dataset in trials.datasets:
            groups[grouping(dataset_card(dataset))].append(dataset)
    return {f"{name.capitalize()} ({len(sets)})": sets for name, sets in groups.items()}


def _mean(trials: Trials, case: str, datasets: list[str], score: str) -> float | None:
    cells = [trials.of(dataset, case) for dataset in datasets]
    return 100 * fmean(fmean(t.scores[score] for t in c) for c in cells) if all(cells) else None


def _by_dataset(caption: str, trials: Trials, text: Callable[[list[Result]], str]) -> Table:
    def row(dataset: str) -> list[str]:
        cells = [trials.of(dataset, case) for case in trials.cases]
        about = title_of(dataset), str(dataset_card(dataset).n_classes)
        return [*about, *(text(cell) if cell else "-" for cell in cells)]

    return Table(caption, ["Data set", "Classes", *trials.cases], list(map(row, trials.datasets)))
