"""The paper's Table 1 as plain cells: methods down, data sets across, one table per score."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean, stdev

from wacbench.datasets.card import DatasetCard
from wacbench.harness.cards import MethodCard
from wacbench.harness.records import Record

CAPTIONS = {
    "acc": "ACC, % (Hungarian accuracy; higher is better)",
    "nmi": "NMI, % (mutual information over the joint entropy; higher is better)",
    "nce": "NCE, % (conditional entropy over the joint entropy; lower is better)",
}
LEGEND = (
    "Each measured cell is the mean ± the sample standard deviation over n seeds, for the final "
    "model on all rows. Collapsed runs, which use fewer than K clusters, are part of n. Failed "
    "runs have no score and are not."
)
PUBLISHED_NOTE = (
    "Published figures are quoted from Table 1 of Harchaoui (2020), which gives no spread "
    "and mixes best runs with means."
)


@dataclass(frozen=True)
class Table:
    caption: str
    header: list[str]
    rows: list[list[str]]
    notes: list[str]


def cell(records: Sequence[Record], score: str, planned: int | None = None) -> str:
    if not records:
        return "not run"
    values = [100 * record.scores[score] for record in records if record.status != "failed"]
    counts = Counter(record.status for record in records)
    remarks = [f"{counts[status]} {status}" for status in ("collapsed", "failed") if counts[status]]
    if planned and planned > len(records):
        remarks.append(f"{planned - len(records)} not run")
    if not values:
        return ", ".join(remarks)
    spread = f" ± {stdev(values):.2f}" if len(values) > 1 else ""
    return f"{fmean(values):.2f}{spread} ({', '.join([f'n={len(values)}', *remarks])})"


def score_tables(
    records: Sequence[Record],
    budget: str,
    datasets: Mapping[str, DatasetCard],
    methods: Mapping[str, MethodCard],
    planned: int | None = None,
) -> list[Table]:
    """Only the records of `budget` count, so that no cell can mix two."""
    cells = defaultdict(list)
    for record in records:
        if record.job.budget == budget:
            cells[record.job.method, record.job.dataset].append(record)
    published = {name for card in methods.values() for name in card.published if name in datasets}

    tables = []
    for score, caption in CAPTIONS.items():
        quoted = published if score == "acc" else set()
        header, rows = ["Method"], [[card.title] for card in methods.values()]
        for dataset, data in datasets.items():
            header += [data.title, "Published"] if dataset in quoted else [data.title]
            for row, (method, card) in zip(rows, methods.items(), strict=True):
                row.append(cell(cells[method, dataset], score, planned))
                if dataset in quoted:
                    row.append(
                        f"{card.published[dataset]:.2f}" if dataset in card.published else "-"
                    )
        notes = [LEGEND] if score == "acc" else []
        if quoted:
            notes.append(PUBLISHED_NOTE)
            notes += [
                f"{c.title}: {c.published_note}" for c in methods.values() if c.published_note
            ]
        tables.append(Table(f"{caption}, {budget} budget", header, rows, notes))
    return tables
