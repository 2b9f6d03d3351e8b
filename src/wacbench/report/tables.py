"""Tables as plain cells: methods down, data sets across, one table per score."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from statistics import fmean, stdev

from wacbench.analysis.cells import FULLEST, Cells
from wacbench.analysis.statistics import MIN_SEEDS, confidence_interval, mean_ranks
from wacbench.cards.published import LOWER_IS_BETTER
from wacbench.datasets.card import DatasetCard
from wacbench.report import notes
from wacbench.results.record import Record

CAPTIONS = {
    "acc": "ACC, % (Hungarian accuracy; higher is better)",
    "nmi": "NMI, % (mutual information over the joint entropy; higher is better)",
    "nmi_arithmetic": (
        "NMI, % (mutual information over the mean of the two entropies; higher is better)"
    ),
    "nce": "NCE, % (conditional entropy over the joint entropy; lower is better)",
    "ari": "ARI, % (adjusted Rand index; 0 by chance, and higher is better)",
    "ami": (
        "AMI, % (adjusted mutual information, over the mean of the two entropies; 0 by chance, "
        "and higher is better)"
    ),
    "purity": "Purity, % (rows of their cluster's commonest class; higher is better)",
}
PUBLISHED = "Published"
USUAL_METRICS = ("acc", "nmi", "nce")
LABEL_FREE_CAPTIONS = {
    "silhouette": "Silhouette (from -1 to 1; higher is better)",
    "davies_bouldin": "Davies-Bouldin index (lower is better)",
    "agreement": "Agreement between seeds (mean adjusted Rand index; 1 is identical)",
}


@dataclass(frozen=True)
class Table:
    caption: str
    header: list[str]
    rows: list[list[str]]
    notes: list[str] = field(default_factory=list)
    # By row and column.
    bold: set[tuple[int, int]] = field(default_factory=set)
    # The metric, if its cells are that one's means.
    score: str = ""
    # Whether bold is the best in a row, and not in a column.
    by_row: bool = False
    # Notes that are also shown on a terminal.
    cautions: list[str] = field(default_factory=list)
    # For LaTeX: its label, if it has no score, and how many of its columns name the rows.
    label: str = "table"
    keys: int = 1


def cell(
    records: Sequence[Record], score: str, planned: int | None = None, with_budget: bool = False
) -> str:
    if not records:
        return "not run"
    factor, digits = (1, 3) if score in LABEL_FREE_CAPTIONS else (100, 2)
    values = [factor * record.scores[score] for record in records if score in record.scores]
    counts = Counter(record.status for record in records)
    remarks = [f"{counts[status]} {status}" for status in ("collapsed", "failed") if counts[status]]
    if planned and planned > len(records):
        remarks.append(f"{planned - len(records)} not run")
    if not values:
        return ", ".join(remarks if counts["failed"] == len(records) else ["undefined", *remarks])
    if noise := sum(record.scores.get("noise", 0) for record in records):
        remarks.append(f"{noise / (len(records) - counts['failed']):.1%} noise")
    spread = f" ± {stdev(values):.{digits}f}" if len(values) > 1 else ""
    marks = "".join(sorted({notes.MARKS.get(record.source, "") for record in records}))
    about = [*([records[0].job.budget] if with_budget else []), f"n={len(values)}", *remarks]
    return f"{fmean(values):.{digits}f}{spread} ({', '.join(about)}){marks}"


def score_tables(
    cells: Cells, metrics: Sequence[str] = (), by_k: Collection[str] = (), ranked: bool = True
) -> list[Table]:
    """Data without labels gets every label-free score, unless `metrics` names some of those.

    The data sets `by_k` have them in other tables. A leaderboard has its own ranks.
    """
    tables, labelled = [], cells.datasets_with(labels=True)
    if labelled and (scores := [name for name in metrics or USUAL_METRICS if name in CAPTIONS]):
        tables += [score_table(cells, labelled, score) for score in scores]
        for table in tables if ranked and cells.budget != FULLEST else ():
            _add_ranks(table, cells, labelled, table.score)
        tables[0].notes[:0] = notes.for_labelled(cells, labelled, scores)
        tables.append(_interval_table(cells, labelled, scores[0]))
    scores = [name for name in metrics if name in LABEL_FREE_CAPTIONS]
    wanted = cells.datasets if scores else cells.datasets_with(labels=False)
    if datasets := {name: data for name, data in wanted.items() if name not in by_k}:
        label_free = [score_table(cells, datasets, s) for s in scores or LABEL_FREE_CAPTIONS]
        label_free[0].notes.extend(notes.for_label_free(cells, datasets, scores))
        tables += label_free
    return tables


def score_table(cells: Cells, datasets: Mapping[str, DatasetCard], score: str) -> Table:
    rows = [[card.title] for card in cells.methods.values()]
    caption = (CAPTIONS | LABEL_FREE_CAPTIONS)[score]
    table, untold = Table(f"{caption}, {_budget(cells)}", ["Method"], rows, score=score), []
    for dataset, data in datasets.items():
        best: set[str] = set()
        close: set[str] = set()
        if score in CAPTIONS:
            comparison = cells.comparison(dataset, score)
            best, close = comparison.best, comparison.close
            if few := [cells.methods[method].title for method in comparison.too_few_seeds]:
                untold.append(data.title + (f" ({', '.join(few)})" if comparison.tests else ""))
        quoted = any(card.figure(dataset, score) for card in cells.methods.values())
        table.header.extend([data.title, PUBLISHED] if quoted else [data.title])
        for number, (method, card) in enumerate(cells.methods.items()):
            if method in best:
                table.bold.add((number, len(rows[number])))
            planned = cells.planned.get((dataset, method))
            text = cell(cells.runs(dataset, method), score, planned, cells.budget == FULLEST)
            if method in close:
                text += f" {notes.CLOSE}"
            text = text if card.can_afford(data) else "too large"
            rows[number].append(text if card.applies_to(data) else "not applicable")
            if quoted:
                figure = card.figure(dataset, score)
                rows[number].append(figure.shown(score) if figure else "-")
    if untold and len(rows) > 1:
        table.cautions.append(
            f"Too few seeds to tell differences from chance on {'; '.join(untold)}: "
            f"a test needs {MIN_SEEDS}."
        )
    table.notes.extend(table.cautions)
    if score == "nmi":
        table.notes.append(notes.JOINT_NMI)
    return table


def _budget(cells: Cells) -> str:
    return (
        "each cell at its fullest budget" if cells.budget == FULLEST else f"{cells.budget} budget"
    )


def _add_ranks(table: Table, cells: Cells, datasets: Mapping[str, DatasetCard], score: str) -> None:
    complete = {}
    for dataset, data in datasets.items():
        samples = {method: cells.sample(dataset, method, score).values for method in cells.methods}
        if all(samples.values()):
            complete[data.title] = {method: fmean(values) for method, values in samples.items()}
    if len(complete) < 2 or len(cells.methods) < 2:
        return
    ranks = mean_ranks(list(complete.values()), score not in LOWER_IS_BETTER)
    table.header.append("Mean rank")
    for row, rank in zip(table.rows, ranks.values(), strict=True):
        row.append(f"{rank:.2f}")
    if len(complete) < len(datasets):
        table.notes.append(f"Ranks are over {', '.join(complete)}, where all methods have a score.")


def _interval_table(cells: Cells, datasets: Mapping[str, DatasetCard], score: str) -> Table:
    # The scores that are adjusted for chance can be negative.
    least = -1 if score in ("ari", "ami") else 0

    def interval(dataset: str, method: str) -> str:
        values = cells.sample(dataset, method, score).values
        if bounds := confidence_interval(values):
            return f"{100 * max(bounds[0], least):.2f} to {100 * min(bounds[1], 1):.2f}"
        return "one run" if values else "-"

    # Without which way is better, but with the normalisation.
    name = CAPTIONS[score].partition(";")[0]
    return Table(
        f"{name}; 95% confidence interval of the mean over seeds), {_budget(cells)}",
        ["Method", *(data.title for data in datasets.values())],
        [[card.title, *(interval(d, m) for d in datasets)] for m, card in cells.methods.items()],
        label="intervals",
    )
