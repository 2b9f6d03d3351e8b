"""The reference's tables, verdicts and leaderboard."""

from collections.abc import Sequence
from pathlib import Path

from wacbench.analysis.cells import FULLEST, Cells
from wacbench.analysis.leaderboard import where_rivals_have_run
from wacbench.cards.methods import BUDGETS, method_card
from wacbench.cards.papers import bundled_papers, with_figures_of, with_its_papers_figures
from wacbench.cards.suites import Suite, load_suite
from wacbench.datasets.card import EMBEDDED, dataset_card
from wacbench.report import spreadsheets
from wacbench.report.claims import write_claims
from wacbench.report.files import write_tables
from wacbench.report.leaderboard import write_leaderboard
from wacbench.report.markup import markdown
from wacbench.report.tables import score_tables
from wacbench.results.record import Record, Result
from wacbench.storage import write_text

# The default suite's files lie in the reference's own folder, and each other paper's under papers/.
MAIN_SUITE = "paper"


def write_reference_report(folder: Path, results: Sequence[Result]) -> None:
    records = [result.record for result in results if result.job.step == "fit"]
    budgets = main_cells(records)
    write_tables(folder, budgets, [table for cells in budgets for table in score_tables(cells)])
    write_text(folder / "runs.csv", spreadsheets.runs_csv(records))
    write_leaderboard(folder, broad_cells(records))
    # Its figures would be in the repository twice.
    (folder / "leaderboard.html").unlink()
    for name, paper in bundled_papers().items():
        place = folder if name == MAIN_SUITE else folder / "papers" / name
        write_claims(
            place, paper, [r for r in results if r.job.experiment in ("", *paper.experiments)]
        )
        if name != MAIN_SUITE:
            tables = score_tables(paper_cells(paper, records), paper.published_scores)
            write_text(place / "table1.md", markdown(tables))


def paper_cells(paper: Suite, records: Sequence[Record]) -> Cells:
    datasets = {name: dataset_card(name) for name in paper.datasets}
    methods = {name: with_figures_of(paper, name, method_card(name)) for name in paper.methods}
    records = [r for r in records if r.job.dataset in datasets and r.job.method in methods]
    return Cells(records, FULLEST, datasets, methods)


def main_cells(records: Sequence[Record]) -> list[Cells]:
    """For each budget that has runs: every method, on the main suite's data sets and on any other
    on which all of that suite's methods have run."""
    suite, budgets = load_suite(MAIN_SUITE, {}), []
    run = {(record.job.dataset, record.job.method) for record in records}

    def is_complete(dataset: str) -> bool:
        methods = [m for m in suite.methods if method_card(m).applies_to(dataset_card(dataset))]
        return all((dataset, method) in run for method in methods)

    shown = {*suite.datasets, *filter(is_complete, {dataset for dataset, _ in run})}
    records = [record for record in records if record.job.dataset in shown]
    for budget in BUDGETS:
        if jobs := [record.job for record in records if record.job.budget == budget]:
            datasets = _ordered({job.dataset for job in jobs}, suite.datasets)
            methods = _ordered({job.method for job in jobs}, suite.methods)
            budgets.append(bundled_cells(records, budget, datasets, methods))
    return budgets


def bundled_cells(
    records: Sequence[Record], budget: str, datasets: Sequence[str], methods: Sequence[str]
) -> Cells:
    cards = {name: with_its_papers_figures(name, method_card(name)) for name in methods}
    return Cells(records, budget, {name: dataset_card(name) for name in datasets}, cards)


def broad_cells(records: Sequence[Record]) -> Cells:
    """The runs that the suite `broad` asks for, on raw and on pretrained features."""
    suite = load_suite("broad", {})
    records = [
        r for r in records if r.job.seed in suite.seed_range and r.job.method in suite.methods
    ]
    embedded = sorted({r.job.dataset for r in records if EMBEDDED in r.job.dataset})
    datasets = {name: dataset_card(name) for name in (*suite.datasets, *embedded)}
    methods = {name: method_card(name) for name in suite.methods}
    cells = Cells(records, suite.budget, datasets, methods)
    return where_rivals_have_run(cells, suite.methods, suite.seeds)


def _ordered(names: set[str], first: Sequence[str]) -> list[str]:
    return [name for name in first if name in names] + sorted(names - set(first))
