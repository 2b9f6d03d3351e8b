"""What the Snakefile asks of wacbench, so that its rules can stay declarative."""

import os
import shutil
import subprocess
import sys
from collections import Counter
from collections.abc import Mapping
from importlib.metadata import version
from pathlib import Path
from typing import Any, ClassVar, Self

from wacbench.cli.exits import plain_errors, say
from wacbench.cli.options import given
from wacbench.errors import WacbenchError, unknown_name
from wacbench.harness import needs
from wacbench.harness.locks import hold_folder
from wacbench.harness.own.preflight import try_own_methods
from wacbench.harness.plan import FitJob, Job, Plan, PretrainJob, TrialJob
from wacbench.harness.planning import make_plan
from wacbench.harness.suites import Suite, load_suite
from wacbench.harness.survey import survey
from wacbench.locations import cache_folder, pin_environment


def plan_from(options: Mapping[str, Any], default_suite: str) -> Plan:
    """`options` holds `suite`, `out` and any of a suite's keys, as flags or --config give them."""
    overrides = given(dict(options))
    for key in overrides:
        if key not in (known := ["suite", "out", *Suite.model_fields]):
            raise WacbenchError(unknown_name("option", key, known))
    suite = str(overrides.pop("suite", default_suite))
    out = Path(str(overrides.pop("out", Path("results", Path(suite).stem)))).expanduser()
    return make_plan(load_suite(suite, overrides), out)


