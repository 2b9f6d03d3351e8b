"""claims.csv, the page made from it, and its figures: for a paper, and for each of its studies."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import astuple, fields, replace
from pathlib import Path
from pkgutil import resolve_name

from wacbench.analysis import verdicts
from wacbench.analysis.cells import Cells
from wacbench.analysis.papers import judge_paper
from wacbench.analysis.trials import Trials
from wacbench.analysis.verdicts import NOT_RUN, Claim
from wacbench.cards.experiments import experiment_card
from wacbench.cards.methods import BUDGETS, MethodCard
from wacbench.cards.suites import Suite
from wacbench.datasets.card import DatasetCard
from wacbench.report.markup import in_markdown, markdown, markdown_grid
from wacbench.report.pictures import save
from wacbench.report.sections import Evidence, Section
from wacbench.report.spreadsheets import as_csv
from wacbench.report.tables import Table
from wacbench.results.record import Result
from wacbench.storage import write_text

SHOWN = ("claim", "published", "measured", "verdict", "budget", "evidence")
# A paper's or a study's, by budget, the fullest first.
Sections = dict[str, Section]


def write_claims(
    folder: Path,
    paper: Suite,
    results: Sequence[Result],
    datasets: Mapping[str, DatasetCard] | None = None,
    methods: Mapping[str, MethodCard] | None = None,
) -> list[Claim]:
    """Each claim is judged at the fullest budget that ran it. The cards give users' titles."""
    with_trials = [result.job.experiment for result in results if result.job.step == "trial"]
    studies = list(dict.fromkeys([*paper.experiments, *with_trials]))
    parts = [paper_sections(paper, results, datasets, methods)] if paper.is_paper else []
    parts += [study_sections(name, results) for name in studies if experiment_card(name).report]
    earlier = (folder / "claims.md").read_bytes() if (folder / "claims.md").exists() else b""
    for plot in folder.glob("figures/*-budget.png"):
        if os.fsencode(f"](figures/{plot.name})") in earlier:
            plot.unlink()
    claims: list[Claim] = []
    blocks: list[str] = []
    for sections in parts:
        blocks.append(f"## {in_markdown(sections[BUDGETS[0]].title)}")
        if judged := judged_claims(sections):
            blocks.append(markdown_grid(claims_table(judged, SHOWN)))
        claims += judged
        for budget, section in sections.items():
            blocks += _tables_and_figures(folder, budget, section)

    source = f"Of {in_markdown(paper.citation).removesuffix('.')}. " if paper.citation else ""
    units = "Scores against labels are percentages, and ± is the standard deviation over seeds."
    rules = [*verdicts.RULES, *(verdicts.RULES_FOR_STUDIES if studies else ())]
    head = ["# Verdicts", f"{source}{units} {verdicts.tally(claims)}", _listed(rules)]
    columns = [field.name for field in fields(Claim)]
    write_text(folder / "claims.csv", as_csv(columns, map(astuple, claims)))
    page = [*head, *blocks, *_tuning_and_failures(results)]
    write_text(folder / "claims.md", "\n\n".join(page) + "\n")
    return claims


def paper_sections(
    paper: Suite,
    results: Sequence[Result],
    datasets: Mapping[str, DatasetCard] | None = None,
    methods: Mapping[str, MethodCard] | None = None,
) -> Sections:
    records = [result.record for result in results if result.job.step == "fit"]
    title = paper.published_where or "Published figures and claims"
    budgets = [Cells(records, budget, datasets or {}, methods or {}) for budget in BUDGETS]
    return {cells.budget: Section(title, judge_paper(paper, cells)) for cells in budgets}


def study_sections(name: str, results: Sequence[Result]) -> Sections:
    section = resolve_name(experiment_card(name).report)
    return {budget: section(evidence_for(name, budget, results)) for budget in BUDGETS}


def evidence_for(name: str, budget: str, results: Sequence[Result]) -> Evidence:
    trials = [r for r in results if (r.job.experiment, r.job.budget) == (name, budget)]
    return Evidence(Trials(trials), budget)


def judged_claims(sections: Sections) -> list[Claim]:
    judged = []
    for versions in zip(*(section.claims for section in sections.values()), strict=True):
        run = (
            replace(claim, budget=budget)
            for budget, claim in zip(sections, versions, strict=True)
            if claim.verdict != NOT_RUN
        )
        judged.append(next(run, versions[0]))
    return judged


def claims_table(claims: Sequence[Claim], columns: Sequence[str]) -> Table:
    rows = [[getattr(claim, name) or "-" for name in columns] for claim in claims]
    return Table("Verdicts", [name.capitalize() for name in columns], rows)


def _tables_and_figures(folder: Path, budget: str, section: Section) -> Iterator[str]:
    for table in section.tables:
        if table.rows:
            titled = replace(table, caption=f"{table.caption}, {budget} budget")
            yield markdown([titled], level=3).rstrip()
    for plot in section.plots:
        name = f"figures/{plot.name}-{budget}-budget.png"
        save(plot.figure, folder / name)
        yield f"![{plot.name}]({name})\n\n{in_markdown(plot.caption)}"


def _tuning_and_failures(results: Sequence[Result]) -> list[str]:
    trials = [result for result in results if result.job.step == "trial"]
    cards = {name: experiment_card(name) for name in {t.job.experiment for t in trials}}
    lines = [f"{name}: {cards[name].tuning}" for name in sorted(cards) if cards[name].tuning]
    lines += [f"{t.job} failed: {t.record.cause}" for t in trials if t.record.status == "failed"]
    return ["## Tuning and failures", _listed(lines)] if lines else []


def _listed(lines: Sequence[str]) -> str:
    return "\n".join(f"- {in_markdown(line)}" for line in lines)
