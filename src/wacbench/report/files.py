"""The files that a suite ends in."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from wacbench.analysis.cells import Cells
from wacbench.analysis.reference import rescored, valid_results
from wacbench.analysis.scoring import Collected
from wacbench.cards.methods import BUDGETS, method_card
from wacbench.cards.suites import Suite, load_suite
from wacbench.datasets.card import EMBEDDED, dataset_card
from wacbench.planning.plan import Plan
from wacbench.report import spreadsheets
from wacbench.report.choosing_k import choosing_tables
from wacbench.report.markup import latex, markdown, terminal
from wacbench.report.outputs import assignments_path, figure_paths
from wacbench.report.page import page
from wacbench.report.tables import Table, score_tables
from wacbench.results.record import Record, Result
from wacbench.storage import write_text

PRINTED = ("acc", "silhouette", "agreement")
BESIDE_TABLE_1 = ("digits", "rcv1-sample-10k")


def write_report(plan: Plan, collected: Collected) -> str:
    """Returns the main tables, for a terminal."""
    folder, blocks = plan.store.folder, []
    if plan.suite.methods:
        planned = Counter((job.dataset, job.method) for job in plan.runs)
        cells = Cells(collected.records, plan.suite.budget, plan.datasets, plan.methods, planned)
        tables = score_tables(cells, plan.suite.metrics, plan.with_several_k)
        tables += choosing_tables(plan, cells)
        _write_tables(folder, [cells], tables)
        pictures = _write_figures(plan, cells, collected)
        html = page(plan, cells, tables, pictures, collected)
        write_text(folder / "report.html", html)
        _write_assignments(plan, collected)
        printed = plan.suite.metrics or PRINTED
        shown = [table for table in tables if table.score in printed or table.by_row]
        blocks = list(map(terminal, shown or tables[:1]))
        if plan.suite.leaderboard:
            from wacbench.report.leaderboard import write_leaderboard  # slow to import

            cells = _for_ranking(cells, plan.suite, plan.suite.reference_methods)
            overall = write_leaderboard(folder, cells)
            blocks = ["\n".join([terminal(table), *table.notes]) for table in overall]
            blocks += _places(plan, cells)
    if plan.trials or (folder / "claims.csv").exists():
        from wacbench.report.findings.files import write_findings  # slow to import

        # From the whole folder, so that they do not depend on which command ran last.
        results = list(filter(None, rescored(valid_results(plan.store)[0])))
        blocks.append(write_findings(folder, results))
    return "".join(f"{block}\n\n" for block in blocks).removesuffix("\n")


def write_reference_report(folder: Path, results: Sequence[Result]) -> None:
    from wacbench.report.findings.files import write_findings  # slow to import
    from wacbench.report.leaderboard import write_leaderboard

    records = [result.record for result in results if result.job.step == "fit"]
    budgets = reference_cells(records)
    _write_tables(folder, budgets, [table for cells in budgets for table in score_tables(cells)])
    write_text(folder / "runs.csv", spreadsheets.runs_csv(records))
    write_leaderboard(folder, broad_cells(records))
    # Its figures would be in the repository twice.
    (folder / "leaderboard.html").unlink()
    write_findings(folder, results)


def reference_cells(records: Sequence[Record]) -> list[Cells]:
    """Of Table 1, for each budget that has runs, in the paper's order."""
    paper, budgets = load_suite("paper", {}), []
    records = [r for r in records if r.job.dataset in (*paper.datasets, *BESIDE_TABLE_1)]
    for budget in BUDGETS:
        if jobs := [record.job for record in records if record.job.budget == budget]:
            datasets = _ordered({job.dataset for job in jobs}, paper.datasets)
            methods = _ordered({job.method for job in jobs}, paper.methods)
            cards = {d: dataset_card(d) for d in datasets}, {m: method_card(m) for m in methods}
            budgets.append(Cells(records, budget, *cards))
    return budgets


def broad_cells(records: Sequence[Record]) -> Cells:
    """The runs that the suite `broad` asks for, on raw and on pretrained features."""
    suite = load_suite("broad", {})
    records = [
        r for r in records if r.job.seed in suite.seed_range and r.job.method in suite.methods
    ]
    embedded = sorted({r.job.dataset for r in records if EMBEDDED in r.job.dataset})
    datasets = {name: dataset_card(name) for name in (*suite.datasets, *embedded)}
    methods = {name: method_card(name) for name in suite.methods}
    return _for_ranking(Cells(records, suite.budget, datasets, methods), suite, suite.methods)


def _for_ranking(cells: Cells, suite: Suite, from_reference: Sequence[str]) -> Cells:
    from wacbench.analysis.leaderboard import where_rivals_have_run  # slow to import

    rivals = [method for method in from_reference if method not in suite.development_only]
    return where_rivals_have_run(cells, rivals, suite.seeds)


def _places(plan: Plan, cells: Cells) -> Iterator[str]:
    """Of the methods that were asked for, where the reference supplies their rivals."""
    from wacbench.analysis.leaderboard import OVERALL, rankings

    for ranking in rankings(cells) if plan.suite.reference_methods else ():
        places = ranking.places
        for method in places.index.difference(plan.suite.reference_methods):
            if ranking.scope == OVERALL:
                title = cells.methods[method].title
                yield f"{title} is in place {places[method]} of {len(places)}."


def _ordered(names: set[str], first: Sequence[str]) -> list[str]:
    return [name for name in first if name in names] + sorted(names - set(first))


def _write_tables(folder: Path, budgets: Sequence[Cells], tables: Sequence[Table]) -> None:
    texts = {
        "runs.csv": spreadsheets.runs_csv(run for cells in budgets for run in cells.records),
        "summary.csv": spreadsheets.summary_csv(budgets),
        "comparisons.csv": spreadsheets.comparisons_csv(budgets),
        "table1.md": markdown(tables),
        "table1.tex": latex(tables),
    }
    for name, text in texts.items():
        write_text(folder / name, text)


def _write_figures(
    plan: Plan, cells: Cells, collected: Collected
) -> dict[str, list[tuple[str, str]]]:
    # They would be of other runs than the tables.
    for old in figure_paths(plan):
        old.unlink(missing_ok=True)
    if not plan.suite.draws_figures:
        return {}
    from wacbench.report.figures import write_figures  # slow to import

    return {dataset: write_figures(plan, cells, dataset, collected) for dataset in plan.datasets}


def _write_assignments(plan: Plan, collected: Collected) -> None:
    for dataset in (name for name, card in plan.datasets.items() if card.reader == "own"):
        runs = {
            f"{run.job.method} seed {run.job.seed}": run.arrays["clusters"]
            for run in collected.runs
            if run.job.dataset == dataset and run.arrays
        }
        path = assignments_path(plan, dataset)
        if runs:
            write_text(path, spreadsheets.assignments_csv(runs, plan.data[dataset][1].ids()))
        else:
            path.unlink(missing_ok=True)
