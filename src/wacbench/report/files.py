"""The files that a suite ends in: runs.csv, table1.md and table1.tex."""

import csv
import io
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from wacbench.analysis.scoring import SCORES, Results, collect
from wacbench.datasets.card import dataset_card
from wacbench.harness.cards import BUDGETS, method_card
from wacbench.harness.plan import Plan
from wacbench.harness.records import Record
from wacbench.harness.suites import load_suite
from wacbench.report.markup import latex, markdown, plain
from wacbench.report.tables import Table, score_tables
from wacbench.storage import write_text

COLUMNS = (
    *("dataset", "method", "seed", "budget", "status"),
    *SCORES,
    *("acc_start", "seconds", "pretrain_seconds", "cpu_seconds"),
    *("steps", "stopped_because", "cause"),
    *("device", "precision", "threads", "peak_memory_mb", "commit", "key"),
)


def write_report(plan: Plan) -> tuple[Results, str]:
    """Also returns the accuracy table and the problems, as text for a terminal."""
    results, suite = collect(plan), plan.suite
    tables = score_tables(results.records, suite.budget, plan.datasets, plan.methods, suite.seeds)
    write_files(plan.out, results.records, tables)
    accuracy = tables[0]
    blocks = [
        accuracy.caption,
        plain(accuracy.rows, accuracy.header),
        "\n".join([f"runs.csv, table1.md and table1.tex are in {plan.out}", *results.problems]),
    ]
    return results, "\n\n".join(blocks) + "\n"


def write_reference_report(folder: Path, records: Sequence[Record]) -> None:
    """A set of tables for each budget that has runs, in the paper's order."""
    paper, tables = load_suite("paper", {}), []
    for budget in BUDGETS:
        if jobs := [record.job for record in records if record.job.budget == budget]:
            datasets = _ordered({job.dataset for job in jobs}, paper.datasets)
            methods = _ordered({job.method for job in jobs}, paper.methods)
            data_cards = {name: dataset_card(name) for name in datasets}
            tables += score_tables(
                records, budget, data_cards, {m: method_card(m) for m in methods}
            )
    write_files(folder, records, tables)


def _ordered(names: set[str], first: Sequence[str]) -> list[str]:
    return [name for name in first if name in names] + sorted(names - set(first))


def write_files(folder: Path, records: Iterable[Record], tables: Sequence[Table]) -> None:
    write_text(folder / "runs.csv", runs_csv(records))
    write_text(folder / "table1.md", markdown(tables))
    write_text(folder / "table1.tex", latex(tables))


def runs_csv(records: Iterable[Record]) -> str:
    text = io.StringIO()
    writer = csv.DictWriter(text, COLUMNS, extrasaction="ignore", lineterminator="\n")
    writer.writeheader()
    writer.writerows(map(_row, records))
    return text.getvalue()


def _row(record: Record) -> dict[str, Any]:
    pretrain_seconds = record.pretraining.get("seconds")
    return {
        **record.job.model_dump(),
        **record.provenance.model_dump(),
        **record.fit,
        **record.scores,
        "status": record.status,
        "cause": record.cause,
        "seconds": round(record.seconds, 2),
        "pretrain_seconds": pretrain_seconds and round(pretrain_seconds, 2),
        "cpu_seconds": round(record.cpu_seconds, 2),
        "key": record.job.key,
    }
