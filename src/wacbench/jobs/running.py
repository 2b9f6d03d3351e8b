"""Runs one job, and writes its record. Only a trial that compares partitions opens the labels."""

import logging
import shutil
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pkgutil import resolve_name
from typing import Any

from wacbench.datasets.shuffling import shuffled
from wacbench.datasets.store import read_features, read_labels
from wacbench.jobs.checkpoints import CheckpointingMonitor
from wacbench.jobs.faults import cause_of_failure
from wacbench.jobs.fingerprints import ENCODERS, Fingerprints, Today, fingerprint
from wacbench.jobs.journal import files_read
from wacbench.jobs.locks import holding_job
from wacbench.jobs.processes import stop
from wacbench.jobs.task import PRETRAINING_MODULE, Files, Task
from wacbench.jobs.watching import watching
from wacbench.jobs.workers import NoAnswerError
from wacbench.locations import project_root
from wacbench.results.commits import commit_of
from wacbench.results.formats import write_result
from wacbench.results.history import History, write_history
from wacbench.results.provenance import observe
from wacbench.results.record import Record, Result
from wacbench.storage import Arrays, digest

log = logging.getLogger(__name__)


def run_task(task: Task, files: Files, device: str = "cpu", cuda_graph: bool = False) -> None:
    with holding_job(files.result.parent):
        # On a cluster, a job that outlived its workflow may have finished it meanwhile.
        if files.result.exists():
            return
        attempt = _Attempt(task, files)
        if changed := Today().changed(attempt.files_read(), task.code_folder):
            log.info("%s has changed since the last attempt, so it starts again", changed[0])
            shutil.rmtree(files.checkpoints)
        fields, arrays, history = attempt.run(device, cuda_graph)
        stop.raise_if_stopped()
        attempt.finish(fields | {"provenance": observe(device, attempt.commit)}, arrays, history)


def record_failure(task: Task, files: Files, device: str, error: NoAnswerError) -> None:
    """For a job whose own process ended without a record."""
    with holding_job(files.result.parent):
        if files.result.exists():
            return
        attempt, used = _Attempt(task, files), error.usage
        memory = {"peak_memory_mb": used.peak_memory_mb, "peak_gpu_memory_mb": None}
        fields = {
            "status": "failed",
            "cause": error.cause,
            "time_limit": error.time_limit,
            "fit_seconds": used.seconds,
            "fit_cpu_seconds": used.cpu_seconds,
            "provenance": observe(device, attempt.commit).model_copy(update=memory),
        }
        attempt.finish(fields, {}, History())


class _Attempt:
    """A job whose inputs have been read."""

    def __init__(self, task: Task, files: Files) -> None:
        self.task, self.files, self.commit = task, files, commit_of(project_root())
        self.X, self.data_digest = read_features(files.features)
        inputs = zip(task.job.inputs, files.inputs, strict=True)
        self.inputs = [task.store.read(job, self.data_digest, path) for job, path in inputs]
        self.pretraining = self.inputs[0] if task.job.pretraining else None

    def files_read(self) -> Fingerprints:
        return files_read(self.files.journal, self.task.code_folder)

    def run(self, device: str, cuda_graph: bool) -> tuple[dict[str, Any], Arrays, History]:
        """The fields of its record that say how it went, its arrays and its history."""
        if self.pretraining and (failed := self.pretraining.record).status == "failed":
            cause = f"pretraining failed: {failed.cause}"
            fields = {"status": "failed", "cause": cause, "time_limit": failed.time_limit}
            return fields | {"fit_seconds": 0, "fit_cpu_seconds": 0}, {}, History()
        with watching(self.files.journal, self.task.code_folder):
            return self._run_watched(device, cuda_graph)

    def _run_watched(self, device: str, cuda_graph: bool) -> tuple[dict[str, Any], Arrays, History]:
        # The journal must see these imports. They also come before the clock starts.
        steps = import_module("wacbench.jobs.steps")
        task, job, X, shared = self.task, self.task.job, self.X, self.pretraining
        function: Callable[[Any], Any] = steps.fit
        if job.step == "pretrain":
            import_module(PRETRAINING_MODULE)
            function = partial(steps.pretrain, settings=job.settings, cuda_graph=cuda_graph)
        elif job.step == "trial":
            function = partial(resolve_name(job.function), **job.options)
        if job.estimator:
            import_module("wacbench.jobs.estimators").load_class(task.card, job.seed)
        partitions = {run.job.method: run.arrays.get("clusters") for run in self.inputs}
        if self.files.labels:
            partitions = {steps.TRUE_CLASSES: read_labels(self.files.labels)[0], **partitions}

        log.info("started on %s", device)
        owner = job.key + digest(self.data_digest, shared.arrays if shared else None)
        # An experiment draws its own figures.
        recorded_rows = None if job.step == "trial" else X.shape[0]
        monitor = CheckpointingMonitor(self.files.checkpoints, owner, recorded_rows)
        try:
            given = steps.JobInput(
                *(X, job.n_clusters, job.seed, device, monitor),
                *(task.estimator(device, cuda_graph), task.card),
                steps.autoencoder_from(shared, X.shape[1]).to(device) if shared else None,
                {name: shuffled(found) for name, found in partitions.items() if found is not None},
            )
            output = function(given)
            fields = steps.outcome(output, job.n_clusters)
        except (Exception, SystemExit) as error:
            output, fields = steps.JobOutput(), {"status": "failed"}
            fields["cause"] = cause_of_failure(error)
            log.exception("failed")
        monitor.record_embedding(output.embedding)
        times = {"fit_seconds": monitor.seconds, "fit_cpu_seconds": monitor.cpu_seconds}
        return fields | times, output.arrays, monitor.history

    def finish(self, fields: dict[str, Any], arrays: Arrays, history: History) -> None:
        task, data = self.task, self.task.data
        record = Record(
            job=task.job,
            source="elsewhere" if task.card.predictions else "run",
            data_digest=self.data_digest,
            data_notes=data.notes if data.reader == "own" or data.encoder else [],
            compared_digest=task.compared_digest(),
            code=self._code(),
            pretraining=_summary(self.pretraining.record) if self.pretraining else {},
            **fields,
        )
        write_history(self.files.result, history)
        write_result(self.files.result, Result(record, arrays))
        # With more time it can go on from there.
        if not record.time_limit:
            shutil.rmtree(self.files.checkpoints, ignore_errors=True)
        cause = f" ({record.cause})" if record.cause else ""
        log.info("%s in %.0f s%s", record.status, record.fit_seconds, cause)

    def _code(self) -> Fingerprints:
        """With the code behind its inputs. Where two jobs saw other versions of a file, neither
        is named, so that the record is outdated whichever is there later."""
        code = {ENCODERS: fingerprint(ENCODERS)} if self.task.data.encoder else {}
        made_here = [result.record for result in self.inputs if result.record.source == "run"]
        for part in (*(record.code for record in made_here), self.files_read()):
            for name, value in part.items():
                code[name] = value if code.get(name, value) == value else "edited meanwhile"
        return dict(sorted(code.items()))


def _summary(record: Record) -> dict[str, Any]:
    times = {"seconds": record.seconds, "cpu_seconds": record.cpu_seconds}
    return record.fit | times | {"provenance": record.provenance.model_dump()}
