"""The steps of a plan, as Snakemake's rules or `--direct` call them."""

import os
import subprocess
import time
from collections import Counter
from collections.abc import Callable
from contextlib import nullcontext
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from wacbench.cli.exits import say
from wacbench.cli.progress import Progress
from wacbench.datasets.encoders import require_transformers
from wacbench.errors import WacbenchError, naming
from wacbench.jobs import workers
from wacbench.jobs.faults import user_message
from wacbench.jobs.gpus import GPUAssignment, GPUs, find_gpus, without_importing_torch
from wacbench.jobs.locks import hold_folder
from wacbench.jobs.logs import logged
from wacbench.jobs.task import Task, modules_of, run_task
from wacbench.locations import pin_environment
from wacbench.planning.automatic_k import describe_pick
from wacbench.planning.plan import Plan
from wacbench.planning.status import Status
from wacbench.report import outputs
from wacbench.storage import set_aside

SMOKE_TEST_SECONDS = 15
NO_GPU = (
    "{need}, but this would train on {device}. `wacbench doctor` says more. For a CPU there is the "
    "cpu suite: `snakemake --cores all --config suite=cpu` or `wacbench run cpu`. To run this one "
    "on the CPU anyway, give --device cpu, or --config device=cpu."
)


class Execution:
    def __init__(self, plan: Plan, verbose: bool = True, direct: bool = False) -> None:
        self.plan, self._verbose, self._direct = plan, verbose, direct
        self._lock: object = None
        self._has_called = False
        pin_environment()
        if direct:
            workers.flush_each_line()

    @cached_property
    def status(self) -> Status:
        return Status(self.plan)

    @cached_property
    def progress(self) -> Progress:
        return Progress(self.status.missing)

    @cached_property
    def gpus(self) -> GPUs:
        """Decided once, for all jobs."""
        asked = self.plan.suite.device
        return without_importing_torch(asked) or self._call(partial(find_gpus, asked))

    @cached_property
    def _assignment(self) -> GPUAssignment:
        return GPUAssignment(self.gpus)

    def preload(self, tasks: list[Task], *more: str) -> None:
        """Only bundled code: a user's might start threads, which a fork does not survive."""
        bundled = [task for task in tasks if task.card.is_bundled]
        modules = {name for task in bundled for name in modules_of(task.card, task.job.function)}
        plumbing = ("wacbench.cli.main", "wacbench.jobs.steps", "wacbench.report.files")
        workers.preload([*plumbing, *more, *sorted(modules)])

    def announce(self, lead: str = "To do") -> None:
        plan, suite, missing = self.plan, self.plan.suite, self.status.missing.values()
        for name, card in plan.datasets.items():
            if card.reader == "own":
                say(card.summary_for(plan.clusters[name]))
            if name in plan.candidates:
                say(f"{card.title}: {describe_pick(plan.candidates[name])}")
        for line in plan.left_out:
            say(line)
        if suite.methods:
            sizes = f"data sets: {len(plan.datasets)}, methods: {len(plan.methods)}"
            sizes += f", seeds: {suite.seeds}"
            say(f"{len(plan.runs)} runs at the {suite.budget} budget ({sizes}).")
        if plan.trials:
            names = ", ".join(suite.experiments)
            say(f"{len(plan.trials)} trials at the {suite.budget} budget (experiments: {names}).")
        if suite.with_reference:
            say(f"{len(plan.store.borrowed)} runs match the reference, and are taken from it.")
        for error in self.status.damaged.values():
            say(f"{error}. It will not be used, and will be made again.")
        count = Counter(task.job.step for task in missing)
        trials = f"{count['trial']} trials, " if plan.trials else ""
        say(
            f"{lead}: {trials}{count['fit']} runs and {count['pretrain']} pretrainings, "
            f"with up to {sum(task.steps for task in missing):,} training steps."
        )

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
            for path in filter(Path.exists, self.status.damaged):
                set_aside(path)
            for path in self.status.retried:
                set_aside(path, "failed")

    def start(self, tasks: list[Task], local: bool = True) -> None:
        """The last checks before these jobs run."""
        for task in tasks:
            if advice := task.card.missing_extra():
                raise WacbenchError(f"{task.job.method}: {advice}")
        if any(
            card.encoder and not prepared.exists() for card, prepared in self.plan.data.values()
        ):
            require_transformers()
        if local and (problem := self.device_problem(tasks)):
            raise WacbenchError(problem)
        if local and any(task.can_use_a_gpu for task in tasks):
            say(f"Training on {self.gpus}.")
        self.claim_folder()
        # The check has a process of its own, where a debugger cannot stop.
        if self.plan.suite.check and not self._direct:
            _smoke_test_user_classes(tasks)

    def fetch(self, dataset: str, log: Path) -> None:
        card, prepared = (self.plan.data | self.plan.sources)[dataset]
        self._run(partial(prepared.fetch, card), dataset, log, verbose=True)

    def prepare(self, dataset: str, log: Path, threads: int = 1) -> None:
        card, prepared = (self.plan.data | self.plan.sources)[dataset]
        with self._assignment.device() if card.encoder else nullcontext("cpu") as device:
            work, slow = partial(prepared.prepare, card, device), bool(card.encoder)
            self._run(work, dataset, log, self._verbose or slow, threads=threads)

    def train(self, task: Task, threads: int = 1, minutes: float | None = None) -> None:
        """`minutes` is the time that a cluster has given it."""
        if problem := self.device_problem([task]):
            say(f"{task.job}: {problem}")
            raise WacbenchError(problem)
        options: dict[str, Any] = {"threads": threads}
        if minutes:
            requeue = partial(_requeue_after_progress, task, time.time())
            options |= {"timeout": 60 * (minutes - min(5, minutes / 4)), "at_timeout": requeue}
        placed = self._assignment.device() if task.can_use_a_gpu else nullcontext("cpu")
        with placed as device, nullcontext() if self._verbose else self.progress.running(task):
            work = partial(run_task, task, device, self.plan.suite.cuda_graph)
            self._run(work, str(task.job), task.log_path, self._verbose, **options)

    def score(self) -> None:
        self._with_libraries(outputs.score)

    def report(self) -> None:
        if self.plan.runs and self.plan.suite.draws_figures:
            slow = " t-SNE takes up to half a minute for each embedding."
            message = "Drawing the figures." + slow * (self.plan.suite.projection == "tsne")
            (say if self._verbose else self.progress.say)(message)
        self._with_libraries(outputs.report)

    def show_tables(self, rebuild: bool) -> bool:
        """Shows the tables, and says whether every job has a score."""
        if rebuild:
            self.score()
            self.report()
        return outputs.show(self.plan)

    def _with_libraries(self, step: Callable[[Plan], None]) -> None:
        # A server that has run jobs has SciPy and scikit-learn imported already.
        self._call(partial(step, self.plan)) if self._has_called else step(self.plan)

    def _run(
        self, work: Callable[[], object], name: str, log: Path, verbose: bool, **options: Any
    ) -> None:
        try:
            self._call(partial(logged, work, name, log, verbose), **options)
        except Exception as error:
            if (message := user_message(error)) is None:
                raise
            (say if self._verbose else self.progress.say)(f"{name}: {message}")
            raise WacbenchError(f"{name} did not finish") from None

    def _call(self, function: Callable[[], workers.Value], **options: Any) -> workers.Value:
        self._has_called = True
        return function() if self._direct else workers.call(function, **options)


def _smoke_test_user_classes(tasks: list[Task]) -> None:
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
        try:
            with naming(failure):
                workers.call(partial(smoke_test, list(cells.values())), timeout=SMOKE_TEST_SECONDS)
            say(f"{name} passed its check")
        except TimeoutError:
            say(f"{name}: no error in the {SMOKE_TEST_SECONDS} s of its check, which was cut short")


def _requeue_after_progress(task: Task, since: float) -> None:
    """Shortly before its time runs out. Unlike Snakemake's retries, a requeue has no limit."""
    checkpoints = task.path.parent.glob("checkpoints/*.safetensors")
    if "SLURM_JOB_ID" in os.environ and any(path.stat().st_mtime > since for path in checkpoints):
        say(f"{task.job}: out of time, so it goes back into the queue, to resume there")
        subprocess.run(["scontrol", "requeue", os.environ["SLURM_JOB_ID"]], check=False)
