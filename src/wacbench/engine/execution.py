"""The steps of a plan, as Snakemake's rules and the loop call them. Each runs in a worker."""

import os
import subprocess
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from wacbench.datasets.encoders import require_transformers
from wacbench.engine import outputs
from wacbench.engine.messages import Display, announcement, say
from wacbench.errors import WacbenchError, naming
from wacbench.jobs import workers
from wacbench.jobs.faults import user_message
from wacbench.jobs.gpus import GPUAssignment, GPUs, find_gpus, without_importing_torch
from wacbench.jobs.locks import hold_folder
from wacbench.jobs.logs import logged
from wacbench.jobs.running import record_failure, run_task
from wacbench.jobs.task import Files, Task, modules_of
from wacbench.locations import pin_environment
from wacbench.planning.plan import Plan
from wacbench.planning.status import Status

SMOKE_TEST_SECONDS = 15
NO_GPU = (
    "{need}, but this would train on {device}. `wacbench doctor` says more. For a CPU there is the "
    "cpu suite: `snakemake --cores all --config suite=cpu` or `wacbench run cpu`. To run this one "
    "on the CPU anyway, give --device cpu, or --config device=cpu."
)


class Execution:
    def __init__(self, plan: Plan, direct: bool = False) -> None:
        """With `direct` the steps run in this process, unless they have a time limit."""
        self.plan, self.direct, self.display = plan, direct, Display()
        self._lock: Any = None
        self._has_called = False
        pin_environment()
        if direct:
            workers.flush_each_line()

    @cached_property
    def status(self) -> Status:
        return Status(self.plan)

    @property
    def missing(self) -> list[Task]:
        return list(self.status.missing.values())

    @cached_property
    def gpus(self) -> GPUs:
        """Decided once, for all jobs."""
        asked = self.plan.suite.device
        return without_importing_torch(asked) or self._call(partial(find_gpus, asked))

    @cached_property
    def _assignment(self) -> GPUAssignment:
        return GPUAssignment(self.gpus)

    def preload(self, tasks: list[Task], *more: str) -> None:
        """None of a user's own code: it might start threads, which a fork does not survive."""
        bundled = [task for task in tasks if task.card.is_bundled]
        modules = sorted({name for task in bundled for name in modules_of(task.job)})
        modules += dict.fromkeys(name for task in tasks for name in task.libraries)
        uses = Counter(module for task in bundled for module in task.card.extras)
        if extras := [module for module, count in uses.items() if count > 1]:
            modules.append("wacbench.jobs.numba_threads")
            modules += ["wacbench.jobs.compiled_umap" if m == "umap" else m for m in extras]
        workers.preload([__name__, "wacbench.jobs.steps", *more, *modules])

    def announce(self, lead: str = "To do", dry_run: bool = False) -> None:
        for line in announcement(self.status, lead):
            say(line)
        if dry_run and (problem := self.device_problem(self.missing)):
            say(problem)

    def device_problem(self, tasks: list[Task]) -> str | None:
        suite = self.plan.suite
        if not (suite.needs_a_gpu and any(t.can_use_a_gpu for t in tasks)) or self.gpus.names:
            return None
        need = "The paper budget is meant for a GPU"
        need = need if suite.device == "auto" else f"The device {suite.device} was asked for"
        return NO_GPU.format(need=need, device=self.gpus)

    def claim_folder(self) -> None:
        if not self._lock:
            self._lock = hold_folder(self.plan.store.folder)
            self.status.tidy()

    def release_folder(self) -> None:
        self._lock.release()
        self._lock = None

    def start(self, tasks: list[Task], local: bool = True) -> None:
        """The last checks before these jobs run."""
        for task in tasks:
            if advice := task.card.missing_extra():
                raise WacbenchError(f"{task.job.method}: {advice}")
        if any(card.encoder and not data.exists() for card, data in self.plan.data.values()):
            require_transformers()
        if local and (problem := self.device_problem(tasks)):
            raise WacbenchError(problem)
        if local and any(task.can_use_a_gpu for task in tasks):
            say(f"Training on {self.gpus}.")
        self.claim_folder()
        # The check has a process of its own, where a debugger cannot stop.
        if self.plan.suite.check and not self.direct:
            limit = min(SMOKE_TEST_SECONDS, self.plan.suite.time_limit or SMOKE_TEST_SECONDS)
            _smoke_test_user_classes(tasks, limit)

    def fetch(self, dataset: str, log: Path) -> None:
        card, prepared = (self.plan.data | self.plan.sources)[dataset]
        with self._reporting(dataset):
            self._call(partial(logged, partial(prepared.fetch, card), dataset, log, True))

    def prepare(self, dataset: str, log: Path, threads: int = 1) -> None:
        card, prepared = (self.plan.data | self.plan.sources)[dataset]
        placed = self._assignment.device() if card.encoder else nullcontext("cpu")
        with self._reporting(dataset), placed as device:
            work, is_slow = partial(prepared.prepare, card, device), bool(card.encoder)
            verbose = self.display.shows_logs or is_slow
            self._call(partial(logged, work, dataset, log, verbose), threads)

    def train(self, task: Task, files: Files, threads: int = 1, minutes: float = 0) -> None:
        """`minutes` is the time that a cluster has given it."""
        suite, name = self.plan.suite, str(task.job)

        def call(work: Callable[[], None], time_limit: float | None) -> None:
            work = partial(logged, work, name, files.log, self.display.shows_logs)
            self._call(work, threads, time_limit)

        placed = self._assignment.device() if task.can_use_a_gpu else nullcontext("cpu")
        requeued = _requeued_before_the_end(task, minutes) if minutes else nullcontext()
        with self._reporting(name), placed as device, requeued, self.display.running(task):
            if problem := self.device_problem([task]):
                raise WacbenchError(problem)
            try:
                call(partial(run_task, task, files, device, suite.cuda_graph), suite.time_limit)
            except workers.NoAnswerError as error:
                call(partial(record_failure, task, files, device, error), None)

    def score(self, scores: Path) -> None:
        self._with_libraries(partial(outputs.score, self.plan, scores))

    def report(self, scores: Path) -> None:
        if self.plan.runs and self.plan.suite.draws_figures:
            message = "Drawing the figures."
            if self.plan.suite.projection == "tsne":
                message += " t-SNE takes up to half a minute for each embedding."
            self.display.say(message)
        self._with_libraries(partial(outputs.report, self.plan, scores))

    def show_tables(self, rebuild: bool) -> bool:
        """Shows the tables, and says whether every job has a score."""
        if rebuild or not outputs.are_scored(self.plan):
            self.score(outputs.scores_path(self.plan))
            self.report(outputs.scores_path(self.plan))
        return outputs.show(self.plan)

    def show_tables_so_far(self) -> None:
        """It moves no result and takes no lock, so a run may be going on in the same folder."""
        if not self.plan.store.folder.exists():
            raise WacbenchError(f"nothing has run in {self.plan.store.folder} yet")
        outdated = self.status.outdated
        self.plan.runs = [job for job in self.plan.runs if job.key not in outdated]
        self.plan.trials = [job for job in self.plan.trials if job.key not in outdated]
        self.show_tables(rebuild=True)
        if outdated:
            print(f"{len(outdated)} results are left out, since their data or code has changed.")

    def _with_libraries(self, step: Callable[[], None]) -> None:
        """A server that has run jobs has SciPy and scikit-learn imported already."""
        if self._has_called:
            self._call(step)
        else:
            step()

    @contextmanager
    def _reporting(self, name: str) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if (message := user_message(error)) is None:
                raise
            self.display.say(f"{name}: {message}")
            raise WacbenchError(f"{name} did not finish") from None

    def _call(
        self, work: Callable[[], workers.Value], threads: int = 1, time_limit: float | None = None
    ) -> workers.Value:
        if self.direct and not time_limit:
            return work()
        self._has_called = True
        return workers.call(work, threads=threads, time_limit=time_limit)