class Workflow:
    """Only unfinished runs enter Snakemake's graph, so it has no cause to touch a finished one."""

    # `wacbench run` plans first, and then starts Snakemake in the same process.
    started: ClassVar["Workflow | None"] = None

    def __init__(self, plan: Plan, pending: Mapping[str, Job]) -> None:
        self.plan, self.pending = plan, pending
        self.prepared = cache_folder() / "prepared/{dataset}/{key}"
        self.autoencoders = plan.out / "autoencoders/{dataset}/seed-{seed}/{key}"
        self.runs = plan.out / "runs/{dataset}/{method}/seed-{seed}/{key}"
        self.trials = plan.out / "trials/{experiment}/{dataset}/{case}/seed-{seed}/{key}"
        self.tables_log = plan.out / ".tables.log"
        self.plan_path = plan.out / ".plan.json"
        self.job_command = [sys.executable, "-P", "-m", "wacbench", "job", str(self.plan_path)]
        self.labels_files = [prepared.labels_path for prepared in plan.prepared.values()]
        last_jobs = [*plan.fits, *plan.trials]
        self.pending_records = [plan.result_path(job) for job in last_jobs if job.key in pending]
        self._lock: object = None

    @classmethod
    def for_snakemake(cls, config: Mapping[str, Any], main: bool, dry_run: bool) -> "Workflow":
        with plain_errors():
            if cls.started:
                return cls.started
            if main:
                return cls.start(plan_from(config, "paper"), dry_run)
            # A cluster's job reads the Snakefile again, and must see the plan that submitted it.
            plan = Plan.load(Path(os.environ["WACBENCH_PLAN"]))
            return cls(plan, plan.jobs)

    @classmethod
    def start(cls, plan: Plan, dry_run: bool) -> Self:
        for folder in (plan.out, cache_folder()):
            if set("{}") & set(str(folder)):
                raise WacbenchError(f"Snakemake would read the braces in {folder} as a wildcard")
        lock = None if dry_run else hold_folder(plan.out)
        found = survey(plan)
        for method in {job.method for job in found.pending.values() if isinstance(job, FitJob)}:
            if advice := plan.methods[method].missing_extra():
                raise WacbenchError(f"{method}: {advice}")
        for error in found.unusable.values():
            say(f"{error}. It will not be used, and will be made again.")
        workflow = cls(plan, found.pending)
        workflow._announce(sum(r.source == "reference" for r in found.records.values()))
        if not dry_run:
            workflow._lock = lock
            found.clear_unusable()
            plan.save(workflow.plan_path)
            pin_environment()
            os.environ["WACBENCH_PLAN"] = str(workflow.plan_path)
            if plan.suite.check:
                try_own_methods(plan, workflow.plan_path, found.pending.values(), say)
        return workflow

    def training_inputs(self, wildcards: Any) -> list[Path]:
        if (job := self.pending.get(wildcards.key)) is None:
            return []
        prepared = self.plan.prepared[job.dataset]
        if isinstance(job, TrialJob) and job.partitions:
            # The others are finished, perhaps in the reference.
            runs = [self.plan.result_path(fit) for fit in job.partitions if fit.key in self.pending]
            return [prepared.features_path, prepared.labels_path, *runs]
        return [prepared.features_path, *map(self.plan.result_path, job.needs)]

    def memory_to_prepare(self, wildcards: Any) -> int:
        return needs.memory_to_prepare(self.plan.datasets[self.plan.dataset_in(wildcards.dataset)])

    def memory_to_train(self, wildcards: Any) -> int:
        return needs.memory_to_train(self.plan.datasets[self.plan.dataset_in(wildcards.dataset)])

    def minutes_to_train(self, wildcards: Any) -> int:
        return needs.minutes(self.plan, self.plan.jobs[wildcards.key])

    def gpus_to_train(self, wildcards: Any) -> int:
        return needs.gpus(self.plan, self.plan.jobs[wildcards.key])

    def show_tables(self) -> None:
        if self.tables_log.exists():
            print(f"\n{self.tables_log.read_text(encoding='utf-8')}", end="", flush=True)

    def salvage_tables(self) -> None:
        """After a failed job Snakemake skips the tables, but what did finish deserves them."""
        from wacbench.report.files import write_report

        with plain_errors():
            print(f"\n{write_report(self.plan)[1]}", end="", flush=True)

    def _announce(self, from_reference: int) -> None:
        plan, suite = self.plan, self.plan.suite
        for card in (card for card in plan.datasets.values() if card.reader == "own"):
            size = f"{card.shape[0]:,} rows, {card.shape[1]:,} features, K = {card.n_classes}"
            say("\n  ".join([f"{card.title}: {size}", *card.notes]))
        to_do = Counter(type(job) for job in self.pending.values())
        steps = sum(plan.steps[key] for key in self.pending)
        if suite.methods:
            sizes = {key: len(names) for key, names in plan.tabled.items()}
            say(
                f"{len(plan.fits)} runs at the {suite.budget} budget (data sets: "
                f"{sizes['datasets']}, methods: {sizes['methods']}, seeds: {suite.seeds})."
            )
        if plan.trials:
            names = ", ".join(suite.experiments)
            say(f"{len(plan.trials)} trials at the {suite.budget} budget (experiments: {names}).")
        trials = f"{to_do[TrialJob]} trials, " if plan.trials else ""
        say(
            f"To do: {trials}{to_do[FitJob]} runs and {to_do[PretrainJob]} pretrainings, "
            f"with up to {steps:,} training steps."
        )
        if suite.with_reference:
            say(f"{from_reference} runs match the reference, and are taken from it.")
        if steps and suite.budget == "paper" and (suite.device == "cpu" or not _has_gpu()):
            say(
                "The paper budget is meant for a GPU, and this machine will not use one. For a CPU "
                "there is the cpu suite: `snakemake --cores all --config suite=cpu` or "
                "`wacbench run cpu`."
            )


def _has_gpu() -> bool:
    """Asks the driver, which is much quicker than importing torch."""
    hidden = os.environ.get("CUDA_VISIBLE_DEVICES") in ("", "-1")
    if hidden or version("torch").endswith("+cpu") or not shutil.which("nvidia-smi"):
        return False
    return b"GPU" in subprocess.run(["nvidia-smi", "-L"], capture_output=True, check=False).stdout
