"""Tables that help to choose K. They hold no score that needs labels."""

from collections.abc import Iterator
from statistics import fmean

from wacbench.analysis.cells import Cells
from wacbench.cards.published import LOWER_IS_BETTER
from wacbench.planning.plan import Plan
from wacbench.report import notes
from wacbench.report.tables import LABEL_FREE_CAPTIONS, Table, cell
from wacbench.results.record import Record

SHOWN_CANDIDATES = 10

# By a method's title, and then by K. A method that takes no K has None there.
RunsByK = dict[str, dict[int | None, list[Record]]]


def runs_by_k(plan: Plan, cells: Cells, dataset: str) -> RunsByK:
    found: RunsByK = {}
    for job in (job for job in plan.runs if job.dataset == dataset):
        title = plan.titles_without_k.get(job.method)
        by_k = found.setdefault(title or plan.methods[job.method].title, {})
        by_k[job.n_clusters if title else None] = cells.runs(dataset, job.method)
    return found


def choosing_tables(plan: Plan, cells: Cells) -> Iterator[Table]:
    for dataset, candidates in plan.candidates.items():
        rows = [[str(k), f"{score:.4g}"] for k, score in candidates.items()][:SHOWN_CANDIDATES]
        caption = f"{plan.datasets[dataset].title}: the best candidates for K (higher is better)"
        yield Table(caption, ["K", "Score"], rows, [notes.AUTOMATIC_K], {(0, 0), (0, 1)})
    for dataset in plan.with_several_k:
        runs = runs_by_k(plan, cells, dataset)
        tables = [_by_k(plan, dataset, runs, score) for score in LABEL_FREE_CAPTIONS]
        tables[0].notes.extend(
            notes.for_label_free(cells, {dataset: plan.datasets[dataset]}, scores=())
        )
        tables[-1].notes.append(notes.CHOOSING_K)
        yield from tables


def _by_k(plan: Plan, dataset: str, runs: RunsByK, score: str) -> Table:
    columns: list[int | None] = [*plan.clusters[dataset]]
    if any(None in by_k for by_k in runs.values()):
        columns.append(None)
    header = ["Method", *(f"K = {k}" if k else "Takes no K" for k in columns)]
    caption = f"{LABEL_FREE_CAPTIONS[score]} on {plan.datasets[dataset].title}, by K"
    table = Table(f"{caption}, {plan.suite.budget} budget", header, [], score=score, by_row=True)
    sign = -1 if score in LOWER_IS_BETTER else 1
    for number, (title, by_k) in enumerate(runs.items()):
        table.rows.append([title, *(cell(by_k[k], score) if k in by_k else "-" for k in columns)])
        # A run that collapsed did not try its K.
        means = {
            k: round(sign * fmean(run.scores[score] for run in its), 12)
            for k, its in by_k.items()
            if k and its and all(run.status == "ok" and score in run.scores for run in its)
        }
        best = (k for k, mean in means.items() if len(means) > 1 and mean == max(means.values()))
        table.bold.update((number, 1 + columns.index(k)) for k in best)
    return table