def _smoke_test_user_classes(tasks: list[Task], seconds: float) -> None:
    by_class: dict[tuple[str, ...], dict[tuple[str, str], Task]] = {}
    for task in (task for task in tasks if not task.card.is_bundled):
        cells = by_class.setdefault((task.card.estimator, *task.card.search_folders), {})
        cells.setdefault((task.job.dataset, task.job.method), task)
    for (name, *_), cells in by_class.items():
        from wacbench.jobs.smoke_test import smoke_test  # slow to import

        failure = (
            f"{name} failed its check, so no job was started. If it only needs more rows, or a "
            "trained auto-encoder, give --no-check. Its error"
        )
        say(f"Trying {name} on a few rows.")
        with naming(failure):
            try:
                workers.call(partial(smoke_test, list(cells.values())), time_limit=seconds)
                say(f"{name} passed its check")
            except workers.NoAnswerError as error:
                # Its runs will record a crash, each with its cause.
                cut_short = f"no error in the {seconds:g} s of its check, which was cut short"
                say(f"{name}: {cut_short if error.time_limit else f'in its check, {error}'}")


@contextmanager
def _requeued_before_the_end(task: Task, minutes: float) -> Iterator[None]:
    seconds = 60 * (minutes - min(5, minutes / 4))
    timer = threading.Timer(seconds, _requeue_after_progress, [task, time.time()])
    timer.start()
    try:
        yield
    finally:
        timer.cancel()


def _requeue_after_progress(task: Task, since: float) -> None:
    """Unlike Snakemake's retries, a requeue has no limit."""
    checkpoints = task.files.checkpoints.glob("*.safetensors")
    if "SLURM_JOB_ID" in os.environ and any(path.stat().st_mtime > since for path in checkpoints):
        say(f"{task.job}: out of time, so it goes back into the queue, to resume there")
        subprocess.run(["scontrol", "requeue", os.environ["SLURM_JOB_ID"]], check=False)
