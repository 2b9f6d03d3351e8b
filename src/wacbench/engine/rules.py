"""What the Snakefile asks of wacbench: each job's inputs, its resources and its call."""

import json
import os
import sys
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from snakemake.io import ancient

from wacbench.engine import outputs
from wacbench.engine.execution import Execution
from wacbench.engine.messages import plain_errors
from wacbench.engine.request import plan_from
from wacbench.engine.snakemake_api import EXECUTION, Invocation, refuse_braces
from wacbench.errors import WacbenchError
from wacbench.jobs.processes import stop
from wacbench.jobs.task import Files, Task
from wacbench.locations import cache_folder, folder_name
from wacbench.planning import resources
from wacbench.planning.order import in_order
from wacbench.report.paths import file_names
from wacbench.storage import write_text
from wacbench.yaml_files import bundled_names

# A cluster's job reads the Snakefile again. It finds the options that submitted it in the first
# of these variables, and the second says that it may requeue itself.
OPTIONS_VARIABLE, CLUSTER_VARIABLE = "WACBENCH_WORKFLOW_OPTIONS", "WACBENCH_ON_A_CLUSTER"
RULES = ("fetch", "prepare", "embed", "pretrain", "fit")


class Rules:
    def __init__(self, workflow: Any, config: Mapping[str, Any]) -> None:
        self._asked = Invocation(workflow)
        # `wacbench run` has planned and checked already, and shows the tables itself.
        self._is_standalone = EXECUTION not in config
        self._is_submitted = self._is_standalone and OPTIONS_VARIABLE in os.environ
        with plain_errors():
            self.execution = self._planned(config) if self._is_standalone else config[EXECUTION]()
            self.plan = plan = self.execution.plan
            # Snakemake matches a target by its text, and users type it from the working folder.
            inside = plan.store.folder.is_relative_to(Path.cwd())
            self.out = plan.store.folder.relative_to(Path.cwd()) if inside else plan.store.folder
            self.cache = cache_folder()
            refuse_braces(self.out, self.cache)
        self._data = plan.data | plan.sources
        self.tables = [self.out / name for name in file_names(plan)]
        self.labels = [prepared.labels_path for _, prepared in plan.data.values()]
        self.records = [self._path(plan.tasks[job.key]) for job in (*plan.runs, *plan.trials)]
        last_first = reversed(in_order(plan))
        self._priorities = {task.job.key: number for number, task in enumerate(last_first, 1)}
        self.top_priority = len(self._priorities) + 1
        if not (self._is_submitted or self._asked.is_dry_run):
            self._offer_gpus()

    def _planned(self, config: Mapping[str, Any]) -> Execution:
        if self._is_submitted:
            execution = Execution(plan_from(json.loads(os.environ[OPTIONS_VARIABLE]), "paper"))
            execution.preload([], "snakemake.cli")
            return execution
        options = {**config, "suite": config.get("suite") or suite_of(self._asked.targets)}
        os.environ[OPTIONS_VARIABLE] = json.dumps(options)
        execution = Execution(plan_from(options, "paper"))
        execution.preload(execution.missing, "snakemake.cli", "wacbench.report.files")
        execution.announce("Not yet made", self._asked.is_dry_run)
        if execution.plan.store.folder.exists() and not self._asked.is_dry_run:
            # Before Snakemake looks at the files.
            execution.claim_folder()
        return execution

    def _offer_gpus(self) -> None:
        embeds = any(card.encoder for card, _ in self.plan.data.values())
        wanted = embeds or any(task.can_use_a_gpu for task in self.plan.tasks.values())
        if wanted and (count := len(self.execution.gpus.names)):
            self._asked.offer("gpu_slots", count * self.plan.suite.jobs_per_gpu)

    # Inputs

    def features(self, wildcards: Any) -> list[Any]:
        return self._keyed(wildcards, [self._task(wildcards).prepared.features_path], "embed")

    def source(self, wildcards: Any) -> list[Any]:
        """Like a job's, an embedding's recipe says what it was made from."""
        prepared = self._data[self._dataset(wildcards)][1]
        source = prepared.source
        paths = [source.features_path, source.labels_path] if source else []
        needed = self._asked.forces_any_job or not prepared.exists()
        return [ancient(str(path)) for path in paths if needed or path.exists()]

    def autoencoder(self, wildcards: Any) -> list[Any]:
        shared = self._task(wildcards).job.pretraining
        paths = [self._path(self.plan.tasks[shared.key])] if shared else []
        return self._keyed(wildcards, paths, "pretrain")

    def partitions(self, wildcards: Any) -> list[Any]:
        """The runs that a trial compares."""
        runs = self._task(wildcards).job.partitions
        return self._keyed(wildcards, [self._path(self.plan.tasks[run.key]) for run in runs], "fit")

    def true_classes(self, wildcards: Any) -> list[Any]:
        """Only for a trial that compares runs."""
        labels = self._task(wildcards).files.labels
        return self._keyed(wildcards, [labels] if labels else [], "embed")

    def edits(self, wildcards: Any) -> list[Path]:
        """A dry run moves no outdated result away, so it gives Snakemake a newer input."""
        is_redone = self._asked.is_dry_run and wildcards.key in self.execution.status.missing
        return [self._touched()] if is_redone and self._task(wildcards).path.exists() else []

    def request(self, wildcards: Any) -> list[Path]:
        """A file that is newer than the scores, unless they are those that are asked for."""
        if self._is_submitted:
            return []
        status = self.execution.status
        is_current = status.is_tidy and not status.missing and outputs.are_current(self.plan)
        return [] if is_current else [self._touched()]

    # Resources

    def priority(self, wildcards: Any) -> int:
        return self._priorities.get(wildcards.key, 0)

    def memory_to_prepare(self, wildcards: Any) -> int:
        return resources.memory_to_prepare(self._data[self._dataset(wildcards)][0])

    def memory_to_train(self, wildcards: Any) -> int:
        return resources.memory_to_train(self._task(wildcards).data)

    def minutes(self, wildcards: Any) -> int:
        return resources.minutes(self.plan.suite, self._task(wildcards))

    def gpus(self, wildcards: Any) -> int:
        return int(self.plan.suite.needs_a_gpu and self._can_use_a_gpu(wildcards))

    def gpu_slots(self, wildcards: Any) -> int:
        return int(self._asked.is_local and self._can_use_a_gpu(wildcards))

    # Calls

    def fetch(self, *, into: str, log: str) -> None:
        self.execution.fetch(self._dataset_in(Path(into).parent), Path(log))

    def prepare(self, *, into: str, log: str, threads: int = 1) -> None:
        self.execution.prepare(self._dataset_in(Path(into).parent), Path(log), threads)

    def train(
        self,
        key: str,
        *,
        features: Sequence[str],
        results: Sequence[str] = (),
        labels: Sequence[str] = (),
        into: str,
        log: str,
        threads: int,
        minutes: float,
    ) -> None:
        """`results` are those of the jobs that it reads."""
        files = Files(
            features=Path(features[0]).absolute(),
            inputs=[Path(path).absolute() for path in results],
            labels=Path(labels[0]).absolute() if labels else None,
            result=Path(into).absolute(),
            log=Path(log).absolute(),
        )
        granted = minutes if self._is_submitted and CLUSTER_VARIABLE in os.environ else 0
        self.execution.train(self.plan.tasks[key], files, threads, granted)

    def score(self, *, into: str) -> None:
        self.execution.score(Path(into).absolute())

    def report(self, *, scores: str) -> None:
        self.execution.report(Path(scores).absolute())

    # Before and after

    def start(self) -> None:
        if self._asked.is_local:
            # Snakemake's own answer to SIGTERM is to wait for the running jobs.
            stop.on_signals()
        else:
            os.environ[CLUSTER_VARIABLE] = "1"
        if self._is_standalone:
            tasks = [self.plan.tasks[key] for key in self._asked.keys_to_run()]
            with plain_errors():
                self.execution.start(tasks, self._asked.is_local)

    def finish(self, succeeded: bool) -> None:
        """After a failed job Snakemake skips the tables, but what did finish deserves them."""
        if not self._is_standalone or stop.signal:
            return
        if not succeeded or outputs.are_scored(self.plan):
            with plain_errors():
                if not self.execution.show_tables(rebuild=not succeeded) and succeeded:
                    sys.exit(1)

    def _dataset(self, wildcards: Any) -> str:
        return next(name for name in self._data if folder_name(name) == wildcards.dataset)

    def _dataset_in(self, folder: Path) -> str:
        for name, (_, prepared) in self._data.items():
            if prepared.folder == folder:
                return name
        raise WacbenchError("no such data: a card or the code has changed")

    def _task(self, wildcards: Any) -> Task:
        if wildcards.key not in self.plan.tasks:
            raise WacbenchError("no such job: the suite or a card has changed")
        return self.plan.tasks[wildcards.key]

    def _can_use_a_gpu(self, wildcards: Any) -> bool:
        """An embedding has no key, and always can."""
        return not wildcards.get("key") or self._task(wildcards).can_use_a_gpu

    def _path(self, task: Task) -> Path:
        folder = self.plan.store.folder
        borrowed = task.job.key in task.store.borrowed
        return task.path if borrowed else self.out / task.path.relative_to(folder)

    def _touched(self) -> Path:
        path = self.cache / "requests" / folder_name(str(self.plan.store.folder))
        # Snakemake overlooks a newer file whose content is the same.
        write_text(path, str(time.time_ns()))
        return path

    def _keyed(self, wildcards: Any, paths: list[Path], rule: str) -> list[Any]:
        """Inputs from `rule`. A record says what it was made from, so unless the user forces it,
        one that is newer, or lost and made again, is no cause to repeat a finished job."""
        if set(RULES[: RULES.index(rule) + 1]) & self._asked.forced_rules:
            return list(map(str, paths))
        will_run = self._asked.forces_any_job or not self._task(wildcards).path.exists()
        return [ancient(str(path)) for path in paths if will_run or path.exists()]


def suite_of(targets: Sequence[str]) -> str:
    """A target in the folder of a bundled suite names that suite."""
    folders = [Path(target).parts[:2] for target in targets]
    named = [name for name in bundled_names("config") if ("results", name) in folders]
    return named[0] if named else "paper"
