"""Runs a plan's seeds: all of them for a baseline, and for a check as many as its answer needs."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import replace

from wacbench.analysis.scoring import collect
from wacbench.errors import WacbenchError
from wacbench.gate.findings import Finding, Verdict
from wacbench.gate.paired import Rule, Runs, is_settled, judge_runs, looks
from wacbench.planning.plan import Plan
from wacbench.results.job import Job

# Runs a plan, and says whether every job has a result.
Runner = Callable[[Plan], bool]


def cells_of(plan: Plan) -> dict[str, list[Job]]:
    cells = defaultdict(list)
    for job in plan.runs:
        cells[f"{job.dataset}/{job.method}"].append(job)
    return dict(cells)


def measure(plan: Plan, cells: Mapping[str, list[Job]], run: Runner) -> dict[str, Runs]:
    part = replace(plan, runs=[job for jobs in cells.values() for job in jobs])
    if not part.runs:
        return {}
    results = collect(part).results if run(part) else {}
    if len(results) < len(part.runs):
        raise WacbenchError("not every run finished, so nothing was compared")
    return {cell: Runs.of([results[job.key] for job in jobs]) for cell, jobs in cells.items()}


def compare_until_clear(
    plan: Plan, expected: Mapping[str, Runs], first: int, run: Runner, either_way: bool = False
) -> list[Finding]:
    """`plan` has all the seeds that may be run, and `first` of them are run at once."""
    planned, rule = cells_of(plan), Rule(max(len(expected), 1), either_way)
    findings = {
        cell: [
            Finding(f"{cell}/predictions", Verdict.NOT_RUN, remark="only one side has this cell")
        ]
        for cell in planned.keys() ^ expected.keys()
    }
    still_open = {c: jobs[: len(expected[c])] for c, jobs in planned.items() if c in expected}
    for seeds in looks(first, max(map(len, still_open.values()), default=first)):
        measured = measure(plan, {cell: jobs[:seeds] for cell, jobs in still_open.items()}, run)
        for cell, now in measured.items():
            is_last = len(now) == len(still_open[cell])
            findings[cell] = judge_runs(cell, expected[cell], now, rule, is_last)
            if is_last or is_settled(findings[cell]):
                del still_open[cell]
    return [finding for cell in sorted(findings) for finding in _decisive(findings[cell])]


def _decisive(findings: list[Finding]) -> list[Finding]:
    """A cell that has failed gets no more seeds, so its open questions are left out."""
    has_failed = any(finding.fails for finding in findings)
    return [f for f in findings if not (has_failed and f.verdict == Verdict.UNCLEAR)]
