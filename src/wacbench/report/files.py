"""The files that a suite ends in."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

from wacbench.analysis.cells import Cells
from wacbench.analysis.partitions import Partition, recommended_partitions
from wacbench.analysis.reference import rescored, valid_results
from wacbench.analysis.scoring import Collected
from wacbench.analysis.verdicts import NOT_RUN, tally
from wacbench.cards.papers import bundled_papers
from wacbench.planning.plan import Plan
from wacbench.report import spreadsheets
from wacbench.report.ablation import ablation_table
from wacbench.report.bibliography import bibliography
from wacbench.report.choosing_k import choosing_tables
from wacbench.report.clusters import write_clusters
from wacbench.report.latex import latex
from wacbench.report.markup import markdown, terminal
from wacbench.report.page import page
from wacbench.report.paths import CLAIMS, LEADERBOARD, TUNING, figure_paths
from wacbench.report.tables import CAPTIONS, USUAL_METRICS, Table, score_tables
from wacbench.report.tuning import write_tuning
from wacbench.storage import write_text

PRINTED = ("acc", "silhouette", "agreement")


def write_report(plan: Plan, collected: Collected) -> str:
    """Returns the main tables, for a terminal."""
    blocks = _write_runs(plan, collected) if plan.suite.methods else []
    return "".join(f"{block}\n\n" for block in blocks + _write_claims(plan, collected))[:-1]


def _write_runs(plan: Plan, collected: Collected) -> list[str]:
    folder, suite = plan.store.folder, plan.suite
    planned = Counter((job.dataset, job.method) for job in plan.runs)
    cells = Cells(collected.records, suite.budget, plan.datasets, plan.methods, planned)
    metrics = suite.metrics or list(dict.fromkeys([*suite.published_scores, *USUAL_METRICS]))
    tables = score_tables(cells, metrics, plan.with_several_k, ranked=not suite.leaderboard)
    tables += choosing_tables(plan, cells)
    ablation = []
    if suite.difference_from and cells.datasets_with(labels=True):
        scores = [score for score in metrics if score in CAPTIONS] or USUAL_METRICS[:1]
        ablation = [ablation_table(cells, suite.difference_from, score) for score in scores]
    tables += ablation
    write_tables(folder, [cells], tables)
    write_text(folder / "wacbench.bib", bibliography(plan))
    partitions = {
        dataset: recommended_partitions(run for run in collected.runs if run.job.dataset == dataset)
        for dataset in plan.datasets
    }
    pictures = _write_figures(plan, cells, partitions, collected)
    clusters = {
        name: write_clusters(plan, name, partitions[name], collected) for name in partitions
    }
    write_text(folder / "report.html", page(plan, cells, tables, pictures, clusters, collected))
    if suite.tune:
        return write_tuning(plan, cells)
    _remove_earlier(folder, TUNING, "the configuration with the highest mean ARI is chosen")
    if suite.leaderboard:
        # Both are slow to import.
        from wacbench.analysis.leaderboard import where_rivals_have_run
        from wacbench.report.leaderboard import write_leaderboard

        cells = where_rivals_have_run(cells, suite.reference_methods, suite.seeds)
        return write_leaderboard(folder, cells, _asked_for(plan), for_print=True)
    _remove_earlier(folder, LEADERBOARD, "A data set's score is the mean over seeds")
    printed = suite.metrics or suite.published_scores or PRINTED
    shown = [table for table in tables if table.score in printed or table.by_row]
    differences = [terminal(table, "its interval excludes zero") for table in ablation[:1]]
    return [*map(terminal, shown or tables[:1]), *differences]


def _write_claims(plan: Plan, collected: Collected) -> list[str]:
    folder = plan.store.folder
    has_trials = plan.trials or (folder / "trials").exists()
    if not (plan.paper or has_trials):
        _remove_earlier(folder, CLAIMS, "± is the standard deviation over seeds")
        return []
    from wacbench.report.claims import claims_table, write_claims  # slow to import

    results = collected.runs if plan.paper else []
    if has_trials:
        # From the whole folder, so that experiments that are run one by one add up.
        asked = {(run.job.dataset, run.job.method) for run in results}
        others = [
            r for r in valid_results(plan.store)[0] if (r.job.dataset, r.job.method) not in asked
        ]
        results = [*results, *filter(None, rescored(others))]
    studied = {result.job.experiment for result in results} | set(plan.suite.experiments)
    of_studies = (paper for paper in bundled_papers().values() if studied & set(paper.experiments))
    paper = plan.paper or next(of_studies, plan.suite)
    claims = write_claims(folder, paper, results, plan.datasets, plan.methods)
    judged = [claim for claim in claims if plan.paper and claim.method and claim.verdict != NOT_RUN]
    table = claims_table(judged, ("claim", "published", "measured", "verdict"))
    return [terminal(table), tally(claims)] if judged else [tally(claims)]


def _remove_earlier(folder: Path, names: Sequence[str], words: str) -> None:
    """An earlier request's would be of other runs than the tables beside them. The first file must
    have these words of ours, so that no file of the user's goes."""
    if (page := folder / names[0]).is_file() and words.encode() in page.read_bytes():
        for name in names:
            (folder / name).unlink(missing_ok=True)


def _asked_for(plan: Plan) -> list[str]:
    """The methods to highlight: all that join the reference's, or else the user's own."""
    if rivals := plan.suite.reference_methods:
        return [method for method in plan.methods if method not in rivals]
    return [method for method, card in plan.methods.items() if card.folder]


def write_tables(folder: Path, budgets: Sequence[Cells], tables: Sequence[Table]) -> None:
    texts = {
        "runs.csv": spreadsheets.runs_csv(run for cells in budgets for run in cells.records),
        "summary.csv": spreadsheets.summary_csv(budgets),
        "comparisons.csv": spreadsheets.comparisons_csv(budgets),
        "table1.md": markdown(tables),
        "table1.tex": latex(tables, titles=budgets[0].latex_titles if budgets else {}),
    }
    for name, text in texts.items():
        write_text(folder / name, text)


def _write_figures(
    plan: Plan, cells: Cells, partitions: Mapping[str, list[Partition]], collected: Collected
) -> dict[str, list[tuple[str, str]]]:
    # They would be of other runs than the tables.
    for old in figure_paths(plan):
        old.unlink(missing_ok=True)
    if not plan.suite.draws_figures:
        return {}
    from wacbench.report.figures import write_figures  # slow to import

    return {
        name: write_figures(plan, cells, name, partitions[name], collected) for name in partitions
    }
