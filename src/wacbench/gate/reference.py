"""Runs the reference's runs again, and says of each cell whether it came out the same."""

import random
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from wacbench.analysis.origin import objection_to
from wacbench.analysis.reference import valid_results
from wacbench.analysis.scoring import collect
from wacbench.cards.suites import Suite
from wacbench.datasets.card import EMBEDDED
from wacbench.errors import WacbenchError
from wacbench.gate.choosing import NOTHING_TO_CHECK, installed, obtainable, require_bundled
from wacbench.gate.findings import Finding, Verdict
from wacbench.gate.measuring import Runner
from wacbench.gate.repeats import judge_repeat
from wacbench.locations import project_root
from wacbench.planning.planner import make_plan
from wacbench.results.commits import git
from wacbench.results.job import Job
from wacbench.results.record import Result
from wacbench.results.store import reference_store
from wacbench.storage import digest
from wacbench.yaml_files import validated


@dataclass(frozen=True)
class Choice:
    """An empty list means all. With experiments it is of their trials, and otherwise of runs."""

    datasets: list[str]
    methods: list[str]
    experiments: list[str]
    budget: str | None
    # A commit: only what was added or changed since, runs and trials at any budget.
    since: str | None
    # Only a random sample, of at most so many core-hours.
    hours: float | None
    download: bool


class ReferenceCheck:
    def __init__(self, choice: Choice) -> None:
        require_bundled(choice.datasets, choice.methods)
        keys = {"budget": choice.budget or "cpu", "experiments": choice.experiments or "all"}
        experiments = validated(Suite, keys, "the options").experiments
        results, outdated = valid_results(reference_store())
        for line in outdated:
            print(f"skipped: {line}")
        self._cells: dict[str, list[Result]] = defaultdict(list)
        for result in results:
            self._cells[cell_of(result.job)].append(result)

        asked = [result for result in results if _is_asked_for(result.job, choice, experiments)]
        self.refused: list[Finding] = []
        if choice.since:
            changed = _changed_since(choice.since)
            asked = [run for run in asked if reference_store().path(run.job).parent in changed]
            for run in asked:
                if why := objection_to(run.record):
                    self.refused.append(Finding(str(run.job), Verdict.DIFFERENT, remark=why))
        datasets = obtainable(sorted({run.job.dataset for run in asked}), choice.download)
        methods = ["", *installed(sorted({run.job.method for run in asked} - {""}))]
        self.chosen = [r for r in asked if r.job.dataset in datasets and r.job.method in methods]
        # A pull request may change no run. But if it does, one must be checked.
        if not self.chosen and (asked or not choice.since):
            raise WacbenchError(NOTHING_TO_CHECK)
        if choice.hours and self.chosen:
            self.chosen = _sample(self.chosen, choice.hours)

    @property
    def cost(self) -> str:
        cells, seconds = {cell_of(run.job) for run in self.chosen}, cpu_seconds(self.chosen)
        time = f"{seconds / 3600:,.1f} core-hours"
        if seconds < 3600:
            time = f"{seconds / 60:.1f} core-minutes"
        return f"{len(self.chosen)} runs in {len(cells)} cells took {time} when they were made."

    def run(self, out: Path, device: str, run: Runner) -> list[Finding]:
        fresh: dict[tuple[str, int], Result] = {}
        groups = defaultdict(list)
        for old in self.chosen:
            groups[old.job.budget, old.job.step].append(old.job)
        # In this order the runs come first, and so decide what the fork server imports.
        for _, jobs in sorted(groups.items(), key=lambda group: group[0][::-1]):
            fresh |= {_place(result.job): result for result in _repeat(jobs, out, device, run)}
        pairs = defaultdict(list)
        for old in self.chosen:
            pairs[cell_of(old.job)].append((old, fresh.get(_place(old.job))))
        judged = [judge_repeat(c, self._cells[c], runs, len(pairs)) for c, runs in pairs.items()]
        return self.refused + judged


def cell_of(job: Job) -> str:
    return "/".join(filter(None, (job.budget, job.experiment, job.dataset, job.method, job.case)))


def cpu_seconds(results: Iterable[Result]) -> float:
    """By their records. A pretraining that several share counts once."""
    return sum({name: s for result in results for name, s in _jobs_behind(result).items()}.values())


def _jobs_behind(result: Result) -> dict[str, float]:
    """The processor seconds of the run and of its pretraining, each under a name of its own."""
    record = result.record
    seconds = {record.job.key: record.fit_cpu_seconds}
    if shared := record.job.pretraining:
        name = digest([shared.dataset, shared.seed, shared.settings])
        seconds[name] = record.pretraining.get("cpu_seconds", 0)
    return seconds


def _place(job: Job) -> tuple[str, int]:
    return cell_of(job), job.seed


def _is_asked_for(job: Job, choice: Choice, experiments: list[str]) -> bool:
    if choice.datasets and job.dataset not in choice.datasets:
        return False
    if choice.budget and job.budget != choice.budget:
        return False
    if choice.methods or choice.experiments:
        is_named = job.method in choice.methods
        is_named |= bool(choice.experiments) and job.experiment in experiments
    else:
        is_named = bool(choice.since or job.method)
    # Pretrained features need a model, so they are checked only if they are named.
    is_usual = job.budget == (choice.budget or "cpu")
    is_usual &= bool(choice.datasets) or EMBEDDED not in job.dataset
    return is_named and (is_usual or bool(choice.since))


def _changed_since(commit: str) -> set[Path]:
    """The folders of the reference in which a file differs from that commit's, or is new."""
    root, only = project_root(), ("--", str(reference_store().folder))
    edited = git(root, "diff", "--name-only", "-z", "--end-of-options", commit, *only)
    if edited is None:
        raise WacbenchError(f"--since needs a checkout that has the commit {commit}")
    added = git(root, "ls-files", "--others", "-z", *only) or b""
    return {(root / name).parent for name in (edited + added).decode().split("\0") if name}


def _sample(results: Sequence[Result], hours: float) -> list[Result]:
    """Unseeded, so that whoever adds runs cannot know which will be checked."""
    taken: list[Result] = []
    seconds: dict[str, float] = {}
    for result in random.SystemRandom().sample(results, len(results)):
        with_it = seconds | _jobs_behind(result)
        if sum(with_it.values()) <= 3600 * hours:
            taken.append(result)
            seconds = with_it
    if not taken:
        cheapest = min(cpu_seconds([result]) for result in results) / 3600
        raise WacbenchError(f"no run fits in --hours {hours:g}: the cheapest took {cheapest:.2g}")
    return sorted(taken, key=lambda result: _place(result.job))


def _repeat(jobs: list[Job], out: Path, device: str, run: Runner) -> list[Result]:
    """The jobs are all runs or all trials, of one budget."""
    keys: dict[str, object] = {"budget": jobs[0].budget, "device": device}
    if jobs[0].method:
        keys["datasets"] = sorted({job.dataset for job in jobs})
        keys["methods"] = sorted({job.method for job in jobs})
        keys["seeds"] = 1 + max(job.seed for job in jobs)
    else:
        # The runs that a trial compares are checked as runs.
        keys |= {"experiments": sorted({job.experiment for job in jobs}), "with_reference": True}
    plan = make_plan(validated(Suite, keys, "the options"), out, every_trial=True)
    wanted = set(map(_place, jobs))
    plan.runs = [job for job in plan.runs if _place(job) in wanted]
    plan.trials = [job for job in plan.trials if _place(job) in wanted]
    used = {job.dataset for job in jobs}
    plan.data = {name: data for name, data in plan.data.items() if name in used}
    run(plan)
    return list(collect(plan).results.values())
