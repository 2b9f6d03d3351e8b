"""The tables in the README and the docs, each between two comments that name it."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import fmean

from wacbench.analysis.cells import Cells
from wacbench.analysis.leaderboard import OVERALL, Ranking, rankings
from wacbench.analysis.trials import Trials
from wacbench.analysis.verdicts import NOT_RUN
from wacbench.cards.methods import BUDGETS, method_card, method_names
from wacbench.cards.suites import load_suite
from wacbench.datasets.card import dataset_card
from wacbench.report.files import broad_cells, reference_cells
from wacbench.report.findings import diwac_plus, readings, starts, table1
from wacbench.report.findings.files import judged_claims
from wacbench.report.findings.section import Evidence, Section, by_budget
from wacbench.report.leaderboard import ranking_table
from wacbench.report.markup import markdown_grid
from wacbench.report.tables import Table, cell
from wacbench.results.record import Record, Result

BLOCK = re.compile(r"(<!-- generated: ([\w -]+) -->\n).*?(<!-- end -->)", re.DOTALL)
OURS = ("diwac-literal", "diwac-plus")
HEADLINES = ("Table 1: DiWaC on", "Table 1: GeWaC on", "Section 4.4: DiWaC improves")


def with_tables(root: Path, results: Sequence[Result]) -> dict[Path, str]:
    """The new text of each page that has such a table."""
    tables, pages = _tables(results), dict[Path, str]()
    for page in [*root.glob("README.md"), *root.glob("docs/*.md")]:
        text, count = BLOCK.subn(
            lambda block: f"{block[1]}\n{markdown_grid(tables[block[2]])}\n\n{block[3]}",
            page.read_text(encoding="utf-8"),
        )
        pages |= {page: text} if count else {}
    return pages


def _tables(results: Sequence[Result]) -> dict[str, Table]:
    records = [result.record for result in results if result.job.step == "fit"]
    paper, evidence = load_suite("paper", {}), by_budget(results)
    run = {record.job.method for record in records}
    broad = broad_cells(records)
    ranked = list(rankings(broad))
    in_paper = [method for method in paper.methods if method not in OURS]
    added = [
        *OURS,
        *(
            m
            for m in method_names()
            if m not in paper.methods and method_card(m).published and m in run
        ),
    ]

    def verdicts(part: Callable[[Evidence], Section], wanted: tuple[str, ...]) -> Table:
        claims = judged_claims({found.budget: part(found) for found in evidence})
        rows = [
            [c.claim, c.published, c.measured, c.verdict, c.evidence.partition(" budget")[0]]
            for c in claims
            if c.claim.startswith(wanted) and c.verdict != NOT_RUN
        ]
        return Table("", ["Claim", "Published", "Measured", "Verdict", "Budget"], rows)

    def studied(experiment: str) -> Trials:
        """At the fullest of the budgets that ran it on the most data sets."""
        each = (found.of(experiment) for found in evidence)
        return max(each, key=lambda trials: len(trials.datasets))

    return {
        "table 1": _accuracy(records, in_paper, paper.datasets),
        "additions": _accuracy(records, added, list(_datasets(records))),
        "verdicts": verdicts(table1.section, HEADLINES),
        "all verdicts": verdicts(table1.section, ("",)),
        "readings": verdicts(readings.section, ("",)),
        "starts": starts.table(studied("starts")),
        "ablation": diwac_plus.ablation_table(studied("ablation")),
        "counting": diwac_plus.counting_table(studied("counting")),
        "methods": _methods(),
        "leaderboard": _leaders(ranked, broad, "raw"),
        "pretrained leaderboard": _leaders(ranked, broad, "pretrained"),
        "standing": standing(ranked, broad, "diwac-plus"),
        "broad data": _broad_data(),
        "gains": _by_cell(records, _gain),
        "times": _by_cell(records, _time),
    }


def _leaders(ranked: Sequence[Ranking], cells: Cells, track: str) -> Table:
    overall = (one for one in ranked if (one.track, one.scope) == (track, OVERALL))
    table = next((ranking_table(one, cells) for one in overall), Table("", [], []))
    return Table("", [table.caption, *table.header[1:-1]], [row[:-1] for row in table.rows[:5]])


def standing(ranked: Sequence[Ranking], cells: Cells, method: str) -> Table:
    """One method in each group of data sets, beside the most accurate of the others."""
    header = ["Data sets", "Place", "Mean rank", "ACC, %", "Best other", "Lead", "Worst shortfall"]
    table = Table("", header, [])
    for one in ranked:
        if method in one.unranked or len(one.summary) < 2:
            continue
        own, others = one.summary.loc[method], one.summary["acc"].drop(method)
        shortfalls = one.accuracy.max() - one.accuracy.loc[method]
        worst = cells.datasets[str(shortfalls.idxmax())].title
        table.rows.append(
            [
                f"{one.track.capitalize()} features, {one.scope} ({len(shortfalls)})",
                f"{one.places[method]} of {len(one.summary)}",
                f"{own.mean_rank:.2f}",
                f"{100 * own.acc:.1f}",
                cells.methods[str(others.idxmax())].title,
                f"{100 * (own.acc - others.max()):+.1f}",
                f"{100 * shortfalls.max():.1f}, on {worst}" if shortfalls.any() else "None",
            ]
        )
    return table


def _broad_data() -> Table:
    cards = {name: dataset_card(name) for name in load_suite("broad", {}).datasets}
    rows = [
        [
            name,
            str(c.category),
            c.tier,
            "{:,} x {:,}".format(*c.shape),
            str(c.n_classes),
            c.citation,
        ]
        for name, c in cards.items()
    ]
    return Table("", ["Name", "Kind", "Tier", "Rows x features", "K", "Credit"], rows)


def _methods() -> Table:
    cards = {name: method_card(name) for name in method_names()}
    rows = [[name, card.estimator.rpartition(":")[2], card.summary] for name, card in cards.items()]
    return Table("", ["Name", "Class", "What it does"], rows)


def _accuracy(records: Sequence[Record], methods: list[str], datasets: list[str]) -> Table:
    """Each cell at the fullest budget that has runs."""
    cards = [method_card(method) for method in methods]
    table = Table("", ["Method"], [[card.title] for card in cards])
    for dataset in datasets:
        data, means = dataset_card(dataset), {}
        quoted = any(dataset in card.published for card in cards)
        table.header.extend([f"{data.title}, published", "Measured"] if quoted else [data.title])
        for number, (method, card, row) in enumerate(zip(methods, cards, table.rows, strict=True)):
            runs = [r for r in records if (r.job.dataset, r.job.method) == (dataset, method)]
            budget = min((run.job.budget for run in runs), key=BUDGETS.index, default="")
            runs = [run for run in runs if run.job.budget == budget]
            if quoted:
                row.append(f"{card.published[dataset]:.2f}" if dataset in card.published else "-")
            if scores := [run.scores["acc"] for run in runs if run.scores]:
                means[number, len(row)] = fmean(scores)
            text = cell(runs, "acc").replace("(n=", f"({budget}, n=")
            row.append(text if card.applies_to(data) else "not applicable")
        table.bold.update(place for place, mean in means.items() if mean == max(means.values()))
    return table


def _datasets(records: Sequence[Record]) -> dict[str, str]:
    """The titles of those that have runs, with the budget that has the most setting the order."""
    budgets = sorted(reference_cells(records), key=lambda cells: -len(cells.datasets))
    return {name: data.title for cells in budgets for name, data in cells.datasets.items()}


def _by_cell(records: Sequence[Record], describe: Callable[[list[Record]], str]) -> Table:
    budgets = reference_cells(records)
    datasets = _datasets(records)
    rows = [
        [card.title, cells.budget, *(text or "-" for text in texts)]
        for cells in budgets
        for method, card in cells.methods.items()
        if any(texts := [describe(cells.runs(dataset, method)) for dataset in datasets])
    ]
    return Table("", ["Method", "Budget", *datasets.values()], rows)


def _gain(runs: list[Record]) -> str:
    if not (scores := [run.scores for run in runs if "acc_start" in run.scores]):
        return ""
    start, end = (100 * fmean(score[name] for score in scores) for name in ("acc_start", "acc"))
    return f"{start:.1f}, {end - start:+.1f}"


def _time(runs: list[Record]) -> str:
    if not runs:
        return ""
    precisions = sorted({run.fit.get("precision", "") for run in runs} & {"bfloat16", "tf32"})
    return ", ".join([f"{fmean(run.cpu_seconds for run in runs):.0f}", *precisions])
