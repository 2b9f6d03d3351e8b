"""Tries a user's class on a few rows, with an untrained auto-encoder, before any long job."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import scipy.sparse

from wacbench.jobs.recording import RecordingMonitor
from wacbench.jobs.steps import JobInput, fit, pretraining_from
from wacbench.jobs.task import Task

ROWS, ROWS_PER_CLUSTER = 300, 10


def smoke_test(tasks: Iterable[Task]) -> None:
    for task in tasks:
        job, X, autoencoder = task.job, sample_rows(task, ROWS), None
        if job.pretraining:
            autoencoder = pretraining_from(job.pretraining.settings).untrained(X.shape[1]).eval()
        try:
            run = X, job.n_clusters, job.seed, "cpu", RecordingMonitor(X.shape[0])
            fit(JobInput(*run, task.estimator("cpu"), task.card, autoencoder))
        except BaseException as error:
            error.add_note(f"That was {job.method} on {X.shape[0]} rows of {job.dataset}.")
            raise


def sample_rows(task: Task, wanted: int) -> Any:
    """Until the data is prepared, groups of its shape and kind stand in."""
    (total, width), k = task.data.shape, task.job.n_clusters or task.data.n_classes
    n_rows = min(total, max(wanted, ROWS_PER_CLUSTER * k))
    if task.prepared.exists():
        return task.prepared.features()[0][:n_rows]
    generator = np.random.default_rng(0)
    rows = generator.random((k, width))[np.arange(n_rows) % k] + generator.random((n_rows, width))
    rows = (rows / 2).astype(np.float32)
    return scipy.sparse.csr_matrix(rows * (rows > 0.8)) if task.data.kind == "text" else rows
