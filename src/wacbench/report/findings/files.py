"""claims.csv, the page made from it, and its figures."""

from collections.abc import Iterator, Sequence
from dataclasses import astuple, fields, replace
from pathlib import Path

from wacbench.analysis import verdicts
from wacbench.analysis.verdicts import NOT_RUN, Claim
from wacbench.cards.experiments import experiment_card
from wacbench.report.findings import (
    background,
    choosing,
    diwac_plus,
    generative,
    mixture,
    objective,
    readings,
    starts,
    sweep,
    table1,
    theory,
    toys,
)
from wacbench.report.findings.section import Evidence, Section, by_budget
from wacbench.report.markup import in_markdown, markdown, markdown_grid
from wacbench.report.spreadsheets import as_csv
from wacbench.report.tables import Table
from wacbench.results.record import Result
from wacbench.storage import replacing, write_text

PARTS = (
    table1,
    starts,
    objective,
    sweep,
    readings,
    choosing,
    toys,
    mixture,
    generative,
    theory,
    background,
    diwac_plus,
)
COLUMNS = [field.name for field in fields(Claim)]


def write_findings(folder: Path, results: Sequence[Result]) -> str:
    """Each claim is judged at the fullest budget that ran it. Returns a tally of the verdicts."""
    budgets = by_budget(results)
    claims: list[Claim] = []
    blocks: list[str] = []
    for stale in folder.glob("figures/*-budget.png"):
        stale.unlink()
    for part in PARTS:
        sections: dict[str, Section] = {found.budget: part.section(found) for found in budgets}
        blocks.append(f"## {sections[budgets[0].budget].title}")
        if judged := judged_claims(sections):
            rows = [[text or "-" for text in astuple(claim)] for claim in judged]
            blocks.append(markdown_grid(Table("", [name.capitalize() for name in COLUMNS], rows)))
        claims += judged
        for budget, section in sections.items():
            blocks += _tables_and_figures(folder, budget, section)

    tally = verdicts.tally(claims)
    lead = (
        "Of Harchaoui (2020), *Wasserstein Clustering*. Accuracies are percentages, and ± is the "
        f"standard deviation over seeds. {tally}"
    )
    head = ["# Verdicts", lead, "\n".join(f"- {rule}" for rule in verdicts.RULES)]
    write_text(folder / "claims.csv", as_csv(COLUMNS, map(astuple, claims)))
    write_text(
        folder / "claims.md", "\n\n".join([*head, *blocks, *_tuning_and_failures(budgets)]) + "\n"
    )
    return tally


def judged_claims(sections: dict[str, Section]) -> list[Claim]:
    judged = []
    for versions in zip(*(section.claims for section in sections.values()), strict=True):
        run = (
            replace(claim, evidence=f"{budget} budget: {claim.evidence}")
            for budget, claim in zip(sections, versions, strict=True)
            if claim.verdict != NOT_RUN
        )
        judged.append(next(run, versions[0]))
    return judged


def _tables_and_figures(folder: Path, budget: str, section: Section) -> Iterator[str]:
    for table in section.tables:
        if table.rows:
            titled = replace(table, caption=f"{table.caption}, {budget} budget")
            yield markdown([titled], level=3).rstrip()
    for plot in section.plots:
        name = f"figures/{plot.name}-{budget}-budget.png"
        with replacing(folder / name) as scratch:
            plot.figure.savefig(scratch, format="png", dpi=110)
        yield f"![{plot.name}]({name})\n\n{in_markdown(plot.caption)}"


def _tuning_and_failures(budgets: Sequence[Evidence]) -> list[str]:
    trials = [trial for evidence in budgets for trial in evidence.trials]
    cards = {name: experiment_card(name) for name in {t.job.experiment for t in trials}}
    lines = [f"{name}: {cards[name].tuning}" for name in sorted(cards) if cards[name].tuning]
    lines += [f"{t.job} failed: {t.record.cause}" for t in trials if t.record.status == "failed"]
    listed = "\n".join(f"- {in_markdown(line)}" for line in lines)
    return ["## Tuning and failures", listed] if lines else []
