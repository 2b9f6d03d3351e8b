"""Runs one job. Only a trial that compares partitions opens a labels file."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np

from wacbench.cards.methods import MethodCard
from wacbench.datasets.card import DatasetCard
from wacbench.datasets.shuffling import shuffled
from wacbench.datasets.store import Prepared
from wacbench.errors import WacbenchError
from wacbench.jobs.checkpoints import CheckpointingMonitor
from wacbench.jobs.code_digest import code_digest
from wacbench.jobs.faults import cause_of_failure
from wacbench.jobs.locks import holding_job
from wacbench.results.clusters import NOISE
from wacbench.results.formats import write_result
from wacbench.results.history import write_history
from wacbench.results.job import Job
from wacbench.results.provenance import current_commit, observe
from wacbench.results.record import Record, Result
from wacbench.results.store import Store
from wacbench.storage import digest

log = logging.getLogger(__name__)

PRETRAINING_MODULE = "wacbench.nn.pretraining"


@dataclass(frozen=True)
class Task:
    """A job, with all that it takes to run it."""

    job: Job
    store: Store
    data: DatasetCard
    prepared: Prepared
    card: MethodCard
    # The most that it may take.
    steps: int

    @property
    def path(self) -> Path:
        return self.store.path(self.job)

    @property
    def log_path(self) -> Path:
        return self.path.with_name("job.log")

    @property
    def trains_a_network(self) -> bool:
        return bool(self.job.step != "fit" or self.job.pretraining or self.steps)

    @property
    def can_use_a_gpu(self) -> bool:
        return self.trains_a_network or "device" in self.card.arguments.values()

    def estimator(self, device: str, cuda_graph: bool = False) -> Any:
        from wacbench.jobs.estimators import build

        job, data = self.job, self.data
        supplied: dict[str, Any] = {"data_kind": data.kind, "image_shape": data.image_shape}
        supplied |= {"n_clusters": job.n_clusters, "seed": job.seed, "cuda_graph": cuda_graph}
        supplied["device"] = device
        return build(self.card, job.settings, **supplied) if job.estimator else None


def modules_of(card: MethodCard, function: str = "") -> list[str]:
    modules = [path.partition(":")[0] for path in (function, card.estimator) if path]
    return modules or [PRETRAINING_MODULE]


def digest_of(card: MethodCard, function: str = "") -> str:
    folders = () if card.is_bundled else tuple(card.search_folders)
    return code_digest(*modules_of(card, function), folders=folders)


def run_task(task: Task, device: str = "cpu", cuda_graph: bool = False) -> None:
    with holding_job(task.path.parent):
        # A process that outlived its workflow may have finished it meanwhile.
        if task.path.exists():
            return
        if digest_of(task.card, task.job.function) != task.job.code_digest:
            raise WacbenchError("its code was edited after the workflow started: run it again")
        result, monitor = _result(task, device, cuda_graph)
        write_history(task.path, monitor.history)
        write_result(task.path, result)
        monitor.discard()
    record = result.record
    log.info(
        "%s in %.0f s%s", record.status, record.fit_seconds, record.cause and f" ({record.cause})"
    )


def _result(task: Task, device: str, cuda_graph: bool) -> tuple[Result, CheckpointingMonitor]:
    from wacbench.jobs import steps
    from wacbench.jobs.estimators import load_class

    job, commit, (X, data_digest) = task.job, current_commit(), task.prepared.features()
    inputs = [task.store.read(needed, data_digest) for needed in job.inputs]
    shared = inputs[0] if job.pretraining else None
    partitions = {steps.TRUE_CLASSES: task.prepared.labels()[0]} if job.partitions else {}
    partitions |= {r.job.method: r.arrays["clusters"] for r in inputs if "clusters" in r.arrays}

    # Imports come before the clock starts.
    modules = [import_module(m) for m in modules_of(task.card, job.function) if not job.method]
    if job.estimator:
        load_class(task.card)
    function: Callable[[steps.JobInput], steps.JobOutput] = steps.fit
    if job.step == "pretrain":
        function = partial(steps.pretrain, settings=job.settings, cuda_graph=cuda_graph)
    elif job.step == "trial":
        function = partial(getattr(modules[0], job.function.partition(":")[2]), **job.options)

    log.info("started on %s", device)
    owner = job.key + digest(data_digest, shared.arrays if shared else None)
    # An experiment draws its own figures.
    recorded_rows = None if job.step == "trial" else X.shape[0]
    monitor = CheckpointingMonitor(task.path.with_name("checkpoints"), owner, recorded_rows)
    output, cause, sizes = steps.JobOutput(), "", []
    if shared and shared.record.status == "failed":
        cause = f"pretraining failed: {shared.record.cause}"
    else:
        try:
            given = steps.JobInput(
                *(X, job.n_clusters, job.seed, device, monitor),
                *(task.estimator(device, cuda_graph), task.card),
                steps.autoencoder_from(shared, X.shape[1]).to(device) if shared else None,
                {name: shuffled(clusters) for name, clusters in partitions.items()},
            )
            output = function(given)
        except (Exception, SystemExit) as error:
            cause = cause_of_failure(error)
            log.exception("failed")
    failed = bool(cause)
    monitor.record_embedding(output.embedding)
    if (clusters := output.arrays.get("clusters")) is not None:
        sizes = np.bincount(clusters[clusters != NOISE], minlength=job.n_clusters).tolist()
        if (in_use := np.count_nonzero(sizes)) < job.n_clusters:
            cause = f"{in_use} of {job.n_clusters} clusters in use"
    record = Record(
        job=job,
        status="failed" if failed else "collapsed" if cause else "ok",
        cause=cause,
        source="elsewhere" if task.card.predictions else "run",
        data_digest=data_digest,
        data_notes=task.data.notes if task.data.reader == "own" or task.data.encoder else [],
        cluster_sizes=sizes,
        fit=output.facts,
        pretraining=_summary(shared.record) if shared else {},
        fit_seconds=monitor.seconds,
        fit_cpu_seconds=monitor.cpu_seconds,
        provenance=observe(device, commit),
    )
    return Result(record, output.arrays), monitor


def _summary(record: Record) -> dict[str, Any]:
    times = {"seconds": record.seconds, "cpu_seconds": record.cpu_seconds}
    return record.fit | times | {"provenance": record.provenance.model_dump()}
