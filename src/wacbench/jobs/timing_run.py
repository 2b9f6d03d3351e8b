"""A few steps of every stage of a job, on a few rows: their losses, and the time of it all."""

import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from wacbench.jobs import steps
from wacbench.jobs.smoke_test import sample_rows
from wacbench.jobs.task import Task
from wacbench.nn.monitor import Monitor

if TYPE_CHECKING:
    from wacbench.nn.stage import Stage

ROWS = 512
# A GPU's steps are short, and its first ones are slow.
STEPS = {"cpu": 3, "cuda": 30}


@dataclass(frozen=True)
class TimingRun:
    seconds: float
    # Each stage's losses at its first step, for the stages that draw no random numbers.
    losses: dict[str, list[float]]


class _Stopwatch(Monitor):
    read_every = 1

    def __init__(self, limit: int) -> None:
        super().__init__()
        self._limit = limit
        self.stages: list[Stage] = []
        self.times: dict[str, list[float]] = defaultdict(list)
        self.checks: dict[str, float] = defaultdict(float)
        self.losses: dict[str, list[float]] = {}
        self._random = b""

    def adapted(self, stage: "Stage") -> "Stage":
        def check(step: int) -> None:
            assert stage.check
            started = time.perf_counter()
            stage.check.call(step)
            self.checks[stage.name] = time.perf_counter() - started

        def batch(index: Any) -> Any:
            if not self.times[stage.name]:
                self.times[stage.name].append(time.perf_counter())
                self._random = _random_state()
            return stage.batch(index)

        self.stages.append(stage)
        once = stage.check and replace(stage.check, every=self._limit + 1, call=check)
        return replace(stage, steps=min(stage.steps, self._limit), check=once, batch=batch)

    def progress(self, stage: str, step: int, steps: int, losses: Sequence[float]) -> None:
        self.times[stage].append(time.perf_counter())
        if step == 1 and self._random == _random_state():
            self.losses[stage] = list(losses)

    def step_seconds(self, stage: "Stage", row_factor: float) -> float:
        """With its share of the checks, each of which passes over all rows."""
        times = self.times[stage.name]
        quickest = min((b - a for a, b in pairwise(times)), default=0)
        check = self.checks[stage.name] * row_factor / stage.check.every if stage.check else 0
        return quickest + check


def timing_run(task: Task, device: str) -> TimingRun:
    job, X, watch = task.job, sample_rows(task, ROWS), _Stopwatch(STEPS[device.partition(":")[0]])
    given = steps.JobInput(
        X, job.n_clusters, job.seed, device, watch, task.estimator(device), task.card
    )
    if job.pretraining:
        import torch

        with torch.random.fork_rng(devices=[]):
            torch.default_generator.manual_seed(0)
            network = steps.pretraining_from(job.pretraining.settings).untrained(X.shape[1])
        given = replace(given, autoencoder=network.eval().to(device))
    started = time.perf_counter()
    steps.fit(given) if job.step == "fit" else steps.pretrain(given, job.settings, cuda_graph=False)
    stepping = sum(times[-1] - times[0] for times in watch.times.values() if times)
    rest = time.perf_counter() - started - stepping - sum(watch.checks.values())

    n_rows = task.data.shape[0]
    timed_steps = sum(stage.steps for stage in watch.stages)
    training = sum(s.steps * watch.step_seconds(s, n_rows / X.shape[0]) for s in watch.stages)
    # The rest is building a network, which costs the same at any size, or a library's fit.
    fitted = 0 if task.trains_a_network else min(n_rows, job.settings.get("em_rows", n_rows))
    seconds = training * task.steps / max(timed_steps, 1) + rest * max(fitted / X.shape[0], 1)
    return TimingRun(seconds, watch.losses)


def _random_state() -> bytes:
    import torch

    return torch.get_rng_state().numpy().tobytes()
