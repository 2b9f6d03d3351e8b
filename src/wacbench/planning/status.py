"""What a results folder holds of a plan. Snakemake sees which files exist; this reads them."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from wacbench.errors import DamagedFileError, WacbenchError
from wacbench.jobs.fingerprints import Today
from wacbench.jobs.locks import holding_job, is_held
from wacbench.jobs.task import Task
from wacbench.planning.plan import Plan
from wacbench.results.formats import read_result
from wacbench.results.job import Job
from wacbench.results.record import Record
from wacbench.storage import set_aside


class Status:
    """Features and auto-encoders are read only if a missing result needs them."""

    def __init__(self, plan: Plan) -> None:
        self.plan, self._today = plan, Today()
        self.records: dict[str, Record] = {}
        # Each after those that it reads.
        self.missing: dict[str, Task] = {}
        # What `tidy` moves, so that the files in the jobs' folders are those that count.
        self.damaged: dict[Path, DamagedFileError] = {}
        self.retried: list[Path] = []
        # By key: why its result is not what the job would give today.
        self.outdated: dict[str, str] = {}
        # By key: a shelved result that is up to date again.
        self.restored: dict[str, Path] = {}
        for name, (_, prepared) in (plan.data | plan.sources).items():
            with self._noting_damage(prepared.labels_path):
                if prepared.digest() and name in plan.data:
                    # This prepares it again if its source files were replaced.
                    plan.data_digest(name)
        for job in (*plan.runs, *plan.trials):
            self._visit(job)
        for prepared in {task.prepared for task in self.missing.values()}:
            with self._noting_damage(prepared.features_path):
                prepared.features()

    @property
    def is_tidy(self) -> bool:
        return not (self.damaged or self.retried or self.outdated or self.restored)

    def tidy(self) -> None:
        """Only for the holder of the folder's lock. Nothing is deleted."""
        for path in filter(Path.exists, self.damaged):
            set_aside(path)
        for key in self.outdated.keys() | self.restored.keys():
            task = self.plan.tasks[key]
            if task.path.parent.exists():
                with holding_job(task.path.parent):
                    task.store.shelve(task.job)
            if shelved := self.restored.get(key):
                shelved.parent.rename(task.path.parent)
        for path in self.retried:
            set_aside(path, "failed")

    def state_of(self, job: Job) -> tuple[str, str]:
        """One of done, failed, running, stale and pending, and the reason."""
        if record := self.records.get(job.key):
            origin = ["from the reference"] if record.source == "reference" else []
            reasons = filter(None, [*origin, record.cause])
            return "failed" if record.status == "failed" else "done", "; ".join(reasons)
        task = self.plan.tasks[job.key]
        if is_held(task.path.parent):
            return "running", ""
        if job.pretraining and is_held(self.plan.store.path(job.pretraining).parent):
            return "running", "pretraining"
        if reason := self.damaged.get(task.path) or self.outdated.get(job.key):
            return "stale", str(reason)
        if any(task.files.checkpoints.glob("*.safetensors")):
            return "pending", "will resume from its checkpoint"
        earlier = set(task.path.parents[1].glob(f"*/{task.path.name}")) - {task.path}
        for old in sorted(earlier, key=lambda old: old.stat().st_mtime, reverse=True):
            with suppress(WacbenchError):
                made = read_result(old).record
                if not made.code:
                    return "stale", "its record does not say which files it read"
                changes = made.job.differences(job, {}, exact=True)
                return "stale", "; ".join(changes) or "what it starts from changed"
        return "pending", ""

    def _visit(self, job: Job) -> None:
        if job.key in self.records or job.key in self.missing:
            return
        task = self.plan.tasks[job.key]
        if record := self._current_record(task):
            if not self._is_to_be_retried(record):
                self.records[job.key] = record
                return
            self.retried.append(task.path)
        for needed in job.inputs:
            self._visit(needed)
        self.missing[job.key] = task

    def _current_record(self, task: Task) -> Record | None:
        job, store = task.job, task.store
        with self._noting_damage(task.path):
            record = store.read(job, None).record
            if job.key in store.borrowed or not (reason := self._what_changed(task, record)):
                return record
            self.outdated[job.key] = reason
        for path in store.shelved(job):
            with suppress(DamagedFileError):
                record = store.read(job, None, path).record
                if not self._what_changed(task, record):
                    self.restored[job.key] = path
                    return record
        return None

    def _what_changed(self, task: Task, record: Record) -> str:
        """Data that cannot be had yet is compared when the result is scored."""
        if self.plan.data_digest(task.job.dataset) not in (None, record.data_digest):
            return "the data changed"
        with suppress(FileNotFoundError, DamagedFileError):
            compared = (task.store.read(run, None).record for run in task.job.partitions)
            is_other = record.compared_digest != task.compared_digest()
            if is_other or any(map(self._is_to_be_retried, compared)):
                return "the labels, or the runs that it compares, changed"
        if files := self._today.changed(record.code, task.code_folder):
            return f"its code changed: {', '.join(files)}"
        return ""

    def _is_to_be_retried(self, record: Record) -> bool:
        if record.status != "failed" or record.source == "reference":
            return False
        limit = self.plan.suite.time_limit
        has_more_time = record.time_limit and (limit is None or limit > record.time_limit)
        return bool(self.plan.suite.retry_failed or has_more_time)

    @contextmanager
    def _noting_damage(self, path: Path) -> Iterator[None]:
        try:
            yield
        except FileNotFoundError:
            pass
        except DamagedFileError as error:
            self.damaged[path] = error
