"""Gives a job its device and its monitor."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from wacbench.errors import WacbenchError
from wacbench.harness.checkpoints import CheckpointingMonitor
from wacbench.harness.locks import gpu_slot
from wacbench.harness.plan import Job, Plan

log = logging.getLogger(__name__)


def monitor_for(plan: Plan, job: Job, inputs_digest: str) -> CheckpointingMonitor:
    log.info("started")
    return CheckpointingMonitor(plan.out / job.folder / "checkpoints", job.key + inputs_digest)


@contextmanager
def device_for(plan: Plan, neural: bool) -> Iterator[str]:
    asked = plan.suite.device
    if not neural or asked == "cpu":
        yield "cpu"
        return
    import torch

    indices = [
        i for i in range(torch.cuda.device_count()) if asked in ("auto", "cuda", f"cuda:{i}")
    ]
    if indices and torch.cuda.is_available():
        # By UUID, because under a scheduler every job calls its own GPU number 0.
        gpus = [str(torch.cuda.get_device_properties(index).uuid) for index in indices]
        with gpu_slot(plan.out / ".gpus", gpus, plan.suite.jobs_per_gpu) as position:
            yield f"cuda:{indices[position]}"
    elif asked == "auto":
        yield "cpu"
    else:
        raise WacbenchError(f"device {asked} was asked for, but torch finds no such GPU")
