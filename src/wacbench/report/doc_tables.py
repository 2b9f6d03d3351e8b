"""The tables in the README and the docs. Each stands between two comments, of which the first
names its kind and gives its arguments, as in `<!-- generated: leaders {track: raw} -->`."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from pkgutil import resolve_name
from statistics import fmean
from typing import get_args

import yaml

from wacbench.analysis.cells import FULLEST, Cells
from wacbench.analysis.leaderboard import Ranking, rankings
from wacbench.analysis.verdicts import NOT_RUN
from wacbench.cards.experiments import experiment_card
from wacbench.cards.methods import BUDGETS, method_card, method_names
from wacbench.cards.papers import bundled_papers
from wacbench.cards.suites import load_suite
from wacbench.datasets.card import TuningKind, dataset_card
from wacbench.report import claims
from wacbench.report.leaderboard_tables import ranking_table, standing_table
from wacbench.report.markup import markdown_grid
from wacbench.report.reference import broad_cells, bundled_cells, main_cells
from wacbench.report.tables import Table, score_table
from wacbench.results.record import Record, Result

BLOCK = re.compile(r"(<!-- generated: (\w+)(.*?) -->\n).*?(<!-- end -->)", re.DOTALL)


def with_tables(root: Path, results: Sequence[Result]) -> dict[Path, str]:
    """The new text of each page that has such a table."""
    kinds, pages = Kinds(results), dict[Path, str]()

    def filled(block: re.Match[str]) -> str:
        table = getattr(kinds, block[2])(**yaml.safe_load(block[3]) or {})
        return f"{block[1]}\n{markdown_grid(table)}\n\n{block[4]}"

    for page in [*root.glob("README.md"), *root.glob("docs/*.md")]:
        text, count = BLOCK.subn(filled, page.read_text(encoding="utf-8"))
        pages |= {page: text} if count else {}
    return pages


class Kinds:
    """Each public method makes one kind of table."""

    def __init__(self, results: Sequence[Result]) -> None:
        self._results = results
        self._records = [result.record for result in results if result.job.step == "fit"]

    def accuracy(self, methods: list[str], datasets: list[str]) -> Table:
        cells = bundled_cells(self._records, FULLEST, datasets, methods)
        return score_table(cells, cells.datasets, "acc")

    def verdicts(self, paper: str = "", study: str = "", methods: Sequence[str] = ()) -> Table:
        """Those that have been run, of all methods or of these."""
        if paper:
            sections = claims.paper_sections(bundled_papers()[paper], self._results)
        else:
            sections = claims.study_sections(study, self._results)
        judged = [c for c in claims.judged_claims(sections) if c.verdict != NOT_RUN]
        shown = [claim for claim in judged if claim.method in methods or not methods]
        return claims.claims_table(shown, ("claim", "published", "measured", "verdict", "budget"))

    def study(self, name: str) -> Table:
        """Its first table, at the fullest of the budgets that ran it on the most data sets."""
        each = (claims.evidence_for(name, budget, self._results) for budget in BUDGETS)
        evidence = max(each, key=lambda evidence: len(evidence.trials.datasets))
        table: Table = resolve_name(experiment_card(name).report)(evidence).tables[0]
        return table

    def leaders(self, track: str, top: int | None = None) -> Table:
        """The track's headline."""
        ranked, cells = self._ranked
        found = (one for one in ranked if one.track == track and one.is_headline)
        table = next((ranking_table(one, cells) for one in found), Table("", [], []))
        return Table("", [table.caption, *table.header[1:]], table.rows[:top])

    def tuned(self) -> Table:
        """The mean ARI of each method's default and of its chosen configuration."""
        table = Table("", ["Method", *(kind.capitalize() for kind in get_args(TuningKind))], [])
        for card in (card for card in map(method_card, method_names()) if card.tuned):
            found = (card.tuned.get(kind) for kind in get_args(TuningKind))
            gains = [f"{100 * t.default_ari:.1f} to {100 * t.ari:.1f}" if t else "-" for t in found]
            table.rows.append([card.title, *gains])
        return table

    def standing(self, method: str, baseline: str, tier: str) -> Table:
        ranked, cells = self._ranked
        return standing_table([one for one in ranked if one.tier == tier], cells, method, baseline)

    def methods(self) -> Table:
        cards = {name: method_card(name) for name in method_names()}
        rows = [
            [name, card.estimator.rpartition(":")[2], card.summary] for name, card in cards.items()
        ]
        return Table("", ["Name", "Class", "What it does"], rows)

    def datasets(self, suite: str) -> Table:
        cards = {name: dataset_card(name) for name in load_suite(suite, {}).datasets}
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

    def gains(self) -> Table:
        return _by_cell(self._records, _gain)

    def times(self) -> Table:
        return _by_cell(self._records, _time)

    @cached_property
    def _ranked(self) -> tuple[list[Ranking], Cells]:
        cells = broad_cells(self._records)
        return list(rankings(cells)), cells


def _by_cell(records: Sequence[Record], describe: Callable[[list[Record]], str]) -> Table:
    budgets = main_cells(records)
    # The budget that has the most data sets gives their order.
    widest_first = sorted(budgets, key=lambda cells: -len(cells.datasets))
    datasets = {name: data.title for cells in widest_first for name, data in cells.datasets.items()}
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
