"""All that wacbench uses of Snakemake besides the Snakefile: starting it, and what it was asked."""

from collections.abc import Callable
from contextlib import ExitStack, redirect_stderr
from pathlib import Path
from typing import Any

import yaml

from wacbench.engine.execution import Execution
from wacbench.engine.messages import say
from wacbench.errors import WacbenchError
from wacbench.jobs.processes import stop
from wacbench.locations import cache_folder, project_root

# The key in Snakemake's config under which `wacbench run` hands over what it has planned.
EXECUTION = "wacbench_execution"


class Invocation:
    """Reads the Snakefile's `workflow` object, which Snakemake does not document.

    The forced jobs, the executor and the graph are known only once the Snakefile has been read.
    tests/engine/test_snakemake_api.py tries each of these against the installed version.
    """

    def __init__(self, workflow: Any) -> None:
        self._workflow = workflow

    @property
    def targets(self) -> list[str]:
        """`workflow` has them only after the Snakefile is read, so Snakemake's parser is asked."""
        from snakemake.cli import get_argument_parser

        return list(get_argument_parser().parse_known_args()[0].targets or [])

    @property
    def forced_rules(self) -> set[str]:
        return set(self._workflow.dag_settings.forcerun)

    @property
    def forces_any_job(self) -> bool:
        settings = self._workflow.dag_settings
        return bool(settings.forceall or settings.forcerun or settings.forcetargets)

    @property
    def is_dry_run(self) -> bool:
        return bool(self._workflow.output_settings.dryrun)

    @property
    def is_local(self) -> bool:
        return bool(self._workflow.local_exec)

    def keys_to_run(self) -> list[str]:
        wildcards = (job.wildcards_dict for job in self._workflow.dag.needrun_jobs())
        return [found["key"] for found in wildcards if "key" in found]

    def offer(self, resource: str, amount: int) -> None:
        """Unless the user has given it with --resources."""
        if resource not in self._workflow.global_resources:
            self._workflow.register_resource(resource, amount)


def refuse_braces(*folders: Path) -> None:
    for folder in folders:
        if set("{}") & set(str(folder)):
            raise WacbenchError(
                f"Snakemake would read the braces in {folder} as a wildcard. Choose another "
                "folder, or give `wacbench run` the flag --direct"
            )


def run_workflow(execution: Execution, cores: int | None) -> bool:
    """Whether every job has a result. Snakemake runs in this process, which signals reach."""
    refuse_braces(cache_folder())
    execution.preload(execution.missing, "wacbench.cli.main", "wacbench.report.files")
    execution.start(execution.missing)
    folder, is_quiet = execution.plan.store.folder, not execution.display.shows_logs
    log = folder / "snakemake.log"
    with execution.display.shown(), ExitStack() as stack:
        if is_quiet:
            stack.enter_context(redirect_stderr(stack.enter_context(log.open("w", 1, "utf-8"))))
        # Snakemake copies its config, but not a function in it.
        finished = _snakemake(lambda: execution, folder, cores)
    stop.raise_if_stopped()
    if is_quiet and not finished:
        say(f"Not every job finished. Snakemake's output is in {log}")
    return finished


def _snakemake(planned: Callable[[], Execution], folder: Path, cores: int | None) -> bool:
    from snakemake.api import SnakemakeApi  # slow to import
    from snakemake.scheduling.greedy import SchedulerSettings as GreedySettings
    from snakemake.settings import types
    from snakemake.utils import available_cpu_count

    profile = yaml.safe_load((project_root() / "profiles/default/config.yaml").read_bytes())
    triggers = {types.RerunTrigger.parse_choice(name) for name in profile["rerun-triggers"]}
    with SnakemakeApi(types.OutputSettings()) as api:
        try:
            workflow = api.workflow(
                types.ResourceSettings(cores=cores or available_cpu_count()),
                types.ConfigSettings(config={EXECUTION: planned}, config_args=[]),
                snakefile=project_root() / "Snakefile",
                workdir=folder,
            )
            workflow.dag(types.DAGSettings(rerun_triggers=triggers)).execute_workflow(
                execution_settings=types.ExecutionSettings(
                    keep_going=profile["keep-going"],
                    use_threads=profile["force-use-threads"],
                    ignore_incomplete=profile["ignore-incomplete"],
                    keep_incomplete=profile["keep-incomplete"],
                    lock=not profile["nolock"],
                ),
                scheduling_settings=types.SchedulingSettings(scheduler=profile["scheduler"]),
                scheduler_settings=GreedySettings(),
            )
        except Exception as error:
            api.print_exception(error)
            return False
    return True
