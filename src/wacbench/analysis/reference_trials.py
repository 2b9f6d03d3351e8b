"""The committed trials. Like a reference run, one outlives edits to the code."""

from collections.abc import Iterator
from pathlib import Path

from wacbench.analysis.trial_scoring import Trial, score_trial
from wacbench.errors import DamagedFileError
from wacbench.harness.cards import BUDGETS
from wacbench.harness.plan import Plan, TrialJob
from wacbench.harness.planning import make_plan
from wacbench.harness.reference import changed_settings, mismatch
from wacbench.harness.suites import Suite
from wacbench.harness.trials import ARRAYS_NAME, read_trial, write_trial


def trial_paths(folder: Path) -> list[Path]:
    """Of a results folder or of the reference: both keep their trials five levels down."""
    return sorted(folder.glob(f"trials/*/*/*/*/*/{TrialJob.result_name}"))


class Wanted:
    """The trials that the cards ask for."""

    def __init__(self) -> None:
        self._plans: dict[str, Plan] = {}

    def plan(self, budget: str) -> Plan:
        if budget not in self._plans:
            suite = Suite(budget=budget, experiments=["all"])
            self._plans[budget] = make_plan(suite, Path(), every_trial=True)
        return self._plans[budget]

    def outdated_because(self, made: TrialJob) -> str | None:
        same = (job for job in self.plan(made.budget).trials if _place(job) == _place(made))
        if (job := next(same, None)) is None:
            return "no card asks for it"
        for name in ("function", "estimator", "revision", "options"):
            if getattr(made, name) != getattr(job, name):
                return f"it does not have the card's {name}"
        if changed := changed_settings(job.estimator, made.settings, job.settings):
            return f"its settings are not the card's ({', '.join(changed)})"
        if len(made.partitions) != len(job.partitions) or any(
            mismatch(old, new.estimator, new.revision, new.settings)
            for old, new in zip(made.partitions, job.partitions, strict=True)
        ):
            return "it compares other runs than the cards'"
        return None


def valid_trials(reference: Path) -> tuple[list[Trial], list[str]]:
    """The valid trials, in the cards' order, and a line for each of the others."""
    wanted, found, left_out = Wanted(), {}, []
    for record, arrays in map(read_trial, trial_paths(reference)):
        if reason := wanted.outdated_because(record.job):
            left_out.append(f"{record.job} is outdated: {reason}")
        else:
            found[_place(record.job)] = Trial(record, arrays)
    budgets = {trial.job.budget for trial in found.values()}
    places = [
        _place(job) for name in BUDGETS if name in budgets for job in wanted.plan(name).trials
    ]
    return [found[place] for place in places if place in found], left_out


def add_trials(folder: Path, reference: Path) -> Iterator[tuple[bool, str]]:
    """Whether each trial was added, and a line about it. A valid trial is never replaced."""
    wanted = Wanted()
    for path in sorted(trial_paths(folder), key=lambda path: path.stat().st_mtime, reverse=True):
        try:
            yield _add_trial(path, reference, wanted)
        except DamagedFileError as error:
            yield False, f"refused: {error}"


def _add_trial(path: Path, reference: Path, wanted: Wanted) -> tuple[bool, str]:
    record, arrays = read_trial(path)
    job = record.job
    if reason := wanted.outdated_because(job):
        return False, f"refused {job}: {reason}"
    plan = wanted.plan(job.budget)
    labels, data_digest = plan.prepared[job.dataset].ensured(plan.datasets[job.dataset]).labels()
    if record.data_digest != data_digest:
        return False, f"refused {job}: it was made from other data"

    target = reference / _place(job)
    if target.exists():
        present = read_trial(target)[0]
        if present.data_digest == data_digest and not wanted.outdated_because(present.job):
            return False, f"kept {job}: the reference has it already"
        target.with_name(ARRAYS_NAME).unlink(missing_ok=True)
    write_trial(target, record.model_copy(update={"scores": score_trial(labels, arrays)}), arrays)
    return True, f"added {job}"


def _place(job: TrialJob) -> Path:
    names = job.budget, job.experiment, job.dataset, job.case, f"seed-{job.seed}"
    return Path("trials", *names, job.result_name)
