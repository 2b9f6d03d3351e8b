"""Looks at a results folder: what is finished and sound, what is left to do, and why."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from wacbench.errors import DamagedFileError, WacbenchError
from wacbench.harness.autoencoders import StoredAutoEncoder
from wacbench.harness.locks import is_held
from wacbench.harness.plan import FitJob, Job, Plan, TrialJob
from wacbench.harness.records import Record, read_record, read_run
from wacbench.harness.reference import mismatch, place_in, reference_folder
from wacbench.harness.trials import TrialRecord, current_trial
from wacbench.storage import Arrays, set_aside


@dataclass
class Survey:
    records: dict[str, Record] = field(default_factory=dict)
    trials: dict[str, TrialRecord] = field(default_factory=dict)
    pending: dict[str, Job] = field(default_factory=dict)
    # Each file that must go before its job can run again, and what is wrong with it.
    unusable: dict[Path, DamagedFileError] = field(default_factory=dict)

    @contextmanager
    def noting_damage(self, path: Path) -> Iterator[None]:
        try:
            yield
        except DamagedFileError as error:
            self.unusable[path] = error

    def clear_unusable(self) -> None:
        # A damaged reference run is listed under the path of the run that will replace it.
        for path in filter(Path.exists, self.unusable):
            set_aside(path)


def current_run(plan: Plan, job: FitJob, data_digest: str | None) -> tuple[Record, Arrays]:
    """The stored run, if it is whole and is really this job's, on this data."""
    path = plan.result_path(job)
    record, predictions = read_run(path)
    if record.job != job:
        raise DamagedFileError(path, f"it is another run's: {differences(record.job, job)}")
    if data_digest not in (None, record.data_digest):
        raise DamagedFileError(path, "it was made from other data")
    return record, predictions


def finished_run(plan: Plan, job: FitJob, data_digest: str | None) -> tuple[Record, Arrays] | None:
    """The local run or, if the suite allows it, the same run from the reference."""
    if plan.result_path(job).exists():
        return current_run(plan, job, data_digest)
    path = place_in(reference_folder(), job)
    if not (plan.suite.with_reference and path.exists()):
        return None
    record, predictions = read_run(path)
    if mismatch(record.job, job.estimator, job.revision, job.settings):
        return None
    if data_digest not in (None, record.data_digest):
        return None
    return record.model_copy(update={"source": "reference"}), predictions


def survey(plan: Plan) -> Survey:
    """Changes nothing. Features and auto-encoders are read only if a pending run needs them."""
    found = Survey()
    digests: dict[str, str] = {}

    for name, prepared in plan.prepared.items():
        if prepared.labels_path.exists():
            with found.noting_damage(prepared.labels_path):
                digests[name] = prepared.labels()[1]

    for trial in plan.trials:
        if (path := plan.result_path(trial)).exists():
            with found.noting_damage(path):
                found.trials[trial.key] = current_trial(path, trial, digests.get(trial.dataset))[0]
    trials = [trial for trial in plan.trials if trial.key not in found.trials]

    wanted = [*plan.fits, *(fit for trial in trials for fit in trial.partitions)]
    for fit in wanted:
        with found.noting_damage(plan.result_path(fit)):
            if run := finished_run(plan, fit, digests.get(fit.dataset)):
                found.records[fit.key] = run[0]
    jobs: list[FitJob | TrialJob] = [*(f for f in wanted if f.key not in found.records), *trials]

    for prepared in {plan.prepared[job.dataset] for job in jobs}:
        if prepared.features_path.exists():
            with found.noting_damage(prepared.features_path):
                prepared.features()

    for key, job in {j.pretraining.key: j.pretraining for j in jobs if j.pretraining}.items():
        if (path := plan.result_path(job)).exists():
            with found.noting_damage(path):
                StoredAutoEncoder.read(path, job, digests.get(job.dataset))
                continue
        found.pending[key] = job
    found.pending |= {job.key: job for job in jobs}
    return found


def state_of(plan: Plan, found: Survey, job: FitJob | TrialJob) -> tuple[str, str]:
    """One of done, failed, running, stale and pending, and the reason."""
    if record := found.records.get(job.key):
        reasons = ["from the reference" * (record.source == "reference"), record.cause]
        return "failed" if record.status == "failed" else "done", "; ".join(filter(None, reasons))
    if trial := found.trials.get(job.key):
        return "failed" if trial.status == "failed" else "done", trial.cause
    folder = plan.out / job.folder
    if is_held(folder):
        return "running", ""
    if job.pretraining and is_held(plan.out / job.pretraining.folder):
        return "running", "pretraining"
    if error := found.unusable.get(plan.result_path(job)):
        return "stale", str(error)
    if any((folder / "checkpoints").glob("*.safetensors")):
        return "pending", "will resume from its checkpoint"
    earlier = folder.parent.glob(f"*/{job.result_name}")
    for path in sorted(earlier, key=lambda path: path.stat().st_mtime, reverse=True):
        if isinstance(job, TrialJob):
            return "stale", "its settings, data or code changed"
        with suppress(WacbenchError):
            return "stale", differences(read_record(path).job, job)
    return "pending", ""


def differences(old: FitJob, new: FitJob) -> str:
    changes = [
        f"{name} {getattr(old, name)} -> {getattr(new, name)}"
        for name in FitJob.model_fields
        if name not in ("settings", "data_recipe", "code_digest", "pretraining")
        and getattr(old, name) != getattr(new, name)
    ]
    changes += [
        f"{name} {old.settings.get(name)} -> {new.settings.get(name)}"
        for name in old.settings | new.settings
        if old.settings.get(name) != new.settings.get(name)
    ]
    if old.data_recipe != new.data_recipe:
        changes.append("the data or its preparation changed")
    if old.code_digest != new.code_digest:
        changes.append("the method's code changed")
    return "; ".join(changes) or "its pretraining changed"
