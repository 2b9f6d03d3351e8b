"""The CSV files: every run, each cell's summary, the pairwise tests, and each row's clusters."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from statistics import fmean, stdev
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wacbench.analysis.cells import Cells
from wacbench.analysis.scoring import SCORES
from wacbench.analysis.statistics import MIN_SEEDS, confidence_interval
from wacbench.results.record import Record

RUN_COLUMNS = (
    *("dataset", "method", "seed", "budget", "status"),
    *("acc", "nmi", "nce", "nmi_arithmetic", "ari"),
    *("acc_start", "seconds", "pretrain_seconds", "cpu_seconds"),
    *("noise", "silhouette", "davies_bouldin", "agreement"),
    *("steps", "stopped_because", "cause", "source"),
    *("device", "precision", "threads", "peak_memory_mb", "commit", "key"),
    *("ami", "purity", "n_clusters"),
)
FORMULA = re.compile(r"[=+@\t\r]|-(?![\d.]*$)")


def as_csv(header: Sequence[str], rows: Iterable[Iterable[Any]]) -> str:
    """An apostrophe keeps a spreadsheet from running text as a formula."""

    def inert(value: Any) -> Any:
        return f"'{value}" if isinstance(value, str) and FORMULA.match(value) else value

    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(map(inert, header))
    writer.writerows(map(inert, row) for row in rows)
    return text.getvalue()


def runs_csv(records: Iterable[Record]) -> str:
    return as_csv(RUN_COLUMNS, (map(_facts(record).get, RUN_COLUMNS) for record in records))


def summary_csv(budgets: Sequence[Cells]) -> str:
    def rows() -> Iterator[list[Any]]:
        for cells, dataset, score in _columns(budgets):
            comparison = cells.comparison(dataset, score)
            leaders = comparison.best | comparison.close
            for method in cells.methods:
                if values := cells.sample(dataset, method, score).values:
                    bounds = confidence_interval(values)
                    figures = [fmean(values), *([stdev(values), *bounds] if bounds else [None] * 3)]
                    leads = method in leaders if leaders and len(values) >= MIN_SEEDS else None
                    place = [dataset, method, cells.budget, score, len(values)]
                    yield [*place, *map(rounded, figures), leads]

    header = "dataset method budget score n mean sd ci_low ci_high among_the_best"
    return as_csv(header.split(), rows())


def comparisons_csv(budgets: Sequence[Cells]) -> str:
    rows = (
        [
            *(dataset, cells.budget, score, test.first, test.second),
            "paired t" if test.paired else "Welch t",
            *map(rounded, (test.difference, test.p, test.p_holm)),
        ]
        for cells, dataset, score in _columns(budgets)
        for test in cells.comparison(dataset, score).tests
    )
    header = "dataset budget score first second test difference p p_holm"
    return as_csv(header.split(), rows)


def assignments_csv(
    runs: Mapping[str, NDArray[Any]], kept: NDArray[Any], ids: Sequence[str] | None
) -> str:
    """`kept` marks the file's rows that were clustered. The others keep their place, empty."""
    columns: dict[str, Any] = {"row": range(1, len(kept) + 1)}
    columns |= {"id": ids} if ids else {}
    for name, values in runs.items():
        columns[name] = np.full(len(kept), None)
        columns[name][kept] = values
    return as_csv(list(columns), zip(*columns.values(), strict=True))


def _columns(budgets: Sequence[Cells]) -> Iterator[tuple[Cells, str, str]]:
    for cells in budgets:
        for dataset in cells.datasets_with(labels=True):
            yield from ((cells, dataset, score) for score in SCORES)


def rounded(value: float | None) -> float | None:
    # The last digits differ between libraries, and the reference's files must not.
    return value and float(f"{value:.6g}")


def _facts(record: Record) -> dict[str, Any]:
    facts = record.job.model_dump() | record.model_dump(include={"status", "cause", "source"})
    facts |= record.scores | {"key": record.job.key}
    if record.source == "elsewhere":
        return facts
    pretrain_seconds = record.pretraining.get("seconds")
    times = {
        "seconds": round(record.seconds, 2),
        "pretrain_seconds": pretrain_seconds and round(pretrain_seconds, 2),
        "cpu_seconds": round(record.cpu_seconds, 2),
    }
    return record.fit | record.provenance.model_dump() | facts | times
